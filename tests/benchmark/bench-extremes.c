/* Traces with very many names, rows or nesting levels, in each format that can express them. Each
 * is also read at a tenth of its size, to show how the time grows. */
#include <glib/gstdio.h>

#include "bench-shapes.h"
#include "bench.h"
#include "tl-loader.h"

#define MAX_FRAME_MS 50

/* Ten times the size takes this much longer per byte at most; if quadratic, it would be 10. */
#define MAX_GROWTH 3

typedef enum {
  MANY_LEVELS,
  MANY_ROWS,
  MANY_NAMES,
  N_EXTREMES,
} Extreme;

static const struct {
  const char *title;
  BenchShape tenth;
  BenchShape whole;
} extremes[N_EXTREMES] = {
  { "1,000 levels", { 1, 100, 1000, 99 }, { 1, 1000, 1000, 99 } },
  { "100,000 rows", { 10000, 1, 10, 100 }, { 100000, 1, 10, 100 } },
  { "a million names", { 1, 1, 100000, 100000 }, { 1, 1, 1000000, 1000000 } },
};

typedef struct {
  const char *title;
  BenchWriteFunc write;
  guint left_out;  /* a bit for each extreme that it cannot express */
  gboolean is_log; /* it has no timeline, so it is only read */
  const char *view;
} Format;

static const Format formats[] = {
  { "Taskflow", bench_write_profile },
  { "Taskflow JSON", bench_write_profile_json },
  { "Paraver", bench_write_paraver, .view = BENCH_PARAVER_VIEW },
  { "Chrome", bench_write_chrome },
  { "Dagger", bench_write_dagger },
  { "CSV", bench_write_csv },
  { "SystemDS instructions", bench_write_systemds, 1U << MANY_ROWS },
  { "SystemDS heavy hitters", bench_write_hitters, ~(1U << MANY_NAMES), .is_log = TRUE },
  { "MadMPI, with benchmarks as rows", bench_write_madmpi, ~(1U << MANY_ROWS), .is_log = TRUE },
};

typedef struct {
  const Format *format;
  Extreme extreme;
  const char *path;
} Trial;

static gboolean
write_trace (const Trial *trial, const BenchShape *shape, double *size, GError **error)
{
  g_autoptr (GString) text = g_string_new (NULL);

  trial->format->write (text, shape);
  *size = (double) text->len;
  /* Replacing a file would wait for the disk. */
  g_unlink (trial->path);
  return g_file_set_contents (trial->path, text->str, (gssize) text->len, error);
}

/* From the file to its index. */
static gboolean
measure_load (const BenchOptions *options, const Trial *trial, double *ms, GError **error)
{
  g_autoptr (TlTrace) trace = NULL;
  g_autoptr (TlView) view = NULL;
  g_autoptr (TlIndex) index = NULL;
  double mark = 0;

  bench_lap (options, &mark);
  trace = tl_load_trace (trial->path, NULL, &(TlInputContext){ NULL }, error);
  if (trace != NULL && !trial->format->is_log)
    view = tl_trace_load_view (trace, trial->format->view, NULL, error);
  if (view != NULL)
    index = tl_index_new (view, NULL, NULL, error);
  *ms = bench_lap (options, &mark);
  return trial->format->is_log ? trace != NULL : index != NULL;
}

static gboolean
report_frames (const BenchOptions *options, const Trial *trial, GError **error)
{
  BenchCase bench_case = {
    .path = trial->path,
    .view = trial->format->view,
    .colour_by = trial->extreme == MANY_NAMES ? TL_COLOUR_BY_NAME : TL_COLOUR_BY_KIND,
    .rows = BENCH_ROWS_SCROLLED,
  };
  BenchResult scrolled = { 0 };
  BenchResult fitted = { 0 };

  if (!bench_measure (options, &bench_case, &scrolled, error))
    return FALSE;
  printf ("  %" G_GUINT64_FORMAT " spans, %u lanes\n", scrolled.n_spans, scrolled.n_lanes);
  bench_print ("File to first picture", scrolled.ms[BENCH_FIRST_PICTURE], "ms", BENCH_NO_TARGET);
  bench_print ("Summary and its tables", scrolled.ms[BENCH_SUMMARY], "ms", BENCH_NO_TARGET);
  bench_print ("Frame, worst", scrolled.ms[BENCH_FRAME_WORST], "ms", MAX_FRAME_MS);
  if (trial->extreme == MANY_NAMES)
    return TRUE;

  bench_case.rows = BENCH_ROWS_DRAFTED;
  if (!bench_measure (options, &bench_case, &fitted, error))
    return FALSE;
  bench_print ("Frame with all rows fitted, worst", fitted.ms[BENCH_FRAME_WORST], "ms",
               MAX_FRAME_MS);
  return TRUE;
}

static gboolean
run_trial (const BenchOptions *options, gconstpointer data, GError **error)
{
  const Trial *trial = data;
  double sizes[2];
  double ms[2];

  if (!write_trace (trial, &extremes[trial->extreme].tenth, &sizes[0], error) ||
      !measure_load (options, trial, &ms[0], error) ||
      !write_trace (trial, &extremes[trial->extreme].whole, &sizes[1], error) ||
      !measure_load (options, trial, &ms[1], error))
    return FALSE;

  printf ("\n%s, %s: %.0f MB\n", trial->format->title, extremes[trial->extreme].title,
          sizes[1] / 1e6);
  bench_print ("Load", ms[1], "ms", BENCH_NO_TARGET);
  bench_print ("  per byte, against a tenth of it", ms[1] / sizes[1] / (ms[0] / sizes[0]), "times",
               MAX_GROWTH);
  return trial->format->is_log || report_frames (options, trial, error);
}

gboolean
bench_extremes (const BenchOptions *options, GError **error)
{
  g_autofree char *path = g_build_filename (options->folder, "extreme", NULL);
  gboolean done = TRUE;

  for (Extreme extreme = 0; extreme < N_EXTREMES; extreme++)
    for (guint i = 0; i < G_N_ELEMENTS (formats) && done; i++)
      if ((formats[i].left_out >> extreme & 1) == 0)
        done = bench_fork (options, run_trial, &(Trial){ &formats[i], extreme, path }, error);
  g_unlink (path);
  return done;
}
