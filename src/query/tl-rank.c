#include "tl-rank.h"

#include "tl-heap.h"

static void
push_longest (GArray *heap, const TlIndex *index, guint32 lane, TlSlice slice)
{
  const TlTree *tree = &index->trees[lane];
  guint32 longest;

  if (slice.first == slice.last)
    return;
  longest = tl_tree_find_longest (tree, slice);
  tl_heap_push (
      heap, (TlHeapItem){ tl_lane_get_duration (tree->lane, longest), { lane, longest }, slice });
}

/* The heap holds slices, each under its longest span; taking that span splits its slice in two. A
 * lane enters with an empty slice, under its longest span of all, and is searched only if it comes
 * to the top. */
GArray *
tl_rank_spans (const TlScope *scope, TlRange window, TlFindFunc find, guint limit)
{
  const TlIndex *index = scope->index;
  g_autoptr (GArray) heap = tl_heap_new ();
  GArray *ranked = g_array_new (FALSE, FALSE, sizeof (TlSpanRef));

  for (guint32 i = 0; i < scope->n_lanes; i++) {
    guint32 lane = scope->lanes[i];

    tl_heap_push (heap,
                  (TlHeapItem){ tl_tree_get_root (&index->trees[lane])->longest, { lane, 0 } });
  }

  while (ranked->len < limit && heap->len > 0) {
    TlHeapItem top = tl_heap_pop (heap);
    guint32 lane = top.span.lane;

    if (top.slice.first == top.slice.last) {
      push_longest (heap, index, lane, find (&scope->view->lanes[lane], window));
    } else {
      g_array_append_val (ranked, top.span);
      push_longest (heap, index, lane, (TlSlice){ top.slice.first, top.span.index });
      push_longest (heap, index, lane, (TlSlice){ top.span.index + 1, top.slice.last });
    }
  }
  return ranked;
}
