/* The view “async”: operations that are matched by id rather than by thread, on a row for each
 * category of each process. */

#include "ch-stages.h"

#include <glib/gi18n-lib.h>

#include "ch-tracks.h"
#include "rs-sort.h"
#include "rs-text.h"

/* How many of an operation's open spans an end is compared with. */
#define MAX_CANDIDATES 256

/* Spans that never end all overlap, and Node can leave more promises open than a row has lanes. */
#define MAX_OPEN_ENDED_PER_ROW (TL_MAX_LEVELS / 2)

typedef struct {
  ChRecording *recording;
  GPtrArray *tracks;
  GHashTable *track_by_key; /* process and category → ChTrack */
  GPtrArray *open;          /* the ChAsyncEvent that began each open span of this operation */
  gulong n_never_ended;
} Matcher;

static inline int
compare_events (gconstpointer a, gconstpointer b)
{
  const ChAsyncEvent *x = a;
  const ChAsyncEvent *y = b;

  return x->operation != y->operation ? CH_COMPARE (x->operation, y->operation)
                                      : CH_COMPARE (x->time, y->time);
}

RS_DEFINE_SORT (sort_events, ChAsyncEvent, compare_events)

/* @part: 0, or the number of a further row for the same category */
static ChTrack *
get_track (Matcher *self, const ChAsyncEvent *event, gulong part)
{
  const ChLabels *labels = self->recording->labels;
  guint32 category = ch_labels_get_category (labels, event->label);
  guint64 key = rs_hash_mix (
      rs_hash_mix (rs_hash_mix (0, GPOINTER_TO_SIZE (event->process)), category), part);
  ChTrack *track = g_hash_table_lookup (self->track_by_key, &key);

  if (track == NULL) {
    g_autoptr (GString) id = g_string_new (CH_STRING_PREFIX);

    g_string_append (id, ch_labels_get_category_title (labels, category));
    if (part > 0)
      g_string_append_printf (id, " (%lu)", part + 1);
    track = ch_track_new (event->process, id->str);
    g_ptr_array_add (self->tracks, track);
    g_hash_table_insert (self->track_by_key, g_memdup2 (&key, sizeof key), track);
  }
  return track;
}

/* Finds the latest open span with the name of @end, if it has one. Processes often number their
 * operations alike, so one of the same process is preferred. */
static guint
find_begin (const Matcher *self, const ChAsyncEvent *end)
{
  gboolean unnamed = *ch_labels_get_name (self->recording->labels, end->label) == '\0';
  guint found = TL_NONE;

  for (guint n = 1; n <= MIN (self->open->len, MAX_CANDIDATES); n++) {
    guint index = self->open->len - n;
    const ChAsyncEvent *begin = g_ptr_array_index (self->open, index);

    if (!unnamed && begin->label != end->label)
      continue;
    if (begin->process == end->process)
      return index;
    if (found == TL_NONE)
      found = index;
  }
  return found;
}

static gboolean
take_end (Matcher *self, const ChAsyncEvent *end, GError **error)
{
  guint index = find_begin (self, end);
  const ChAsyncEvent *begin;
  ChSpan span;

  if (index == TL_NONE) {
    self->recording->losses.n_never_begun++;
    return TRUE;
  }
  begin = g_ptr_array_remove_index (self->open, index);
  span = (ChSpan){ begin->time, end->time, begin->label, begin->id };
  return rs_array_append (&get_track (self, begin, 0)->spans, &span, error) &&
         (!end->has_args || ch_details_join (self->recording->details, begin->id, end->id, error));
}

static gboolean
end_operation (Matcher *self, GError **error)
{
  for (guint i = 0; i < self->open->len; i++) {
    const ChAsyncEvent *begin = g_ptr_array_index (self->open, i);
    ChSpan span = { begin->time, self->recording->end, begin->label, begin->id,
                    .open_ended = TRUE };
    gulong part = self->n_never_ended++ / MAX_OPEN_ENDED_PER_ROW;

    if (!rs_array_append (&get_track (self, begin, part)->spans, &span, error))
      return FALSE;
  }
  self->recording->losses.n_never_ended += self->open->len;
  g_ptr_array_set_size (self->open, 0);
  return TRUE;
}

static gboolean
take_event (Matcher *self, ChAsyncEvent *event, GError **error)
{
  ChSpan mark = { event->time, event->time, event->label, event->id };

  if (event->phase == 'e')
    return take_end (self, event, error);
  if (event->phase == 'n')
    return rs_array_append (&get_track (self, event, 0)->marks, &mark, error);
  g_ptr_array_add (self->open, event);
  return TRUE;
}

static gboolean
match_events (Matcher *self, RsArray *events, GError **error)
{
  if (!sort_events (events, self->recording->cancellable, error))
    return FALSE;
  for (guint i = 0; i < events->len; i++) {
    ChAsyncEvent *event = &rs_array_index (events, ChAsyncEvent, i);
    gboolean is_last = i + 1 == events->len || event[1].operation != event->operation;

    if (!rs_check_step (self->recording->cancellable, i, error) ||
        !take_event (self, event, error) || (is_last && !end_operation (self, error)))
      return FALSE;
  }
  rs_array_clear (events);
  return TRUE;
}

gboolean
ch_add_async_view (ChRecording *recording, GError **error)
{
  g_autoptr (GPtrArray) tracks = g_ptr_array_new_with_free_func ((GDestroyNotify) ch_track_free);
  g_autoptr (GHashTable) track_by_key =
      g_hash_table_new_full (g_int64_hash, g_int64_equal, g_free, NULL);
  g_autoptr (GPtrArray) open = g_ptr_array_new ();
  Matcher matcher = { recording, tracks, track_by_key, open };
  TlViewInfo info = {
    .size = sizeof info,
    .id = "async",
    .title = _ ("Async Operations"),
    .span_noun = TL_NOUN_SPAN,
    .row_noun = TL_NOUN_ROW,
    .group_noun = TL_NOUN_PROCESS,
  };

  if (!match_events (&matcher, &recording->async_events, error))
    return FALSE;
  if (tracks->len == 0)
    return TRUE;
  if (!recording->has_thread_spans)
    tl_trace_set_default_view (recording->trace, info.id);
  return ch_tracks_fill_view (recording, tracks, ch_tracks_begin_view (recording, tracks, info),
                              error);
}
