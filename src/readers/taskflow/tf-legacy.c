/* Legacy binary has no magic number, so probing is a dry run of the decoder. */

#include "tf-forms.h"

#include <glib/gi18n-lib.h>

#include "tf-guess.h"

/* What follows a task's name: its code, start and end. */
#define TASK_TAIL_SIZE 20

/* No program starts within a millisecond of the clock's zero. */
#define MIN_LIKELY_ORIGIN 1000000

typedef struct {
  TfStream *stream;
  TfLayout layout;
  TfSink *sink;         /* NULL in a dry run */
  TfEvidence *evidence; /* NULL unless guessing */
  guint32 kinds[TF_N_CODES];
  guint codes_seen; /* bits */

  /* For the probe */
  gint64 origin;
  gboolean has_likely_task;
  gboolean has_likely_executor;
} Decoder;

static gboolean
read_count (Decoder *self, guint64 min, guint64 max, guint64 *count, GError **error)
{
  TfStream *stream = self->stream;

  if (!tf_stream_need (stream, self->layout.count_size, error))
    return FALSE;
  *count = tf_load_integer (stream->at, self->layout.count_size, self->layout.big_endian);
  if (*count < min || *count > max)
    return tf_stream_fail_damaged (stream, _ ("a count is out of range"), error);
  stream->at += self->layout.count_size;
  return TRUE;
}

static inline guint32
ensure_kind (Decoder *self, guint code)
{
  if (G_UNLIKELY ((self->codes_seen & 1U << code) == 0)) {
    TlKindInfo unnamed = tf_describe_kind ("");

    self->kinds[code] = tl_view_builder_add_kind (self->sink->builder, &unnamed);
    self->codes_seen |= 1U << code;
  }
  return self->kinds[code];
}

G_ALWAYS_INLINE static inline gboolean
read_task (Decoder *self, TfLayout layout, GError **error)
{
  TfStream *stream = self->stream;
  const guint8 *name;
  guint64 length;
  guint code;
  gint64 start;
  gint64 end;

  if (!tf_stream_need (stream, layout.count_size, error))
    return FALSE;
  length = tf_load_integer (stream->at, layout.count_size, layout.big_endian);
  if (length > TL_MAX_NAME_LENGTH)
    return tf_stream_fail_damaged (stream, _ ("the length of a name is out of range"), error);
  if (!tf_stream_need (stream, layout.count_size + length + TASK_TAIL_SIZE, error))
    return FALSE;

  name = stream->at + layout.count_size;
  code = tf_load_integer (name + length, 4, layout.big_endian);
  start = (gint64) tf_load_integer (name + length + 4, 8, layout.big_endian);
  end = (gint64) tf_load_integer (name + length + 12, 8, layout.big_endian);
  if (code >= TF_N_CODES)
    return tf_stream_fail_damaged (stream, _ ("a task has a type that no release has"), error);
  if (start < -TL_MAX_TIME || end < start || end > TL_MAX_TIME)
    return tf_stream_fail_damaged (stream, _ ("a task has impossible times"), error);
  stream->at = name + length + TASK_TAIL_SIZE;

  if (self->sink == NULL) {
    self->has_likely_task |= self->has_likely_executor && start >= self->origin;
    return TRUE;
  }
  if (self->evidence != NULL)
    tf_evidence_add_task (self->evidence, name, length, code, start, end);
  return tf_sink_add_named_task (self->sink, start, end, name, length, ensure_kind (self, code),
                                 error);
}

static gboolean
read_lane (Decoder *self, GError **error)
{
  gboolean usual = self->layout.count_size == 8 && !self->layout.big_endian;
  guint64 n_tasks;

  if (!read_count (self, 0, G_MAXINT64, &n_tasks, error))
    return FALSE;

  /* A constant layout lets the compiler turn each field into one load. */
  for (guint64 i = 0; i < n_tasks; i++)
    if (usual ? !read_task (self, (TfLayout){ 8, FALSE }, error)
              : !read_task (self, self->layout, error))
      return FALSE;
  return TRUE;
}

static gboolean
select_lane (Decoder *self, guint32 worker, guint32 level, GError **error)
{
  return self->sink == NULL || tf_sink_select_lane (self->sink, worker, level, error);
}

