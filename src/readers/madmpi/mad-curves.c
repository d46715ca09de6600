#include "mad-curves.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#include "mad-family.h"

/* Where the benchmark's own plots part small messages from large ones. */
#define LATENCY_MAX_SIZE 4096
#define BANDWIDTH_MIN_SIZE 2048

/* More would hide each other. Hovering still gives the deciles. */
#define MAX_CURVES 10
#define MAX_CURVES_WITH_RANGES 3

typedef enum {
  QUANTITY_TIME,
  QUANTITY_BANDWIDTH,
  QUANTITY_TIME_PER_ITEM,
  QUANTITY_SPREAD,
} Quantity;

typedef struct {
  Quantity quantity;
  gint64 min_size;
  gint64 max_size;
  const MadBlock *only; /* (nullable): the one block to draw */
} Curve;

static double
get_typical_time (const MadRow *row)
{
  return isnan (row->figures[MAD_MEDIAN]) ? row->figures[MAD_MIN] : row->figures[MAD_MEDIAN];
}

/* Subtracting a calibration can leave a time that is not above 0, and so no rate. */
static double
convert (Quantity quantity, const MadRow *row, double time)
{
  if (quantity == QUANTITY_BANDWIDTH)
    return time > 0 ? (double) row->size / time : NAN;
  if (quantity == QUANTITY_SPREAD)
    return row->figures[MAD_MIN] > 0 ? time / row->figures[MAD_MIN] : NAN;
  return quantity == QUANTITY_TIME_PER_ITEM ? time / (double) row->size : time;
}

static gboolean
covers (const Curve *curve, const MadRow *row)
{
  return row->size >= curve->min_size && row->size <= curve->max_size;
}

static void
add_series (TlPlot *plot, const MadBenchmark *benchmark, const MadBlock *block, const Curve *curve,
            gboolean with_range)
{
  guint n_rows = block->rows->len;
  gboolean inverse = curve->quantity == QUANTITY_BANDWIDTH;
  g_autofree char *name = mad_family_describe_param (benchmark, block->param);
  g_autofree double *x = g_new (double, n_rows);
  g_autofree double *y = g_new (double, n_rows);
  g_autofree double *low = g_new (double, n_rows);
  g_autofree double *high = g_new (double, n_rows);
  g_autoptr (GPtrArray) hints = g_ptr_array_new_with_free_func (g_free);
  gsize n = 0;

  for (guint i = 0; i < n_rows; i++) {
    const MadRow *row = &g_array_index (block->rows, MadRow, i);

    if (!covers (curve, row))
      continue;
    x[n] = (double) row->size;
    y[n] = convert (curve->quantity, row, get_typical_time (row));
    low[n] = convert (curve->quantity, row, row->figures[inverse ? MAD_D9 : MAD_D1]);
    high[n] = convert (curve->quantity, row, row->figures[inverse ? MAD_D1 : MAD_D9]);
    g_ptr_array_add (hints,
                     with_range || isnan (low[n] + high[n])
                         ? NULL
                         : g_strdup_printf (_ ("1st to 9th decile: %g to %g"), low[n], high[n]));
    n++;
  }
  tl_plot_add_series (plot, &(TlSeriesInfo){ sizeof (TlSeriesInfo), name, n, x, y,
                                             with_range ? low : NULL, with_range ? high : NULL,
                                             .hints = (const char *const *) hints->pdata });
}

/* Returns: (transfer none) (nullable) */
static const MadRow *
find_covered_row (const MadBenchmark *benchmark, const Curve *curve)
{
  for (guint b = 0; b < benchmark->blocks->len; b++) {
    const MadBlock *block = benchmark->blocks->pdata[b];

    for (guint i = 0; i < block->rows->len; i++)
      if (covers (curve, &g_array_index (block->rows, MadRow, i)))
        return &g_array_index (block->rows, MadRow, i);
  }
  return NULL;
}

/* Returns: (transfer full) */
static char *
write_note (const MadBenchmark *benchmark, const MadRow *sample, guint n_curves)
{
  GString *note =
      g_string_new (isnan (sample->figures[MAD_MEDIAN]) ? _ ("Minimum.") : _ ("Median."));

  if (benchmark->timing != NULL) {
    g_string_append_c (note, ' ');
    g_string_append_printf (note, _ ("Measured time is %s."), benchmark->timing);
  }
  if (n_curves < benchmark->blocks->len) {
    g_string_append_c (note, ' ');
    g_string_append_printf (note, _ ("Curves shown: %u of %u."), n_curves, benchmark->blocks->len);
  }
  return g_string_free (note, FALSE);
}

