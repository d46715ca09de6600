/* Drifts come from the pairs' lines. Offsets then make the quickest messages equally quick both
 * ways, and last both are moved as far as it takes for no message to run backwards.
 *
 * Here a time t is corrected to (t − origin) / (1 + drift) − lead. */
#include "tl-skew-fit.h"

#include <math.h>

#include "tl-differences.h"

/* A line counts if its error is below this, or below a small share of its slope. */
#define MAX_LINE_ERROR 20e-6
#define MAX_LINE_ERROR_SHARE 0.01
#define MAX_DRIFT 0.1

/* The least delay that is aimed for, in nanoseconds: enough to survive rounding the offsets. */
#define MARGIN 2

/* Limits on the search for other drifts, where the estimated ones leave messages backwards. */
#define MAX_DRIFT_CHANGE 1e-3
#define MAX_SEARCH_ROUNDS 2000
#define MAX_SEARCH_WORK 20000000
#define OVERSHOOT 1.5
#define GUESSED_JITTER 1e5 /* nanoseconds */

#define MAX_SAMPLE 4096

typedef struct {
  const TlTraffic *traffic;
  GCancellable *cancellable;
  guint32 *roots;
  double *drifts;
  long double *floors; /* by route: its least delay, with the drifts corrected */
  TlDelay *quickest;   /* by route: the message that has it */
  TlClockSkew *best;
  guint32 n_backwards; /* with @best */
} Fit;

static gboolean
is_telling (const TlDelayLine *line)
{
  return fabs (line->slope) < MAX_DRIFT &&
         line->error < fmax (MAX_LINE_ERROR, fabs (line->slope) * MAX_LINE_ERROR_SHARE);
}

static GArray *
new_differences (void)
{
  return g_array_new (FALSE, FALSE, sizeof (TlDifference));
}

/* Returns: (transfer full): TlDifference, between the logarithms of the clocks' rates */
static GArray *
list_ratios (const TlTraffic *traffic)
{
  GArray *ratios = new_differences ();

  for (guint32 i = 0; i < traffic->n_pairs; i++) {
    const TlPair *pair = &traffic->pairs[i];
    TlDifference ratio = { pair->from, pair->to, log1p (pair->surest.slope),
                           1 / (pair->surest.error * pair->surest.error) };

    if (is_telling (&pair->surest))
      g_array_append_val (ratios, ratio);
  }
  return ratios;
}

/* A pair with too few messages to be trusted still hints at where to search.
 * Returns: (transfer full) (nullable): the rates, or NULL if there is no such pair */
static long double *
guess_rates (const TlTraffic *traffic)
{
  g_autoptr (GArray) ratios = list_ratios (traffic);
  guint n_telling = ratios->len;

  for (guint32 i = 0; i < traffic->n_pairs; i++) {
    const TlPair *pair = &traffic->pairs[i];

    if (pair->n_delays < TL_MIN_PAIR_MESSAGES) {
      double slope = tl_envelope_get_closest (pair->envelope, pair->delays, pair->n_delays).slope;
      double reach = (double) (pair->delays[pair->n_delays - 1].send - pair->delays[0].send);
      TlDifference ratio = { pair->from, pair->to, log1p (slope), pow (reach / GUESSED_JITTER, 2) };

      if (fabs (slope) < MAX_DRIFT_CHANGE)
        g_array_append_val (ratios, ratio);
    }
  }
  return ratios->len > n_telling ? tl_differences_fit (ratios, traffic->n_clocks) : NULL;
}

guint32 *
tl_skew_find_roots (const TlTraffic *traffic, TlEvidence evidence)
{
  g_autoptr (GArray) edges =
      evidence == TL_EVIDENCE_DRIFT ? list_ratios (traffic) : new_differences ();

  for (guint32 i = 0; i < traffic->n_routes && evidence != TL_EVIDENCE_DRIFT; i++) {
    const TlRoute *route = &traffic->routes[i];

    if (evidence == TL_EVIDENCE_ANY || route->back != TL_NONE)
      g_array_append_vals (edges, &(TlDifference){ route->from, route->to }, 1);
  }
  return tl_differences_find_roots (edges, traffic->n_clocks);
}

static long double
get_delay (const Fit *self, const TlRoute *route, TlDelay message)
{
  long double send = (long double) message.send - self->traffic->origin;

  return (send + message.delay) / (1.0L + self->drifts[route->to]) -
         send / (1.0L + self->drifts[route->from]);
}

