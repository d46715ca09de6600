#include "tl-segments.h"

#include "tl-heap.h"
#include "tl-rank.h"

const char *const tl_detail_ids[] = { "all", "cluster", "criticality", NULL };

static int
compare_segments (gconstpointer a, gconstpointer b)
{
  const TlSegment *x = a;
  const TlSegment *y = b;

  if (x->lane != y->lane)
    return x->lane < y->lane ? -1 : 1;
  return (x->spans.first > y->spans.first) - (x->spans.first < y->spans.first);
}

static GArray *
find_longest (const TlScope *scope, TlRange window, guint limit)
{
  g_autoptr (GArray) ranked = tl_rank_spans (scope, window, tl_lane_find_touching, limit);
  GArray *segments = g_array_sized_new (FALSE, FALSE, sizeof (TlSegment), ranked->len);

  for (guint i = 0; i < ranked->len; i++) {
    TlSegment segment = tl_segment_from_span (g_array_index (ranked, TlSpanRef, i));

    g_array_append_val (segments, segment);
  }
  g_array_sort (segments, compare_segments);
  return segments;
}

/* Keeps the @n_cuts heaviest boundaries, each as the span after it. Weights are negated, so that
 * the lightest is on top, ready to be displaced. */
static void
weigh_boundaries (GArray *cuts, guint n_cuts, const TlLane *lane, const TlSegment *whole,
                  TlSlice stride)
{
  for (guint32 i = stride.first; i < stride.last; i++) {
    gint64 weight = lane->starts[i - 1] - lane->ends[i];

    if (cuts->len < n_cuts)
      tl_heap_push (cuts, (TlHeapItem){ weight, { whole->lane, i }, whole->spans });
    else if (weight < tl_heap_peek (cuts)->weight)
      tl_heap_replace_first (cuts, (TlHeapItem){ weight, { whole->lane, i }, whole->spans });
  }
}

static GArray *
find_clusters (const TlScope *scope, TlRange window, guint limit, GCancellable *cancellable)
{
  g_autoptr (GArray) segments = g_array_new (FALSE, FALSE, sizeof (TlSegment));
  g_autoptr (GArray) cuts = tl_heap_new ();

  for (guint32 i = 0; i < scope->n_lanes; i++) {
    TlSegment whole = { scope->lanes[i],
                        tl_lane_find_touching (tl_scope_get_lane (scope, i), window) };

    if (whole.spans.first < whole.spans.last)
      g_array_append_val (segments, whole);
  }

  for (guint i = 0; i < segments->len && limit > segments->len; i++) {
    const TlSegment *whole = &g_array_index (segments, TlSegment, i);
    TlSlice rest = { whole->spans.first + 1, whole->spans.last };

    for (TlSlice stride; tl_slice_take_stride (&rest, &stride, cancellable);)
      weigh_boundaries (cuts, limit - segments->len, &scope->view->lanes[whole->lane], whole,
                        stride);
  }
  if (g_cancellable_is_cancelled (cancellable))
    return NULL;

  for (guint i = 0; i < cuts->len; i++) {
    const TlHeapItem *cut = &g_array_index (cuts, TlHeapItem, i);

    g_array_append_vals (segments,
                         &(TlSegment){ cut->span.lane, { cut->span.index, cut->slice.last } }, 1);
  }
  g_array_sort (segments, compare_segments);
  for (guint i = 1; i < segments->len; i++) {
    TlSegment *segment = &g_array_index (segments, TlSegment, i);

    if (segment[-1].lane == segment->lane)
      segment[-1].spans.last = segment->spans.first;
  }
  return g_steal_pointer (&segments);
}

GArray *
tl_segments_find (const TlScope *scope, TlRange window, TlDetail detail, guint limit,
                  GCancellable *cancellable)
{
  g_return_val_if_fail (detail != TL_DETAIL_ALL, NULL);

  return detail == TL_DETAIL_CLUSTER ? find_clusters (scope, window, limit, cancellable)
                                     : find_longest (scope, window, limit);
}

static guint32
find_lane (const GArray *segments, guint32 lane)
{
  guint32 low = 0;
  guint32 high = segments->len;

  while (low < high) {
    guint32 middle = (low + high) / 2;

    if (g_array_index (segments, TlSegment, middle).lane < lane)
      low = middle + 1;
    else
      high = middle;
  }
  return low;
}

TlSlice
tl_segments_on_lane (const GArray *segments, guint32 lane)
{
  return (TlSlice){ find_lane (segments, lane), find_lane (segments, lane + 1) };
}
