#include "tl-activity.h"

typedef struct {
  gint64 time;   /* of what covers only a part of the bin */
  gint64 rising; /* how many more spans cover all of it than cover all of the one before */
} Sums;

typedef struct {
  const TlScope *scope;
  const TlActivity *activity;
  GCancellable *cancellable;
  Sums *sums; /* the bins of each worker */
} Build;

typedef struct {
  const TlTree *tree;
  TlRange window;
  const gint64 *edges;
  Sums *sums;
  double bins_per_ns;
  guint bin;
} Walk;

/* Moves on to the bin of @time, which is before the window's end. The estimate falls short. */
static inline void
advance (Walk *walk, gint64 time)
{
  if (walk->edges[walk->bin + 1] > time)
    return;
  walk->bin =
      MAX (walk->bin, (guint) MAX ((double) (time - walk->window.from) * walk->bins_per_ns - 1, 0));
  while (walk->edges[walk->bin + 1] <= time)
    walk->bin++;
}

/* It costs the same however many bins the span covers. */
static void
add_span (Walk *walk, gint64 from, gint64 to)
{
  guint first;

  from = MAX (from, walk->window.from);
  to = MIN (to, walk->window.to);
  if (from >= to)
    return;

  advance (walk, from);
  first = walk->bin;
  advance (walk, to - 1);
  if (walk->bin == first) {
    walk->sums[first].time += to - from;
  } else {
    walk->sums[first].time += walk->edges[first + 1] - from;
    walk->sums[first + 1].rising++;
    walk->sums[walk->bin].rising--;
    walk->sums[walk->bin].time += to - walk->edges[walk->bin];
  }
}

static void
add_node (Walk *walk, guint level, guint32 position)
{
  const TlNode *node = &tl_tree_get_level (walk->tree, level)[position];
  TlSlice children = tl_tree_get_children (walk->tree, level, position);

  if (node->end <= walk->window.from || node->start >= walk->window.to)
    return;
  advance (walk, node->start);
  if (node->start >= walk->edges[walk->bin] && node->end <= walk->edges[walk->bin + 1]) {
    walk->sums[walk->bin].time += node->time;
    return;
  }

  for (guint32 i = children.first; i < children.last; i++) {
    if (level > 0)
      add_node (walk, level - 1, i);
    else
      add_span (walk, walk->tree->lane->starts[i], walk->tree->lane->ends[i]);
  }
}

static void
add_row (gsize item, guint worker, gpointer data)
{
  Build *build = data;
  const TlActivity *activity = build->activity;
  const TlIndex *index = build->scope->index;
  const TlRow *row = &index->view->rows[build->scope->rows[item]];
  const TlTree *tree = activity->of_spans && row->n_lanes > 0
                           ? &index->trees[row->first_lane]
                           : index->busy[build->scope->rows[item]].tree;
  Walk walk = { tree, activity->window, activity->edges,
                build->sums + (gsize) worker * activity->n_bins,
                activity->n_bins / (double) MAX (tl_range_length (activity->window), 1) };

  if (tree != NULL && !g_cancellable_is_cancelled (build->cancellable))
    add_node (&walk, tree->depth - 1, 0);
}

TlActivity *
tl_activity_new (const TlScope *scope, TlRange window, guint n_bins, GCancellable *cancellable)
{
  g_autoptr (TlActivity) self = g_new0 (TlActivity, 1);
  guint n_workers = tl_parallel_get_n_workers ();
  gint64 length = tl_range_length (window);
  g_autofree Sums *sums = NULL;
  gint64 n_covering = 0;

  n_bins = MAX (MIN (length, n_bins), 1);
  self->window = window;
  self->of_spans = !scope->index->has_busy;
  self->n_rows = scope->n_rows;
  self->n_bins = n_bins;
  self->edges = g_new (gint64, n_bins + 1);
  self->times = g_new0 (gint64, n_bins);
  sums = g_new0 (Sums, (gsize) n_workers * n_bins);
  for (guint i = 0; i <= n_bins; i++)
    self->edges[i] = window.from + length / n_bins * i + length % n_bins * i / n_bins;

  tl_parallel_for (scope->n_rows, add_row, &(Build){ scope, self, cancellable, sums });
  for (guint bin = 0; bin < n_bins; bin++) {
    for (gsize worker = 0; worker < n_workers; worker++) {
      self->times[bin] += sums[worker * n_bins + bin].time;
      n_covering += sums[worker * n_bins + bin].rising;
    }
    self->times[bin] += n_covering * (self->edges[bin + 1] - self->edges[bin]);
  }
  return g_cancellable_is_cancelled (cancellable) ? NULL : g_steal_pointer (&self);
}

void
tl_activity_free (TlActivity *self)
{
  g_free (self->edges);
  g_free (self->times);
  g_free (self);
}

double
tl_activity_get_mean (const TlActivity *self, TlSlice bins)
{
  gint64 time = 0;

  for (guint32 i = bins.first; i < bins.last; i++)
    time += self->times[i];
  return (double) time / (double) MAX (self->edges[bins.last] - self->edges[bins.first], 1);
}

gboolean
tl_efficiency_measure (const TlScope *scope, TlRange window, TlEfficiency *efficiency)
{
  gint64 sum = 0;
  gint64 most = 0;
  guint32 n_busy = 0;

  for (guint32 i = 0; i < scope->n_rows; i++) {
    gint64 busy = tl_index_get_busy (scope->index, scope->rows[i], window);

    sum += busy;
    most = MAX (most, busy);
    n_busy += busy > 0;
  }
  if (n_busy == 0)
    return FALSE;

  efficiency->load_balance = (double) sum / n_busy / (double) most;
  efficiency->communication_efficiency = (double) most / (double) tl_range_length (window);
  efficiency->parallel_efficiency = (double) sum / n_busy / (double) tl_range_length (window);
  return TRUE;
}
