/* The messages between different clocks, by sender, receiver and size. Frozen. */
#pragma once

#include "tl-column.h"
#include "tl-envelope.h"
#include "tl-view.h"

/* Fewer messages give no line. */
#define TL_MIN_PAIR_MESSAGES 10

#define TL_MIXED_SIZES G_MININT64

typedef struct {
  guint32 from; /* clocks */
  guint32 to;
  gint64 bytes; /* or TL_MIXED_SIZES, for all the sizes that are too rare for a line each */
  guint32 n_delays;
  TlDelay *delays;
  GArray *envelope;
  TlDelayLine closest;
  TlDelayLine surest;
} TlPair;

/* All that one clock sends to another. */
typedef struct {
  guint32 from;
  guint32 to;
  guint32 back; /* the route the other way, or TL_NONE */
  guint32 n_pairs;
  const TlPair *pairs;
  guint32 n_delays;
  const TlDelay *delays; /* pair by pair */
} TlRoute;

typedef struct {
  guint32 n_clocks; /* at least 1 */
  guint32 n_pairs;
  guint32 n_routes;
  guint32 n_delays;
  TlPair *pairs;
  TlRoute *routes; /* by sender, then receiver */
  TlDelay *delays; /* pair by pair */
  gint64 origin;   /* the earliest send */

  /*< private >*/
  TlColumn storage;
} TlTraffic;

/* Blocks. Returns: (transfer full) */
TlTraffic *tl_traffic_new (const TlView *view, GCancellable *cancellable, GError **error);
void tl_traffic_free (TlTraffic *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TlTraffic, tl_traffic_free)

/* Returns: the message with its times corrected by @skews, which has one for each clock */
static inline TlDelay
tl_pair_correct (const TlPair *self, const TlClockSkew *skews, TlDelay recorded)
{
  gint64 send = tl_clock_skew_correct (&skews[self->from], recorded.send);

  return (TlDelay){ send, tl_clock_skew_correct (&skews[self->to], recorded.send + recorded.delay) -
                              send };
}
