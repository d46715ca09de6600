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
  GHashTable *workers; /* number → GArray of TfTask; a task's level depends on those after it */
  gboolean flat;       /* Taskflow 2.2 to 2.4 never nests tasks */
  gboolean in_array;
  gboolean in_event;
  Event event;
  GString *name;
} Decoder;

static void
end_event (Decoder *self)
{
  const Event *event = &self->event;
  TfTask task = { event->start };
  GArray *tasks;

  if (event->is_metadata)
    return;
  if (event->worker == TL_NONE || !event->has_start || !event->has_duration) {
    self->sink->n_left_out++;
    return;
  }

  tasks = g_hash_table_lookup (self->workers, GUINT_TO_POINTER (event->worker));
  if (tasks == NULL) {
    tasks = g_array_new (FALSE, FALSE, sizeof (TfTask));
    g_hash_table_insert (self->workers, GUINT_TO_POINTER (event->worker), tasks);
  }
  task.end = event->start + event->duration;
  task.label =
      tf_sink_intern_label (self->sink, self->name, tf_sink_intern_kind (self->sink, "untyped"));
  g_array_append_val (tasks, task);
}

static void
take_member (Decoder *self, const TfToken *token)
{
  Event *event = &self->event;

  switch (token->key) {
  case TF_KEY_CAT:
    self->flat |= tf_token_equals (token, "ExecutorObserver");
    break;
  case TF_KEY_NAME:
    g_string_append_len (g_string_truncate (self->name, 0), token->text, (gssize) token->length);
    break;
  case TF_KEY_PH:
    event->is_metadata = tf_token_equals (token, "M");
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

static TfStep
take_token (const TfToken *token, gpointer data, GError **error)
{
  Decoder *self = data;

  if (self->in_event && token->type == TF_TOKEN_END) {
    self->in_event = FALSE;
    end_event (self);
  } else if (self->in_event) {
    take_member (self, token);
    return TF_STEP_SKIP;
  } else if (token->type == TF_TOKEN_OBJECT) {
    self->in_event = TRUE;
    self->event = (Event){ .worker = TL_NONE };
    g_string_truncate (self->name, 0);
  } else if (token->type == (self->in_array ? TF_TOKEN_END : TF_TOKEN_ARRAY)) {
    self->in_array = !self->in_array;
  } else {
    self->sink->n_left_out++;
    return TF_STEP_SKIP;
  }
  return TF_STEP_ON;
}

static gboolean
place_worker (Decoder *self, guint32 worker, GArray *tasks, GError **error)
{
  guint32 level = TL_NONE;

  if (!self->flat)
    tf_rebuild_levels (tasks);

  for (guint i = 0; i < tasks->len; i++) {
    const TfTask *task = &g_array_index (tasks, TfTask, i);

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
      g_hash_table_new_full (NULL, NULL, NULL, (GDestroyNotify) g_array_unref);
  g_autoptr (GString) name = g_string_new (NULL);
  Decoder decoder = { .sink = sink, .workers = workers, .name = name };
  GError *fault = NULL;

  if (!tf_sink_begin_executor (sink, error))
    return FALSE;
  if (!tf_json_parse (stream, sink->trace, TF_DIALECT_CHROME, take_token, &decoder, &fault) &&
      !g_error_matches (fault, TL_ERROR, TL_ERROR_INVALID))
    return tf_conclude (fault, TRUE, error);
  return tf_conclude (fault, place_workers (&decoder, error), error);
}
