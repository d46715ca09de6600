/* The profiler's JSON: executors hold lanes, which hold tasks. */

#include "tf-json.h"

#include <glib/gi18n-lib.h>

#include "rs-array.h"

/* Each place lies directly within the one before it. */
typedef enum {
  AT_TOP,
  IN_EXECUTOR,
  IN_LANES,
  IN_LANE,
  IN_TASKS,
  IN_TASK,
  IN_SPAN,
} Place;

typedef struct {
  TfSink *sink;
  Place place;
  gboolean in_array;

  gboolean executor_has_members;
  gboolean executor_has_data;

  guint32 worker; /* TL_NONE until given */
  guint32 level;  /* likewise */
  RsArray *tasks; /* TfTask: the keys that say where they belong may follow them */

  GString *name;
  GString *type; /* the last one given; most tasks repeat it */
  guint32 kind;  /* of that type, or TL_NONE until a task needs it */
  gboolean has_type;
  gint64 times[2];
  guint n_times;
  gboolean bad_time;
} Decoder;

static gboolean
place_tasks (Decoder *self, GError **error)
{
  gboolean placed = TRUE;

  if (self->worker == TL_NONE) {
    self->sink->n_left_out += self->tasks->len;
  } else {
    placed = tf_sink_select_lane (self->sink, self->worker,
                                  self->level != TL_NONE ? self->level : 0, error);
    for (guint i = 0; placed && i < self->tasks->len; i++)
      placed = tf_sink_add_task (self->sink, &rs_array_index (self->tasks, TfTask, i), error);
  }
  self->tasks->len = 0;
  return placed;
}

static guint32
ensure_kind (Decoder *self)
{
  if (!self->has_type)
    return tf_sink_intern_kind (self->sink, "untyped");
  if (self->kind == TL_NONE)
    self->kind = tf_sink_intern_kind (self->sink, self->type->str);
  return self->kind;
}

static gboolean
end_task (Decoder *self, GError **error)
{
  TfTask task = { self->times[0], self->times[1] };

  if (self->n_times != 2 || self->bad_time || task.end < task.start) {
    self->sink->n_left_out++;
    return TRUE;
  }
  task.label = tf_sink_intern_label (self->sink, self->name, ensure_kind (self));
  if (!rs_array_append (self->tasks, &task, error))
    return FALSE;

  if (self->tasks->len < TF_BATCH_SIZE || self->worker == TL_NONE || self->level == TL_NONE)
    return TRUE;
  return place_tasks (self, error);
}

static gboolean
leave (Decoder *self, GError **error)
{
  if (self->place == AT_TOP) {
    self->in_array = FALSE;
    return TRUE;
  }

  switch (self->place--) {
  case IN_TASK:
    return end_task (self, error);
  case IN_LANE:
    return place_tasks (self, error);
  case IN_EXECUTOR:
    if (self->executor_has_data || !self->executor_has_members)
      return TRUE;
    g_set_error_literal (error, TL_ERROR, TL_ERROR_INVALID,
                         _ ("An executor in the JSON has no “data” list"));
    return FALSE;
  default:
    return TRUE;
  }
}

static gboolean
opens_next_place (Place place, const RsToken *token, TfKey key)
{
  switch (place) {
  case AT_TOP:
  case IN_LANES:
  case IN_TASKS:
    return token->type == RS_TOKEN_OBJECT;
  case IN_EXECUTOR:
  case IN_LANE:
    return token->type == RS_TOKEN_ARRAY && key == TF_KEY_DATA;
  case IN_TASK:
    return token->type == RS_TOKEN_ARRAY && key == TF_KEY_SPAN;
  default:
    return FALSE;
  }
}

static gboolean
enter (Decoder *self, GError **error)
{
  switch (++self->place) {
  case IN_EXECUTOR:
    self->executor_has_members = self->executor_has_data = FALSE;
    return tf_sink_begin_executor (self->sink, error);
  case IN_LANES:
    self->executor_has_data = TRUE;
    return TRUE;
  case IN_LANE:
    self->worker = self->level = TL_NONE;
    return TRUE;
  case IN_TASK:
    g_string_truncate (self->name, 0);
    self->n_times = 0;
    self->has_type = self->bad_time = FALSE;
    return TRUE;
  default:
    return TRUE;
  }
}

static void
take_type (Decoder *self, const RsToken *token)
{
  self->has_type = rs_token_is_text (token) && token->length > 0;
  if (token->length != self->type->len ||
      memcmp (token->text, self->type->str, token->length) != 0) {
    g_string_append_len (g_string_truncate (self->type, 0), token->text, (gssize) token->length);
    self->kind = TL_NONE;
  }
}

static void
take_value (Decoder *self, const RsToken *token, TfKey key)
{
  if (self->place == IN_SPAN) {
    self->bad_time |=
        self->n_times == 2 || !tf_token_get_time (token, &self->times[self->n_times++]);
  } else if (self->place == IN_TASK && key == TF_KEY_NAME) {
    tf_token_get_text (token, self->name);
  } else if (self->place == IN_TASK && key == TF_KEY_TYPE) {
    take_type (self, token);
  } else if (self->place == IN_TASKS) {
    self->sink->n_left_out++;
  } else if (self->place == IN_LANE && key == TF_KEY_WORKER) {
    tf_token_get_index (token, &self->worker);
  } else if (self->place == IN_LANE && key == TF_KEY_LEVEL) {
    tf_token_get_index (token, &self->level);
  } else if (self->place == IN_EXECUTOR) {
    self->executor_has_members = TRUE;
  }
}

static RsStep
take_token (const RsToken *token, TfKey key, gpointer data, GError **error)
{
  Decoder *self = data;

  if (token->type == RS_TOKEN_END)
    return leave (self, error) ? RS_STEP_ON : RS_STEP_STOP;
  if (opens_next_place (self->place, token, key))
    return enter (self, error) ? RS_STEP_ON : RS_STEP_STOP;
  if (self->place == AT_TOP && token->type == RS_TOKEN_ARRAY && !self->in_array) {
    self->in_array = TRUE;
    return RS_STEP_ON;
  }
  take_value (self, token, key);
  return RS_STEP_SKIP;
}

gboolean
tf_profile_json_read (TfStream *stream, TfSink *sink, GError **error)
{
  g_auto (RsArray) tasks = { NULL };
  g_autoptr (GString) name = g_string_new (NULL);
  g_autoptr (GString) type = g_string_new (NULL);
  Decoder decoder = { .sink = sink, .tasks = &tasks, .name = name, .type = type, .kind = TL_NONE };
  GError *fault = NULL;
  gboolean placed;

  tf_json_parse (stream, sink->trace, TF_DIALECT_PROFILE, take_token, &decoder, &fault);
  placed = (tasks.len == 0 || place_tasks (&decoder, error)) && tf_sink_flush (sink, error);

  if (sink->n_busy_executors > 1)
    tl_trace_warn (
        sink->trace,
        _ ("Executors cannot be aligned with each other: a JSON profile counts each one’s time from its own start. A binary profile puts them on one clock."));
  return tf_conclude (fault, placed, error);
}
