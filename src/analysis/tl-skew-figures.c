/* The tables and plots that show a skew. */
#include "tl-skew.h"

#include <glib/gi18n-lib.h>
#include <locale.h>
#include <math.h>

#define MAX_HISTOGRAM_SAMPLES 200000
#define MAX_QUANTILE_SAMPLES 2000

/* A crowded scatter is cut into this many stretches, and keeps two messages of each. */
#define N_STRETCHES 400

/* A scatter reaches this many times as far above its quickest message as its quickest tenth. */
#define HEADROOM 20

typedef struct {
  const char *symbol;
  double nanoseconds;
} Unit;

static Unit
choose_unit (double largest)
{
  static const Unit units[] = { { "ns", 1 }, { "µs", 1e3 }, { "ms", 1e6 }, { "s", 1e9 } };
  gsize i = 0;

  while (i + 1 < G_N_ELEMENTS (units) && largest >= 2 * units[i + 1].nanoseconds)
    i++;
  return units[i];
}

static TlTable *
add_table (TlTrace *figures, const char *id, const char *title, const TlTableColumn *columns,
           gsize n_columns)
{
  TlTable *table = tl_trace_add_table (figures, &(TlTableInfo){ sizeof (TlTableInfo), id, title });

  for (gsize i = 0; i < n_columns; i++) {
    TlTableColumn column = columns[i];

    column.title = _ (column.title);
    tl_table_append_column (table, column);
  }
  return table;
}

static const char *
describe_evidence (const TlSkew *self, guint32 clock)
{
  guint32 root = self->roots[TL_EVIDENCE_ANY][clock];

  if (!tl_skew_is_needed (self))
    return NULL;
  if (clock == 0)
    return N_ ("The reference");
  if (root != 0)
    return N_ ("Not joined to the first");
  if (self->roots[TL_EVIDENCE_DRIFT][clock] != 0)
    return self->roots[TL_EVIDENCE_OFFSET][clock] != 0 ? N_ ("Neither is measured")
                                                       : N_ ("Drift not measured");
  return self->roots[TL_EVIDENCE_OFFSET][clock] != 0 ? N_ ("Offset not measured") : NULL;
}

static void
add_clocks (const TlSkew *self, TlTrace *figures)
{
  static const TlTableColumn columns[] = {
    { "name", N_ ("Clock"), TL_CELL_TEXT },
    { "offset_ns", N_ ("Offset"), TL_CELL_DURATION },
    { "drift_ppm", N_ ("Drift (ppm)"), TL_CELL_REAL },
    { "ahead_at_start_ns", N_ ("Ahead at start"), TL_CELL_DURATION },
    { "ahead_at_end_ns", N_ ("Ahead at end"), TL_CELL_DURATION },
    { "note", N_ ("Note"), TL_CELL_TEXT, .is_term = TRUE },
  };
  TlTable *table = add_table (figures, "clocks", _ ("Clocks"), columns, G_N_ELEMENTS (columns));
  TlRange extent = self->view->extent;

  for (guint32 i = 0; i < self->view->n_clocks; i++) {
    const TlClockSkew *skew = &self->clocks[i];

    tl_table_append (table,
                     (TlCell[]){
                         { .text = self->view->clocks[i] },
                         { .integer = skew->offset },
                         { .real = round (skew->drift * TL_DRIFT_STEPS) / (TL_DRIFT_STEPS / 1e6) },
                         { .integer = extent.from - tl_clock_skew_correct (skew, extent.from) },
                         { .integer = extent.to - tl_clock_skew_correct (skew, extent.to) },
                         { .text = describe_evidence (self, i) },
                     });
    tl_table_set_key (table, i);
  }
}

static double
to_ppm (double ratio)
{
  return round (ratio * 1e9) / 1e3 + 0.0;
}

