/* The files that a trace was read from, and whether they have changed since. */
#pragma once

#include <glib.h>

/* What changes whenever a file does. */
typedef struct {
  gint64 fault; /* why it cannot be opened, as an errno; the rest is then 0 */
  guint64 device;
  guint64 inode;
  gint64 size;
  struct timespec modified;
  struct timespec changed;
} TlFileIdentity;

/* A file that was opened, or looked for in vain. */
typedef struct {
  char *path;
  TlFileIdentity identity; /* at that time */
} TlSourceFile;

TlFileIdentity tl_file_identify (const char *path);

/* Returns: whether the file at @path is still the one that had @identity, and as it was */
gboolean tl_file_is_unchanged (const char *path, const TlFileIdentity *identity);

/* Returns: (transfer full): an empty array of TlSourceFile, which owns their paths */
GArray *tl_source_files_new (void);
