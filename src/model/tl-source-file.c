#include "tl-source-file.h"

#include <errno.h>
#include <glib/gi18n-lib.h>
#include <glib/gstdio.h>
#include <unistd.h>

#include "tracelane/builder.h"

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

gboolean
tl_check_spares_trace (const char *path, const char *trace_path, GError **error)
{
  g_autofree char *shown = g_filename_display_name (path);
  GStatBuf output;
  GStatBuf trace;

  if (g_stat (path, &output) != 0 || g_stat (trace_path, &trace) != 0 ||
      output.st_dev != trace.st_dev || output.st_ino != trace.st_ino)
    return TRUE;
  g_set_error (error, TL_ERROR, TL_ERROR_USAGE,
               _ ("Writing “%s” would replace the trace; choose another name"), shown);
  return FALSE;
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
