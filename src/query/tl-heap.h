/* A priority queue of spans in a GArray: the heaviest first, then by lane and index. */
#pragma once

#include "tl-tree.h"

typedef struct {
  gint64 weight;
  TlSpanRef span;
  TlSlice slice;
} TlHeapItem;

static inline GArray *
tl_heap_new (void)
{
  return g_array_new (FALSE, FALSE, sizeof (TlHeapItem));
}

static inline gboolean
tl_heap_item_precedes (const TlHeapItem *a, const TlHeapItem *b)
{
  if (a->weight != b->weight)
    return a->weight > b->weight;
  return a->span.lane != b->span.lane ? a->span.lane < b->span.lane : a->span.index < b->span.index;
}

static inline const TlHeapItem *
tl_heap_peek (const GArray *heap)
{
  return &g_array_index (heap, TlHeapItem, 0);
}

static inline void
tl_heap_push (GArray *heap, TlHeapItem item)
{
  guint at = heap->len;
  TlHeapItem *items = &g_array_index (g_array_append_val (heap, item), TlHeapItem, 0);

  for (; at > 0 && tl_heap_item_precedes (&item, &items[(at - 1) / 2]); at = (at - 1) / 2)
    items[at] = items[(at - 1) / 2];
  items[at] = item;
}

static inline void
tl_heap_replace_first (GArray *heap, TlHeapItem item)
{
  TlHeapItem *items = &g_array_index (heap, TlHeapItem, 0);
  guint at = 0;

  for (guint child = 1; child < heap->len; at = child, child = 2 * at + 1) {
    child += child + 1 < heap->len && tl_heap_item_precedes (&items[child + 1], &items[child]);
    if (!tl_heap_item_precedes (&items[child], &item))
      break;
    items[at] = items[child];
  }
  items[at] = item;
}

static inline TlHeapItem
tl_heap_pop (GArray *heap)
{
  TlHeapItem first = *tl_heap_peek (heap);

  tl_heap_replace_first (heap, g_array_index (heap, TlHeapItem, heap->len - 1));
  g_array_remove_index_fast (heap, heap->len - 1);
  return first;
}
