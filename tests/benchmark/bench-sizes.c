/* Runs a measurement that builds its own view in memory. */
#include <stdio.h>
#include <sys/wait.h>

#include "bench.h"

double
bench_lap (const BenchOptions *options, double *mark)
{
  double last = *mark;

  *mark = options->cpu_time ? 1e3 * (double) clock () / CLOCKS_PER_SEC
                            : (double) g_get_monotonic_time () / 1e3;
  return *mark - last;
}

/* The suites after this one fork, and so this process must start no threads. */
gboolean
bench_run_sizes (const BenchOptions *options,
                 gboolean (*measure) (const BenchOptions *options, guint millions, GError **error),
                 GError **error)
{
  for (guint millions = 1; millions <= MIN (10, options->max_spans / 1000000); millions *= 10) {
    int status = -1;
    pid_t child;

    fflush (stdout);
    child = fork ();
    if (child == 0) {
      g_autoptr (GError) fault = NULL;

      if (!measure (options, millions, &fault))
        g_printerr ("%s\n", fault->message);
      exit (fault == NULL ? EXIT_SUCCESS : EXIT_FAILURE);
    }
    if (child > 0)
      waitpid (child, &status, 0);
    if (!g_spawn_check_wait_status (status, error))
      return FALSE;
  }
  return TRUE;
}
