#include "tl-histogram.h"

#include <math.h>

#define LOGARITHMIC_RATIO 50
#define N_SEARCH_EDGES 64

G_STATIC_ASSERT (TL_MAX_BINS <= N_SEARCH_EDGES);

typedef struct {
  double smallest;
  double smallest_positive;
  double largest;
  TlBin bins[TL_MAX_BINS];
} Part;

typedef struct {
  const TlScope *scope;
  TlRange window;
  GCancellable *cancellable;
  Part *parts; /* by worker */
  TlBin *row_bins;
  double edges[N_SEARCH_EDGES]; /* padded, for a search of fixed length */
} Scan;

static void
measure_lane (gsize item, guint worker, gpointer data)
{
  Scan *scan = data;
  const TlLane *lane = tl_scope_get_lane (scan->scope, item);
  TlSlice slice = tl_lane_find (lane, scan->window);
  Part *part = &scan->parts[worker];

  for (TlSlice stride; tl_slice_take_stride (&slice, &stride, scan->cancellable);) {
    for (guint32 i = stride.first; i < stride.last; i++) {
      double measure = tl_lane_get_measure (lane, i);

      if (measure < part->smallest)
        part->smallest = measure;
      if (measure < part->smallest_positive && measure > 0)
        part->smallest_positive = measure;
      if (measure > part->largest)
        part->largest = measure;
    }
  }
}

static void
add_bins (TlBin *sums, const TlBin *bins)
{
  for (guint i = 0; i < TL_MAX_BINS; i++) {
    sums[i].spans += bins[i].spans;
    sums[i].time += bins[i].time;
  }
}

static void
count_row (gsize item, guint worker, gpointer data)
{
  Scan *scan = data;
  TlSlice lanes = tl_scope_get_row_lanes (scan->scope, item);
  TlBin bins[TL_MAX_BINS] = { { 0 } };

  for (guint32 j = lanes.first; j < lanes.last; j++) {
    const TlLane *lane = tl_scope_get_lane (scan->scope, j);
    TlSlice slice = tl_lane_find (lane, scan->window);

    for (TlSlice stride; tl_slice_take_stride (&slice, &stride, scan->cancellable);) {
      for (guint32 i = stride.first; i < stride.last; i++) {
        double measure = tl_lane_get_measure (lane, i);
        guint bin = 0;

        for (guint step = N_SEARCH_EDGES / 2; step > 0; step /= 2)
          bin += step * (scan->edges[bin + step] <= measure);
        bins[bin].spans++;
        bins[bin].time += tl_lane_get_clipped (lane, i, scan->window);
      }
    }
  }

  add_bins (scan->parts[worker].bins, bins);
  if (scan->row_bins != NULL)
    memcpy (&scan->row_bins[item * TL_MAX_BINS], bins, sizeof bins);
}

static void
choose_edges (TlHistogram *self, const Part *range)
{
  self->smallest = range->smallest;
  self->logarithmic =
      range->smallest >= 0 && range->largest / LOGARITHMIC_RATIO > range->smallest_positive;
  self->n_bins = range->largest > range->smallest ? TL_MAX_BINS : 1;

  for (guint i = 0; i < self->n_bins; i++) {
    double share = (double) i / self->n_bins;

    self->edges[i] =
        self->logarithmic
            ? range->smallest_positive * pow (range->largest / range->smallest_positive, share)
            : range->smallest + (range->largest - range->smallest) * share;
  }
  self->edges[self->n_bins] = range->largest;
}

TlHistogram *
tl_histogram_new (const TlScope *scope, TlRange window, TlBin *row_bins, GCancellable *cancellable)
{
  guint n_workers = tl_parallel_get_n_workers ();
  g_autofree TlHistogram *self = g_new0 (TlHistogram, 1);
  g_autofree Part *parts = g_new (Part, n_workers);
  Scan scan = { scope, window, cancellable, parts, row_bins };

  for (guint i = 0; i < n_workers; i++)
    parts[i] = (Part){ G_MAXDOUBLE, G_MAXDOUBLE, -G_MAXDOUBLE };
  tl_parallel_for (scope->n_lanes, measure_lane, &scan);
  for (guint i = 1; i < n_workers; i++) {
    parts->smallest = MIN (parts->smallest, parts[i].smallest);
    parts->smallest_positive = MIN (parts->smallest_positive, parts[i].smallest_positive);
    parts->largest = MAX (parts->largest, parts[i].largest);
  }

  self->of_durations = scope->view->info.measure != TL_MEASURE_VALUE;
  if (parts->smallest <= parts->largest)
    choose_edges (self, parts);
  for (guint i = 0; i < N_SEARCH_EDGES; i++)
    scan.edges[i] = i < self->n_bins ? self->edges[i] : INFINITY;

  tl_parallel_for (scope->n_rows, count_row, &scan);
  for (guint i = 0; i < n_workers; i++)
    add_bins (self->bins, parts[i].bins);
  return g_cancellable_is_cancelled (cancellable) ? NULL : g_steal_pointer (&self);
}

void
tl_histogram_get_bounds (const TlHistogram *self, guint bin, double *low, double *high)
{
  *low = bin == 0 ? self->smallest : self->edges[bin];
  *high =
      bin + 1 == self->n_bins ? nextafter (self->edges[bin + 1], INFINITY) : self->edges[bin + 1];
}
