/* The line under the delays of messages between two clocks. A message can be late for many reasons
 * but never early, so only the lowest delays tell how the clocks run.
 *
 * After Moon, Skelly and Towsley, “Estimation and removal of clock skew from network delay
 * measurements”. Delays are in order of their send times throughout. */
#pragma once

#include <glib.h>

typedef struct {
  gint64 send;
  gint64 delay; /* the arrival on the receiver's clock, less @send on the sender's */
} TlDelay;

typedef struct {
  TlDelay through;
  double slope; /* the ratio of the clocks, less 1 */
  double error; /* roughly how far off the slope may be; infinite where there is no line */
} TlDelayLine;

void tl_delays_sort (TlDelay *delays, gsize n_delays);

/* Returns: (transfer full): TlDelay: the corners of the lower convex hull, found in linear time */
GArray *tl_envelope_new (const TlDelay *delays, gsize n_delays);

/* Returns: the line under all delays that is closest to them: the edge over the mean send time */
TlDelayLine tl_envelope_get_closest (const GArray *envelope, const TlDelay *delays, gsize n_delays);

/* Where the receiver waited for messages during only a part of the run, the closest line can rest
 * on a message that lay unread. Returns: @closest, or an edge that is far better determined */
TlDelayLine tl_envelope_get_surest (const GArray *envelope, const TlDelay *delays, gsize n_delays,
                                    TlDelayLine closest);

/* Returns: how far @delay lies above the line */
static inline double
tl_delay_line_get_excess (const TlDelayLine *self, TlDelay delay)
{
  return (double) ((long double) delay.delay - self->through.delay) -
         self->slope * (double) (delay.send - self->through.send);
}
