/* One of a session's panels: its title, timeline and legend. */
#pragma once

#include "tl-session-widget.h"

#define TL_TYPE_PANEL_VIEW (tl_panel_view_get_type ())
G_DECLARE_FINAL_TYPE (TlPanelView, tl_panel_view, TL, PANEL_VIEW, TlSessionWidget)

/* Returns: (transfer floating) */
GtkWidget *tl_panel_view_new (TlSession *session, guint position);