/* Takes @rates, as logarithms. Returns: how many messages it took to find the floors */
static gsize
set_drifts (Fit *self, const long double *rates)
{
  const TlTraffic *traffic = self->traffic;
  gsize work = traffic->n_clocks;

  for (guint32 i = 0; i < traffic->n_clocks; i++) {
    double drift = expm1 ((double) (rates[i] - rates[self->roots[i]]));

    self->drifts[i] =
        round (CLAMP (drift, -MAX_DRIFT, MAX_DRIFT) * TL_DRIFT_STEPS) / TL_DRIFT_STEPS;
  }

  /* Whatever the drifts, the quickest message is a corner of an envelope. */
  for (guint32 i = 0; i < traffic->n_routes; i++) {
    const TlRoute *route = &traffic->routes[i];

    self->floors[i] = INFINITY;
    for (const TlPair *pair = route->pairs; pair < route->pairs + route->n_pairs; pair++) {
      for (guint corner = 0; corner < pair->envelope->len; corner++, work++) {
        TlDelay message = g_array_index (pair->envelope, TlDelay, corner);
        long double delay = get_delay (self, route, message);

        if (delay < self->floors[i]) {
          self->floors[i] = delay;
          self->quickest[i] = message;
        }
      }
    }
  }
  return work;
}

/* The shorter a round trip, the less room it leaves for the offset to be wrong.
 * Returns: (transfer full): the leads */
static long double *
balance_routes (const Fit *self)
{
  g_autoptr (GArray) gaps = new_differences ();

  for (guint32 i = 0; i < self->traffic->n_routes; i++) {
    const TlRoute *route = &self->traffic->routes[i];

    if (route->back < i) {
      double trip = (double) fabsl (self->floors[i] + self->floors[route->back]) + MARGIN;
      TlDifference gap = { route->from, route->to,
                           (self->floors[i] - self->floors[route->back]) / 2, 1 / (trip * trip) };

      g_array_append_val (gaps, gap);
    }
  }
  return tl_differences_fit (gaps, self->traffic->n_clocks);
}

/* With @rigid, clocks that talk both ways move only together. */
static gboolean
bound_leads (const Fit *self, long double *leads, int margin, gboolean rigid, GArray *cycles)
{
  g_autoptr (GArray) bounds = new_differences ();

  for (guint32 i = 0; i < self->traffic->n_routes; i++) {
    const TlRoute *route = &self->traffic->routes[i];
    TlDifference bound = { route->from, route->to, self->floors[i] - margin };

    if (rigid && route->back != TL_NONE)
      bound.value = fminl (bound.value, leads[route->to] - leads[route->from]);
    g_array_append_val (bounds, bound);
  }
  return tl_differences_bound (bounds, self->traffic->n_clocks, leads, cycles);
}

static guint32
count_backwards (const TlTraffic *traffic, const TlClockSkew *skews)
{
  guint32 count = 0;

  for (guint32 i = 0; i < traffic->n_pairs; i++) {
    const TlPair *pair = &traffic->pairs[i];
    gboolean in_doubt = FALSE;

    for (guint corner = 0; corner < pair->envelope->len && !in_doubt; corner++)
      in_doubt =
          tl_pair_correct (pair, skews, g_array_index (pair->envelope, TlDelay, corner)).delay <
          MARGIN;
    for (guint32 j = 0; j < pair->n_delays && in_doubt; j++)
      count += tl_pair_correct (pair, skews, pair->delays[j]).delay < 0;
  }
  return count;
}

/* Finds leads for the present drifts and floors, and keeps the result if it is the best so far. */
static void
try_leads (Fit *self)
{
  const TlTraffic *traffic = self->traffic;
  g_autofree long double *leads = balance_routes (self);
  g_autofree TlClockSkew *skews = g_new0 (TlClockSkew, traffic->n_clocks);
  guint32 n_backwards;

  if (!bound_leads (self, leads, MARGIN, TRUE, NULL) &&
      !bound_leads (self, leads, MARGIN, FALSE, NULL))
    bound_leads (self, leads, 0, FALSE, NULL);

  for (guint32 i = 0; i < traffic->n_clocks; i++) {
    long double drift = self->drifts[i];
    long double offset = (leads[i] - leads[self->roots[i]]) * (1 + drift) - traffic->origin * drift;

    /* Halves all go up, which keeps bounds that are whole numbers. */
    skews[i] = (TlClockSkew){ (gint64) floorl (CLAMP (offset, -TL_MAX_TIME, TL_MAX_TIME) + 0.51L),
                              self->drifts[i] + 0.0 };
  }

  n_backwards = count_backwards (traffic, skews);
  if (n_backwards < self->n_backwards) {
    self->n_backwards = n_backwards;
    memcpy (self->best, skews, traffic->n_clocks * sizeof *skews);
  }
}

/* No leads can help a cycle of routes whose floors add up to less than 0. This takes the shortest
 * step in @rates that mends it, and a bit more. Returns: FALSE if there is none */
