/* A saved view: a TlLook as JSON. docs/figures.md has the format. */
#pragma once

#include "tl-look.h"

#define TL_LOOK_SUFFIX ".tlview"
#define TL_LOOK_VERSION 1

/* Returns: whether @path is named like a saved view, or starts like one */
gboolean tl_look_file_detect (const char *path);

/* Takes any bytes, and touches no file. Paths in them are from @folder, which is absolute.
 * Returns: (transfer full): a look that names a trace */
TlLook *tl_look_parse (const char *data, gsize length, const char *folder, GError **error);

/* The reverse. Returns: (transfer full) */
char *tl_look_print (const TlLook *self, const char *folder, GError **error);

/* Returns: (transfer full) */
TlLook *tl_look_load (const char *path, GError **error);

/* Replaces @path in one step, unless it is a file that the look reads. */
gboolean tl_look_save (const TlLook *self, const char *path, GError **error);
