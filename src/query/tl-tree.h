/* Summaries of one lane in a flat tree: a leaf per 16 spans, and a parent per 4 nodes. It costs
 * 2.7 bytes a span, and gives the time and the longest span of any window in logarithmic time. A
 * node holds its own start and end, so that a walk at a coarse level never touches the spans. */
#pragma once

#include "tl-record.h"
#include "tl-view.h"

#define TL_LEAF_SHIFT 4
#define TL_LEAF_SPANS (1U << TL_LEAF_SHIFT)
#define TL_FAN_SHIFT 2
#define TL_FAN_OUT (1U << TL_FAN_SHIFT)
#define TL_MAX_DEPTH 15

typedef struct {
  gint64 start;
  gint64 end;
  gint64 time;
  gint64 longest;
} TlNode;

/* The spans, or nodes, from @first to before @last. */
typedef struct {
  guint32 first;
  guint32 last;
} TlSlice;

/* For a long scan: moves the next few of @rest to @stride.
 * Returns: FALSE if none are left, or the work is cancelled */
static inline gboolean
tl_slice_take_stride (TlSlice *rest, TlSlice *stride, GCancellable *cancellable)
{
  *stride = (TlSlice){ rest->first, MIN (rest->first + TL_CANCEL_STRIDE, rest->last) };
  rest->first = stride->last;
  return stride->first < stride->last && !g_cancellable_is_cancelled (cancellable);
}

typedef struct {
  const TlLane *lane;
  TlColumn nodes; /* the leaves, then each level above; the last is the root */
  guint depth;
  guint32 level_starts[TL_MAX_DEPTH + 1];
} TlTree;

/* @lane must outlive the tree. */
gboolean tl_tree_init (TlTree *self, const TlLane *lane, TlStore *store, GError **error);
void tl_tree_record (TlTree *self, const TlLane *lane, TlRecord *record);
void tl_tree_clear (TlTree *self);

/* The spans in @window: those that share some time with it, and instants within it or on an edge.
 * A window of no length also has the span that runs through it. */
TlSlice tl_lane_find (const TlLane *lane, TlRange window);

/* The same, and also the spans that only touch an edge. */
TlSlice tl_lane_find_touching (const TlLane *lane, TlRange window);

/* Returns: the first span that starts at or after @time, or the number of spans */
guint32 tl_lane_find_start (const TlLane *lane, gint64 time);

/* Returns: the time of the spans, clipped to @window */
gint64 tl_tree_get_time (const TlTree *self, TlRange window);

/* Returns: the first of the longest spans of @slice, which must not be empty */
guint32 tl_tree_find_longest (const TlTree *self, TlSlice slice);

static inline const TlNode *
tl_tree_get_level (const TlTree *self, guint level)
{
  return (const TlNode *) self->nodes.data + self->level_starts[level];
}

static inline guint32
tl_tree_get_n_nodes (const TlTree *self)
{
  return self->level_starts[self->depth];
}

static inline const TlNode *
tl_tree_get_root (const TlTree *self)
{
  return tl_tree_get_level (self, self->depth - 1);
}

/* Returns: the nodes one level down, or for a leaf its spans */
static inline TlSlice
tl_tree_get_children (const TlTree *self, guint level, guint32 node)
{
  guint32 count =
      level == 0 ? self->lane->n_spans : self->level_starts[level] - self->level_starts[level - 1];
  guint shift = level == 0 ? TL_LEAF_SHIFT : TL_FAN_SHIFT;

  return (TlSlice){ node << shift, MIN ((node + 1) << shift, count) };
}

/* Returns: all the spans below a node */
static inline TlSlice
tl_tree_get_spans (const TlTree *self, guint level, guint32 node)
{
  guint shift = TL_LEAF_SHIFT + level * TL_FAN_SHIFT;

  return (TlSlice){ (guint64) node << shift,
                    MIN ((guint64) (node + 1) << shift, self->lane->n_spans) };
}

static inline gint64
tl_lane_get_duration (const TlLane *lane, guint32 index)
{
  return lane->ends[index] - lane->starts[index];
}

/* The span must be in @window. */
static inline gint64
tl_lane_get_clipped (const TlLane *lane, guint32 index, TlRange window)
{
  return MIN (lane->ends[index], window.to) - MAX (lane->starts[index], window.from);
}
