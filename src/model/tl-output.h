/* Writes the files that a user asks for. Each function blocks. */
#pragma once

#include <glib.h>

/* Checks that writing to @path would not replace the file @trace_path, under any name. */
gboolean tl_check_spares_trace (const char *path, const char *trace_path, GError **error);

/* Makes the folder @path and its parents, where they are missing. */
gboolean tl_output_make_folder (const char *path, GError **error);

/* Writes a temporary file, and renames it to @path. @size: -1 for a string */
gboolean tl_output_write (const char *path, const void *data, gssize size, GError **error);

/* Says that @path cannot be written. @code: a value of errno. Returns: FALSE */
gboolean tl_output_refuse (const char *path, int code, GError **error);