static gboolean
mend_cycle (const Fit *self, const guint32 *routes, guint n_routes, long double *rates)
{
  g_autofree long double *gains = g_new0 (long double, n_routes);
  long double shortfall = 0;
  long double norm = 0;

  /* The cycle is listed against the messages: each route starts where the next one ends. */
  for (guint i = 0; i < n_routes; i++) {
    TlDelay arriving = self->quickest[routes[(i + 1) % n_routes]];

    gains[i] = (long double) self->quickest[routes[i]].send - (arriving.send + arriving.delay);
    norm += gains[i] * gains[i];
    shortfall += MARGIN + 1 - self->floors[routes[i]];
  }
  for (guint i = 0; i < n_routes && norm > 0; i++)
    rates[self->traffic->routes[routes[i]].from] += OVERSHOOT * shortfall * gains[i] / norm;
  return norm > 0;
}

static gboolean
mend_cycles (const Fit *self, const GArray *cycles, long double *rates)
{
  const guint32 *routes = (const guint32 *) cycles->data;
  guint first = 0;

  for (guint i = 0; i < cycles->len; i++) {
    if (routes[i] == TL_NONE) {
      if (!mend_cycle (self, routes + first, i - first, rates))
        return FALSE;
      first = i + 1;
    }
  }
  return cycles->len > 0;
}

/* The relaxation method for linear inequalities, with cycles as the inequalities. */
static void
search_drifts (Fit *self, const long double *estimate)
{
  guint32 n_clocks = self->traffic->n_clocks;
  g_autofree long double *rates = g_memdup2 (estimate, n_clocks * sizeof *rates);
  g_autofree long double *leads = balance_routes (self);
  g_autoptr (GArray) cycles = g_array_new (FALSE, FALSE, sizeof (guint32));
  gsize work = 0;

  for (guint round = 0; round < MAX_SEARCH_ROUNDS && work < MAX_SEARCH_WORK; round++) {
    if (bound_leads (self, leads, MARGIN, FALSE, cycles)) {
      try_leads (self);
      return;
    }
    if (g_cancellable_is_cancelled (self->cancellable) || !mend_cycles (self, cycles, rates))
      return;
    for (guint32 i = 0; i < n_clocks; i++)
      if (fabsl (rates[i] - estimate[i]) > MAX_DRIFT_CHANGE)
        return;
    work += set_drifts (self, rates);
  }
}

static int
compare_delays (gconstpointer a, gconstpointer b)
{
  return (*(const long double *) a > *(const long double *) b) -
         (*(const long double *) a < *(const long double *) b);
}

/* Gives up on one in @one_in of the messages of each route: the quickest. */
static void
raise_floors (Fit *self, guint one_in)
{
  g_autoptr (GArray) sample = g_array_new (FALSE, FALSE, sizeof (long double));

  for (guint32 i = 0; i < self->traffic->n_routes; i++) {
    const TlRoute *route = &self->traffic->routes[i];
    guint n = MIN (route->n_delays, MAX_SAMPLE);

    g_array_set_size (sample, n);
    for (guint j = 0; j < n; j++)
      g_array_index (sample, long double, j) =
          get_delay (self, route, route->delays[(guint64) j * route->n_delays / n]);
    g_array_sort (sample, compare_delays);
    self->floors[i] = g_array_index (sample, long double, MIN (n / one_in + 1, n - 1));
  }
}

static gboolean
is_done (const Fit *self)
{
  return self->n_backwards == 0 || g_cancellable_is_cancelled (self->cancellable);
}

static void
start_from (Fit *self, const long double *rates)
{
  if (rates == NULL || is_done (self))
    return;
  set_drifts (self, rates);
  try_leads (self);
  if (!is_done (self))
    search_drifts (self, rates);
}

TlClockSkew *
tl_skew_fit (const TlTraffic *traffic, GCancellable *cancellable)
{
  g_autoptr (GArray) ratios = list_ratios (traffic);
  g_autofree long double *rates = tl_differences_fit (ratios, traffic->n_clocks);
  g_autofree guint32 *roots = tl_skew_find_roots (traffic, TL_EVIDENCE_ANY);
  g_autofree double *drifts = g_new0 (double, traffic->n_clocks);
  g_autofree long double *floors = g_new0 (long double, traffic->n_routes);
  g_autofree TlDelay *quickest = g_new0 (TlDelay, traffic->n_routes);
  Fit self = { traffic, cancellable, roots, drifts, floors, quickest };

  self.best = g_new0 (TlClockSkew, traffic->n_clocks);
  for (guint32 i = 0; i < traffic->n_delays; i++)
    self.n_backwards += traffic->delays[i].delay < 0;

  start_from (&self, rates);
  if (!is_done (&self)) {
    g_autofree long double *guess = guess_rates (traffic);

    start_from (&self, guess);
  }

  for (guint one_in = MAX_SAMPLE; one_in >= 8 && !is_done (&self); one_in /= 8) {
    set_drifts (&self, rates);
    raise_floors (&self, one_in);
    try_leads (&self);
  }
  return self.best;
}
