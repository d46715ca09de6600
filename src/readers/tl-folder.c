#include "tl-folder.h"

#include <glib/gi18n-lib.h>

#include "tl-output.h"
#include "tl-registry.h"

struct _TlFolder {
  const char *path;
  const char *trace_path;
  GCancellable *cancellable;
};

/* Names come from a file's content, so none may lead out of the folder. */
static gboolean
check_name (const char *name, GError **error)
{
  g_autofree char *shown = g_filename_display_name (name);

  if (*name != '\0' && *name != '.' && strpbrk (name, "/\\") == NULL)
    return TRUE;
  g_set_error (error, TL_ERROR, TL_ERROR_INVALID, _ ("“%s” is not a plain file name"), shown);
  return FALSE;
}

gboolean
tl_folder_write (TlFolder *self, const char *subfolder, const char *name, const void *data,
                 gsize size, GError **error)
{
  g_autofree char *parent = g_build_filename (self->path, subfolder, NULL);
  g_autofree char *path = g_build_filename (parent, name, NULL);

  if (g_cancellable_set_error_if_cancelled (self->cancellable, error) ||
      (subfolder != NULL && !check_name (subfolder, error)) || !check_name (name, error) ||
      !tl_check_spares_trace (path, self->trace_path, error) ||
      !tl_output_make_folder (parent, error))
    return FALSE;

  return tl_output_write (path, data, (gssize) size, error);
}

gboolean
tl_write_folder (const TlTrace *trace, const char *output, const char *path,
                 GCancellable *cancellable, GError **error)
{
  const TlReader *reader = tl_registry_find (trace->format);
  const TlReaderOutput *found = tl_reader_find_output (reader, output);
  TlFolder folder = { path, trace->path, cancellable };
  TlWriteRequest request = { sizeof request, output, .folder = &folder };

  if (found == NULL || found->suffix != NULL) {
    g_set_error (error, TL_ERROR, TL_ERROR_USAGE, _ ("The %s reader has no files to extract"),
                 reader->title);
    return FALSE;
  }
  if (*path == '\0') {
    g_set_error_literal (error, TL_ERROR, TL_ERROR_USAGE, _ ("The folder’s name is empty"));
    return FALSE;
  }
  return reader->write (trace, &request, NULL, cancellable, error);
}
