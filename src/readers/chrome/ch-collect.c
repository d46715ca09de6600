/* Files each event by its phase. */

#include "ch-stages.h"

#include "ch-counters.h"
#include "rs-decimal.h"
#include "rs-text.h"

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

static void
collect_binding (ChTrack *thread, const ChEvent *event, guint32 span)
{
  ChFlowPoint point = { .time = event->time, .span = span };

  if (event->texts[CH_TEXT_BIND_ID]->len == 0 || !(event->flows_in || event->flows_out))
    return;
  point.flow = hash_member (0, event, CH_TEXT_BIND_ID);
  point.role = !event->flows_in ? CH_FLOW_START : event->flows_out ? CH_FLOW_STEP : CH_FLOW_ARRIVAL;
  g_array_append_val (thread->flow_points, point);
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
  g_array_append_val (thread->spans, span);
  collect_binding (thread, event, span.id);
  return span.id != 0;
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
  g_array_append_val (thread->edges, edge);
  collect_binding (thread, event, begins ? edge.id : 0);
  return TRUE;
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
  g_array_append_val (track->marks, mark);
  return mark.id != 0;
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

  g_array_append_val (self->async_events, async);
  return async.id != 0;
}

static gboolean
collect_flow_point (ChRecording *self, const ChEvent *event, ChFlowRole role)
{
  ChFlowPoint point = {
    .flow = hash_member (hash_id (event), event, CH_TEXT_NAME),
    .time = event->time,
    .role = role,
    .binds_to_next = role == CH_FLOW_END && !event->binds_to_enclosing,
  };

  g_array_append_val (get_thread (self, event)->flow_points, point);
  return TRUE;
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
    return collect_flow_point (self, event, CH_FLOW_START);
  case 't':
    return collect_flow_point (self, event, CH_FLOW_STEP);
  case 'f':
    return collect_flow_point (self, event, CH_FLOW_END);
  case 'C':
    ch_counters_collect (self, event);
    return TRUE;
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

gboolean
ch_collect (const ChEvent *event, gpointer data, GError **error)
{
  static const char drawn_phases[] = "XBEiIRCbenSTpFstf";
  ChRecording *self = data;

  if (!event->has_members)
    return TRUE;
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