static gboolean
read_worker (Decoder *self, guint32 worker, GError **error)
{
  guint64 n_levels;

  /* An idle worker has no levels, but still gets its row. */
  if (!read_count (self, 0, G_MAXINT32, &n_levels, error) || !select_lane (self, worker, 0, error))
    return FALSE;

  for (guint32 level = 0; level < n_levels; level++) {
    if (self->evidence != NULL)
      tf_evidence_begin_lane (self->evidence, level + 1 == n_levels);
    if (!select_lane (self, worker, level, error) || !read_lane (self, error))
      return FALSE;
  }
  return TRUE;
}

static gboolean
read_executor (Decoder *self, GError **error)
{
  guint64 id;
  guint64 n_workers;

  if (!read_count (self, 0, G_MAXUINT64, &id, error) || !tf_stream_need (self->stream, 8, error))
    return FALSE;
  self->origin = (gint64) tf_load_integer (self->stream->at, 8, self->layout.big_endian);
  self->stream->at += 8;

  if (!read_count (self, 1, TL_MAX_ROWS, &n_workers, error) ||
      (self->sink != NULL && !tf_sink_begin_executor (self->sink, error)))
    return FALSE;
  self->has_likely_executor =
      id < TL_MAX_ROWS && self->origin >= MIN_LIKELY_ORIGIN && self->origin <= TL_MAX_TIME;

  for (guint32 worker = 0; worker < n_workers; worker++)
    if (!read_worker (self, worker, error))
      return FALSE;
  return TRUE;
}

static gboolean
read_profile (Decoder *self, GError **error)
{
  guint64 n_executors;

  if (!read_count (self, 1, TL_MAX_ROWS, &n_executors, error))
    return FALSE;
  for (guint64 i = 0; i < n_executors; i++)
    if (!read_executor (self, error))
      return FALSE;
  return tf_stream_expect_end (self->stream, error);
}

static int
score_layout (const TlProbe *probe, TfLayout layout)
{
  TfStream stream = tf_stream_for_head (probe);
  Decoder decoder = { &stream, layout };

  if (read_profile (&decoder, NULL) && probe->whole)
    return TL_PROBE_SURE;
  if (decoder.has_likely_task)
    return TL_PROBE_LIKELY;
  return decoder.has_likely_executor && stream.truncated ? TL_PROBE_MAYBE : TL_PROBE_NO;
}

int
tf_legacy_probe (const TlProbe *probe, TfLayout *layout)
{
  static const TfLayout layouts[] = { { 8, FALSE }, { 4, FALSE }, { 8, TRUE }, { 4, TRUE } };
  int best = TL_PROBE_NO;

  for (gsize i = 0; i < G_N_ELEMENTS (layouts); i++) {
    int score = score_layout (probe, layouts[i]);

    if (score > best) {
      best = score;
      *layout = layouts[i];
    }
  }
  return best;
}

static void
name_kinds (Decoder *self, const TfTypeTable *table)
{
  gboolean misfit = FALSE;

  for (guint code = 0; code < TF_N_CODES; code++) {
    g_autofree char *unknown = NULL;
    const char *word = table->words[code];
    TlKindInfo info;

    if ((self->codes_seen & 1U << code) == 0)
      continue;
    misfit |= word == NULL || (table->unwritten_codes & 1U << code) != 0;
    if (word == NULL && code > 0 && table->words[code - 1] != NULL)
      word = "undefined";
    else if (word == NULL)
      word = unknown = tf_name_unknown_code (code);
    info = tf_describe_kind (word);
    tl_view_builder_set_kind (self->sink->builder, self->kinds[code], &info);
  }

  if (misfit && self->evidence == NULL)
    tl_trace_warn (
        self->sink->trace,
        _ ("The file has task types that Taskflow %s does not record, so another release probably wrote it."),
        table->releases);
}

gboolean
tf_legacy_read (TfStream *stream, TfSink *sink, TfLayout layout, const TfTypeTable *table,
                GError **error)
{
  g_autoptr (TfEvidence) evidence = table == NULL ? tf_evidence_new () : NULL;
  Decoder decoder = { stream, layout, sink, evidence };
  gboolean complete = read_profile (&decoder, error);
  g_autofree char *origin = NULL;

  if (table == NULL)
    table = tf_evidence_guess (evidence, sink->trace);
  name_kinds (&decoder, table);

  origin = g_strdup_printf (evidence != NULL ? _ ("As in Taskflow %s (guessed)")
                                             : _ ("As in Taskflow %s (chosen)"),
                            table->releases);
  tl_trace_add_fact (sink->trace, _ ("Task types"), origin);
  tl_trace_offer_option (sink->trace, TF_VERSION_OPTION);
  return complete;
}
