#include "tl-tree.h"

static TlNode
summarise_spans (const TlLane *lane, TlSlice spans)
{
  TlNode node = { lane->starts[spans.first], lane->ends[spans.last - 1] };

  for (guint32 i = spans.first; i < spans.last; i++) {
    node.time += tl_lane_get_duration (lane, i);
    node.longest = MAX (node.longest, tl_lane_get_duration (lane, i));
  }
  return node;
}

static TlNode
summarise_nodes (const TlNode *nodes, TlSlice children)
{
  TlNode node = { nodes[children.first].start, nodes[children.last - 1].end };

  for (guint32 i = children.first; i < children.last; i++) {
    node.time += nodes[i].time;
    node.longest = MAX (node.longest, nodes[i].longest);
  }
  return node;
}

static void
lay_out (TlTree *self, const TlLane *lane)
{
  guint32 count = (lane->n_spans + TL_LEAF_SPANS - 1) / TL_LEAF_SPANS;

  *self = (TlTree){ .lane = lane, .depth = 1, .level_starts = { 0, count } };
  for (; count > 1; self->depth++) {
    count = (count + TL_FAN_OUT - 1) / TL_FAN_OUT;
    self->level_starts[self->depth + 1] = self->level_starts[self->depth] + count;
  }
}

gboolean
tl_tree_init (TlTree *self, const TlLane *lane, TlStore *store, GError **error)
{
  TlNode *node;

  lay_out (self, lane);
  self->nodes = tl_column_new (store);
  if (!tl_column_grow (&self->nodes, tl_tree_get_n_nodes (self) * sizeof (TlNode), error))
    return FALSE;

  node = self->nodes.data;
  for (guint level = 0; level < self->depth; level++) {
    for (guint32 i = 0; i < self->level_starts[level + 1] - self->level_starts[level]; i++) {
      TlSlice children = tl_tree_get_children (self, level, i);

      if (!tl_store_check_step (store, i, error))
        return FALSE;
      *node++ = level == 0 ? summarise_spans (lane, children)
                           : summarise_nodes (tl_tree_get_level (self, level - 1), children);
    }
  }
  return TRUE;
}

void
tl_tree_record (TlTree *self, const TlLane *lane, TlRecord *record)
{
  if (record->is_loading)
    lay_out (self, lane);
  tl_record_column (record, &self->nodes);
}

void
tl_tree_clear (TlTree *self)
{
  tl_column_clear (&self->nodes);
}

/* Returns: the first of the sorted @times that is at least @time */
static guint32
bisect (const gint64 *times, guint32 first, guint32 last, gint64 time)
{
  while (first < last) {
    guint32 middle = first + (last - first) / 2;

    if (times[middle] < time)
      first = middle + 1;
    else
      last = middle;
  }
  return first;
}

guint32
tl_lane_find_start (const TlLane *lane, gint64 time)
{
  return bisect (lane->starts, 0, lane->n_spans, time);
}

TlSlice
tl_lane_find_touching (const TlLane *lane, TlRange window)
{
  guint32 first = bisect (lane->ends, 0, lane->n_spans, window.from);

  return (TlSlice){ first, bisect (lane->starts, first, lane->n_spans, window.to + 1) };
}

TlSlice
tl_lane_find (const TlLane *lane, TlRange window)
{
  TlSlice slice = tl_lane_find_touching (lane, window);

  if (slice.first < slice.last && lane->ends[slice.first] == window.from &&
      lane->starts[slice.first] < window.from)
    slice.first++;
  if (slice.first < slice.last && lane->starts[slice.last - 1] == window.to &&
      lane->ends[slice.last - 1] > window.to)
    slice.last--;
  return slice;
}

/* Returns: the time of the spans before @time */
static gint64
get_time_before (const TlTree *self, gint64 time)
{
  TlSlice slice = { 0, 1 };
  gint64 sum = 0;

  for (guint level = self->depth; level-- > 0;) {
    const TlNode *nodes = tl_tree_get_level (self, level);

    for (; slice.first < slice.last && nodes[slice.first].end <= time; slice.first++)
      sum += nodes[slice.first].time;
    if (slice.first == slice.last || nodes[slice.first].start >= time)
      return sum;
    slice = tl_tree_get_children (self, level, slice.first);
  }
  for (guint32 i = slice.first; i < slice.last && self->lane->starts[i] < time; i++)
    sum += MIN (self->lane->ends[i], time) - self->lane->starts[i];
  return sum;
}

gint64
tl_tree_get_time (const TlTree *self, TlRange window)
{
  return get_time_before (self, window.to) - get_time_before (self, window.from);
}

typedef struct {
  gint64 duration;
  int level; /* -1 for a span */
  guint32 position;
} Longest;

static void
find_longest_below (const TlTree *self, guint level, guint32 node, TlSlice slice, Longest *best)
{
  TlSlice spans = tl_tree_get_spans (self, level, node);
  TlSlice children = tl_tree_get_children (self, level, node);
  gint64 longest;

  if (spans.last <= slice.first || spans.first >= slice.last)
    return;
  longest = tl_tree_get_level (self, level)[node].longest;
  if (longest <= best->duration)
    return;

  if (spans.first >= slice.first && spans.last <= slice.last) {
    *best = (Longest){ longest, (int) level, node };
  } else if (level > 0) {
    for (guint32 i = children.first; i < children.last; i++)
      find_longest_below (self, level - 1, i, slice, best);
  } else {
    for (guint32 i = MAX (spans.first, slice.first); i < MIN (spans.last, slice.last); i++)
      if (tl_lane_get_duration (self->lane, i) > best->duration)
        *best = (Longest){ tl_lane_get_duration (self->lane, i), -1, i };
  }
}

guint32
tl_tree_find_longest (const TlTree *self, TlSlice slice)
{
  Longest best = { -1, -1, slice.first };

  find_longest_below (self, self->depth - 1, 0, slice, &best);

  for (; best.level >= 0; best.level--) {
    best.position = tl_tree_get_children (self, best.level, best.position).first;
    while ((best.level > 0 ? tl_tree_get_level (self, best.level - 1)[best.position].longest
                           : tl_lane_get_duration (self->lane, best.position)) != best.duration)
      best.position++;
  }
  return best.position;
}