static void
add_pairs (const TlSkew *self, TlTrace *figures)
{
  static const TlTableColumn columns[] = {
    { "from", N_ ("From"), TL_CELL_TEXT },
    { "to", N_ ("To"), TL_CELL_TEXT },
    { "bytes", N_ ("Bytes"), TL_CELL_COUNT },
    { "messages", N_ ("Messages"), TL_CELL_COUNT },
    { "slope_ppm", N_ ("Slope (ppm)"), TL_CELL_REAL },
    { "slope_error_ppm", N_ ("± (ppm)"), TL_CELL_REAL },
    { "backwards_before", N_ ("Backwards"), TL_CELL_COUNT },
    { "backwards_after", N_ ("Remaining"), TL_CELL_COUNT },
    { "least_delay_before_ns", N_ ("Least delay"), TL_CELL_DURATION },
    { "least_delay_after_ns", N_ ("Corrected"), TL_CELL_DURATION },
  };
  TlTable *table = add_table (figures, "pairs", _ ("Pairs"), columns, G_N_ELEMENTS (columns));

  for (guint i = 0; i < self->outcomes->len; i++) {
    const TlPairOutcome *outcome = &g_array_index (self->outcomes, TlPairOutcome, i);
    const TlPair *pair = outcome->pair;

    tl_table_append (table,
                     (TlCell[]){
                         { .text = self->view->clocks[pair->from] },
                         { .text = self->view->clocks[pair->to] },
                         { .integer = pair->bytes == TL_MIXED_SIZES ? TL_NO_INTEGER : pair->bytes },
                         { .integer = pair->n_delays },
                         { .real = to_ppm (pair->closest.slope) },
                         { .real = ceil (pair->closest.error * 1e9) / 1e3 },
                         { .integer = outcome->n_backwards[0] },
                         { .integer = outcome->n_backwards[1] },
                         { .integer = outcome->least_delay[0] },
                         { .integer = outcome->least_delay[1] },
                     });
    tl_table_set_key (table, i);
  }
}

static void
add_corrections (const TlSkew *self, TlTrace *figures)
{
  const TlTraffic *traffic = self->traffic;
  guint32 stride = traffic->n_delays / MAX_HISTOGRAM_SAMPLES + 1;
  g_autofree double *changes = g_new (double, traffic->n_delays / stride + 1);
  g_autofree char *note =
      stride == 1
          ? g_strdup (_ ("What correction adds to the delay of each message between clocks."))
          : g_strdup_printf (
                _ ("What correction adds to the delay of one in %s messages between clocks."),
                tl_format_count (stride).text);
  TlAxisInfo x = { sizeof x, _ ("Change in delay") };
  TlAxisInfo y = { sizeof y, _ ("Messages"), .integer = TRUE };
  TlPlotInfo info = { sizeof info, "corrections", _ ("Corrections"),        note,
                      .x = &x,     .y = &y,       .type = TL_PLOT_HISTOGRAM };
  TlSeriesInfo series = { sizeof series, .x = changes };
  const TlPair *pair = traffic->pairs;
  double largest = 0;

  for (gsize i = 0; i < traffic->n_delays; i += stride) {
    TlDelay message = traffic->delays[i];

    while (&traffic->delays[i] >= pair->delays + pair->n_delays)
      pair++;
    changes[series.n_points] =
        (double) tl_pair_correct (pair, self->clocks, message).delay - (double) message.delay;
    largest = fmax (largest, fabs (changes[series.n_points++]));
  }
  x.unit = choose_unit (largest).symbol;
  for (gsize i = 0; i < series.n_points; i++)
    changes[i] /= choose_unit (largest).nanoseconds;
  tl_plot_add_series (tl_trace_add_plot (figures, &info), &series);
}

static int
compare_numbers (gconstpointer a, gconstpointer b)
{
  return (*(const double *) a > *(const double *) b) - (*(const double *) a < *(const double *) b);
}

static double
get_corrected_delay (const TlSkew *self, const TlPair *pair, gsize message)
{
  return (double) tl_pair_correct (pair, self->clocks, pair->delays[message]).delay;
}

/* A message that lay unread can be a thousand times slower than the rest, and would flatten them.
 * Returns: the greatest corrected delay that a scatter shows */
static double
find_ceiling (const TlSkew *self, const TlPairOutcome *outcome)
{
  const TlPair *pair = outcome->pair;
  guint n = MIN (pair->n_delays, MAX_QUANTILE_SAMPLES);
  g_autofree double *sample = g_new0 (double, MAX (n, 1));
  double least = (double) outcome->least_delay[1];

  for (guint i = 0; i < n; i++)
    sample[i] = get_corrected_delay (self, pair, (guint64) i * pair->n_delays / n);
  qsort (sample, n, sizeof *sample, compare_numbers);
  return least + fmax (HEADROOM * (sample[MIN (MAX (n / 10, TL_MIN_PAIR_MESSAGES), n - 1)] - least),
                       fabs (least));
}

