/* The Chrome observer's JSON: one executor's tasks, as a flat list of complete events. */

#include "tf-json.h"

#include "tf-chrome-levels.h"

typedef struct {
  guint32 worker; /* TL_NONE until given */
  gint64 start;
  gint64 duration;
  gboolean has_start;
  gboolean has_duration;
  gboolean is_metadata;
} Event;

typedef struct {
  TfSink *sink;
  GCancellable *cancellable;
  GHashTable *workers; /* number → column of TfTask; a task's level depends on those after it */
  gboolean flat;       /* Taskflow 2.2 to 2.4 never nests tasks */
  gboolean in_array;
  gboolean in_event;
  Event event;
  GString *name;
} Decoder;

static gboolean
end_event (Decoder *self, GError **error)
{
  const Event *event = &self->event;
  TfTask task = { event->start };
  TlColumn *tasks;

  if (event->is_metadata)
    return TRUE;
  if (event->worker == TL_NONE || !event->has_start || !event->has_duration) {
    self->sink->n_left_out++;
    return TRUE;
  }

  tasks = g_hash_table_lookup (self->workers, GUINT_TO_POINTER (event->worker));
  if (tasks == NULL) {
    tasks = tl_view_builder_new_scratch (self->sink->builder);
    g_hash_table_insert (self->workers, GUINT_TO_POINTER (event->worker), tasks);
  }
  task.end = event->start + event->duration;
  task.label =
      tf_sink_intern_label (self->sink, self->name, tf_sink_intern_kind (self->sink, "untyped"));
  return tl_column_append (tasks, &task, sizeof task, error);
}

static void
take_member (Decoder *self, const RsToken *token, TfKey key)
{
  Event *event = &self->event;

  switch (key) {
  case TF_KEY_CAT:
    self->flat |= rs_token_is (token, "ExecutorObserver");
    break;
  case TF_KEY_NAME:
    tf_token_get_text (token, self->name);
    break;
  case TF_KEY_PH:
    event->is_metadata = rs_token_is (token, "M");
    break;
  case TF_KEY_TID:
    tf_token_get_index (token, &event->worker);
    break;
  case TF_KEY_TS:
    event->has_start = tf_token_get_time (token, &event->start);
    break;
  case TF_KEY_DUR:
    event->has_duration = tf_token_get_time (token, &event->duration) && event->duration >= 0;
    break;
  default:
    break;
  }
}

static RsStep
take_token (const RsToken *token, TfKey key, gpointer data, GError **error)
{
  Decoder *self = data;

  if (self->in_event && token->type == RS_TOKEN_END) {
    self->in_event = FALSE;
    if (!end_event (self, error))
      return RS_STEP_STOP;
  } else if (self->in_event) {
    take_member (self, token, key);
    return RS_STEP_SKIP;
  } else if (token->type == RS_TOKEN_OBJECT) {
    self->in_event = TRUE;
    self->event = (Event){ .worker = TL_NONE };
    g_string_truncate (self->name, 0);
  } else if (token->type == (self->in_array ? RS_TOKEN_END : RS_TOKEN_ARRAY)) {
    self->in_array = !self->in_array;
  } else {
    self->sink->n_left_out++;
    return RS_STEP_SKIP;
  }
  return RS_STEP_ON;
}

static gboolean
place_worker (Decoder *self, guint32 worker, TlColumn *column, GError **error)
{
  gsize size;
  TfTask *tasks = tl_column_get_data (column, &size);
  gsize n_tasks = size / sizeof *tasks;
  guint32 level = TL_NONE;

  if (!self->flat && !tf_rebuild_levels (tasks, n_tasks, self->cancellable, error))
    return FALSE;

  for (gsize i = 0; i < n_tasks; i++) {
    const TfTask *task = &tasks[i];

    if (task->level != level && !tf_sink_select_lane (self->sink, worker, task->level, error))
      return FALSE;
    level = task->level;
    if (!tf_sink_add_task (self->sink, task, error))
      return FALSE;
  }
  return TRUE;
}

static gboolean
place_workers (Decoder *self, GError **error)
{
  GHashTableIter iter;
  gpointer worker;
  gpointer tasks;

  g_hash_table_iter_init (&iter, self->workers);
  while (g_hash_table_iter_next (&iter, &worker, &tasks)) {
    if (!place_worker (self, GPOINTER_TO_UINT (worker), tasks, error))
      return FALSE;
    g_hash_table_iter_remove (&iter);
  }
  return TRUE;
}

gboolean
tf_chrome_read (TfStream *stream, TfSink *sink, GError **error)
{
  g_autoptr (GHashTable) workers =
      g_hash_table_new_full (NULL, NULL, NULL, (GDestroyNotify) tl_column_free);
  g_autoptr (GString) name = g_string_new (NULL);
  Decoder decoder = { sink, tl_input_get_cancellable (stream->input), .workers = workers,
                      .name = name };
  GError *fault = NULL;

  if (!tf_sink_begin_executor (sink, error))
    return FALSE;
  if (!tf_json_parse (stream, sink->trace, TF_DIALECT_CHROME, take_token, &decoder, &fault) &&
      !g_error_matches (fault, TL_ERROR, TL_ERROR_INVALID))
    return tf_conclude (fault, TRUE, error);
  return tf_conclude (fault, place_workers (&decoder, error), error);
}
