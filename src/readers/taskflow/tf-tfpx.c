/* A block without the header has no magic number, so probing it is a dry run of the decoder. */

#include "tf-forms.h"

#include <glib/gi18n-lib.h>

#define FILE_HEADER_SIZE 12
#define BLOCK_HEADER_SIZE 24
#define LANE_HEADER_SIZE 12

/* What follows a task's two varints: the offset of its name, and a byte for type and length. */
#define TASK_TAIL_SIZE 5
#define LENGTH_BITS 5
#define N_TYPES 8

#define MAX_MICROSECONDS ((guint64) TL_MAX_TIME / 1000)

/* No program starts within a millisecond of the clock's zero. */
#define MIN_LIKELY_ORIGIN 1000

typedef struct {
  TfStream *stream;
  TfSink *sink; /* NULL in a dry run */
  GString *pool;
  guint32 kinds[N_TYPES]; /* kind + 1 */

  /* For the probe */
  gboolean has_likely_header;
  gboolean has_task;
} Decoder;

static guint64
take_integer (TfStream *stream, gsize size)
{
  stream->at += size;
  return tf_load_integer (stream->at - size, size, FALSE);
}

static guint32
ensure_kind (Decoder *self, guint type)
{
  static const char *const words[N_TYPES] = { "static", "subflow", "condition", "module", "async" };

  if (G_UNLIKELY (self->kinds[type] == 0)) {
    g_autofree char *unknown = tf_name_unknown_code (type);

    self->kinds[type] =
        tf_sink_intern_kind (self->sink, words[type] != NULL ? words[type] : unknown) + 1;
  }
  return self->kinds[type] - 1;
}

/* @start: the previous task's on entry, and this one's on return */
static gboolean
read_task (Decoder *self, guint64 *start, GError **error)
{
  TfStream *stream = self->stream;
  const guint8 *at;
  guint64 delay = 0;
  guint64 duration = 0;
  guint64 offset;
  gboolean decoded;
  guint length;

  if (!tf_stream_fill (stream, 2 * TF_MAX_VARINT + TASK_TAIL_SIZE, error))
    return FALSE;
  at = stream->at;
  decoded =
      tf_load_varint (&at, stream->end, &delay) && tf_load_varint (&at, stream->end, &duration);
  if (stream->end - at < TASK_TAIL_SIZE)
    return tf_stream_fail_cut (stream, error);
  if (!decoded || delay > MAX_MICROSECONDS - *start || duration > MAX_MICROSECONDS - *start - delay)
    return tf_stream_fail_damaged (stream, _ ("a task has impossible times"), error);

  length = at[4] % (1U << LENGTH_BITS);
  offset = length > 0 ? tf_load_integer (at, 4, FALSE) : 0;
  if (offset + length > self->pool->len)
    return tf_stream_fail_damaged (stream, _ ("a name lies outside the list of names"), error);
  stream->at = at + TASK_TAIL_SIZE;
  *start += delay;
  self->has_task = TRUE;
  if (self->sink == NULL)
    return TRUE;

  return tf_sink_add_named_task (self->sink, (gint64) *start * 1000,
                                 (gint64) (*start + duration) * 1000, self->pool->str + offset,
                                 length, ensure_kind (self, at[4] >> LENGTH_BITS), error);
}

static gboolean
read_lane (Decoder *self, guint64 origin, GError **error)
{
  TfStream *stream = self->stream;
  guint64 start = origin;
  guint32 worker;
  guint32 level;
  guint32 n_tasks;

  if (!tf_stream_need (stream, LANE_HEADER_SIZE, error))
    return FALSE;
  worker = take_integer (stream, 4);
  level = take_integer (stream, 4);
  n_tasks = take_integer (stream, 4);
  if (worker >= TL_MAX_ROWS || level >= TL_MAX_LEVELS)
    return tf_stream_fail_damaged (stream, _ ("a worker or a level is out of range"), error);
  if (self->sink != NULL && !tf_sink_select_lane (self->sink, worker, level, error))
    return FALSE;

  for (guint32 i = 0; i < n_tasks; i++)
    if (!read_task (self, &start, error))
      return FALSE;
  return TRUE;
}

