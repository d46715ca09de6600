/* The view “threads”. */

#include "ch-stages.h"

#include <glib/gi18n-lib.h>

#include "ch-counters.h"
#include "ch-flows.h"
#include "ch-tracks.h"
#include "rs-sort.h"

static inline int
compare_edges (gconstpointer a, gconstpointer b)
{
  return CH_COMPARE (((const ChEdge *) a)->time, ((const ChEdge *) b)->time);
}

RS_DEFINE_SORT (sort_edges, ChEdge, compare_edges)

static inline int
compare_parents_first (gconstpointer a, gconstpointer b)
{
  const ChSpan *x = a;
  const ChSpan *y = b;

  return x->start != y->start ? CH_COMPARE (x->start, y->start) : CH_COMPARE (y->end, x->end);
}

RS_DEFINE_SORT (sort_spans, ChSpan, compare_parents_first)

/* An end closes the innermost open span, whatever their names: CMake's ends have none. */
static gboolean
pair_edges (ChRecording *recording, ChTrack *thread, GError **error)
{
  g_auto (RsArray) open = { NULL }; /* guint: positions among the spans */

  if (!sort_edges (&thread->edges, recording->cancellable, error))
    return FALSE;
  for (guint i = 0; i < thread->edges.len; i++) {
    const ChEdge *edge = &rs_array_index (&thread->edges, ChEdge, i);

    if (!rs_check_step (recording->cancellable, i, error))
      return FALSE;
    if (edge->label != TL_NONE) {
      ChSpan span = { edge->time, recording->end, edge->label, edge->id, .open_ended = TRUE };

      if (!rs_array_append (&open, &thread->spans.len, error) ||
          !rs_array_append (&thread->spans, &span, error))
        return FALSE;
    } else if (open.len > 0) {
      ChSpan *span =
          &rs_array_index (&thread->spans, ChSpan, rs_array_index (&open, guint, --open.len));

      span->end = edge->time;
      span->open_ended = FALSE;
      if (edge->id != 0 && !ch_details_join (recording->details, span->id, edge->id, error))
        return FALSE;
    } else {
      recording->losses.n_never_begun++;
    }
  }
  recording->losses.n_never_ended += open.len;
  rs_array_clear (&thread->edges);
  return TRUE;
}

typedef struct {
  GPtrArray *tracks;
  GCancellable *cancellable;
  GError *error; /* atomic: the first */
} Sorting;

static void
sort_and_bind (gsize item, guint worker, gpointer data)
{
  Sorting *sorting = data;
  ChTrack *track = g_ptr_array_index (sorting->tracks, item);
  GError *error = NULL;

  if ((!sort_spans (&track->spans, sorting->cancellable, &error) ||
       !ch_flows_bind (track, sorting->cancellable, &error)) &&
      !g_atomic_pointer_compare_and_exchange (&sorting->error, NULL, error))
    g_error_free (error);
}

static gboolean
sort_and_bind_all (GPtrArray *tracks, GCancellable *cancellable, GError **error)
{
  Sorting sorting = { tracks, cancellable };

  tl_parallel_for (tracks->len, sort_and_bind, &sorting);
  if (sorting.error == NULL)
    return TRUE;
  g_propagate_error (error, sorting.error);
  return FALSE;
}

gboolean
ch_add_threads_view (ChRecording *recording, GError **error)
{
  gboolean from_dagger = ch_recording_is_from_dagger (recording);
  g_autoptr (GPtrArray) shown = g_ptr_array_new ();
  TlViewInfo info = {
    .size = sizeof info,
    .id = "threads",
    .title = _ ("Threads"),
    .span_noun = from_dagger ? TL_NOUN_TASK : TL_NOUN_SPAN,
    .row_noun = TL_NOUN_THREAD,
    .group_noun = from_dagger ? TL_NOUN_WORKER : TL_NOUN_PROCESS,
  };
  TlViewBuilder *view;

  for (guint i = 0; i < recording->tracks->len; i++) {
    ChTrack *track = g_ptr_array_index (recording->tracks, i);

    if (!pair_edges (recording, track, error))
      return FALSE;
    if (track->spans.len > 0 || track->marks.len > 0 || track->identity.name != NULL)
      g_ptr_array_add (shown, track);
    info.has_dependencies |= track->flow_points.len > 0;
    recording->has_thread_spans |= track->spans.len > 0;
  }

  view = ch_tracks_begin_view (recording, shown, info);
  return sort_and_bind_all (shown, recording->cancellable, error) &&
         ch_flows_add_links (recording, view, error) &&
         ch_tracks_fill_view (recording, shown, view, error) &&
         ch_counters_add (recording, view, error);
}
