#include "tf-sink.h"

#include <glib/gi18n-lib.h>

#include "tf-stream.h"
#include "tf-types.h"

#define CACHE_BITS 16
#define CACHE_SIZE (1U << CACHE_BITS)
#define MAX_CACHED_LENGTH 24
#define MAX_CACHED_KIND 0xffffff

/* Asking the builder takes a lock and several dependent loads for each task. Here a short name is
 * found in one cache line. */
struct _TfCachedLabel {
  guint64 words[3]; /* together with the length, these determine the name */
  guint32 tag;      /* the kind and the length; 0 in a free slot */
  guint32 label;
};

TfSink *
tf_sink_new (TlTrace *trace)
{
  TfSink *self = g_new0 (TfSink, 1);
  TlViewInfo info = {
    .size = sizeof info,
    .id = "tasks",
    .title = _ ("Tasks"),
    .span_noun = TL_NOUN_TASK,
    .row_noun = TL_NOUN_WORKER,
    .group_noun = TL_NOUN_EXECUTOR,
  };

  self->trace = trace;
  self->builder = tl_trace_begin_view (trace, &info);
  self->rows = g_hash_table_new (NULL, NULL);
  self->kinds = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  self->cache = g_new0 (TfCachedLabel, CACHE_SIZE);
  self->batch = (TlSpanBatch){
    .size = sizeof (TlSpanBatch),
    .starts = self->starts,
    .ends = self->ends,
    .labels = self->labels,
  };
  return self;
}

void
tf_sink_free (TfSink *self)
{
  g_hash_table_unref (self->rows);
  g_hash_table_unref (self->kinds);
  g_free (self->cache);
  g_free (self);
}

gboolean
tf_sink_flush (TfSink *self, GError **error)
{
  gboolean added;

  if (self->batch.n_spans == 0)
    return TRUE;
  added = tl_view_builder_add_spans (self->builder, &self->batch, error);
  self->n_tasks += self->batch.n_spans;
  self->batch.n_spans = 0;
  self->n_busy_executors += !self->executor_busy;
  self->executor_busy = TRUE;
  return added;
}

gboolean
tf_sink_begin_executor (TfSink *self, GError **error)
{
  g_autofree char *name = g_strdup_printf (_ ("Executor %u"), self->n_executors);

  if (!tf_sink_flush (self, error))
    return FALSE;
  self->group = tl_view_builder_add_group (self->builder, TL_NONE, name);
  self->n_executors++;
  self->executor_busy = FALSE;
  g_hash_table_remove_all (self->rows);
  return TRUE;
}

static guint32
ensure_row (TfSink *self, guint32 worker)
{
  guint32 row = GPOINTER_TO_UINT (g_hash_table_lookup (self->rows, GUINT_TO_POINTER (worker)));
  guint32 executor = self->n_executors - 1;
  char name[32];
  TlRowInfo info = { sizeof info, name, self->group, (gint64) ((guint64) executor << 32 | worker) };

  if (row > 0)
    return row - 1;
  g_snprintf (name, sizeof name, "E%u.W%u", executor, worker);
  row = tl_view_builder_add_row (self->builder, &info);
  g_hash_table_insert (self->rows, GUINT_TO_POINTER (worker), GUINT_TO_POINTER (row + 1));
  return row;
}

gboolean
tf_sink_select_lane (TfSink *self, guint32 worker, guint32 level, GError **error)
{
  if (!tf_sink_flush (self, error))
    return FALSE;
  self->batch.row = ensure_row (self, worker);
  self->batch.level = MIN (level, TL_MAX_LEVELS);

  /* The empty batch reports a limit at once, where a run of idle workers would never. */
  return tl_view_builder_add_spans (self->builder, &self->batch, error);
}

guint32
tf_sink_intern_kind (TfSink *self, const char *word)
{
  guint32 kind = GPOINTER_TO_UINT (g_hash_table_lookup (self->kinds, word));
  TlKindInfo info;

  if (kind > 0)
    return kind - 1;
  info = tf_describe_kind (word);
  kind = tl_view_builder_add_kind (self->builder, &info);
  g_hash_table_insert (self->kinds, g_strdup (word), GUINT_TO_POINTER (kind + 1));
  return kind;
}

/* The loads overlap, so that none needs a loop or passes the end of the name. */
static inline TfCachedLabel
make_key (const guint8 *name, gsize length, guint32 kind)
{
  TfCachedLabel key = { .tag = kind << 8 | (length + 1) };

  if (length >= 8) {
    key.words[0] = tf_load_integer (name, 8, FALSE);
    key.words[1] = tf_load_integer (name + (length - 8) / 2, 8, FALSE);
    key.words[2] = tf_load_integer (name + length - 8, 8, FALSE);
  } else if (length >= 4) {
    key.words[0] = tf_load_integer (name, 4, FALSE);
    key.words[1] = tf_load_integer (name + length - 4, 4, FALSE);
  } else if (length > 0) {
    key.words[0] = name[0] << 16 | name[length / 2] << 8 | name[length - 1];
  }
  return key;
}

static inline guint
hash_key (const TfCachedLabel *key)
{
  guint64 hash = (key->words[0] + key->tag) * G_GUINT64_CONSTANT (0x9e3779b97f4a7c15) +
                 key->words[1] * G_GUINT64_CONSTANT (0xc2b2ae3d27d4eb4f) +
                 key->words[2] * G_GUINT64_CONSTANT (0x165667b19e3779f9);

  return (hash ^ hash >> 32) * G_GUINT64_CONSTANT (0x9e3779b97f4a7c15) >> (64 - CACHE_BITS);
}

guint32
tf_sink_intern_label (TfSink *self, const void *name, gsize length, guint32 kind)
{
  TfCachedLabel key;
  guint i;

  if (length > MAX_CACHED_LENGTH || kind > MAX_CACHED_KIND)
    return tl_view_builder_intern_label (self->builder, name, length, kind);

  key = make_key (name, length, kind);
  for (i = hash_key (&key); self->cache[i].tag != 0; i = (i + 1) % CACHE_SIZE) {
    const TfCachedLabel *slot = &self->cache[i];

    if (slot->tag == key.tag && slot->words[0] == key.words[0] && slot->words[1] == key.words[1] &&
        slot->words[2] == key.words[2])
      return slot->label;
  }

  key.label = tl_view_builder_intern_label (self->builder, name, length, kind);
  self->cache[i] = key;
  if (++self->n_cached == CACHE_SIZE / 2) {
    memset (self->cache, 0, CACHE_SIZE * sizeof (TfCachedLabel));
    self->n_cached = 0;
  }
  return key.label;
}
