/* Files each event by its phase. */

#include "ch-stages.h"

#include <glib/gi18n-lib.h>

#include "ch-counters.h"
#include "rs-decimal.h"
#include "rs-text.h"

#define EVENTS_PER_CHECK 256

static ChProcess *
get_process (ChRecording *self, const ChEvent *event)
{
  return ch_recording_get_process (self, event->texts[CH_TEXT_PID]->str);
}

static ChTrack *
get_thread (ChRecording *self, const ChEvent *event)
{
  return ch_recording_get_thread (self, event->texts[CH_TEXT_PID]->str,
                                  event->texts[CH_TEXT_TID]->str);
}

static guint32
get_label (ChRecording *self, const ChEvent *event)
{
  return ch_labels_intern (self->labels, event->texts[CH_TEXT_CATEGORY],
                           event->texts[CH_TEXT_NAME]);
}

static guint64
hash_member (guint64 hash, const ChEvent *event, ChText member)
{
  return rs_hash_text (hash, event->texts[member]->str, event->texts[member]->len);
}

/* An id means something only within its category and scope, and a local one within its process. */
static guint64
hash_id (const ChEvent *event)
{
  guint64 hash = hash_member (0, event, CH_TEXT_CATEGORY);

  hash = hash_member (hash, event, CH_TEXT_ID_SCOPE);
  hash = hash_member (hash, event, CH_TEXT_ID);
  return event->id_is_local ? hash_member (hash, event, CH_TEXT_PID) : hash;
}

static gboolean
collect_binding (ChTrack *thread, const ChEvent *event, guint32 span, GError **error)
{
  ChFlowPoint point = { .time = event->time, .span = span };

  if (event->texts[CH_TEXT_BIND_ID]->len == 0 || !(event->flows_in || event->flows_out))
    return TRUE;
  point.flow = hash_member (0, event, CH_TEXT_BIND_ID);
  point.role = !event->flows_in ? CH_FLOW_START : event->flows_out ? CH_FLOW_STEP : CH_FLOW_ARRIVAL;
  return rs_array_append (&thread->flow_points, &point, error);
}

static gboolean
collect_span (ChRecording *self, const ChEvent *event, GError **error)
{
  ChSpan span = { .start = event->time };
  ChTrack *thread;

  if (event->duration < 0 || event->time + event->duration > TL_MAX_TIME) {
    self->losses.n_invalid++;
    return TRUE;
  }
  span.end = event->time + event->duration;
  span.label = get_label (self, event);
  span.id = ch_details_add (self->details, event->args, error);
  self->end = MAX (self->end, span.end);

  thread = get_thread (self, event);
  return span.id != 0 && rs_array_append (&thread->spans, &span, error) &&
         collect_binding (thread, event, span.id, error);
}

static gboolean
collect_edge (ChRecording *self, const ChEvent *event, GError **error)
{
  gboolean begins = event->phase == 'B';
  ChEdge edge = { event->time, begins ? get_label (self, event) : TL_NONE };
  ChTrack *thread = get_thread (self, event);

  if (begins || event->args->n_args > 0) {
    edge.id = ch_details_add (self->details, event->args, error);
    if (edge.id == 0)
      return FALSE;
  }
  return rs_array_append (&thread->edges, &edge, error) &&
         collect_binding (thread, event, begins ? edge.id : 0, error);
}

static gboolean
collect_instant (ChRecording *self, const ChEvent *event, GError **error)
{
  ChSpan mark = { event->time, event->time, get_label (self, event),
                  ch_details_add (self->details, event->args, error) };
  ChTrack *track;

  if (event->instant_scope == 'g')
    track = ch_recording_get_instants (self, NULL);
  else if (event->instant_scope == 'p')
    track = ch_recording_get_instants (self, get_process (self, event));
  else
    track = get_thread (self, event);
  return mark.id != 0 && rs_array_append (&track->marks, &mark, error);
}

static gboolean
collect_async (ChRecording *self, const ChEvent *event, char phase, GError **error)
{
  ChAsyncEvent async = {
    .operation = hash_id (event),
    .time = event->time,
    .process = get_process (self, event),
    .label = get_label (self, event),
    .id = ch_details_add (self->details, event->args, error),
    .has_args = event->args->n_args > 0,
    .phase = phase,
  };

  return async.id != 0 && rs_array_append (&self->async_events, &async, error);
}

static gboolean
collect_flow_point (ChRecording *self, const ChEvent *event, ChFlowRole role, GError **error)
{
  ChFlowPoint point = {
    .flow = hash_member (hash_id (event), event, CH_TEXT_NAME),
    .time = event->time,
    .role = role,
    .binds_to_next = role == CH_FLOW_END && !event->binds_to_enclosing,
  };

  return rs_array_append (&get_thread (self, event)->flow_points, &point, error);
}

