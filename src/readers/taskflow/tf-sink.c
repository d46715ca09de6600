#include "tf-sink.h"

#include <glib/gi18n-lib.h>

#include "tf-types.h"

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
  self->cache = tf_label_cache_new (self->builder);
  self->conveyor = tf_conveyor_new (self->builder);
  self->batch = tf_conveyor_get_batch (self->conveyor);
  return self;
}

void
tf_sink_free (TfSink *self)
{
  tf_conveyor_free (self->conveyor);
  g_hash_table_unref (self->rows);
  g_hash_table_unref (self->kinds);
  g_free (self->cache);
  g_free (self);
}

gboolean
tf_sink_resolve_keys (TfSink *self, GError **error)
{
  TfBatch *batch = self->batch;
  gboolean sent;

  tf_label_cache_resolve (self->cache, self->keys, self->n_keys,
                          batch->labels + batch->n_spans - self->n_keys);
  if (self->n_keys > 0 && !self->executor_busy) {
    self->executor_busy = TRUE;
    self->n_busy_executors++;
  }
  self->n_tasks += self->n_keys;
  self->n_keys = 0;

  sent = batch->n_spans < TF_BATCH_SIZE || tf_conveyor_send (self->conveyor, error);
  self->batch = tf_conveyor_get_batch (self->conveyor);
  return sent;
}

gboolean
tf_sink_flush (TfSink *self, GError **error)
{
  /* Even an empty batch is sent, since the builder answers it with any limit that was passed. */
  return !self->has_lane ||
         (tf_sink_resolve_keys (self, error) && tf_conveyor_send (self->conveyor, error));
}

gboolean
tf_sink_begin_executor (TfSink *self, GError **error)
{
  g_autofree char *name = g_strdup_printf ("Executor %u", self->n_executors);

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
  self->batch->row = ensure_row (self, worker);
  self->batch->level = MIN (level, TL_MAX_LEVELS);
  self->has_lane = TRUE;
  return TRUE;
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

guint32
tf_sink_intern_label (TfSink *self, const GString *name, guint32 kind)
{
  TfLabelKey key;
  guint32 label;

  if (name->len > TF_MAX_KEY_LENGTH)
    return tl_view_builder_intern_label (self->builder, name->str, name->len, kind);
  tf_label_key_init (&key, (const guint8 *) name->str, name->len, kind);
  tf_label_cache_resolve (self->cache, &key, 1, &label);
  return label;
}
