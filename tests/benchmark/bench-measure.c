#include <glib/gstdio.h>
#include <malloc.h>
#include <math.h>
#include <sys/resource.h>
#include <time.h>

#include "bench-frame.h"
#include "bench.h"
#include "tl-figure.h"
#include "tl-histogram.h"
#include "tl-loader.h"
#include "tl-overview.h"
#include "tl-search.h"
#include "tl-summary.h"

#define ANONYMOUS_KEY "RssAnon:"
#define WATCH_INTERVAL_US 5000

typedef struct {
  const BenchOptions *options;
  const BenchCase *bench_case;
  BenchResult *result;
  double lap_start;
  TlTrace *trace;
  TlScene scene;
  TlActivity *overview;
} Run;

static void
clear_run (Run *self)
{
  g_clear_pointer (&self->overview, tl_activity_free);
  tl_scene_clear (&self->scene);
  g_clear_pointer (&self->trace, tl_trace_unref);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Run, clear_run)

static double
get_cpu_ms (int whose)
{
  struct rusage usage;

  getrusage (whose, &usage);
  return (double) (usage.ru_utime.tv_sec + usage.ru_stime.tv_sec) * 1e3 +
         (double) (usage.ru_utime.tv_usec + usage.ru_stime.tv_usec) / 1e3;
}

/* Returns: the milliseconds since the last call */
static double
lap (Run *self)
{
  double start = self->lap_start;

  self->lap_start = self->options->cpu_time
                        ? get_cpu_ms (RUSAGE_SELF) + get_cpu_ms (RUSAGE_CHILDREN)
                        : (double) g_get_monotonic_time () / 1e3;
  return self->lap_start - start;
}

static double
get_peak_bytes (void)
{
  struct rusage usage;

  getrusage (RUSAGE_SELF, &usage);
  return (double) usage.ru_maxrss * 1024;
}

static double
get_heap_bytes (void)
{
  struct mallinfo2 heap = mallinfo2 ();

  return (double) (heap.uordblks + heap.hblkhd);
}

/* It also brings the file into the page cache, if it was not there. */
static gboolean
measure_baseline (Run *self, GError **error)
{
  const char *const md5sum[] = { "md5sum", "--", self->bench_case->path, NULL };
  const char *const *argv =
      self->bench_case->baseline != NULL ? self->bench_case->baseline : md5sum;
  int status;

  lap (self);
  if (!g_spawn_sync (NULL, (char **) argv, NULL, G_SPAWN_SEARCH_PATH | G_SPAWN_STDOUT_TO_DEV_NULL,
                     NULL, NULL, NULL, NULL, &status, error))
    return FALSE;
  self->result->ms[BENCH_BASELINE] = lap (self);
  return g_spawn_check_wait_status (status, error);
}

static TlShading *
shade (const Run *self, TlIndex *index, const char *search, GError **error)
{
  TlHighlight highlight = TL_NO_HIGHLIGHT;

  highlight.text = (char *) search;
  return tl_shading_new (index, self->bench_case->colour_by, &highlight, NULL, error);
}

static void
show (Run *self, TlPainter *painter, TlShading *shading)
{
  TlRange extent = shading->index->view->extent;

  g_clear_pointer (&self->overview, tl_activity_free);
  tl_scene_clear (&self->scene);
  self->scene = (TlScene){ tl_scope_new (shading->index, NULL, NULL),
                           tl_palette_new (shading, painter->theme, NULL), extent };
  self->overview = tl_activity_new (self->scene.scope, extent, TL_ACTIVITY_BINS, NULL);
  bench_frame_paint (painter, &self->scene, self->overview, self->bench_case->rows);
}

static gboolean
measure_next_view (Run *self, TlPainter *painter, GError **error)
{
  g_autoptr (TlView) view = NULL;
  g_autoptr (TlIndex) index = NULL;
  g_autoptr (TlShading) shading = NULL;

  lap (self);
  view = tl_trace_load_view (self->trace, self->bench_case->next_view, NULL, error);
  if (view != NULL)
    index = tl_index_new (view, self->scene.scope->index, NULL, error);
  if (index != NULL)
    shading = shade (self, index, NULL, error);
  if (shading != NULL)
    show (self, painter, shading);
  self->result->ms[BENCH_NEXT_VIEW] = lap (self);
  return shading != NULL;
}

