/* Reads “sample FACTOR TEXT”. FACTOR multiplies the latencies, and TEXT is used wherever a reader
 * can put text. */

#include <math.h>
#include <tracelane/reader.h>

#define N_SAMPLES 5000

static int
probe_file (const TlProbe *probe)
{
  return g_str_has_prefix ((const char *) probe->head, "sample ") ? TL_PROBE_SURE : TL_PROBE_NO;
}

static void
add_tables (TlTrace *trace, const char *text)
{
  const TlTableColumnInfo columns[] = {
    { sizeof columns[0], "name", "Name", TL_CELL_TEXT },
    { sizeof columns[0], "count", "Count", TL_CELL_COUNT },
    { sizeof columns[0], "time_s", "Time (s)", TL_CELL_REAL },
  };
  TlTable *table =
      tl_trace_add_table (trace, &(TlTableInfo){ sizeof (TlTableInfo), "runs", "Runs" });

  for (gsize i = 0; i < G_N_ELEMENTS (columns); i++)
    tl_table_add_column (table, &columns[i]);
  tl_table_append (table, (TlCell[]){ { "first" }, { .integer = 12345 }, { .real = 0.1 } });
  tl_table_append (table, (TlCell[]){ { "second" }, { .integer = 2 }, { .real = 0.1 + 0.2 } });
  tl_table_append (table,
                   (TlCell[]){ { NULL }, { .integer = TL_NO_INTEGER }, { .real = INFINITY } });

  table = tl_trace_add_table (trace, &(TlTableInfo){ sizeof (TlTableInfo), "text", text });
  tl_table_add_column (table, &(TlTableColumnInfo){ sizeof columns[0], text, text, TL_CELL_TEXT });
  tl_table_append (table, (TlCell[]){ { text } });
}

static void
add_latency (TlTrace *trace, double factor)
{
  const TlAxisInfo size = { sizeof size, "Size", .log = TRUE, .bytes = TRUE };
  const TlAxisInfo time = { sizeof time, "Latency", "µs" };
  TlPlot *plot = tl_trace_add_plot (
      trace, &(TlPlotInfo){ sizeof (TlPlotInfo), "latency", "Latency", .x = &size, .y = &time });

  tl_plot_add_series (
      plot, &(TlSeriesInfo){ sizeof (TlSeriesInfo), NULL, 5, (double[]){ 0, 1, 64, 1024, 65536 },
                             (double[]){ factor, factor, 2 * factor, 3 * factor, INFINITY } });
}

static void
add_samples (TlTrace *trace)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (1);
  g_autofree double *x = g_new (double, N_SAMPLES);
  g_autofree double *y = g_new (double, N_SAMPLES);
  const TlAxisInfo error = { sizeof error, "Error", "ms" };
  const TlSeriesInfo series = { sizeof series, "Samples", N_SAMPLES, x, y };

  for (int i = 0; i < N_SAMPLES; i++) {
    x[i] = g_rand_double (random) + g_rand_double (random) + g_rand_double (random) - 1.5;
    y[i] = x[i] + g_rand_double (random);
  }
  tl_plot_add_series (
      tl_trace_add_plot (trace, &(TlPlotInfo){ sizeof (TlPlotInfo), "errors", "Errors",
                                               .type = TL_PLOT_HISTOGRAM, .x = &error }),
      &series);
  tl_plot_add_series (
      tl_trace_add_plot (trace, &(TlPlotInfo){ sizeof (TlPlotInfo), "Errors", "Pairs",
                                               .type = TL_PLOT_SCATTER, .x = &error, .y = &error }),
      &series);
}

static void
add_text_plots (TlTrace *trace, const char *text)
{
  const TlAxisInfo axis = { sizeof axis, text, text };
  const char *const labels[] = { text, "b", "c" };
  const TlSeriesInfo series = { sizeof series,
                                text,
                                3,
                                (double[]){ 1, 2, 4 },
                                (double[]){ 3, -2, 0 },
                                .values = (double[]){ 1, 2, 3 },
                                .labels = labels,
                                .hints = labels };
  TlPlotInfo info = { sizeof info,  text,  text,  text,  text,
                      TL_PLOT_BARS, &axis, &axis, &axis, .horizontal = TRUE };

  tl_plot_add_series (tl_trace_add_plot (trace, &info), &series);
  info.type = TL_PLOT_HEAT_MAP;
  tl_plot_add_series (tl_trace_add_plot (trace, &info), &series);
}

static gboolean
read_file (TlInput *input, TlTrace *trace, GError **error)
{
  char line[512] = "";
  char *text;

  if (tl_input_read (input, line, sizeof line - 1, error) < 0)
    return FALSE;
  add_latency (trace, g_ascii_strtod (line + strlen ("sample "), &text));
  add_samples (trace);
  add_text_plots (trace, g_strstrip (text));
  add_tables (trace, text);
  return TRUE;
}

const TlReader *
tl_reader_entry (void)
{
  static const TlReader reader = {
    .size = sizeof reader,
    .abi = TL_READER_ABI,
    .id = "sample",
    .version = "1",
    .title = "Sample",
    .probe = probe_file,
    .read = read_file,
  };

  return &reader;
}
