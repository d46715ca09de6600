/* The benchmark. A suite makes or finds trace files, and hands each to bench_run() as a case. */
#pragma once

#include "tl-shading.h"

typedef struct {
  const char *folder; /* temporary; a suite deletes what it puts there */
  guint64 max_spans;  /* a suite leaves out larger cases */
  gboolean cpu_time;  /* count the time of all threads, in place of the wall clock's */
} BenchOptions;

typedef struct {
  const char *title;
  const char *path;
  const char *view; /* (nullable) */
  TlColourBy colour_by;
  const char *search; /* (nullable) */
  /* (nullable): the whole command that the first picture is compared with; by default, md5sum */
  const char *const *baseline;
  double max_load_ratio; /* the target for that comparison, or 0 for none */
} BenchCase;

typedef enum {
  BENCH_BASELINE,
  BENCH_FIRST_PICTURE,
  BENCH_READ,
  BENCH_INDEX,
  BENCH_SHADING,
  BENCH_FRAME_MEDIAN,
  BENCH_FRAME_95TH,
  BENCH_FRAME_WORST,
  BENCH_SCAN_MEDIAN,
  BENCH_SCAN_95TH,
  BENCH_CLUSTER,
  BENCH_SUMMARY,
  BENCH_HISTOGRAM,
  BENCH_PARALLELISM,
  BENCH_SEARCH,
  BENCH_N_TIMES,
} BenchTime;

typedef struct {
  guint64 n_spans;
  guint32 n_lanes;
  guint n_frames;
  double ms[BENCH_N_TIMES];
  double idle_bytes; /* resident before the file is opened */
  double peak_bytes;
  double svg_bytes;
  double pdf_bytes;
} BenchResult;

/* Measures @bench_case in a process of its own, and prints its table. A missed target is no error.
 */
gboolean bench_run (const BenchOptions *options, const BenchCase *bench_case, GError **error);

gboolean bench_measure (const BenchOptions *options, const BenchCase *bench_case,
                        BenchResult *result, GError **error);
void bench_report (const BenchCase *bench_case, const BenchResult *result);

/* The suites. */
gboolean bench_taskflow (const BenchOptions *options, GError **error);
