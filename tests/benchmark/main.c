#include <errno.h>
#include <glib/gstdio.h>
#include <sys/mman.h>
#include <sys/wait.h>

#include "bench.h"

static const struct {
  const char *id;
  gboolean (*run) (const BenchOptions *options, GError **error);
} suites[] = {
  { "taskflow", bench_taskflow }, { "paraver", bench_paraver }, { "skew", bench_skew },
  { "path", bench_path },         { "diff", bench_diff },       { "large", bench_large },
  { "extremes", bench_extremes }, { "cancel", bench_cancel },
};

typedef gboolean (*MeasureFunc) (const BenchOptions *options, const BenchCase *bench_case,
                                 BenchResult *result, GError **error);

typedef struct {
  MeasureFunc measure;
  const BenchCase *bench_case;
  BenchResult *result; /* shared between the processes */
} Measuring;

/* This process starts no threads and loads nothing, so a fork of it is as good as new. */
gboolean
bench_fork (const BenchOptions *options, BenchFunc func, gconstpointer data, GError **error)
{
  int status = 0;
  pid_t child;

  fflush (stdout);
  child = fork ();
  if (child == 0) {
    if (func (options, data, error))
      exit (EXIT_SUCCESS);
    g_printerr ("%s\n", (*error)->message);
    exit (EXIT_FAILURE);
  }
  if (child < 0 || waitpid (child, &status, 0) < 0) {
    g_set_error (error, G_SPAWN_ERROR, G_SPAWN_ERROR_FORK, "Cannot run a case: %s",
                 g_strerror (errno));
    return FALSE;
  }
  return g_spawn_check_wait_status (status, error);
}

static gboolean
measure_case (const BenchOptions *options, gconstpointer data, GError **error)
{
  const Measuring *measuring = data;

  return measuring->measure (options, measuring->bench_case, measuring->result, error);
}

static gboolean
measure_apart (MeasureFunc measure, const BenchOptions *options, const BenchCase *bench_case,
               BenchResult *result, GError **error)
{
  BenchResult *shared =
      mmap (NULL, sizeof *shared, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
  gboolean done;

  g_assert (shared != MAP_FAILED);
  done = bench_fork (options, measure_case, &(Measuring){ measure, bench_case, shared }, error);
  *result = *shared;
  munmap (shared, sizeof *shared);
  return done;
}

gboolean
bench_run (const BenchOptions *options, const BenchCase *bench_case, GError **error)
{
  BenchResult result;
  gboolean done = measure_apart (bench_measure, options, bench_case, &result, error);

  if (done)
    bench_report (bench_case, &result);
  bench_empty_cache ();
  return done;
}

gboolean
bench_open (const BenchOptions *options, const BenchCase *bench_case, BenchResult *result,
            GError **error)
{
  return measure_apart (bench_measure_opening, options, bench_case, result, error);
}

static gboolean
run_suites (const BenchOptions *options, const char *only, GError **error)
{
  for (gsize i = 0; i < G_N_ELEMENTS (suites); i++)
    if ((only == NULL || g_str_equal (only, suites[i].id)) && !suites[i].run (options, error))
      return FALSE;
  return TRUE;
}

static gboolean
run_files (const BenchOptions *options, BenchCase bench_case, char **paths, GError **error)
{
  for (; *paths != NULL; paths++) {
    bench_case.title = bench_case.path = *paths;
    if (!bench_run (options, &bench_case, error))
      return FALSE;
  }
  return TRUE;
}

static gboolean
run (char **argv, GError **error)
{
  g_autoptr (GOptionContext) context = g_option_context_new ("[FILE…]");
  g_auto (GStrv) arguments = g_strdupv (argv);
  g_autofree char *folder = NULL;
  g_autofree char *cache = NULL;
  g_autofree char *view = NULL;
  g_autofree char *search = NULL;
  g_autofree char *only = NULL;
  g_autofree char *cli = NULL;
  g_autofree char *shared = NULL;
  g_autofree char *paramedir = NULL;
  BenchOptions options = { NULL };
  BenchCase given = { NULL };
  int max_millions = G_MAXINT;
  gboolean done;
  const GOptionEntry entries[] = {
    { "up-to", 0, 0, G_OPTION_ARG_INT, &max_millions, "Leave out larger cases", "MILLIONS" },
    { "only", 0, 0, G_OPTION_ARG_STRING, &only, "Run one suite", "ID" },
    { "cli", 0, 0, G_OPTION_ARG_FILENAME, &cli, "Where tracelane-cli is", "PATH" },
    { "shared", 0, 0, G_OPTION_ARG_FILENAME, &shared, "The folder with the corpus", "PATH" },
    { "paramedir", 0, 0, G_OPTION_ARG_FILENAME, &paramedir, "Run this beside Tracelane", "PATH" },
    { "cpu-time", 0, 0, G_OPTION_ARG_NONE, &options.cpu_time, "Count CPU time, not wall time" },
    { "view", 0, 0, G_OPTION_ARG_STRING, &view, "The view of each FILE", "ID" },
    { "search", 0, 0, G_OPTION_ARG_STRING, &search, "Colour FILE by name, and search", "TEXT" },
    { "ratio", 0, 0, G_OPTION_ARG_DOUBLE, &given.max_load_ratio,
      "The target for FILE’s first picture, as a multiple of md5sum", "N" },
    { NULL },
  };

  g_option_context_set_summary (context, "Measures each FILE, or else the built-in cases.");
  g_option_context_add_main_entries (context, entries, NULL);
  if (!g_option_context_parse_strv (context, &arguments, error))
    return FALSE;
  folder = g_dir_make_tmp ("tracelane-benchmark-XXXXXX", error);
  if (folder == NULL)
    return FALSE;

  cache = g_build_filename (folder, "cache", NULL);
  g_setenv ("TRACELANE_CACHE_DIR", cache, TRUE);
  options.folder = folder;
  options.cli = cli;
  options.shared = shared;
  options.paramedir = paramedir;
  options.max_spans = (guint64) MAX (max_millions, 0) * 1000000;
  given.view = view;
  given.search = search;
  given.colour_by = search != NULL ? TL_COLOUR_BY_NAME : TL_COLOUR_BY_KIND;
  printf ("%s time on %u cores\n", options.cpu_time ? "CPU" : "Wall", g_get_num_processors ());
  done = arguments[1] != NULL ? run_files (&options, given, arguments + 1, error)
                              : run_suites (&options, only, error);
  bench_empty_cache ();
  g_rmdir (folder);
  return done;
}

int
main (int argc, char **argv)
{
  g_autoptr (GError) error = NULL;

  if (run (argv, &error))
    return EXIT_SUCCESS;
  g_printerr ("%s\n", error->message);
  return EXIT_FAILURE;
}
