/* The controls for a figure's settings. It emits “changed” once the user has changed them. */
#pragma once

#include <adwaita.h>

#include "tl-figure-settings.h"

#define TL_TYPE_FIGURE_FORM (tl_figure_form_get_type ())
G_DECLARE_FINAL_TYPE (TlFigureForm, tl_figure_form, TL, FIGURE_FORM, AdwBin)

/* @settings is changed in place, and must outlive the form's use.
 * @view: (nullable): that of the panes, or NULL for plots
 * @suited_width: what a width of 0 comes to, in points */
void tl_figure_form_edit (TlFigureForm *self, TlFigureSettings *settings, const TlView *view,
                          int suited_width);

/* Takes any number that is still being typed. */
void tl_figure_form_finish (TlFigureForm *self);

/* Returns: (transfer none): that of the chosen format, such as “.pdf” */
const char *tl_figure_form_get_suffix (TlFigureForm *self);
