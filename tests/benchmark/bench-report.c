#include <stdio.h>

#include "bench.h"

#define MAX_FRAME_MS 16
#define MAX_BYTES_PER_SPAN 32
#define MAX_FIGURE_MB 2

/* The targets for work in the background hold up to this size. */
#define MAX_ANALYSED_SPANS 10000000
#define MAX_CLUSTER_MS 1000
#define MAX_ANALYSIS_MS 500

#define NO_TARGET 0

static void
print_line (const char *title, double value, const char *unit, double target)
{
  printf ("  %-36s %9.2f %s", title, value, unit);
  if (target != NO_TARGET)
    printf ("%*s at most %-5g %s", 6 - (int) strlen (unit), "", target,
            value <= target ? "met" : "MISSED");
  putchar ('\n');
}

static void
print_load (const BenchCase *bench_case, const BenchResult *result)
{
  const double *ms = result->ms;
  g_autofree char *baseline =
      g_path_get_basename (bench_case->baseline != NULL ? bench_case->baseline[0] : "md5sum");
  g_autofree char *ratio = g_strconcat ("First picture / ", baseline, NULL);

  print_line ("File to first picture", ms[BENCH_FIRST_PICTURE], "ms", NO_TARGET);
  print_line ("  reading", ms[BENCH_READ], "ms", NO_TARGET);
  print_line ("  index", ms[BENCH_INDEX], "ms", NO_TARGET);
  print_line ("  shading", ms[BENCH_SHADING], "ms", NO_TARGET);
  print_line (baseline, ms[BENCH_BASELINE], "ms", NO_TARGET);
  print_line (ratio, ms[BENCH_FIRST_PICTURE] / ms[BENCH_BASELINE], "times",
              bench_case->max_load_ratio);
  print_line ("Peak resident memory", result->peak_bytes / 1e6, "MB", NO_TARGET);
  print_line ("  per span, above the idle process",
              (result->peak_bytes - result->idle_bytes) / (double) MAX (result->n_spans, 1),
              "bytes", MAX_BYTES_PER_SPAN);
}

void
bench_report (const BenchCase *bench_case, const BenchResult *result)
{
  const double *ms = result->ms;
  gboolean has_targets = result->n_spans <= MAX_ANALYSED_SPANS;
  double analysis_target = has_targets ? MAX_ANALYSIS_MS : NO_TARGET;

  printf ("\n%s: %" G_GUINT64_FORMAT " spans, %u lanes, %u frames\n", bench_case->title,
          result->n_spans, result->n_lanes, result->n_frames);
  print_load (bench_case, result);
  print_line ("Frame, median", ms[BENCH_FRAME_MEDIAN], "ms", NO_TARGET);
  print_line ("Frame, 95th percentile", ms[BENCH_FRAME_95TH], "ms", MAX_FRAME_MS);
  print_line ("Frame, worst", ms[BENCH_FRAME_WORST], "ms", NO_TARGET);
  print_line ("Plain scan, median", ms[BENCH_SCAN_MEDIAN], "ms", NO_TARGET);
  print_line ("Plain scan, 95th percentile", ms[BENCH_SCAN_95TH], "ms", NO_TARGET);
  print_line ("Cluster", ms[BENCH_CLUSTER], "ms", has_targets ? MAX_CLUSTER_MS : NO_TARGET);
  print_line ("Summary and its tables", ms[BENCH_SUMMARY], "ms", analysis_target);
  print_line ("Histogram", ms[BENCH_HISTOGRAM], "ms", analysis_target);
  print_line ("Parallelism", ms[BENCH_PARALLELISM], "ms", analysis_target);
  print_line ("Search", ms[BENCH_SEARCH], "ms", analysis_target);
  print_line ("SVG", result->svg_bytes / 1e6, "MB", MAX_FIGURE_MB);
  print_line ("PDF", result->pdf_bytes / 1e6, "MB", MAX_FIGURE_MB);
}
