/* How long the work goes on after it is cancelled. Each stage is timed once, and then cancelled at
 * moments spread evenly over that time. */
#include <glib/gstdio.h>

#include "bench-shapes.h"
#include "bench.h"
#include "tl-loader.h"

#define N_MOMENTS 5
#define MAX_OVERRUN_MS 100
#define TASKFLOW_TASKS 16000000
#define PARAVER_COPIES 146

/* A stage shorter than this has nothing to do for the trace. */
#define MIN_STAGE_US 1000

typedef enum {
  STAGE_READING,
  STAGE_FINISHING, /* from the file's last byte */
  STAGE_VIEW,
  STAGE_INDEX,
  STAGE_SHADING,
  N_STAGES,
} Stage;

static const char *const stage_titles[N_STAGES] = {
  "reading", "sorting, packing, saving", "building the view", "index", "links and shading",
};

/* One way from the file to what the first picture needs. */
typedef struct {
  const BenchOptions *options;
  const BenchCase *bench_case;
  Stage stage;  /* that is cancelled, or N_STAGES */
  gint64 delay; /* from its start, in microseconds */
  gint64 starts[N_STAGES + 1];
  double progress;
  GCancellable *cancellable;
  GThread *timer;
  double cancelled_at;
} Attempt;

static gpointer
cancel_later (gpointer data)
{
  Attempt *self = data;

  g_usleep (self->delay);
  bench_lap (self->options, &self->cancelled_at);
  g_cancellable_cancel (self->cancellable);
  return NULL;
}

static void
begin (Attempt *self, Stage stage)
{
  self->starts[stage] = g_get_monotonic_time ();
  if (stage == self->stage && self->cancellable != NULL)
    self->timer = g_thread_new ("timer", cancel_later, self);
}

static void
note_progress (double fraction, gpointer data)
{
  Attempt *self = data;

  /* A side file gets there too, but in a step or two. */
  if (fraction >= 1 && self->progress > 0.99 && self->progress < 1)
    begin (self, STAGE_FINISHING);
  self->progress = fraction;
}

static TlTrace *
load (Attempt *self, GError **error)
{
  TlInputContext context = { NULL, self->cancellable, note_progress, self,
                             self->bench_case->cache };

  begin (self, STAGE_READING);
  return tl_load_trace (self->bench_case->path, NULL, &context, error);
}

static gboolean
prepare (Attempt *self, const TlTrace *trace, GError **error)
{
  g_autoptr (TlView) view = NULL;
  g_autoptr (TlIndex) index = NULL;
  g_autoptr (TlShading) shading = NULL;

  begin (self, STAGE_VIEW);
  view = tl_trace_load_view (trace, self->bench_case->view, self->cancellable, error);
  if (view == NULL)
    return FALSE;
  begin (self, STAGE_INDEX);
  index = tl_index_new (view, NULL, self->cancellable, error);
  if (index == NULL)
    return FALSE;
  begin (self, STAGE_SHADING);
  shading = tl_shading_new (index, tl_colour_by_default (view), NULL, self->cancellable, error);
  begin (self, N_STAGES);
  return shading != NULL;
}

/* Raises @worst_ms to the time from the cancel until the work has returned and freed what it made.
 * @trace: (nullable): what the stages after loading start from */
static gboolean
try_cancelling (Attempt attempt, const TlTrace *trace, double *worst_ms, GError **error)
{
  g_autoptr (GCancellable) cancellable = g_cancellable_new ();
  g_autoptr (TlTrace) loaded = NULL;
  g_autoptr (GError) fault = NULL;
  double ended_at = 0;

  if (!tl_cache_clear (error))
    return FALSE;
  attempt.cancellable = cancellable;
  if (attempt.stage < STAGE_VIEW)
    loaded = load (&attempt, &fault);
  else
    prepare (&attempt, trace, &fault);
  g_clear_pointer (&loaded, tl_trace_unref);
  bench_lap (attempt.options, &ended_at);

  g_clear_pointer (&attempt.timer, g_thread_join);
  if (fault != NULL && !g_error_matches (fault, G_IO_ERROR, G_IO_ERROR_CANCELLED)) {
    g_propagate_error (error, g_steal_pointer (&fault));
    return FALSE;
  }
  *worst_ms = MAX (*worst_ms, ended_at - attempt.cancelled_at);
  return TRUE;
}