/* @info gives the id, the title and y. */
static void
add_plot (TlTrace *trace, const MadBenchmark *benchmark, TlPlotInfo info, Curve curve)
{
  const MadRow *sample = find_covered_row (benchmark, &curve);
  TlAxisInfo x = mad_family_make_size_axis (benchmark);
  guint n_blocks = benchmark->blocks->len;
  guint n_curves = curve.only != NULL ? 1 : MIN (n_blocks, MAX_CURVES);
  g_autofree char *note = NULL;
  TlPlot *plot;

  if (sample == NULL)
    return;
  note = write_note (benchmark, sample, n_curves);
  info.note = note;
  info.type = TL_PLOT_LINES;
  info.x = &x;
  if (!isnan (sample->figures[MAD_D9]) && n_curves <= MAX_CURVES_WITH_RANGES)
    info.range_title = _ ("1st to 9th decile");
  plot = mad_family_add_plot (trace, benchmark, info);

  for (gsize i = 0; i < n_curves; i++) {
    const MadBlock *spaced = benchmark->blocks->pdata[i * (n_blocks - 1) / MAX (n_curves - 1, 1)];

    add_series (plot, benchmark, curve.only != NULL ? curve.only : spaced, &curve,
                info.range_title != NULL);
  }
}

static TlAxisInfo
make_log_axis (const char *title, const char *unit)
{
  return (TlAxisInfo){ sizeof (TlAxisInfo), title, unit, .log = TRUE };
}

void
mad_add_time_curve (TlTrace *trace, const MadBenchmark *benchmark, gboolean in_mosaic)
{
  TlAxisInfo y = make_log_axis (_ ("Time"), _ ("µs"));
  TlPlotInfo info = { .id = "-time", .title = _ ("time"), .y = &y, .not_in_mosaic = !in_mosaic };

  add_plot (trace, benchmark, info, (Curve){ QUANTITY_TIME, 1, G_MAXINT64 });
}

static void
add_message_curves (TlTrace *trace, const MadBenchmark *benchmark)
{
  const MadBlock *typical = mad_benchmark_find_typical_block (benchmark);
  TlAxisInfo latency = make_log_axis (_ ("Latency"), _ ("µs"));
  TlAxisInfo bandwidth = make_log_axis (_ ("Bandwidth"), _ ("MB/s"));

  add_plot (trace, benchmark, (TlPlotInfo){ .id = "-lat", .title = _ ("latency"), .y = &latency },
            (Curve){ QUANTITY_TIME, 1, LATENCY_MAX_SIZE, typical });
  /* A barrier moves no data. */
  if (g_str_has_suffix (benchmark->name, "barrier"))
    return;
  add_plot (trace, benchmark,
            (TlPlotInfo){ .id = "-bw", .title = _ ("bandwidth"), .y = &bandwidth },
            (Curve){ QUANTITY_BANDWIDTH, BANDWIDTH_MIN_SIZE, G_MAXINT64, typical });
  if (typical != NULL && benchmark->blocks->len > 1)
    add_plot (trace, benchmark,
              (TlPlotInfo){ .id = "-bw-blocks", .title = _ ("by block size"), .y = &bandwidth },
              (Curve){ QUANTITY_BANDWIDTH, BANDWIDTH_MIN_SIZE, G_MAXINT64 });
}

void
mad_add_curves (TlTrace *trace, const MadBenchmark *benchmark)
{
  MadSizeMeaning meaning = mad_family_get_size_meaning (benchmark);
  TlAxisInfo cost = make_log_axis (_ ("Time per request"), _ ("µs"));
  TlAxisInfo spread = make_log_axis (_ ("Time ÷ best time"), NULL);

  if (meaning == MAD_SIZE_BYTES)
    add_message_curves (trace, benchmark);
  mad_add_time_curve (trace, benchmark, meaning != MAD_SIZE_BYTES);
  if (meaning == MAD_SIZE_REQUESTS)
    add_plot (trace, benchmark,
              (TlPlotInfo){ .id = "-per-request", .title = _ ("time per request"), .y = &cost },
              (Curve){ QUANTITY_TIME_PER_ITEM, 1, G_MAXINT64 });
  if (meaning == MAD_SIZE_ELEMENTS)
    add_plot (trace, benchmark,
              (TlPlotInfo){ .id = "-spread", .title = _ ("slowdown by noise"), .y = &spread },
              (Curve){ QUANTITY_SPREAD, 1, G_MAXINT64 });
}