static gboolean
measure_first_picture (Run *self, TlPainter *painter, GError **error)
{
  const BenchCase *bench_case = self->bench_case;
  double *ms = self->result->ms;
  g_autoptr (TlView) view = NULL;
  g_autoptr (TlIndex) index = NULL;
  g_autoptr (TlShading) shading = NULL;

  lap (self);
  self->trace = tl_load_trace (bench_case->path, NULL,
                               &(TlInputContext){ .cache = bench_case->cache }, error);
  if (self->trace != NULL)
    view = tl_trace_load_view (self->trace, bench_case->view, NULL, error);
  ms[BENCH_READ] = lap (self);
  if (view != NULL)
    index = tl_index_new (view, NULL, NULL, error);
  ms[BENCH_INDEX] = lap (self);
  if (index != NULL)
    shading = shade (self, index, bench_case->search, error);
  ms[BENCH_SHADING] = lap (self);
  if (shading == NULL)
    return FALSE;

  show (self, painter, shading);
  ms[BENCH_FIRST_PICTURE] = ms[BENCH_READ] + ms[BENCH_INDEX] + ms[BENCH_SHADING] + lap (self);

  self->result->n_spans = view->n_spans;
  self->result->n_lanes = view->n_lanes;
  self->result->is_cached = tl_store_is_kept (shading->shades.store);
  return TRUE;
}

/* The least that a viewer without an index does for a frame: it looks once at each span. */
static void
scan_window (const TlView *view, TlRange window)
{
  g_auto (TlTally) kinds = tl_tally_new (view->n_kinds);
  volatile gint64 kept G_GNUC_UNUSED;

  for (const TlLane *lane = view->lanes; lane < view->lanes + view->n_lanes; lane++) {
    TlSlice spans = tl_lane_find (lane, window);

    for (guint32 i = spans.first; i < spans.last; i++)
      tl_tally_add (&kinds, view->labels[lane->labels[i]].kind,
                    tl_lane_get_clipped (lane, i, window));
  }
  for (guint32 kind = 0; kind < view->n_kinds; kind++)
    kept = tl_tally_get (&kinds, kind);
}

static int
compare_doubles (const void *a, const void *b)
{
  return (*(const double *) a > *(const double *) b) - (*(const double *) a < *(const double *) b);
}

static double
get_percentile (double *samples, guint n_samples, guint percent)
{
  qsort (samples, n_samples, sizeof *samples, compare_doubles);
  return samples[(n_samples * percent + 99) / 100 - 1];
}

static void
measure_frames (Run *self, TlPainter *painter)
{
  TlScene scene = self->scene;
  g_autoptr (GArray) windows = bench_frame_script (scene.scope->view);
  g_autofree double *samples = g_new0 (double, windows->len);
  double *ms = self->result->ms;

  lap (self);
  for (guint i = 0; i < windows->len; i++) {
    scene.window = g_array_index (windows, TlRange, i);
    bench_frame_paint (painter, &scene, self->overview, self->bench_case->rows);
    samples[i] = lap (self);
  }
  ms[BENCH_FRAME_MEDIAN] = get_percentile (samples, windows->len, 50);
  ms[BENCH_FRAME_95TH] = get_percentile (samples, windows->len, 95);
  ms[BENCH_FRAME_WORST] = get_percentile (samples, windows->len, 100);
  self->result->n_frames = windows->len;
}

static void
measure_scans (Run *self)
{
  const TlView *view = self->scene.scope->view;
  g_autoptr (GArray) windows = bench_frame_script (view);
  g_autofree double *samples = g_new0 (double, windows->len);
  double *ms = self->result->ms;

  lap (self);
  for (guint i = 0; i < windows->len; i++) {
    scan_window (view, g_array_index (windows, TlRange, i));
    samples[i] = lap (self);
  }
  ms[BENCH_SCAN_MEDIAN] = get_percentile (samples, windows->len, 50);
  ms[BENCH_SCAN_95TH] = get_percentile (samples, windows->len, 95);
}

