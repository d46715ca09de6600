/* The desktop's preferences, as the painted panes follow them. */
#pragma once

#include <adwaita.h>

#include "tl-painter.h"

/* Returns: (transfer none): light or dark, and of high contrast if that is asked for */
const TlTheme *tl_appearance_get_theme (void);

/* Calls @func whenever that theme changes, for as long as @object lives. */
void tl_appearance_follow_theme (gpointer object, GCallback func);

/* Large text enlarges a whole pane, so that whatever holds text still has room for it.
 * Returns: the pixels of @widget to a unit of its painter, at least 1 */
double tl_appearance_get_zoom (GtkWidget *widget);