static void
replace_text (char **text, const char *value)
{
  g_free (*text);
  *text = *value != '\0' ? g_strdup (value) : NULL;
}

static void
collect_metadata (ChRecording *self, const ChEvent *event)
{
  const char *subject = event->texts[CH_TEXT_NAME]->str;
  const char *name = ch_args_find (event->args, "name");
  const char *labels = ch_args_find (event->args, "labels");
  const char *index_text = ch_args_find (event->args, "sort_index");
  gint64 index = 0;
  gboolean has_index =
      index_text != NULL && rs_decimal_parse (index_text, strlen (index_text), 0, &index);

  if (name != NULL && g_str_equal (subject, "process_name"))
    replace_text (&get_process (self, event)->identity.name, name);
  else if (name != NULL && g_str_equal (subject, "thread_name"))
    replace_text (&get_thread (self, event)->identity.name, name);
  else if (labels != NULL && g_str_equal (subject, "process_labels"))
    replace_text (&get_process (self, event)->labels, labels);
  else if (has_index && g_str_equal (subject, "process_sort_index"))
    get_process (self, event)->identity.sort_index = index;
  else if (has_index && g_str_equal (subject, "thread_sort_index"))
    get_thread (self, event)->identity.sort_index = index;
}

static gboolean
collect_timed (ChRecording *self, const ChEvent *event, GError **error)
{
  self->end = MAX (self->end, event->time);

  switch (event->phase) {
  case 'X':
    return collect_span (self, event, error);
  case 'B':
  case 'E':
    return collect_edge (self, event, error);
  case 'b':
  case 'S':
    return collect_async (self, event, 'b', error);
  case 'e':
  case 'F':
    return collect_async (self, event, 'e', error);
  case 'n':
  case 'T':
  case 'p':
    return collect_async (self, event, 'n', error);
  case 's':
    return collect_flow_point (self, event, CH_FLOW_START, error);
  case 't':
    return collect_flow_point (self, event, CH_FLOW_STEP, error);
  case 'f':
    return collect_flow_point (self, event, CH_FLOW_END, error);
  case 'C':
    return ch_counters_collect (self, event, error);
  default:
    return collect_instant (self, event, error);
  }
}

/* Julia counts from 1, and Dagger puts what is not a thread at -1. */
static gboolean
is_dagger_number (const GString *id)
{
  return id->str[0] == CH_NUMBER_PREFIX[0] && id->str[1] != '0';
}

/* Dagger's export does not name its writer, but it has only such events. */
static gboolean
looks_like_dagger (const ChEvent *event)
{
  if (event->phase == 'M')
    return g_str_equal (event->texts[CH_TEXT_PID]->str, CH_NUMBER_PREFIX "-1");
  return event->phase == 'X' && event->args->n_args == 0 &&
         g_str_equal (event->texts[CH_TEXT_CATEGORY]->str, "compute") &&
         (event->time == CH_NO_TIME || (is_dagger_number (event->texts[CH_TEXT_PID]) &&
                                        is_dagger_number (event->texts[CH_TEXT_TID])));
}

/* The builder would refuse them too, but only once they had all been gathered. */
static gboolean
check_rows (const ChRecording *self, GError **error)
{
  if (self->tracks->len <= TL_MAX_ROWS && g_hash_table_size (self->processes) <= TL_MAX_ROWS &&
      g_hash_table_size (self->series) <= TL_MAX_ROWS)
    return TRUE;
  g_set_error (error, TL_ERROR, TL_ERROR_LIMIT, _ ("The trace has more than %d rows"), TL_MAX_ROWS);
  return FALSE;
}

gboolean
ch_collect (const ChEvent *event, gpointer data, GError **error)
{
  static const char drawn_phases[] = "XBEiIRCbenSTpFstf";
  ChRecording *self = data;

  if (!event->has_members)
    return TRUE;
  if (self->n_events % EVENTS_PER_CHECK == 0 && !check_rows (self, error))
    return FALSE;
  if (self->n_dagger_events == self->n_events++ && looks_like_dagger (event))
    self->n_dagger_events++;

  if (event->phase == 'M')
    collect_metadata (self, event);
  else if (event->phase != 0 && strchr (drawn_phases, event->phase) == NULL)
    self->losses.n_skipped[(guint8) event->phase]++;
  else if (event->phase == 'X' && event->duration == CH_NO_TIME)
    self->losses.n_without_duration++;
  else if (event->phase == 0 || event->time == CH_NO_TIME)
    self->losses.n_invalid++;
  else
    return collect_timed (self, event, error);
  return TRUE;
}
