#include "tl-copy.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gi18n-lib.h>
#include <glib/gstdio.h>

#include "tl-output.h"
#include "tl-registry.h"

#define BLOCK_SIZE (64 * 1024)

typedef struct {
  char *path;
  char *draft; /* (nullable): what is renamed to @path at the end; without it, @path is removed */
} Target;

struct _TlCopy {
  char *stem;
  GArray *targets;   /* Target; the first is the main file */
  GPtrArray *spared; /* paths */
  GCancellable *cancellable;
};

static void
clear_target (gpointer data)
{
  Target *target = data;

  if (target->draft != NULL)
    g_unlink (target->draft);
  g_free (target->draft);
  g_free (target->path);
}

static void
clear_copy (TlCopy *self)
{
  g_free (self->stem);
  g_array_unref (self->targets);
  g_ptr_array_unref (self->spared);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (TlCopy, clear_copy)

static gboolean
check_targets (const TlCopy *self, GError **error)
{
  for (guint i = 0; i < self->targets->len; i++) {
    const char *path = g_array_index (self->targets, Target, i).path;

    if (g_file_test (path, G_FILE_TEST_IS_DIR))
      return tl_output_refuse (path, EISDIR, error);
    for (guint j = 0; j < self->spared->len; j++)
      if (!tl_check_spares_trace (path, g_ptr_array_index (self->spared, j), error))
        return FALSE;
  }
  return TRUE;
}

/* Returns: (transfer full): a stream to the draft of the last target */
static GOutputStream *
open_draft (TlCopy *self, GError **error)
{
  Target *target = &g_array_index (self->targets, Target, self->targets->len - 1);
  g_autofree char *draft = g_strconcat (target->path, ".XXXXXX", NULL);
  g_autoptr (GFile) file = NULL;
  int fd = g_mkstemp_full (draft, O_WRONLY | O_CLOEXEC, 0666);

  if (fd < 0) {
    tl_output_refuse (target->path, errno, error);
    return NULL;
  }
  g_close (fd, NULL);
  target->draft = g_steal_pointer (&draft);
  file = g_file_new_for_path (target->draft);
  return G_OUTPUT_STREAM (g_file_append_to (file, G_FILE_CREATE_NONE, self->cancellable, error));
}

gboolean
tl_copy_spare (TlCopy *self, TlInput *original, GError **error)
{
  g_ptr_array_add (self->spared, g_strdup (tl_input_get_path (original)));
  return check_targets (self, error);
}

gboolean
tl_copy_add_side (TlCopy *self, const char *suffix, TlInput *original, GError **error)
{
  g_autofree guint8 *block = g_malloc (BLOCK_SIZE);
  g_autoptr (GOutputStream) stream = NULL;
  gssize length = BLOCK_SIZE;

  g_array_append_vals (self->targets, &(Target){ g_strconcat (self->stem, suffix, NULL) }, 1);
  if (original == NULL)
    return check_targets (self, error);
  if (!tl_copy_spare (self, original, error))
    return FALSE;

  stream = open_draft (self, error);
  while (stream != NULL && length == BLOCK_SIZE) {
    length = tl_input_read (original, block, BLOCK_SIZE, error);
    if (length < 0 ||
        !g_output_stream_write_all (stream, block, length, NULL, self->cancellable, error))
      return FALSE;
  }
  return stream != NULL && g_output_stream_close (stream, self->cancellable, error);
}

/* The main file comes last, so that it is never seen without its side files. */
static gboolean
publish (TlCopy *self, GError **error)
{
  for (guint i = self->targets->len; i-- > 0;) {
    Target *target = &g_array_index (self->targets, Target, i);

    if (target->draft != NULL ? g_rename (target->draft, target->path) != 0
                              : g_unlink (target->path) != 0 && errno != ENOENT)
      return tl_output_refuse (target->path, errno, error);
    g_clear_pointer (&target->draft, g_free);
  }
  return TRUE;
}

const char *
tl_get_retimed_suffix (const TlTrace *trace)
{
  const TlReaderOutput *output =
      tl_reader_find_output (tl_registry_find (trace->format), TL_OUTPUT_RETIMED);

  return output != NULL ? output->suffix : NULL;
}

/* Returns: (transfer full): the paths of the files that were read, wherever each was found */
static GStrv
list_sources (const TlTrace *trace)
{
  g_autoptr (GStrvBuilder) paths = g_strv_builder_new ();

  for (guint i = 0; i < trace->sources->len; i++) {
    const TlSourceFile *source = &g_array_index (trace->sources, TlSourceFile, i);

    if (source->identity.fault == 0)
      g_strv_builder_add (paths, source->path);
  }
  return g_strv_builder_end (paths);
}

/* The corrections fit only the run that they were measured on. */
static gboolean
check_unchanged (const TlTrace *trace, GError **error)
{
  for (guint i = 0; i < trace->sources->len; i++) {
    const TlSourceFile *source = &g_array_index (trace->sources, TlSourceFile, i);

    if (source->identity.fault == 0 && !tl_file_is_unchanged (source->path, &source->identity)) {
      g_set_error_literal (error, TL_ERROR, TL_ERROR_INVALID,
                           _ ("The trace has changed since it was read"));
      return FALSE;
    }
  }
  return TRUE;
}

gboolean
tl_write_retimed (const TlTrace *trace, const TlView *view, const TlClockSkew *skews,
                  const char *path, GCancellable *cancellable, GError **error)
{
  const TlReader *reader = tl_registry_find (trace->format);
  const char *suffix = tl_get_retimed_suffix (trace);
  g_auto (GStrv) sources = list_sources (trace);
  TlInputContext context = { .cancellable = cancellable, .side_files = (const char **) sources };
  g_autoptr (TlInput) input = NULL;
  g_auto (TlCopy) copy = { NULL, g_array_new (FALSE, FALSE, sizeof (Target)),
                           g_ptr_array_new_with_free_func (g_free), cancellable };
  g_autoptr (GOutputStream) stream = NULL;
  TlWriteRequest request = { sizeof request, TL_OUTPUT_RETIMED, .skews = skews,
                             .n_skews = MAX (view->n_clocks, 1), .copy = &copy };

  if (suffix == NULL) {
    g_set_error (error, TL_ERROR, TL_ERROR_USAGE,
                 _ ("The %s reader cannot write a corrected trace"), reader->title);
    return FALSE;
  }
  if (!g_str_has_suffix (path, suffix)) {
    g_set_error (error, TL_ERROR, TL_ERROR_USAGE, _ ("The corrected trace’s name must end in %s"),
                 suffix);
    return FALSE;
  }

  copy.stem = g_strndup (path, strlen (path) - strlen (suffix));
  g_array_set_clear_func (copy.targets, clear_target);
  g_array_append_vals (copy.targets, &(Target){ g_strdup (path) }, 1);
  input = request.input = tl_input_open (trace->path, &context, error);
  if (input == NULL) {
    g_prefix_error (error, _ ("The trace cannot be read again: "));
    return FALSE;
  }
  if (!check_unchanged (trace, error) || !tl_copy_spare (&copy, input, error))
    return FALSE;

  stream = open_draft (&copy, error);
  return stream != NULL && reader->write (trace, &request, stream, cancellable, error) &&
         g_output_stream_close (stream, cancellable, error) && publish (&copy, error);
}
