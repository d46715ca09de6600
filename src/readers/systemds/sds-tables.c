#include "sds-tables.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#include "rs-columns.h"
#include "sds-run.h"

#define MAX_COUNT 1e18

static TlCell
count_cell (double count)
{
  return (TlCell){ .integer = fabs (count) < MAX_COUNT ? (gint64) count : TL_NO_INTEGER };
}

static void
add_runs (TlTrace *trace, const GPtrArray *runs)
{
  const RsColumnSpec columns[] = {
    { "run", _ ("Run"), TL_CELL_ID },
    { "elapsed_s", _ ("Elapsed (s)"), TL_CELL_REAL },
    { "compile_s", _ ("Compilation (s)"), TL_CELL_REAL },
    { "execution_s", _ ("Execution (s)"), TL_CELL_REAL },
    { "title", _ ("Title"), TL_CELL_TEXT },
  };
  TlTable *table = rs_begin_table (trace, "runs", _ ("Runs"), columns, G_N_ELEMENTS (columns));

  for (guint r = 0; r < runs->len; r++) {
    const SdsRun *run = runs->pdata[r];

    tl_table_append (table, (TlCell[]){ { .integer = r + 1 },
                                        { .real = run->totals[SDS_ELAPSED] },
                                        { .real = run->totals[SDS_COMPILE] },
                                        { .real = run->totals[SDS_EXECUTION] },
                                        { .text = run->title } });
  }
}

static void
add_transfers (TlTrace *trace, const GPtrArray *runs)
{
  const RsColumnSpec columns[] = {
    { "run", _ ("Run"), TL_CELL_ID },
    { "transfer", _ ("Transfer"), TL_CELL_TEXT },
    { "count", _ ("Count"), TL_CELL_COUNT },
    { "time_s", _ ("Time (s)"), TL_CELL_REAL },
    { "time_per_call_s", _ ("Per Call (s)"), TL_CELL_REAL },
  };
  TlTable *table =
      rs_begin_table (trace, "spark", _ ("Spark Transfers"), columns, G_N_ELEMENTS (columns));

  for (guint r = 0; r < runs->len; r++)
    for (SdsTransfer t = 0; t < SDS_N_TRANSFERS; t++) {
      const SdsRun *run = runs->pdata[r];
      double count = run->transfer_counts[t];
      double time = run->transfer_times[t];

      if (sds_run_has_transfer (run, t))
        tl_table_append (table,
                         (TlCell[]){ { .integer = r + 1 },
                                     { .text = sds_transfer_get_name (t) },
                                     count_cell (count),
                                     { .real = time },
                                     rs_make_quotient_cell (sds_time_per_call (time, count)) });
    }
}

static void
add_hitters (TlTrace *trace, const GPtrArray *runs)
{
  const RsColumnSpec columns[] = {
    { "run", _ ("Run"), TL_CELL_ID },
    { "rank", C_ ("position", "Rank"), TL_CELL_ID },
    { "name", _ ("Instruction"), TL_CELL_TEXT },
    { "time_s", _ ("Time (s)"), TL_CELL_REAL },
    { "count", _ ("Count"), TL_CELL_COUNT },
    { "time_per_call_s", _ ("Per Call (s)"), TL_CELL_REAL },
    { "timers", _ ("Other Timers"), TL_CELL_TEXT },
  };
  TlTable *table =
      rs_begin_table (trace, "heavy-hitters", _ ("Heavy Hitters"), columns, G_N_ELEMENTS (columns));

  for (guint r = 0; r < runs->len; r++) {
    const SdsRun *run = runs->pdata[r];

    for (guint i = 0; i < run->hitters->len; i++) {
      const SdsHitter *hitter = &g_array_index (run->hitters, SdsHitter, i);

      tl_table_append (table, (TlCell[]){ { .integer = r + 1 },
                                          { .integer = hitter->rank },
                                          { .text = hitter->name },
                                          { .real = hitter->time },
                                          count_cell (hitter->count),
                                          rs_make_quotient_cell (
                                              sds_time_per_call (hitter->time, hitter->count)),
                                          { .text = hitter->timers } });
    }
  }
}

static void
add_metrics (TlTrace *trace, const GPtrArray *runs)
{
  const RsColumnSpec columns[] = {
    { "run", _ ("Run"), TL_CELL_ID },     { "label", _ ("Label"), TL_CELL_TEXT },
    { "part", _ ("Part"), TL_CELL_TEXT }, { "value", _ ("Value"), TL_CELL_REAL },
    { "unit", _ ("Unit"), TL_CELL_TEXT }, { "within", _ ("Within"), TL_CELL_TEXT },
    { "text", _ ("Text"), TL_CELL_TEXT },
  };
  TlTable *table =
      rs_begin_table (trace, "metrics", _ ("All Figures"), columns, G_N_ELEMENTS (columns));

  for (guint r = 0; r < runs->len; r++) {
    const SdsRun *run = runs->pdata[r];

    for (guint i = 0; i < run->metrics->len; i++) {
      const SdsMetric *metric = &g_array_index (run->metrics, SdsMetric, i);

      tl_table_append (table, (TlCell[]){ { .integer = r + 1 },
                                          { .text = metric->label },
                                          { .text = metric->part },
                                          { .real = metric->value },
                                          { .text = metric->unit },
                                          { .text = metric->within },
                                          { .text = metric->text } });
    }
  }
}

void
sds_add_tables (TlTrace *trace, const GPtrArray *runs)
{
  add_runs (trace, runs);
  add_transfers (trace, runs);
  add_hitters (trace, runs);
  add_metrics (trace, runs);
}
