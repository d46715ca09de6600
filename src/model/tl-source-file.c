#include "tl-source-file.h"

#include <errno.h>
#include <glib/gstdio.h>
#include <unistd.h>

TlFileIdentity
tl_file_identify (const char *path)
{
  GStatBuf status;

  if (g_stat (path, &status) != 0 || g_access (path, R_OK) != 0)
    return (TlFileIdentity){ errno };
  return (TlFileIdentity){
    0, status.st_dev, status.st_ino, status.st_size, status.st_mtim, status.st_ctim,
  };
}

gboolean
tl_file_is_unchanged (const char *path, const TlFileIdentity *identity)
{
  TlFileIdentity now = tl_file_identify (path);

  return memcmp (&now, identity, sizeof now) == 0;
}

static void
clear_source (gpointer source)
{
  g_free (((TlSourceFile *) source)->path);
}

GArray *
tl_source_files_new (void)
{
  GArray *sources = g_array_new (FALSE, FALSE, sizeof (TlSourceFile));

  g_array_set_clear_func (sources, clear_source);
  return sources;
}