/* Returns: (transfer full): TlDelay: up to @ceiling, the first and the quickest of each stretch */
static GArray *
sample_pair (const TlSkew *self, const TlPair *pair, double ceiling)
{
  GArray *sample = g_array_new (FALSE, FALSE, sizeof (TlDelay));
  gsize n_stretches = pair->n_delays <= 2 * N_STRETCHES ? pair->n_delays : N_STRETCHES;

  for (gsize stretch = 0; stretch < n_stretches; stretch++) {
    const TlDelay *first = NULL;
    const TlDelay *quickest = NULL;
    double least = INFINITY;

    for (gsize i = stretch * pair->n_delays / n_stretches;
         i < (stretch + 1) * pair->n_delays / n_stretches; i++) {
      double delay = get_corrected_delay (self, pair, i);

      if (delay <= ceiling && delay < least) {
        least = delay;
        quickest = &pair->delays[i];
        first = first != NULL ? first : quickest;
      }
    }
    if (first != NULL)
      g_array_append_vals (sample, first, 1);
    if (quickest != first)
      g_array_append_vals (sample, quickest, 1);
  }
  return sample;
}

typedef struct {
  TlPlot *plot;
  gint64 origin;
  Unit time;
  Unit delay;
} Scatter;

static void
add_messages (const Scatter *scatter, const GArray *messages, gboolean backwards)
{
  g_autofree double *x = g_new (double, messages->len);
  g_autofree double *y = g_new (double, messages->len);
  TlSeriesInfo series = { sizeof series, backwards ? _ ("Backwards") : _ ("Forwards"), .x = x,
                          .y = y };

  for (guint i = 0; i < messages->len; i++) {
    TlDelay message = g_array_index (messages, TlDelay, i);

    if ((message.delay < 0) == backwards) {
      x[series.n_points] =
          (double) (message.send + message.delay - scatter->origin) / scatter->time.nanoseconds;
      y[series.n_points++] = (double) message.delay / scatter->delay.nanoseconds;
    }
  }
  tl_plot_add_series (scatter->plot, &series);
}

static void
add_line (const Scatter *scatter, const TlPair *pair)
{
  double x[2];
  double y[2];
  TlSeriesInfo series = { sizeof series, _ ("Closest line"), 2, x, y, .reference = TRUE };

  for (guint end = 0; end < 2; end++) {
    gint64 send = pair->delays[end * (pair->n_delays - 1)].send;
    double delay = -tl_delay_line_get_excess (&pair->closest, (TlDelay){ send, 0 });

    x[end] = ((double) (send - scatter->origin) + delay) / scatter->time.nanoseconds;
    y[end] = delay / scatter->delay.nanoseconds;
  }
  tl_plot_add_series (scatter->plot, &series);
}

static char *
name_pair (const TlSkew *self, const TlPair *pair, guint number)
{
  g_autofree char *from = tl_format_brief_name (self->view->clocks[pair->from]);
  g_autofree char *to = tl_format_brief_name (self->view->clocks[pair->to]);

  /* Translators: a rank, a sender, a receiver and the size of their messages */
  return g_strdup_printf (_ ("%u. %s → %s, %s"), number, from, to,
                          pair->bytes == TL_MIXED_SIZES ? _ ("mixed sizes")
                                                        : tl_format_bytes (pair->bytes).text);
}

static char *
describe_scatter (const TlPairOutcome *outcome, gboolean after, guint n_shown)
{
  const TlPair *pair = outcome->pair;
  GString *note = g_string_new (NULL);

  g_string_printf (note, _ ("Backwards: %s of %s. Least delay: %s."),
                   tl_format_count (outcome->n_backwards[after]).text,
                   tl_format_count (pair->n_delays).text,
                   tl_format_duration (outcome->least_delay[after]).text);
  if (!after && isfinite (pair->closest.slope))
    g_string_append_printf (g_string_append_c (note, ' '), _ ("Clock ratio: %.9f."),
                            1 + pair->closest.slope);
  if (n_shown < pair->n_delays)
    g_string_append_printf (g_string_append_c (note, ' '), _ ("Shown: %s of the quickest."),
                            tl_format_count (n_shown).text);
  return g_string_free (note, FALSE);
}

