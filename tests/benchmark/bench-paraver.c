/* Paraver traces: a real one repeated to 1 GB, and a made one of 10,000 threads. */
#include <glib/gstdio.h>
#include <stdio.h>
#include <sys/resource.h>
#include <sys/wait.h>

#include "bench.h"

#define LARGE_COPIES 146
#define COMPRESSED_COPIES 14
#define N_RUNS 5

#define MAX_WC_RATIO 8
#define MAX_PARAMEDIR_PERCENT 5
#define MAX_ZCAT_RATIO 1.3
#define MAX_PEAK_GB 0.7
#define MAX_VIEW_MS 300

#define N_THREADS 10000
#define N_ITERATIONS 100

typedef struct {
  double ms;
  double peak_bytes;
} Cost;

static int
compare_costs (const void *a, const void *b)
{
  return (((const Cost *) a)->ms > ((const Cost *) b)->ms) -
         (((const Cost *) a)->ms < ((const Cost *) b)->ms);
}

static gboolean
run_command (const char *const *argv, Cost *cost, GError **error)
{
  gint64 start = g_get_monotonic_time ();
  struct rusage usage = { 0 };
  int status = -1;
  GPid child;

  if (!g_spawn_async (NULL, (char **) argv, NULL,
                      G_SPAWN_SEARCH_PATH | G_SPAWN_STDOUT_TO_DEV_NULL | G_SPAWN_DO_NOT_REAP_CHILD,
                      NULL, NULL, &child, error))
    return FALSE;
  wait4 (child, &status, 0, &usage);
  *cost =
      (Cost){ (double) (g_get_monotonic_time () - start) / 1e3, (double) usage.ru_maxrss * 1024 };
  return g_spawn_check_wait_status (status, error);
}

/* Runs the two in turn, and gets the median run of each. */
static gboolean
race (const char *const *ours, const char *const *theirs, Cost *our_cost, Cost *their_cost,
      GError **error)
{
  Cost our_runs[N_RUNS];
  Cost their_runs[N_RUNS];

  for (int i = 0; i < N_RUNS; i++)
    if (!run_command (theirs, &their_runs[i], error) || !run_command (ours, &our_runs[i], error))
      return FALSE;
  qsort (our_runs, N_RUNS, sizeof (Cost), compare_costs);
  qsort (their_runs, N_RUNS, sizeof (Cost), compare_costs);
  *our_cost = our_runs[N_RUNS / 2];
  *their_cost = their_runs[N_RUNS / 2];
  return TRUE;
}

static gboolean
compare_with_paramedir (const BenchOptions *options, const char *path, Cost ours, GError **error)
{
  g_autofree char *view =
      g_build_filename (options->shared, "corpus", "paraver", "cfg", "state_profile.cfg", NULL);
  g_autofree char *output = g_build_filename (options->folder, "profile.csv", NULL);
  Cost theirs;

  if (!run_command ((const char *[]){ options->paramedir, path, view, output, NULL }, &theirs,
                    error))
    return FALSE;
  bench_print ("paramedir", theirs.ms, "ms", BENCH_NO_TARGET);
  bench_print ("  its peak resident memory", theirs.peak_bytes / 1e9, "GB", BENCH_NO_TARGET);
  bench_print ("Load and state profile / paramedir", 100 * ours.ms / theirs.ms, "%",
               MAX_PARAMEDIR_PERCENT);
  return TRUE;
}

static gboolean
measure_large (const BenchOptions *options, const char *path, GError **error)
{
  const char *const wc[] = { "wc", "-l", path, NULL };
  Cost ours;
  Cost theirs;

  if (!bench_tile_paraver (options, LARGE_COPIES, path, error) ||
      !race ((const char *[]){ options->cli, "stats", path, "--table", "profile", NULL }, wc, &ours,
             &theirs, error))
    return FALSE;

  printf ("\nParaver, 1.03 GB, whole commands\n");
  bench_print ("Load and state profile", ours.ms, "ms", BENCH_NO_TARGET);
  bench_print ("  its peak resident memory", ours.peak_bytes / 1e9, "GB", MAX_PEAK_GB);
  bench_print ("wc -l", theirs.ms, "ms", BENCH_NO_TARGET);
  bench_print ("Load and state profile / wc -l", ours.ms / theirs.ms, "times", MAX_WC_RATIO);

  return (options->paramedir == NULL || compare_with_paramedir (options, path, ours, error)) &&
         bench_run (options,
                    &(BenchCase){ "Paraver, 1.03 GB, states with messages", path, .baseline = wc,
                                  .next_view = "mpi", .max_next_view_ms = MAX_VIEW_MS },
                    error);
}