static void
measure_analyses (Run *self)
{
  TlScope *scope = self->scene.scope;
  TlRange whole = scope->view->extent;
  double *ms = self->result->ms;
  g_autoptr (TlSummary) summary = NULL;

  lap (self);
  g_array_unref (tl_segments_find (scope, whole, TL_DETAIL_CLUSTER, TL_DEFAULT_SEGMENTS, NULL));
  ms[BENCH_CLUSTER] = lap (self);

  summary = tl_summary_new (scope, whole, NULL);
  for (TlSummaryTable which = 0; which < TL_N_SUMMARY_TABLES; which++) {
    g_autoptr (TlTable) table G_GNUC_UNUSED = tl_summary_make_table (summary, which);
  }
  ms[BENCH_SUMMARY] = lap (self);

  g_free (tl_histogram_new (scope, whole, NULL, NULL));
  ms[BENCH_HISTOGRAM] = lap (self);

  tl_activity_free (tl_activity_new (scope, whole, TL_ACTIVITY_BINS, NULL));
  ms[BENCH_PARALLELISM] = lap (self);
}

/* From typing a digit to having the count and the first match. */
static gboolean
measure_search (Run *self, GError **error)
{
  TlScope *scope = self->scene.scope;
  g_autoptr (TlShading) shading = NULL;

  lap (self);
  shading = shade (self, scope->index, "7", error);
  if (shading != NULL && tl_search_count (shading, scope) > 0)
    tl_search_step (shading, scope, TL_NO_SPAN, scope->view->extent.from, TRUE);
  self->result->ms[BENCH_SEARCH] = lap (self);
  return shading != NULL;
}

static gboolean
measure_figure (Run *self, const char *name, double *bytes, GError **error)
{
  g_autoptr (TlFigure) figure = tl_figure_new ();
  g_autofree char *path = g_build_filename (self->options->folder, name, NULL);
  GStatBuf status;

  tl_figure_add_scene (figure, &self->scene);
  if (!tl_figure_save (figure, path, NULL, error))
    return FALSE;
  *bytes = g_stat (path, &status) == 0 ? (double) status.st_size : G_MAXDOUBLE;
  g_unlink (path);
  return TRUE;
}

typedef struct {
  gboolean is_over; /* atomic */
  double peak_bytes;
} Watch;

/* The kernel keeps no peak of anonymous memory alone. */
static gpointer
watch_anonymous_memory (gpointer data)
{
  Watch *watch = data;

  while (!g_atomic_int_get (&watch->is_over)) {
    g_autofree char *text = NULL;
    const char *line = g_file_get_contents ("/proc/self/status", &text, NULL, NULL)
                           ? strstr (text, ANONYMOUS_KEY)
                           : NULL;
    double bytes =
        line != NULL ? g_ascii_strtod (line + strlen (ANONYMOUS_KEY), NULL) * 1024 : INFINITY;

    watch->peak_bytes = MAX (watch->peak_bytes, bytes);
    g_usleep (WATCH_INTERVAL_US);
  }
  return NULL;
}

gboolean
bench_measure_opening (const BenchOptions *options, const BenchCase *bench_case,
                       BenchResult *result, GError **error)
{
  g_auto (TlPainter) painter = bench_painter_new ();
  g_auto (Run) run = { options, bench_case, result };
  Watch watch = { FALSE };
  GThread *watcher = g_thread_new ("watcher", watch_anonymous_memory, &watch);
  gboolean opened = measure_first_picture (&run, &painter, error);

  /* The first round brings the pages in. */
  if (opened)
    measure_frames (&run, &painter);
  g_atomic_int_set (&watch.is_over, TRUE);
  g_thread_join (watcher);
  if (opened)
    measure_frames (&run, &painter);
  result->anonymous_bytes = watch.peak_bytes;
  return opened;
}

gboolean
bench_measure (const BenchOptions *options, const BenchCase *bench_case, BenchResult *result,
               GError **error)
{
  g_auto (TlPainter) painter = bench_painter_new ();
  g_auto (Run) run = { options, bench_case, result };
  double idle_heap = get_heap_bytes ();

  result->idle_bytes = get_peak_bytes ();
  if (!measure_baseline (&run, error) || !measure_first_picture (&run, &painter, error))
    return FALSE;
  measure_frames (&run, &painter);
  measure_scans (&run);
  result->heap_bytes = get_heap_bytes () - idle_heap;
  measure_analyses (&run);
  if (!measure_search (&run, error) ||
      (bench_case->next_view != NULL && !measure_next_view (&run, &painter, error)))
    return FALSE;
  result->peak_bytes = get_peak_bytes ();

  return measure_figure (&run, "figure.svg", &result->svg_bytes, error) &&
         measure_figure (&run, "figure.pdf", &result->pdf_bytes, error);
}
