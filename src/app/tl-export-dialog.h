/* Asks what a figure should have and where it goes, and writes it in the background.
 * It then emits “saved” with the path. */
#pragma once

#include "tl-session-widget.h"

#define TL_TYPE_EXPORT_DIALOG (tl_export_dialog_get_type ())
G_DECLARE_FINAL_TYPE (TlExportDialog, tl_export_dialog, TL, EXPORT_DIALOG, AdwWindow)

/* Returns: (transfer none): a dialog that hides when closed, and goes with @parent */
TlExportDialog *tl_export_dialog_new (GtkWindow *parent, TlSession *session);