static gboolean
measure_compressed (const BenchOptions *options, const char *path, GError **error)
{
  g_autofree char *packed = g_strconcat (path, ".gz", NULL);
  Cost ours;
  Cost theirs;

  if (!bench_tile_paraver (options, COMPRESSED_COPIES, path, error) ||
      !run_command ((const char *[]){ "gzip", path, NULL }, &ours, error) ||
      !race ((const char *[]){ options->cli, "info", packed, NULL },
             (const char *[]){ "zcat", packed, NULL }, &ours, &theirs, error))
    return FALSE;

  printf ("\nParaver, 97 MB in gzip, whole commands\n");
  bench_print ("Load", ours.ms, "ms", BENCH_NO_TARGET);
  bench_print ("zcat", theirs.ms, "ms", BENCH_NO_TARGET);
  bench_print ("Load / zcat", ours.ms / theirs.ms, "times", MAX_ZCAT_RATIO);
  return TRUE;
}

/* Each rank computes, sends to a neighbour in a 100 × 100 grid, and waits for the next iteration.
 */
static gboolean
write_wide (const char *path, GError **error)
{
  g_autoptr (GString) text = g_string_new (NULL);
  g_autoptr (GRand) rand = g_rand_new_with_seed (1);

  g_string_printf (text, "#Paraver (01/01/2026 at 00:00):%d_ns:0:1:%d(", N_ITERATIONS * 1000000,
                   N_THREADS);
  for (int rank = 1; rank <= N_THREADS; rank++)
    g_string_append (text, rank < N_THREADS ? "1:0," : "1:0)\n");

  for (int start = 0; start < N_ITERATIONS * 1000000; start += 1000000) {
    for (int rank = 1; rank <= N_THREADS; rank++) {
      int sent = start + g_rand_int_range (rand, 600000, 900000);
      int received = sent + 50000;
      int peer = (rank + (start / 1000000 % 2 == 0 ? 0 : 99)) % N_THREADS + 1;

      g_string_append_printf (text, "1:0:1:%d:1:%d:%d:1\n1:0:1:%d:1:%d:%d:4\n1:0:1:%d:1:%d:%d:3\n",
                              rank, start, sent, rank, sent, received, rank, received,
                              start + 1000000);
      g_string_append_printf (text, "3:0:1:%d:1:%d:%d:0:1:%d:1:%d:%d:4096:1\n", rank, sent, sent,
                              peer, received, received);
    }
  }
  return g_file_set_contents (path, text->str, (gssize) text->len, error);
}

static gboolean
measure_wide (const BenchOptions *options, const char *path, GError **error)
{
  const char *const wc[] = { "wc", "-l", path, NULL };

  return write_wide (path, error) &&
         bench_run (options,
                    &(BenchCase){ "Paraver, 10,000 threads, scrolling", path, .baseline = wc,
                                  .rows = BENCH_ROWS_SCROLLED },
                    error) &&
         bench_run (options,
                    &(BenchCase){ "Paraver, 10,000 threads, fitted and drafted", path,
                                  .baseline = wc, .rows = BENCH_ROWS_DRAFTED },
                    error);
}

gboolean
bench_paraver (const BenchOptions *options, GError **error)
{
  g_autofree char *path = g_build_filename (options->folder, "trace.prv", NULL);
  gboolean done = measure_wide (options, path, error);

  if (options->cli != NULL && bench_has_corpus (options))
    done =
        done && measure_large (options, path, error) && measure_compressed (options, path, error);
  else
    printf (
        "\nThe 1.03 GB Paraver trace is left out: it needs --cli, and the corpus in --shared\n");
  bench_empty_folder (options->folder);
  return done;
}
