/* The benchmark. A suite makes or finds trace files, and hands each to bench_run() as a case. */
#pragma once

#include "tl-shading.h"

typedef struct {
  const char *folder;    /* temporary; a suite deletes what it puts there */
  guint64 max_spans;     /* a suite leaves out larger cases */
  gboolean cpu_time;     /* count the time of all threads, in place of the wall clock's */
  const char *cli;       /* (nullable): the path of tracelane-cli */
  const char *shared;    /* (nullable): the folder with the corpus and its tools */
  const char *paramedir; /* (nullable) */
} BenchOptions;

typedef enum {
  BENCH_ROWS_ALL,      /* every lane in sight, in full detail */
  BENCH_ROWS_SCROLLED, /* as many as fit at a height that holds names */
  BENCH_ROWS_DRAFTED,  /* every row, as the window shows them while the view moves */
} BenchRows;

typedef struct {
  const char *title;
  const char *path;
  const char *view; /* (nullable) */
  TlColourBy colour_by;
  const char *search; /* (nullable) */
  /* (nullable): the whole command that the first picture is compared with; by default, md5sum */
  const char *const *baseline;
  double max_load_ratio; /* the target for that comparison, or 0 for none */
  BenchRows rows;
  const char *next_view; /* (nullable): one to change to afterwards */
  double max_next_view_ms;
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
  BENCH_NEXT_VIEW,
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
  double heap_bytes; /* allocated since then, with the trace on show */
  double svg_bytes;
  double pdf_bytes;
} BenchResult;

typedef gboolean (*BenchFunc) (const BenchOptions *options, gconstpointer data, GError **error);

/* Calls @func in a process of its own, and waits for it. */
gboolean bench_fork (const BenchOptions *options, BenchFunc func, gconstpointer data,
                     GError **error);

/* Measures @bench_case in a process of its own, and prints its table. A missed target is no error.
 */
gboolean bench_run (const BenchOptions *options, const BenchCase *bench_case, GError **error);

gboolean bench_measure (const BenchOptions *options, const BenchCase *bench_case,
                        BenchResult *result, GError **error);
void bench_report (const BenchCase *bench_case, const BenchResult *result);

#define BENCH_NO_TARGET 0

/* Prints one line of a table. */
void bench_print (const char *title, double value, const char *unit, double target);

/* The suites. */
gboolean bench_extremes (const BenchOptions *options, GError **error);
gboolean bench_skew (const BenchOptions *options, GError **error);
gboolean bench_large (const BenchOptions *options, GError **error);
gboolean bench_paraver (const BenchOptions *options, GError **error);
gboolean bench_taskflow (const BenchOptions *options, GError **error);
