/* How many rows do useful work over time, and how well they share it. */
#pragma once

#include "tl-scope.h"

typedef struct {
  TlRange window;
  gboolean of_spans; /* the trace records no useful work, so any span counts as such */
  guint32 n_rows;
  guint n_bins;
  gint64 *edges; /* one more than the bins */
  gint64 *times; /* the rows' useful time in each bin, exactly */
} TlActivity;

/* Divides @window into @n_bins, or fewer if it has fewer nanoseconds. Blocks.
 * Returns: (transfer full) (nullable): NULL if cancelled */
TlActivity *tl_activity_new (const TlScope *scope, TlRange window, guint n_bins,
                             GCancellable *cancellable);
void tl_activity_free (TlActivity *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TlActivity, tl_activity_free)

/* Returns: the mean number of busy rows over @bins */
double tl_activity_get_mean (const TlActivity *self, TlSlice bins);

/* The POP metrics, over the rows that have useful time in the window. */
typedef struct {
  double load_balance;
  double communication_efficiency;
  double parallel_efficiency;
} TlEfficiency;

/* Returns: FALSE if no row has any */
gboolean tl_efficiency_measure (const TlScope *scope, TlRange window, TlEfficiency *efficiency);
