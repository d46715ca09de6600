/* The traces that were opened lately, kept in the desktop's list of recent files. */
#pragma once

#include <gtk/gtk.h>

void tl_recent_add (const char *path);

/* Returns: (transfer full): the paths of up to @limit that still exist, the latest first */
GStrv tl_recent_list (guint limit);
