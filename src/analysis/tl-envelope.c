#include "tl-envelope.h"

#include <math.h>
#include <stdlib.h>

/* A line is judged by this many delays nearest to it. */
#define N_WITNESSES 12
#define N_RIVAL_EDGES 4

static int
compare_sends (const void *a, const void *b)
{
  const TlDelay *first = a;
  const TlDelay *second = b;

  if (first->send != second->send)
    return first->send < second->send ? -1 : 1;
  return (first->delay > second->delay) - (first->delay < second->delay);
}

void
tl_delays_sort (TlDelay *delays, gsize n_delays)
{
  for (gsize i = 1; i < n_delays; i++) {
    if (delays[i].send < delays[i - 1].send) {
      qsort (delays, n_delays, sizeof *delays, compare_sends);
      return;
    }
  }
}

static gboolean
turns_up (TlDelay a, TlDelay b, TlDelay c)
{
  return ((long double) c.delay - b.delay) * (b.send - a.send) >
         ((long double) b.delay - a.delay) * (c.send - b.send);
}

GArray *
tl_envelope_new (const TlDelay *delays, gsize n_delays)
{
  GArray *envelope = g_array_new (FALSE, FALSE, sizeof (TlDelay));
  guint n = 0;

  for (const TlDelay *next = delays; next < delays + n_delays; next++) {
    const TlDelay *corners = (const TlDelay *) envelope->data;

    if (n > 0 && corners[n - 1].send == next->send) {
      if (corners[n - 1].delay <= next->delay)
        continue;
      n--;
    }
    while (n > 1 && !turns_up (corners[n - 2], corners[n - 1], *next))
      n--;
    if (n == envelope->len)
      g_array_set_size (envelope, n + 1);
    g_array_index (envelope, TlDelay, n++) = *next;
  }
  return g_array_set_size (envelope, n);
}

/* The gap between the lowest delays, over the time that the middle half of them cover. */
static double
estimate_error (const TlDelayLine *line, const TlDelay *delays, gsize n_delays)
{
  double excesses[N_WITNESSES] = { 0 };
  TlDelay witnesses[N_WITNESSES] = { 0 };
  guint n = 0;
  gint64 spread;

  for (gsize i = 0; i < n_delays; i++) {
    double excess = tl_delay_line_get_excess (line, delays[i]);
    guint at;

    if (n == N_WITNESSES && excess >= excesses[n - 1])
      continue;
    n += n < N_WITNESSES;
    for (at = n - 1; at > 0 && excesses[at - 1] > excess; at--) {
      excesses[at] = excesses[at - 1];
      witnesses[at] = witnesses[at - 1];
    }
    excesses[at] = excess;
    witnesses[at] = delays[i];
  }
  if (n == 0)
    return INFINITY;

  tl_delays_sort (witnesses, n);
  spread = witnesses[n - 1 - n / 4].send - witnesses[n / 4].send;
  return spread > 0 ? fmax (excesses[n - 1] / n, 1) / (double) spread : INFINITY;
}

static gint64
get_width (const GArray *envelope, guint edge)
{
  return g_array_index (envelope, TlDelay, edge + 1).send -
         g_array_index (envelope, TlDelay, edge).send;
}

static TlDelayLine
get_edge (const GArray *envelope, guint edge, const TlDelay *delays, gsize n_delays)
{
  const TlDelay *ends = &g_array_index (envelope, TlDelay, edge);
  TlDelayLine line = { ends[0], (double) (((long double) ends[1].delay - ends[0].delay) /
                                          get_width (envelope, edge)) };

  line.error = estimate_error (&line, delays, n_delays);
  return line;
}

TlDelayLine
tl_envelope_get_closest (const GArray *envelope, const TlDelay *delays, gsize n_delays)
{
  long double sum = 0;
  guint edge = 0;

  if (envelope->len < 2)
    return (TlDelayLine){ .slope = NAN, .error = INFINITY };

  for (gsize i = 0; i < n_delays; i++)
    sum += delays[i].send - delays[0].send;
  while (edge + 2 < envelope->len &&
         g_array_index (envelope, TlDelay, edge + 1).send - delays[0].send < sum / n_delays)
    edge++;
  return get_edge (envelope, edge, delays, n_delays);
}

TlDelayLine
tl_envelope_get_surest (const GArray *envelope, const TlDelay *delays, gsize n_delays,
                        TlDelayLine closest)
{
  TlDelayLine surest = closest;
  gint64 last_width = G_MAXINT64;

  for (guint round = 0; round < N_RIVAL_EDGES; round++) {
    gint64 width = 0;
    guint widest = 0;
    TlDelayLine rival;

    for (guint edge = 0; edge + 1 < envelope->len; edge++) {
      if (get_width (envelope, edge) > width && get_width (envelope, edge) < last_width) {
        width = get_width (envelope, edge);
        widest = edge;
      }
    }
    if (width == 0)
      break;
    rival = get_edge (envelope, widest, delays, n_delays);
    if (rival.error < fmin (surest.error, closest.error / 2))
      surest = rival;
    last_width = width;
  }
  return surest;
}
