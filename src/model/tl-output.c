#include "tl-output.h"

#include <errno.h>
#include <glib/gi18n-lib.h>
#include <glib/gstdio.h>

#include "tracelane/builder.h"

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

gboolean
tl_output_make_folder (const char *path, GError **error)
{
  g_autofree char *shown = g_filename_display_name (path);
  int code = g_mkdir_with_parents (path, 0777) == 0 ? 0 : errno;

  if (code != 0)
    g_set_error (error, G_IO_ERROR, g_io_error_from_errno (code),
                 _ ("The folder “%s” cannot be made: %s"), shown, g_strerror (code));
  return code == 0;
}

gboolean
tl_output_refuse (const char *path, int code, GError **error)
{
  g_autofree char *shown = g_filename_display_name (path);

  g_set_error (error, G_IO_ERROR, g_io_error_from_errno (code), _ ("“%s” cannot be written: %s"),
               shown, g_strerror (code));
  return FALSE;
}

gboolean
tl_output_write (const char *path, const void *data, gssize size, GError **error)
{
  g_autofree char *parent = g_path_get_dirname (path);
  g_autofree char *folder = g_build_filename (parent, ".", NULL); /* the parent may be a file */

  /* GLib's message would name the temporary file. */
  if (g_access (folder, W_OK | X_OK) != 0)
    return tl_output_refuse (path, errno, error);
  if (g_file_test (path, G_FILE_TEST_IS_DIR))
    return tl_output_refuse (path, EISDIR, error);
  return g_file_set_contents (path, data, size, error);
}
