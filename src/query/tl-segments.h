/* The detail modes that draw a limited number of segments in place of every span. They select as
 * tfprof does, so a span that only touches the window takes part. */
#pragma once

#include "tl-scope.h"

typedef enum {
  TL_DETAIL_ALL,
  TL_DETAIL_CLUSTER,
  TL_DETAIL_CRITICALITY,
} TlDetail;

#define TL_DEFAULT_SEGMENTS 256
#define TL_MAX_SEGMENTS 10000

/* “all”, “cluster” and “criticality”, then NULL. */
extern const char *const tl_detail_ids[];

/* One span, or a cluster of neighbours. */
typedef struct {
  guint32 lane;
  TlSlice spans;
} TlSegment;

/* Criticality keeps the @limit longest spans. Cluster merges neighbours until @limit segments are
 * left, or one per lane; it keeps them apart where the two and the gap between them are longest,
 * and has to scan the window.
 * Returns: (transfer full) (nullable): TlSegment by lane and time; NULL if cancelled */
GArray *tl_segments_find (const TlScope *scope, TlRange window, TlDetail detail, guint limit,
                          GCancellable *cancellable);

/* Returns: the part of @segments that lies on @lane */
TlSlice tl_segments_on_lane (const GArray *segments, guint32 lane);

static inline TlSegment
tl_segment_from_span (TlSpanRef span)
{
  return (TlSegment){ span.lane, { span.index, span.index + 1 } };
}

static inline TlRange
tl_segment_get_range (const TlSegment *self, const TlView *view)
{
  const TlLane *lane = &view->lanes[self->lane];

  return (TlRange){ lane->starts[self->spans.first], lane->ends[self->spans.last - 1] };
}
