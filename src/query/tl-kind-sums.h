/* Running time per kind along one lane. The more kinds a lane has, the further apart the sums
 * are, so they cost at most a byte a span and a query costs about as much as its answer. */
#pragma once

#include "tl-tally.h"
#include "tl-tree.h"

typedef struct {
  guint32 n_kinds;
  guint32 stride; /* spans from one row of sums to the next */
  TlColumn kinds; /* guint32: those of this lane */
  TlColumn sums;  /* gint64 per kind: the time of the first stride, of the first two, … */
} TlKindSums;

/* Leaves the lane's whole time per kind in @tally, which must be empty. */
gboolean tl_kind_sums_init (TlKindSums *self, const TlView *view, const TlLane *lane,
                            TlTally *tally, TlStore *store, GError **error);
void tl_kind_sums_record (TlKindSums *self, TlRecord *record);
void tl_kind_sums_clear (TlKindSums *self);

/* Adds the time of each kind, clipped to @window, to @tally. */
void tl_kind_sums_query (const TlKindSums *self, const TlView *view, const TlLane *lane,
                         TlRange window, TlTally *tally);
