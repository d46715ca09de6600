#include "mad-tables.h"

#include <glib/gi18n-lib.h>

#include "mad-overlap.h"
#include "rs-columns.h"

#define N_KEY_COLUMNS 3

G_STATIC_ASSERT (MAD_NO_PARAM == TL_NO_INTEGER);

/* Returns: (transfer none): a table with the keys, the figures in their order, and the repeat */
static TlTable *
begin_measurements (TlTrace *trace, const GPtrArray *other_headings)
{
  RsColumnSpec columns[N_KEY_COLUMNS + MAD_N_FIGURES + 1] = {
    { "benchmark", _ ("Benchmark"), TL_CELL_TEXT },
    { "param", _ ("Parameter"), TL_CELL_COUNT },
    { "size", _ ("Size"), TL_CELL_COUNT },
    { "min_us", _ ("Min (µs)"), TL_CELL_REAL },
    { "median_us", _ ("Median (µs)"), TL_CELL_REAL },
    { "d1_us", _ ("D1 (µs)"), TL_CELL_REAL },
    { "d9_us", _ ("D9 (µs)"), TL_CELL_REAL },
    { "q1_us", _ ("Q1 (µs)"), TL_CELL_REAL },
    { "q3_us", _ ("Q3 (µs)"), TL_CELL_REAL },
    { "avg_us", _ ("Mean (µs)"), TL_CELL_REAL },
    { "max_us", _ ("Max (µs)"), TL_CELL_REAL },
    { "peak_mb_s", _ ("Peak (MB/s)"), TL_CELL_REAL },
    { "peak_mib_s", _ ("Peak (MiB/s)"), TL_CELL_REAL },
  };
  guint n_columns = N_KEY_COLUMNS + MAD_N_KNOWN_FIGURES;

  for (guint i = 0; i < other_headings->len; i++)
    columns[n_columns++] =
        (RsColumnSpec){ other_headings->pdata[i], other_headings->pdata[i], TL_CELL_REAL };
  columns[n_columns++] = (RsColumnSpec){ "repeat", _ ("Repeat"), TL_CELL_ID };
  return rs_begin_table (trace, "measurements", _ ("Measurements"), columns, n_columns);
}

static void
append_measurements (TlTable *table, const MadBenchmark *benchmark, const MadBlock *block,
                     guint n_figures)
{
  for (guint i = 0; i < block->rows->len; i++) {
    const MadRow *row = &g_array_index (block->rows, MadRow, i);
    TlCell cells[N_KEY_COLUMNS + MAD_N_FIGURES + 1] = {
      { .text = benchmark->name },
      { .integer = block->param },
      { .integer = row->size },
    };

    for (guint f = 0; f < n_figures; f++)
      cells[N_KEY_COLUMNS + f].real = row->figures[f];
    cells[N_KEY_COLUMNS + n_figures].integer = benchmark->repeat;
    tl_table_append (table, cells);
  }
}

static void
append_ratios (TlTable *table, const MadOverlap *overlap, const MadBlock *block)
{
  for (guint i = 0; i < block->rows->len; i++) {
    const MadRow *row = &g_array_index (block->rows, MadRow, i);
    double measured = row->figures[MAD_MIN];
    TlCell cells[] = {
      { .text = overlap->benchmark->name },
      { .integer = row->size },
      { .integer = block->param },
      { .real = measured },
      { .real = mad_block_get_min (overlap->reference, row->size) },
      { .real = overlap->lat0 },
      rs_make_quotient_cell (mad_overlap_get_ratio (overlap, row->size, block->param, measured)),
      { .integer = overlap->benchmark->repeat },
    };

    tl_table_append (table, cells);
  }
}

static void
add_overlaps (TlTrace *trace, const GArray *overlaps)
{
  const RsColumnSpec columns[] = {
    { "benchmark", _ ("Benchmark"), TL_CELL_TEXT },
    { "size", _ ("Size"), TL_CELL_COUNT },
    { "param", _ ("Parameter"), TL_CELL_COUNT },
    { "measured_us", _ ("Measured (µs)"), TL_CELL_REAL },
    { "reference_us", _ ("Reference (µs)"), TL_CELL_REAL },
    { "lat0_us", _ ("lat0 (µs)"), TL_CELL_REAL },
    { "ratio", _ ("Overhead Ratio"), TL_CELL_REAL },
    { "repeat", _ ("Repeat"), TL_CELL_ID },
  };
  TlTable *table =
      rs_begin_table (trace, "overlap", _ ("Overlap"), columns, G_N_ELEMENTS (columns));

  for (guint i = 0; i < overlaps->len; i++) {
    const MadOverlap *overlap = &g_array_index (overlaps, MadOverlap, i);

    for (guint b = 0; b < overlap->benchmark->blocks->len; b++)
      append_ratios (table, overlap, overlap->benchmark->blocks->pdata[b]);
  }
}

static void
add_benchmarks (TlTrace *trace, const MadResults *results, const GArray *overlaps)
{
  const RsColumnSpec columns[] = {
    { "benchmark", _ ("Benchmark"), TL_CELL_TEXT },
    { "repeat", _ ("Repeat"), TL_CELL_ID },
    { "measured_time", _ ("Measured Time"), TL_CELL_TEXT },
    { "reference", _ ("Reference"), TL_CELL_TEXT },
  };
  TlTable *table =
      rs_begin_table (trace, "benchmarks", _ ("Benchmarks"), columns, G_N_ELEMENTS (columns));

  for (guint i = 0; i < results->benchmarks->len; i++) {
    const MadBenchmark *benchmark = results->benchmarks->pdata[i];
    const MadOverlap *overlap = mad_find_overlap (overlaps, benchmark);
    g_autofree char *reference = overlap != NULL ? mad_overlap_dup_reference_name (overlap) : NULL;

    tl_table_append (table, (TlCell[]){ { .text = benchmark->name },
                                        { .integer = benchmark->repeat },
                                        { .text = benchmark->timing },
                                        { .text = reference } });
  }
}

void
mad_add_tables (TlTrace *trace, const MadResults *results, const GArray *overlaps)
{
  TlTable *measurements = begin_measurements (trace, results->other_headings);

  for (guint i = 0; i < results->benchmarks->len; i++) {
    const MadBenchmark *benchmark = results->benchmarks->pdata[i];

    for (guint b = 0; b < benchmark->blocks->len; b++)
      append_measurements (measurements, benchmark, benchmark->blocks->pdata[b],
                           MAD_N_KNOWN_FIGURES + results->other_headings->len);
  }
  add_overlaps (trace, overlaps);
  add_benchmarks (trace, results, overlaps);
}
