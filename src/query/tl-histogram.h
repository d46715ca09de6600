/* How the spans of a window spread over their measure: their full length, or their value. */
#pragma once

#include "tl-scope.h"

#define TL_MAX_BINS 48

typedef struct {
  guint64 spans;
  gint64 time; /* clipped to the window */
} TlBin;

/* Bins are logarithmic when the measures span more than a factor of 50; zeroes then go to the
 * first. A bin includes its lower edge, and the last its upper edge too. */
typedef struct {
  gboolean of_durations;
  gboolean logarithmic;
  guint n_bins; /* 0 if there are no spans */
  double smallest;
  double edges[TL_MAX_BINS + 1];
  TlBin bins[TL_MAX_BINS];
} TlHistogram;

/* Scans the window on all cores, and blocks.
 * @row_bins: (nullable): gets TL_MAX_BINS bins for each row of @scope.
 * Returns: (transfer full) (nullable): to free with g_free(); NULL if cancelled */
TlHistogram *tl_histogram_new (const TlScope *scope, TlRange window, TlBin *row_bins,
                               GCancellable *cancellable);

/* Gets the measures that belong to @bin: at least @low, and less than @high. */
void tl_histogram_get_bounds (const TlHistogram *self, guint bin, double *low, double *high);
