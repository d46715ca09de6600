/* Tells which of the files that are opened together make one trace. Nothing here reads the disk. */
#pragma once

#include <glib.h>

gboolean tl_paths_are_beside (const char *a, const char *b);

/* Returns: whether @path belongs to the trace of another of @paths */
gboolean tl_pairing_is_side_file (const char *const *paths, const char *path);

/* Returns: (transfer full) (nullable): those of @paths that belong to the trace @path, and that its
 * reader would not find, since they lie in other folders */
GStrv tl_pairing_list_side_files (const char *const *paths, const char *path);
