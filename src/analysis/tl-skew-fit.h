/* From the traffic between clocks to one offset and drift for each. */
#pragma once

#include "tl-traffic.h"

/* Drifts are whole multiples of the inverse of this, so that they can be printed exactly. */
#define TL_DRIFT_STEPS 1e12

/* What a clock's messages tell of it. Each is a set of routes, which may or may not connect it. */
typedef enum {
  TL_EVIDENCE_ANY,
  TL_EVIDENCE_DRIFT,  /* a line that is well enough determined */
  TL_EVIDENCE_OFFSET, /* messages both ways */
  TL_N_EVIDENCES,
} TlEvidence;

/* Returns: (transfer full): for each clock, the first that @evidence connects it to */
guint32 *tl_skew_find_roots (const TlTraffic *traffic, TlEvidence evidence);

/* Blocks. Returns: (transfer full): the skews that leave the fewest messages backwards of those
 * that were tried, which are all zero if none helps */
TlClockSkew *tl_skew_fit (const TlTraffic *traffic, GCancellable *cancellable);
