/* The cache as tracelane-cli uses it. */
#include <sys/resource.h>

#include "support.h"

#if defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__)
#define HAS_SANITIZER TRUE
#else
#define HAS_SANITIZER FALSE
#endif

#define ORIGIN 1000000
#define TASK_SIZE 28

#define RUN(status, ...) finish (start ((const char *[]){ CLI_PATH, __VA_ARGS__, NULL }), status)

static int limited = -1; /* the resource that the next commands have @limit of */
static rlim_t limit;

static void
apply_limit (gpointer data)
{
  if (limited >= 0)
    setrlimit (limited, &(struct rlimit){ limit, limit });
}

static GSubprocess *
start (const char *const *argv)
{
  g_autoptr (GSubprocessLauncher) launcher =
      g_subprocess_launcher_new (G_SUBPROCESS_FLAGS_STDOUT_PIPE | G_SUBPROCESS_FLAGS_STDERR_MERGE);

  g_subprocess_launcher_set_child_setup (launcher, apply_limit, NULL, NULL);
  return g_subprocess_launcher_spawnv (launcher, argv, NULL);
}

/* Takes over @process. Returns: (transfer full): all that it printed */
static char *
finish (GSubprocess *process, int status)
{
  char *output = NULL;

  g_assert_true (g_subprocess_communicate_utf8 (process, NULL, NULL, &output, NULL, NULL));
  g_assert_true (g_subprocess_get_if_exited (process));
  g_assert_cmpint (g_subprocess_get_exit_status (process), ==, status);
  g_object_unref (process);
  return output;
}

/* Takes over @output. */
static void
assert_says (char *output, const char *words)
{
  if (strstr (output, words) == NULL)
    g_assert_cmpstr (output, ==, words);
  g_free (output);
}

static void
test_index (void)
{
  g_unsetenv ("TRACELANE_CACHE_THRESHOLD");
  write_paraver ("run.prv", 2, 200);
  assert_says (RUN (0, "index"), "holds 0");
  assert_says (RUN (0, "index", "run.prv"), "kB");
  g_assert_cmpuint (count_cache (TL_CACHE_SUFFIX), ==, 4);
  assert_says (RUN (0, "index", "run.prv", "--view", "mpi"), "kB");
  g_assert_cmpuint (count_cache (TL_CACHE_SUFFIX), ==, 7);
  assert_says (RUN (2, "index", "run.prv", "--view", "none"), "no view");
  assert_says (RUN (2, "index", "run.prv", "--no-cache"), "cannot take");
  assert_says (RUN (0, "index", "--clear"), "holds 0");
  g_assert_cmpuint (count_cache (""), ==, 0);

  g_setenv ("TRACELANE_CACHE_LIMIT", "1", TRUE);
  assert_says (RUN (1, "index", "run.prv"), "cannot be built");
}

static void
test_several_at_once (void)
{
  g_autofree char *expected = NULL;
  GSubprocess *processes[4];

  write_paraver ("run.prv", 4, 30000);
  expected = RUN (0, "stats", "run.prv", "--json", "--view", "mpi", "--no-cache");
  g_assert_cmpuint (count_cache (""), ==, 0);

  for (guint round = 0; round < 2; round++) {
    for (gsize i = 0; i < G_N_ELEMENTS (processes); i++)
      processes[i] =
          start ((const char *[]){ CLI_PATH, "stats", "run.prv", "--json", "--view", "mpi", NULL });
    for (gsize i = 0; i < G_N_ELEMENTS (processes); i++)
      assert_says (finish (processes[i], 0), expected);
    g_assert_cmpuint (count_cache ("trace.cache"), ==, 1);
    g_assert_cmpuint (count_cache (".draft"), ==, 0);
  }
}

static void
test_file_size_limit (void)
{
  write_paraver ("run.prv", 4, 30000);
  limited = RLIMIT_FSIZE;
  limit = 500000;
  assert_says (RUN (0, "stats", "run.prv"), "not kept in the cache");
  limited = -1;
}

/* A legacy Taskflow profile of one lane of unnamed instants, which is nearly all a hole. */
static void
write_hollow_profile (const char *path, guint64 n_tasks)
{
  /* Executors, the id and origin of the one, workers, levels, tasks; the first task's name, type,
   * start and end. Without that task, no reader would know the file. */
  const guint32 head[] = { 1,       0, 0, 0, ORIGIN, 0,      1, 0,      1, 0,
                           n_tasks, 0, 0, 0, 0,      ORIGIN, 0, ORIGIN, 0 };

  g_assert_true (g_file_set_contents (path, (const char *) head, sizeof head, NULL));
  g_assert_no_errno (truncate (path, (off_t) (sizeof head + TASK_SIZE * (n_tasks - 1))));
}

static void
test_out_of_memory (void)
{
  if (HAS_SANITIZER) {
    g_test_skip ("A sanitizer cannot start under a limit of memory");
    return;
  }
  write_hollow_profile ("run.tfp", 8000000);
  limited = RLIMIT_DATA;
  limit = 150 << 20;
  assert_says (RUN (1, "info", "run.tfp", "--no-cache"), "not enough memory");
  assert_says (RUN (0, "info", "run.tfp"), "tasks");
  limited = -1;
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  add_cache_test ("/cache/command/index", test_index);
  add_cache_test ("/cache/command/several-at-once", test_several_at_once);
  add_cache_test ("/cache/command/file-size-limit", test_file_size_limit);
  add_cache_test ("/cache/command/out-of-memory", test_out_of_memory);
  return g_test_run ();
}