static gboolean
measure_stages (const BenchOptions *options, gconstpointer data, GError **error)
{
  const BenchCase *bench_case = data;
  Attempt whole = { options, bench_case, N_STAGES };
  g_autoptr (TlTrace) trace = load (&whole, error);

  if (trace == NULL || !prepare (&whole, trace, error))
    return FALSE;
  g_assert (whole.starts[STAGE_FINISHING] != 0);

  printf ("\n%s, %s: the longest wait after a cancel\n", bench_case->title,
          bench_case->cache == TL_CACHE_NEVER ? "in memory" : "into the cache");
  for (Stage stage = 0; stage < N_STAGES; stage++) {
    gint64 length = whole.starts[stage + 1] - whole.starts[stage];
    g_autofree char *title =
        g_strdup_printf ("%s, of %.2f s", stage_titles[stage], (double) length / G_USEC_PER_SEC);
    double worst_ms = 0;

    if (length < MIN_STAGE_US)
      continue;
    for (int i = 0; i < N_MOMENTS; i++) {
      Attempt attempt = { options, bench_case, stage, length * i / N_MOMENTS };

      if (!try_cancelling (attempt, trace, &worst_ms, error))
        return FALSE;
    }
    bench_print (title, worst_ms, "ms", MAX_OVERRUN_MS);
  }
  return TRUE;
}

static gboolean
measure_once (const BenchOptions *options, gconstpointer data, GError **error)
{
  double worst_ms = 0;

  if (!try_cancelling (*(const Attempt *) data, NULL, &worst_ms, error))
    return FALSE;
  bench_print ("Wait after a cancel while reading", worst_ms, "ms", MAX_OVERRUN_MS);
  return TRUE;
}

gboolean
bench_cancel_reading (const BenchOptions *options, const BenchCase *bench_case, double after_ms,
                      GError **error)
{
  Attempt attempt = { options, bench_case, STAGE_READING, (gint64) (after_ms * 1e3) };

  return bench_fork (options, measure_once, &attempt, error);
}

static gboolean
run_case (const BenchOptions *options, BenchCase bench_case, TlCacheUse cache, GError **error)
{
  gboolean done;

  bench_case.cache = cache;
  done = bench_fork (options, measure_stages, &bench_case, error);
  bench_empty_cache ();
  return done;
}

static gboolean
run_both_ways (const BenchOptions *options, BenchCase bench_case, GError **error)
{
  return run_case (options, bench_case, TL_CACHE_NEVER, error) &&
         run_case (options, bench_case, TL_CACHE_ALWAYS, error);
}

/* Each has one row, so that one thread sorts and packs it all. */
static const struct {
  const char *title;
  BenchWriteFunc write;
  BenchShape shape;
} nested[] = {
  { "Chrome, 2 M nested spans", bench_write_chrome, { 1, 8, 250000, 1000 } },
  { "Dagger, 300,000 nested tasks", bench_write_dagger, { 1, 8, 37500, 1000 } },
};

static gboolean
run_nested (const BenchOptions *options, const char *path, GError **error)
{
  for (gsize i = 0; i < G_N_ELEMENTS (nested); i++) {
    g_autoptr (GString) text = g_string_new (NULL);

    nested[i].write (text, &nested[i].shape);
    g_unlink (path);
    if (!g_file_set_contents (path, text->str, (gssize) text->len, error) ||
        !run_case (options, (BenchCase){ nested[i].title, path }, TL_CACHE_NEVER, error))
      return FALSE;
  }
  return TRUE;
}

static gboolean
run_taskflow (const BenchOptions *options, const char *path, GError **error)
{
  return bench_write_taskflow (path, TASKFLOW_TASKS, 1, error) &&
         run_both_ways (options, (BenchCase){ "Taskflow, 16 M tasks", path }, error);
}

static gboolean
run_paraver (const BenchOptions *options, const char *path, GError **error)
{
  if (!bench_has_corpus (options)) {
    printf ("\nThe 1.03 GB Paraver trace is left out: it needs the corpus in --shared\n");
    return TRUE;
  }
  return bench_tile_paraver (options, PARAVER_COPIES, path, error) &&
         run_both_ways (options, (BenchCase){ "Paraver, 1.03 GB, MPI calls", path, "mpi" }, error);
}

gboolean
bench_cancel (const BenchOptions *options, GError **error)
{
  g_autofree char *path = g_build_filename (options->folder, "trace", NULL);
  g_autofree char *records = g_strconcat (path, ".prv", NULL);
  gboolean done = run_nested (options, path, error) && run_taskflow (options, path, error) &&
                  run_paraver (options, records, error);

  bench_empty_folder (options->folder);
  return done;
}
