/* Shows a figure as it will be, asks where it goes, and writes it in the background.
 * It then emits “saved” with the path. */
#pragma once

#include "tl-look.h"
#include "tl-plot-figure.h"
#include "tl-session-widget.h"

#define TL_TYPE_EXPORT_DIALOG (tl_export_dialog_get_type ())
G_DECLARE_FINAL_TYPE (TlExportDialog, tl_export_dialog, TL, EXPORT_DIALOG, AdwWindow)

/* It keeps its settings in the state of @session.
 * Returns: (transfer none): a dialog that hides when closed, and goes with @parent */
TlExportDialog *tl_export_dialog_new (GtkWindow *parent, TlSession *session);

/* @look: (transfer full): what the window shows
 * @plots: (nullable): what to export in place of the session's panes */
void tl_export_dialog_present (TlExportDialog *self, TlLook *look, const TlPlotChoice *plots);
