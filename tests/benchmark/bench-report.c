#include <stdio.h>

#include "bench.h"

#define MAX_BYTES_PER_SPAN 32
#define MAX_FIGURE_MB 2

/* The targets for memory and background work are those of the cases with no baseline of their own;
 * the latter hold up to this size. */
#define MAX_ANALYSED_SPANS 10000000
#define MAX_CLUSTER_MS 1000
#define MAX_ANALYSIS_MS 500

void
bench_print (const char *title, double value, const char *unit, double target)
{
  printf ("  %-36s %9.2f %s", title, value, unit);
  if (target != BENCH_NO_TARGET)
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

  bench_print ("File to first picture", ms[BENCH_FIRST_PICTURE], "ms", BENCH_NO_TARGET);
  bench_print ("  reading", ms[BENCH_READ], "ms", BENCH_NO_TARGET);
  bench_print ("  index", ms[BENCH_INDEX], "ms", BENCH_NO_TARGET);
  bench_print ("  shading", ms[BENCH_SHADING], "ms", BENCH_NO_TARGET);
  bench_print (baseline, ms[BENCH_BASELINE], "ms", BENCH_NO_TARGET);
  bench_print (ratio, ms[BENCH_FIRST_PICTURE] / ms[BENCH_BASELINE], "times",
               bench_case->max_load_ratio);
  bench_print ("Peak resident memory", result->peak_bytes / 1e6, "MB", BENCH_NO_TARGET);
  bench_print ("  per span, above the idle process",
               (result->peak_bytes - result->idle_bytes) / (double) MAX (result->n_spans, 1),
               "bytes", BENCH_NO_TARGET);
  bench_print ("Heap per span, with the trace shown",
               result->heap_bytes / (double) MAX (result->n_spans, 1), "bytes",
               bench_case->baseline == NULL && !result->is_cached ? MAX_BYTES_PER_SPAN
                                                                  : BENCH_NO_TARGET);
}

void
bench_report (const BenchCase *bench_case, const BenchResult *result)
{
  const double *ms = result->ms;
  gboolean has_targets = bench_case->baseline == NULL && result->n_spans <= MAX_ANALYSED_SPANS;
  double analysis_target = has_targets ? MAX_ANALYSIS_MS : BENCH_NO_TARGET;

  printf ("\n%s: %" G_GUINT64_FORMAT " spans, %u lanes, %u frames%s\n", bench_case->title,
          result->n_spans, result->n_lanes, result->n_frames,
          result->is_cached ? ", written to the cache" : "");
  print_load (bench_case, result);
  bench_print ("Frame, median", ms[BENCH_FRAME_MEDIAN], "ms", BENCH_NO_TARGET);
  bench_print ("Frame, 95th percentile", ms[BENCH_FRAME_95TH], "ms", BENCH_MAX_FRAME_MS);
  bench_print ("Frame, worst", ms[BENCH_FRAME_WORST], "ms", BENCH_NO_TARGET);
  bench_print ("Plain scan, median", ms[BENCH_SCAN_MEDIAN], "ms", BENCH_NO_TARGET);
  bench_print ("Plain scan, 95th percentile", ms[BENCH_SCAN_95TH], "ms", BENCH_NO_TARGET);
  if (bench_case->next_view != NULL)
    bench_print ("Another view, to its first picture", ms[BENCH_NEXT_VIEW], "ms",
                 bench_case->max_next_view_ms);
  bench_print ("Cluster", ms[BENCH_CLUSTER], "ms", has_targets ? MAX_CLUSTER_MS : BENCH_NO_TARGET);
  bench_print ("Summary and its tables", ms[BENCH_SUMMARY], "ms", analysis_target);
  bench_print ("Histogram", ms[BENCH_HISTOGRAM], "ms", analysis_target);
  bench_print ("Parallelism", ms[BENCH_PARALLELISM], "ms", analysis_target);
  bench_print ("Search", ms[BENCH_SEARCH], "ms", analysis_target);
  bench_print ("SVG", result->svg_bytes / 1e6, "MB", MAX_FIGURE_MB);
  bench_print ("PDF", result->pdf_bytes / 1e6, "MB", MAX_FIGURE_MB);
}
