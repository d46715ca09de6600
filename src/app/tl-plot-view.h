/* Shows a plot or a mosaic, painted in the background, and tells what is under the pointer. It asks
 * for the height that its plots need, so it belongs in a scrolled window. A click on a plot of the
 * mosaic emits “activate” with its id. */
#pragma once

#include <adwaita.h>

#include "tl-sheet.h"

#define TL_TYPE_PLOT_VIEW (tl_plot_view_get_type ())
G_DECLARE_FINAL_TYPE (TlPlotView, tl_plot_view, TL, PLOT_VIEW, GtkWidget)

/* Copies @choice, which may be without plots. */
void tl_plot_view_show (TlPlotView *self, const TlPlotChoice *choice);