/* The pool grows with the bytes that arrive, whatever size the header claims. */
static gboolean
read_pool (Decoder *self, gsize size, GError **error)
{
  TfStream *stream = self->stream;

  g_string_truncate (self->pool, 0);
  while (self->pool->len < size) {
    gsize part;

    if (!tf_stream_need (stream, 1, error))
      return FALSE;
    part = MIN (size - self->pool->len, tf_stream_get_available (stream));
    g_string_append_len (self->pool, (const char *) stream->at, (gssize) part);
    stream->at += part;
  }
  return TRUE;
}

static gboolean
read_block (Decoder *self, GError **error)
{
  TfStream *stream = self->stream;
  guint64 id;
  guint64 origin;
  guint32 pool_size;
  guint32 n_lanes;

  if (!tf_stream_need (stream, BLOCK_HEADER_SIZE, error))
    return FALSE;
  id = take_integer (stream, 8);
  origin = take_integer (stream, 8);
  pool_size = take_integer (stream, 4);
  n_lanes = take_integer (stream, 4);
  if (origin > MAX_MICROSECONDS)
    return tf_stream_fail_damaged (stream, _ ("an executor has an impossible origin"), error);
  self->has_likely_header = id < TL_MAX_ROWS && origin >= MIN_LIKELY_ORIGIN &&
                            n_lanes < TL_MAX_ROWS && (n_lanes > 0 || pool_size == 0);

  if ((self->sink != NULL && !tf_sink_begin_executor (self->sink, error)) ||
      !read_pool (self, pool_size, error))
    return FALSE;
  for (guint32 i = 0; i < n_lanes; i++)
    if (!read_lane (self, origin, error))
      return FALSE;
  return TRUE;
}

static gboolean
read_file_header (TfStream *stream, guint32 *n_executors, GError **error)
{
  guint version;
  guint flags;

  if (!tf_stream_need (stream, FILE_HEADER_SIZE, error))
    return FALSE;
  stream->at += strlen (TF_TFPX_MAGIC);
  version = take_integer (stream, 2);
  flags = take_integer (stream, 2);
  *n_executors = take_integer (stream, 4);
  if (version == 1 && flags == 0)
    return TRUE;

  g_set_error (
      error, TL_ERROR, TL_ERROR_INVALID,
      _ ("The file is TFPX version %u with flags 0x%x, but only version 1 without flags is known"),
      version, flags);
  return FALSE;
}

int
tf_tfpx_probe_block (const TlProbe *probe)
{
  g_autoptr (GString) pool = g_string_new (NULL);
  TfStream stream = tf_stream_for_head (probe);
  Decoder decoder = { &stream, NULL, pool };
  gboolean complete = read_block (&decoder, NULL) && stream.at == stream.end && probe->whole;
  gboolean pool_is_text = pool->len > 0 && strlen (pool->str) == pool->len;

  if (!decoder.has_likely_header)
    return TL_PROBE_NO;
  if (complete)
    return TL_PROBE_SURE;
  if (decoder.has_task && (pool_is_text || (pool->len == 0 && stream.truncated)))
    return TL_PROBE_LIKELY;
  return stream.truncated && pool_is_text ? TL_PROBE_MAYBE : TL_PROBE_NO;
}

gboolean
tf_tfpx_read (TfStream *stream, TfSink *sink, gboolean has_header, GError **error)
{
  g_autoptr (GString) pool = g_string_new (NULL);
  Decoder decoder = { stream, sink, pool };
  guint32 n_executors = 1;

  if (has_header && !read_file_header (stream, &n_executors, error))
    return FALSE;
  for (guint32 i = 0; i < n_executors; i++)
    if (!read_block (&decoder, error))
      return FALSE;
  return tf_stream_expect_end (stream, error);
}
