#include "sds-plots.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#include "sds-compare.h"

/* Past this many runs, the tables serve better. */
#define MAX_OWN_PLOTS 100

static TlAxisInfo
make_amount_axis (const char *title, const char *unit)
{
  return (TlAxisInfo){ sizeof (TlAxisInfo), title, unit, .integer = unit == NULL, .has_min = TRUE };
}

/* Returns: (transfer full) (nullable) */
static char *
describe_calls (double time, double count)
{
  if (!(count > 0) || isnan (time))
    return NULL;
  return g_strdup_printf (_ ("Calls: %.0f\nPer call: %.4g s"), count, time / count);
}

static void
collect_hitters (const SdsRun *run, SdsEntries *entries)
{
  for (guint i = 0; i < run->hitters->len; i++) {
    const SdsHitter *hitter = &g_array_index (run->hitters, SdsHitter, i);
    g_autofree char *hint = describe_calls (hitter->time, hitter->count);

    sds_entries_add (entries, hitter->name, hitter->time, hint);
  }
}

/* @info names the plot. */
static void
add_hitters (TlTrace *trace, TlPlotInfo info, SdsRun *const *runs, guint n_runs)
{
  TlAxisInfo time = make_amount_axis (_ ("Time"), _ ("s"));

  info.note = _ ("Times overlap: a function includes what it calls, and threads add up.");
  info.y = &time;
  info.horizontal = TRUE;
  info.ranked = TRUE;
  sds_compare (trace, &(SdsComparison){ info, collect_hitters }, runs, n_runs);
}

static void
add_hitters_of_each_run (TlTrace *trace, const GPtrArray *runs)
{
  for (guint r = 0; runs->len > 1 && r < MIN (runs->len, MAX_OWN_PLOTS); r++) {
    g_autofree char *id = g_strdup_printf ("heavy-hitters-run-%u", r + 1);
    g_autofree char *title = g_strdup_printf (_ ("Heavy hitters of run %u"), r + 1);
    TlPlotInfo info = { .id = id, .title = title, .group = _ ("Each Run"), .not_in_mosaic = TRUE };

    add_hitters (trace, info, (SdsRun *const *) runs->pdata + r, 1);
  }
}

static void
collect_call_costs (const SdsRun *run, SdsEntries *entries)
{
  for (guint i = 0; i < run->hitters->len; i++) {
    const SdsHitter *hitter = &g_array_index (run->hitters, SdsHitter, i);
    g_autofree char *hint = describe_calls (hitter->time, hitter->count);

    sds_entries_add (entries, hitter->name, sds_time_per_call (hitter->time, hitter->count), hint);
  }
}

static void
add_call_costs (TlTrace *trace, const GPtrArray *runs)
{
  TlAxisInfo cost = make_amount_axis (_ ("Time per call"), _ ("s"));
  TlPlotInfo info = {
    .id = "heavy-hitters-per-call",
    .title = _ ("Heavy hitters per call"),
    .note = _ ("One that ranks lower here than by total time is heavy because it is called often."),
    .group = _ ("Instructions"),
    .y = &cost,
    .horizontal = TRUE,
    .ranked = TRUE,
  };

  sds_compare (trace, &(SdsComparison){ info, collect_call_costs }, (SdsRun *const *) runs->pdata,
               runs->len);
}

static void
add_phase (TlPlot *plot, const GPtrArray *runs, SdsTotal phase, const char *name)
{
  g_auto (GStrv) labels = g_new0 (char *, runs->len + 1);
  g_autofree double *times = g_new (double, runs->len);
  gboolean any = FALSE;

  for (guint r = 0; r < runs->len; r++) {
    labels[r] = g_strdup_printf (_ ("Run %u"), r + 1);
    times[r] = ((const SdsRun *) runs->pdata[r])->totals[phase];
    any |= !isnan (times[r]);
  }
  if (any)
    tl_plot_add_series (plot, &(TlSeriesInfo){ sizeof (TlSeriesInfo), name, runs->len, .y = times,
                                               .labels = (const char *const *) labels });
}

/* These two are the only times of a block that add up. */
static void
add_phases (TlTrace *trace, const GPtrArray *runs)
{
  TlAxisInfo time = make_amount_axis (_ ("Time"), _ ("s"));
  TlPlotInfo info = {
    .size = sizeof info,
    .id = "phases",
    .title = _ ("Compilation and execution"),
    .note = _ ("Together they are the elapsed time."),
    .group = _ ("Time"),
    .type = TL_PLOT_BARS,
    .y = &time,
    .horizontal = TRUE,
    .stacked = TRUE,
  };
  gboolean any = FALSE;
  TlPlot *plot;

  for (guint r = 0; r < runs->len; r++) {
    const SdsRun *run = runs->pdata[r];

    any |= run->totals[SDS_COMPILE] > 0 || run->totals[SDS_EXECUTION] > 0;
    if (isnan (run->totals[SDS_COMPILE]) && !isnan (run->totals[SDS_EXECUTION]))
      info.note = _ ("A run without -stats reports only its execution.");
  }
  if (!any)
    return;
  plot = tl_trace_add_plot (trace, &info);
  add_phase (plot, runs, SDS_COMPILE, _ ("Compilation"));
  add_phase (plot, runs, SDS_EXECUTION, _ ("Execution"));
}

