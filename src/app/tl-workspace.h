/* All that shows an open trace: overview, panels, tabs and status line. */
#pragma once

#include "tl-session-widget.h"

#define TL_TYPE_WORKSPACE (tl_workspace_get_type ())
G_DECLARE_FINAL_TYPE (TlWorkspace, tl_workspace, TL, WORKSPACE, TlSessionWidget)

void tl_workspace_show_tab (TlWorkspace *self, const char *name);
void tl_workspace_start_search (TlWorkspace *self);

/* Returns: the height that the user has dragged the tabs to, or 0 */
int tl_workspace_get_tabs_height (TlWorkspace *self);

/* Sets the height that they start with. With 0, it suits the tab on show. */
void tl_workspace_set_tabs_height (TlWorkspace *self, int height);
