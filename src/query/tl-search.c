#include "tl-search.h"

typedef struct {
  const TlTree *tree;
  const TlShade *shades;
  TlLaneKeys keys;
  TlSlice slice;
  gboolean forward;
} Search;

guint64
tl_search_count (const TlShading *shading, const TlScope *scope)
{
  guint64 count = 0;

  for (guint32 i = 0; i < scope->n_lanes; i++)
    count += shading->matches[scope->lanes[i]];
  return count;
}

static guint32
find_below (const Search *search, guint level, guint32 node)
{
  TlSlice spans = tl_tree_get_spans (search->tree, level, node);
  TlSlice children = tl_tree_get_children (search->tree, level, node);
  guint32 found = TL_NONE;

  if (spans.last <= search->slice.first || spans.first >= search->slice.last ||
      search->shades[search->tree->level_starts[level] + node].key & TL_KEY_DIMMED)
    return TL_NONE;

  for (guint32 step = 0; step < children.last - children.first && found == TL_NONE; step++) {
    guint32 i = search->forward ? children.first + step : children.last - 1 - step;

    if (level > 0)
      found = find_below (search, level - 1, i);
    else if (i >= search->slice.first && i < search->slice.last &&
             !(tl_lane_keys_get (&search->keys, i) & TL_KEY_DIMMED))
      found = i;
  }
  return found;
}

static TlSpanRef
find_nearest (const TlShading *shading, const TlScope *scope, TlSpanRef current, gint64 time,
              gboolean forward)
{
  TlSpanRef best = TL_NO_SPAN;
  gint64 best_start = 0;

  for (guint32 i = 0; i < scope->n_lanes; i++) {
    guint32 id = scope->lanes[i];
    const TlLane *lane = &scope->view->lanes[id];
    /* Of the spans that start together with the current one, those on earlier lanes precede it. */
    gboolean ties_precede = current.lane != TL_NONE ? id < current.lane : !forward;
    guint32 split = id == current.lane ? current.index + forward
                                       : tl_lane_find_start (lane, time + ties_precede);
    Search search = {
      &scope->index->trees[id],
      tl_shading_get_shades (shading, id),
      tl_shading_get_lane_keys (shading, id),
      forward ? (TlSlice){ split, lane->n_spans } : (TlSlice){ 0, split },
      forward,
    };
    guint32 found = find_below (&search, search.tree->depth - 1, 0);

    if (found != TL_NONE &&
        (best.lane == TL_NONE || (lane->starts[found] < best_start) == forward)) {
      best = (TlSpanRef){ id, found };
      best_start = lane->starts[found];
    }
  }
  return best;
}

TlSpanRef
tl_search_step (const TlShading *shading, const TlScope *scope, TlSpanRef current, gint64 time,
                gboolean forward)
{
  const TlView *view = scope->view;
  TlSpanRef found;

  if (current.lane != TL_NONE)
    time = tl_view_get_span_range (view, current).from;
  found = find_nearest (shading, scope, current, time, forward);
  if (found.lane == TL_NONE)
    found = find_nearest (shading, scope, TL_NO_SPAN, forward ? view->extent.from : view->extent.to,
                          forward);
  return found;
}