/* Returns: (transfer full): a name that is short and plain enough for an axis */
static char *
name_metric (const SdsMetric *metric)
{
  static const char *const names[][2] = {
    { "Total elapsed time", N_ ("Elapsed") },
    { "Total compilation time", N_ ("Compilation") },
    { "Total execution time", N_ ("Execution") },
    { "Total JIT compile time", N_ ("JIT compilation") },
    { "Total JVM GC time", N_ ("JVM GC") },
    { "Cache times: ACQr", N_ ("Cache read") },
    { "Cache times: ACQm", N_ ("Cache modify") },
    { "Cache times: RLS", N_ ("Cache release") },
    { "Cache times: EXP", N_ ("Cache export") },
    { "HOP DAGs recompile time", N_ ("DAG recompile") },
    { "Spark ctx create time (lazy)", N_ ("Spark context") },
    { "Spark ctx create time (eager)", N_ ("Spark context") },
    { "Spark trans times: par", N_ ("Spark parallelize") },
    { "Spark trans times: bc", N_ ("Spark broadcast") },
    { "Spark trans times: col", N_ ("Spark collect") },
  };
  g_autofree char *stem = g_strchomp (g_strndup (metric->label, strcspn (metric->label, "(")));
  g_autoptr (GString) name = g_string_new (metric->label);

  if (metric->part != NULL)
    g_string_printf (name, "%s: %s", stem, metric->part);
  for (guint i = 0; i < G_N_ELEMENTS (names); i++)
    if (g_str_equal (name->str, names[i][0]))
      return g_strdup (_ (names[i][1]));

  g_string_replace (name, " times", "", 1);
  g_string_replace (name, " time", "", 1);
  return g_strdup (name->str);
}

static void
collect_timers (const SdsRun *run, SdsEntries *entries)
{
  for (guint i = 0; i < run->metrics->len; i++) {
    const SdsMetric *metric = &g_array_index (run->metrics, SdsMetric, i);

    if (g_strcmp0 (metric->unit, "s") == 0 && metric->value > 0) {
      g_autofree char *name = name_metric (metric);

      sds_entries_add (entries, name, metric->value, NULL);
    }
  }
}

static void
add_timers (TlTrace *trace, const GPtrArray *runs)
{
  TlAxisInfo time = make_amount_axis (_ ("Time"), _ ("s"));
  TlPlotInfo info = {
    .id = "timers",
    .title = _ ("Timers"),
    .note = _ ("They overlap, and those that add up threads can exceed the elapsed time."),
    .group = _ ("Time"),
    .y = &time,
    .horizontal = TRUE,
    .ranked = TRUE,
  };
  gboolean has_details = FALSE;

  for (guint r = 0; r < runs->len; r++)
    has_details |= !isnan (((const SdsRun *) runs->pdata[r])->totals[SDS_ELAPSED]);
  if (has_details)
    sds_compare (trace, &(SdsComparison){ info, collect_timers }, (SdsRun *const *) runs->pdata,
                 runs->len);
}

static void
collect_transfers (const SdsRun *run, const double *values, SdsEntries *entries)
{
  for (SdsTransfer t = 0; t < SDS_N_TRANSFERS; t++) {
    g_autofree char *hint = describe_calls (run->transfer_times[t], run->transfer_counts[t]);

    sds_entries_add (entries, sds_transfer_get_name (t), values[t], hint);
  }
}

static void
collect_transfer_counts (const SdsRun *run, SdsEntries *entries)
{
  collect_transfers (run, run->transfer_counts, entries);
}

static void
collect_transfer_times (const SdsRun *run, SdsEntries *entries)
{
  collect_transfers (run, run->transfer_times, entries);
}

static void
collect_transfer_costs (const SdsRun *run, SdsEntries *entries)
{
  double costs[SDS_N_TRANSFERS];

  for (SdsTransfer t = 0; t < SDS_N_TRANSFERS; t++)
    costs[t] = sds_time_per_call (run->transfer_times[t], run->transfer_counts[t]);
  collect_transfers (run, costs, entries);
}

static void
add_transfers (TlTrace *trace, const GPtrArray *runs)
{
  const char *lazy = _ ("Spark is lazy: collect includes the jobs that it waits for.");
  TlAxisInfo calls = make_amount_axis (_ ("Calls"), NULL);
  TlAxisInfo time = make_amount_axis (_ ("Time"), _ ("s"));
  TlAxisInfo cost = make_amount_axis (_ ("Time per call"), _ ("s"));
  SdsComparison comparisons[] = {
    { { .id = "spark-counts", .title = _ ("Spark transfers: calls"), .y = &calls },
      collect_transfer_counts },
    { { .id = "spark-times", .title = _ ("Spark transfers: time"), .note = lazy, .y = &time },
      collect_transfer_times },
    { { .id = "spark-time-per-call",
        .title = _ ("Spark transfers: time per call"),
        .note = lazy,
        .y = &cost },
      collect_transfer_costs },
  };

  for (guint i = 0; i < G_N_ELEMENTS (comparisons); i++) {
    comparisons[i].info.group = "Spark";
    sds_compare (trace, &comparisons[i], (SdsRun *const *) runs->pdata, runs->len);
  }
}

void
sds_add_plots (TlTrace *trace, const GPtrArray *runs)
{
  TlPlotInfo hitters = { .id = "heavy-hitters",
                         .title = _ ("Heavy hitters"),
                         .group = _ ("Instructions") };

  add_hitters (trace, hitters, (SdsRun *const *) runs->pdata, runs->len);
  add_call_costs (trace, runs);
  add_transfers (trace, runs);
  add_phases (trace, runs);
  add_timers (trace, runs);
  add_hitters_of_each_run (trace, runs);
}
