#include "tl-input.h"

#include <archive.h>
#include <errno.h>
#include <fcntl.h>
#include <glib/gi18n-lib.h>
#include <glib/gstdio.h>

#include "tl-errno.h"
#include "tl-pairing.h"

/* Small enough to be copied onward from the processor's cache. */
#define BLOCK_SIZE (128 * 1024)

/* Real traces shrink 5 to 100 times. A limit on the size alone would have to lie above the largest
 * of them, and so be reached only after minutes. */
#define MAX_EXPANSION 500
#define ALWAYS_EXPANDED_MIB 256

#define FORGET_STEP (16 << 20)

struct _TlInput {
  const TlInputContext *context;
  char *path;
  int fd;
  gint64 file_size;
  gint64 n_forgotten; /* the bytes that the page cache was told to drop */
  struct archive *archive;
  gboolean ended;
  const guint8 *block; /* what is left of the last block decompressed */
  gsize block_size;
  char *damage;
  GPtrArray *sides;
  GArray *sources; /* shared with the sides */
};

static const char *
describe_fault (TlInput *self)
{
  const char *reason = archive_error_string (self->archive);

  return reason != NULL ? reason : _ ("unexpected end of data");
}

gboolean
tl_input_rewind (TlInput *self, GError **error)
{
  struct archive_entry *entry;
  int status;

  g_clear_pointer (&self->archive, archive_read_free);
  self->block_size = 0;
  self->n_forgotten = 0;
  self->ended = TRUE;
  if (lseek (self->fd, 0, SEEK_SET) < 0)
    return tl_fail_with_errno (error, errno);

  self->archive = archive_read_new ();
  archive_read_support_filter_gzip (self->archive);
  archive_read_support_filter_zstd (self->archive);
  archive_read_support_filter_xz (self->archive);
  archive_read_support_filter_bzip2 (self->archive);
  archive_read_support_format_empty (self->archive);
  archive_read_support_format_raw (self->archive);

  status = archive_read_open_fd (self->archive, self->fd, BLOCK_SIZE);
  if (status == ARCHIVE_OK)
    status = archive_read_next_header (self->archive, &entry);
  if (status < ARCHIVE_WARN) {
    g_set_error (error, TL_ERROR, TL_ERROR_INVALID,
                 _ ("The compressed data is damaged or cut short (%s)"), describe_fault (self));
    return FALSE;
  }
  self->ended = status == ARCHIVE_EOF;
  return TRUE;
}

static gboolean
open_file (TlInput *self, GError **error)
{
  struct stat status;

  /* Without O_NONBLOCK, opening a pipe would wait for a writer. */
  self->fd = g_open (self->path, O_RDONLY | O_CLOEXEC | O_NONBLOCK, 0);
  if (self->fd < 0 || fstat (self->fd, &status) < 0)
    return tl_fail_with_errno (error, errno);
  if (S_ISDIR (status.st_mode))
    return tl_fail_with_errno (error, EISDIR);
  if (!S_ISREG (status.st_mode)) {
    g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_NOT_REGULAR_FILE,
                         _ ("This is a pipe or a device; save the trace to a file first"));
    return FALSE;
  }
  self->file_size = status.st_size;
  return TRUE;
}

static TlInput *
open_input (const char *path, const TlInputContext *context, GArray *sources, GError **error)
{
  g_autoptr (TlInput) self = g_new0 (TlInput, 1);
  TlSourceFile source = { g_strdup (path), tl_file_identify (path) };

  self->context = context;
  self->path = g_strdup (path);
  self->sides = g_ptr_array_new_with_free_func ((GDestroyNotify) tl_input_free);
  self->sources = g_array_ref (g_array_append_val (sources, source));
  if (!open_file (self, error) || !tl_input_rewind (self, error))
    return NULL;
  return g_steal_pointer (&self);
}

TlInput *
tl_input_open (const char *path, const TlInputContext *context, GError **error)
{
  g_autoptr (GArray) sources = tl_source_files_new ();

  return open_input (path, context, sources, error);
}

const GArray *
tl_input_get_sources (TlInput *self)
{
  return self->sources;
}

void
tl_input_free (TlInput *self)
{
  g_clear_pointer (&self->archive, archive_read_free);
  if (self->fd >= 0)
    close (self->fd);
  g_ptr_array_unref (self->sides);
  g_array_unref (self->sources);
  g_free (self->damage);
  g_free (self->path);
  g_free (self);
}

static gboolean
check_expansion (TlInput *self, GError **error)
{
  la_int64_t expanded = archive_filter_bytes (self->archive, 0);

  if (expanded >> 20 <= ALWAYS_EXPANDED_MIB ||
      expanded / MAX_EXPANSION <= archive_filter_bytes (self->archive, -1))
    return TRUE;
  g_set_error (
      error, TL_ERROR, TL_ERROR_LIMIT,
      _ ("The file expands to more than %d times its size. If it is a real trace, decompress it first"),
      MAX_EXPANSION);
  return FALSE;
}

