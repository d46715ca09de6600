#include "tl-busy.h"

#include "tl-heap.h"

static gboolean
is_useful (const TlView *view, const TlLane *lane, guint32 index)
{
  return view->kinds[view->labels[lane->labels[index]].kind].useful;
}

/* This and the next say no once the work is cancelled. */
static gboolean
is_all_useful (const TlView *view, const TlLane *lane, const TlStore *store)
{
  guint32 i = 0;

  while (i < lane->n_spans && is_useful (view, lane, i) && tl_store_check_step (store, i, NULL))
    i++;
  return i == lane->n_spans;
}

static gboolean
lies_within (const TlLane *inner, const TlLane *outer, const TlStore *store)
{
  guint32 parent = 0;

  for (guint32 i = 0; i < inner->n_spans; i++) {
    while (parent < outer->n_spans && outer->ends[parent] < inner->ends[i])
      if (!tl_store_check_step (store, parent++, NULL))
        return FALSE;
    if (parent == outer->n_spans || outer->starts[parent] > inner->starts[i] ||
        !tl_store_check_step (store, i, NULL))
      return FALSE;
  }
  return TRUE;
}

static gboolean
first_lane_is_union (const TlView *view, const TlRow *row, const TlStore *store)
{
  const TlLane *lanes = &view->lanes[row->first_lane];

  for (guint32 i = 1; i < row->n_lanes; i++)
    if (!lies_within (&lanes[i], &lanes[i - 1], store))
      return FALSE;
  return is_all_useful (view, lanes, store);
}

static gboolean
add_range (TlBusy *self, TlRange range, GError **error)
{
  gint64 *ends = self->ends.data;
  guint32 n = self->lane.n_spans;

  if (ends != NULL && range.from <= ends[n - 1]) {
    ends[n - 1] = MAX (ends[n - 1], range.to);
    return TRUE;
  }
  self->lane.n_spans++;
  return tl_column_append (&self->starts, &range.from, sizeof (gint64), error) &&
         tl_column_append (&self->ends, &range.to, sizeof (gint64), error);
}

static gboolean
merge_lanes (TlBusy *self, const TlView *view, const TlRow *row, GError **error)
{
  g_autoptr (GArray) heap = tl_heap_new ();

  for (guint32 i = row->first_lane; i < row->first_lane + row->n_lanes; i++)
    tl_heap_push (heap, (TlHeapItem){ -view->lanes[i].starts[0], { i, 0 } });

  for (gsize i = 0; heap->len > 0; i++) {
    TlSpanRef span = tl_heap_peek (heap)->span;
    const TlLane *lane = &view->lanes[span.lane];

    if (!tl_store_check_step (self->starts.store, i, error))
      return FALSE;
    if (is_useful (view, lane, span.index) &&
        !add_range (self, tl_view_get_span_range (view, span), error))
      return FALSE;
    if (++span.index < lane->n_spans)
      tl_heap_replace_first (heap, (TlHeapItem){ -lane->starts[span.index], span });
    else
      tl_heap_pop (heap);
  }
  return TRUE;
}

gboolean
tl_busy_init (TlBusy *self, const TlView *view, guint32 row, const TlTree *trees, TlStore *store,
              GError **error)
{
  const TlRow *info = &view->rows[row];

  *self = (TlBusy){ .lane = { .row = row } };
  if (info->n_lanes > 0 && first_lane_is_union (view, info, store)) {
    self->tree = &trees[info->first_lane];
    return TRUE;
  }

  self->starts = tl_column_new (store);
  self->ends = tl_column_new (store);
  if (!merge_lanes (self, view, info, error))
    return FALSE;
  if (self->lane.n_spans == 0)
    return TRUE;

  tl_column_trim (&self->starts);
  tl_column_trim (&self->ends);
  self->lane.starts = self->starts.data;
  self->lane.ends = self->ends.data;
  self->tree = &self->own_tree;
  return tl_tree_init (&self->own_tree, &self->lane, store, error);
}

void
tl_busy_record (TlBusy *self, const TlView *view, guint32 row, const TlTree *trees,
                TlRecord *record)
{
  gboolean has_tree = self->tree != NULL;

  TL_RECORD (record, has_tree);
  TL_RECORD (record, self->lane.n_spans);
  if (self->lane.n_spans == 0) {
    self->tree = has_tree ? &trees[view->rows[row].first_lane] : NULL;
    return;
  }
  tl_record_column (record, &self->starts);
  tl_record_column (record, &self->ends);
  self->lane = (TlLane){ row, 0, self->lane.n_spans, self->starts.data, self->ends.data };
  self->tree = &self->own_tree;
  tl_tree_record (&self->own_tree, &self->lane, record);
}

void
tl_busy_clear (TlBusy *self)
{
  tl_column_clear (&self->starts);
  tl_column_clear (&self->ends);
  tl_tree_clear (&self->own_tree);
}
