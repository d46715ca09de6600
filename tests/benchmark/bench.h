/* The benchmark. A suite makes or finds trace files, and hands each to bench_run() as a case. */
#pragma once

#include <stdio.h>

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
  TlCacheUse cache;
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
  double heap_bytes;      /* allocated since then, with the trace on show */
  double anonymous_bytes; /* at their peak; only of bench_open() */
  gboolean is_cached;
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

/* Measures only the first picture, and frames whose pages are in memory, in a process of its own.
 * It prints nothing, and leaves the cache as it is. */
gboolean bench_open (const BenchOptions *options, const BenchCase *bench_case, BenchResult *result,
                     GError **error);

/* Cancels a fresh load in a process of its own, and prints how long it went on. */
gboolean bench_cancel_reading (const BenchOptions *options, const BenchCase *bench_case,
                               double after_ms, GError **error);

gboolean bench_measure_opening (const BenchOptions *options, const BenchCase *bench_case,
                                BenchResult *result, GError **error);
gboolean bench_measure (const BenchOptions *options, const BenchCase *bench_case,
                        BenchResult *result, GError **error);
void bench_report (const BenchCase *bench_case, const BenchResult *result);

/* Calls @measure for one million and for ten, each in a process of its own. */
gboolean bench_run_sizes (const BenchOptions *options,
                          gboolean (*measure) (const BenchOptions *options, guint millions,
                                               GError **error),
                          GError **error);

/* Returns: the milliseconds since @mark, which it moves to now */
double bench_lap (const BenchOptions *options, double *mark);

#define BENCH_NO_TARGET 0
#define BENCH_MAX_FRAME_MS 16

/* Prints one line of a table. */
void bench_print (const char *title, double value, const char *unit, double target);

/* Removes the files in @folder, and in the benchmark's own cache. */
void bench_empty_folder (const char *folder);
void bench_empty_cache (void);

/* Waits for the disk, which must not still be catching up while the clock runs, and closes @file
 * (nullable). */
gboolean bench_finish_file (FILE *file, const char *path, GError **error);

/* Writes a legacy binary Taskflow profile of 16 workers. */
gboolean bench_write_taskflow (const char *path, guint64 n_tasks, guint n_levels, GError **error);

gboolean bench_has_corpus (const BenchOptions *options);

/* Repeats a Paraver trace of the corpus in time; 146 copies are 1.03 GB. @path ends in “.prv”. */
gboolean bench_tile_paraver (const BenchOptions *options, guint n_copies, const char *path,
                             GError **error);

/* The suites. */
gboolean bench_cancel (const BenchOptions *options, GError **error);
gboolean bench_diff (const BenchOptions *options, GError **error);
gboolean bench_path (const BenchOptions *options, GError **error);
gboolean bench_extremes (const BenchOptions *options, GError **error);
gboolean bench_skew (const BenchOptions *options, GError **error);
gboolean bench_large (const BenchOptions *options, GError **error);
gboolean bench_paraver (const BenchOptions *options, GError **error);
gboolean bench_taskflow (const BenchOptions *options, GError **error);