static void
add_scatter (const TlSkew *self, TlTrace *figures, guint row, gboolean after,
             const GArray *messages)
{
  const TlPairOutcome *outcome = &g_array_index (self->outcomes, TlPairOutcome, row);
  g_autofree char *id = g_strdup_printf ("%s-%u", after ? "after" : "before", row + 1);
  g_autofree char *group = name_pair (self, outcome->pair, row + 1);
  g_autofree char *note = describe_scatter (outcome, after, messages->len);
  Scatter scatter = { NULL, self->view->extent.from,
                      choose_unit ((double) tl_range_length (self->view->extent)) };
  TlAxisInfo x = { sizeof x, _ ("Arrival"), scatter.time.symbol };
  TlAxisInfo y = { sizeof y, _ ("Delay"), .has_min = after && outcome->least_delay[1] >= 0 };
  TlPlotInfo info = { sizeof info, id,    after ? _ ("After correction") : _ ("Before correction"),
                      note,        group, TL_PLOT_SCATTER,
                      &x,          &y };
  double largest = 0;

  for (guint i = 0; i < messages->len; i++)
    largest = fmax (largest, fabs ((double) g_array_index (messages, TlDelay, i).delay));
  scatter.delay = choose_unit (largest);
  y.unit = scatter.delay.symbol;
  scatter.plot = tl_trace_add_plot (figures, &info);
  add_messages (&scatter, messages, FALSE);
  add_messages (&scatter, messages, TRUE);
  if (!after && isfinite (outcome->pair->closest.slope))
    add_line (&scatter, outcome->pair);
}

static void
add_scatters (const TlSkew *self, TlTrace *figures, guint row)
{
  const TlPairOutcome *outcome = &g_array_index (self->outcomes, TlPairOutcome, row);
  g_autoptr (GArray) sample = sample_pair (self, outcome->pair, find_ceiling (self, outcome));

  add_scatter (self, figures, row, FALSE, sample);
  for (guint i = 0; i < sample->len; i++)
    g_array_index (sample, TlDelay, i) =
        tl_pair_correct (outcome->pair, self->clocks, g_array_index (sample, TlDelay, i));
  add_scatter (self, figures, row, TRUE, sample);
}

static TlTrace *
make_figures (const TlSkew *self, const char *path, guint max_pairs, GCancellable *cancellable,
              GError **error)
{
  g_autoptr (TlTrace) figures = tl_trace_new (path, "skew", NULL);
  g_autofree char *findings = tl_skew_describe (self);

  tl_trace_add_fact (figures, _ ("Clock skew"), findings);
  for (guint i = 0; i < self->warnings->len; i++)
    tl_trace_warn (figures, "%s", (const char *) g_ptr_array_index (self->warnings, i));
  add_clocks (self, figures);
  add_pairs (self, figures);
  add_corrections (self, figures);
  for (guint row = 0; row < MIN (self->outcomes->len, max_pairs); row++) {
    if (g_cancellable_set_error_if_cancelled (cancellable, error))
      return NULL;
    add_scatters (self, figures, row);
  }
  return tl_trace_freeze (figures, error) ? g_steal_pointer (&figures) : NULL;
}

TlTrace *
tl_skew_get_figures (const TlSkew *self, guint max_pairs, GCancellable *cancellable, GError **error)
{
  return make_figures (self, "", max_pairs, cancellable, error);
}

TlTrace *
tl_skew_get_report (const TlSkew *self, const char *trace_path, guint max_pairs,
                    GCancellable *cancellable, GError **error)
{
  locale_t plain_numbers = newlocale (LC_NUMERIC_MASK, "C", duplocale (LC_GLOBAL_LOCALE));
  locale_t own_locale = uselocale (plain_numbers);
  TlTrace *report = make_figures (self, trace_path, max_pairs, cancellable, error);

  uselocale (own_locale);
  freelocale (plain_numbers);
  return report;
}