/* A file that takes much of the memory would push out the columns, which are needed next. */
static void
forget_read_pages (TlInput *self, gint64 done)
{
  if (done - self->n_forgotten < FORGET_STEP)
    return;
  if (self->file_size / sysconf (_SC_PAGESIZE) > sysconf (_SC_PHYS_PAGES) / 2)
    posix_fadvise (self->fd, self->n_forgotten, FORGET_STEP, POSIX_FADV_DONTNEED);
  self->n_forgotten += FORGET_STEP;
}

static gboolean
next_block (TlInput *self, GError **error)
{
  const TlInputContext *context = self->context;
  la_int64_t offset;
  la_int64_t done;
  int status;

  if (g_cancellable_set_error_if_cancelled (context->cancellable, error))
    return FALSE;

  status = archive_read_data_block (self->archive, (const void **) &self->block, &self->block_size,
                                    &offset);
  /* The file may have grown since it was opened. */
  done = archive_filter_bytes (self->archive, -1);
  forget_read_pages (self, done);
  if (context->progress != NULL)
    context->progress (done < self->file_size ? (double) done / (double) self->file_size : 1,
                       context->progress_data);
  if (status == ARCHIVE_OK)
    return check_expansion (self, error);

  self->ended = TRUE;
  self->block_size = 0;
  if (status == ARCHIVE_EOF)
    return TRUE;
  if (archive_filter_code (self->archive, 0) == ARCHIVE_FILTER_NONE)
    return tl_fail_with_errno (error, archive_errno (self->archive));
  g_free (self->damage);
  self->damage = g_strdup (describe_fault (self));
  return TRUE;
}

gssize
tl_input_read (TlInput *self, void *buffer, gsize size, GError **error)
{
  gsize done = 0;

  while (done < size && !self->ended) {
    gsize part = MIN (size - done, self->block_size);

    if (part == 0) {
      if (!next_block (self, error))
        return -1;
      continue;
    }
    memcpy ((guint8 *) buffer + done, self->block, part);
    self->block += part;
    self->block_size -= part;
    done += part;
  }
  return (gssize) done;
}

const char *
tl_input_get_path (TlInput *self)
{
  return self->path;
}

const char *
tl_options_get (const char *const *options, const char *key)
{
  const char *value = NULL;
  gsize length = strlen (key);

  for (const char *const *option = options; option != NULL && *option != NULL; option++)
    if (strncmp (*option, key, length) == 0 && (*option)[length] == '=')
      value = *option + length + 1;
  return value;
}

const char *
tl_input_get_option (TlInput *self, const char *key)
{
  return tl_options_get (self->context->options, key);
}

GCancellable *
tl_input_get_cancellable (TlInput *self)
{
  return self->context->cancellable;
}

const char *const *
tl_input_get_side_files (TlInput *self)
{
  return self->context->side_files;
}

/* Returns: (transfer full) (nullable): what the user gave in place of @path, which is beside the
 * input */
static char *
find_given (TlInput *self, const char *path)
{
  g_autofree char *name = g_path_get_basename (path);

  for (const char *const *given = self->context->side_files; given != NULL && *given != NULL;
       given++) {
    g_autofree char *given_name = g_path_get_basename (*given);
    g_autofree char *candidate =
        g_str_equal (given_name, name) ? g_strdup (*given) : g_build_filename (*given, name, NULL);
    TlFileIdentity identity = tl_file_identify (candidate);

    if (identity.fault != ENOENT && identity.fault != ENOTDIR)
      return g_steal_pointer (&candidate);
    g_array_append_vals (self->sources, &(TlSourceFile){ g_steal_pointer (&candidate), identity },
                         1);
  }
  return NULL;
}

TlInput *
tl_input_open_side (TlInput *self, const char *path, GError **error)
{
  g_autofree char *given = tl_paths_are_beside (path, self->path) ? find_given (self, path) : NULL;
  TlInput *side = open_input (given != NULL ? given : path, self->context, self->sources, error);

  if (side != NULL)
    g_ptr_array_add (self->sides, side);
  return side;
}

const char *
tl_input_get_damage (TlInput *self)
{
  return self->damage;
}

void
tl_input_warn_of_damage (TlInput *self, TlTrace *trace)
{
  if (self->damage != NULL) {
    g_autofree char *name = g_filename_display_basename (self->path);

    tl_trace_warn (
        trace,
        _ ("The compressed data of “%s” is damaged or cut short (%s). Only what precedes the damage was read."),
        name, self->damage);
  }
  for (guint i = 0; i < self->sides->len; i++)
    tl_input_warn_of_damage (g_ptr_array_index (self->sides, i), trace);
}
