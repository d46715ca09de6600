/* Writes a trace like PyTorch's, and compares loading it with a bare pass of YAJL over it.
 * Usage: bench-chrome-load [MEGABYTES] */

#include <glib/gstdio.h>
#include <sys/resource.h>
#include <time.h>
#include <yajl/yajl_parse.h>

#include "tl-loader.h"

#define DEFAULT_MEGABYTES 1000
#define N_THREADS 4
#define N_ROUNDS 3
#define SPANS_PER_STEP 4

typedef struct {
  double wall;
  double cpu;
} Seconds;

static void
write_head (FILE *file, const char *phase, const char *category, guint thread, guint64 time)
{
  fprintf (file,
           "{\"ph\":\"%s\",\"cat\":\"%s\",\"pid\":4120,\"tid\":%u,\"ts\":%" G_GUINT64_FORMAT
           ".%03u,",
           phase, category, thread, 1695835542514261 + time / 1000, (guint) (time % 1000));
}

/* An operator around another, around the launch of a kernel; children come first. */
static void
write_step (FILE *file, GRand *random, guint step)
{
  guint thread = 4120 + step / 50 % N_THREADS;
  guint operator_number = g_rand_int_range (random, 0, 300);
  guint64 time = (guint64) step * 100000 + g_rand_int_range (random, 0, 9000);

  write_head (file, "X", "cuda_runtime", thread, time + 9000);
  fprintf (file,
           "\"name\":\"cudaLaunchKernel\",\"dur\":7.%03u,\"args\":{\"External id\":%u,\"cbid\":211,"
           "\"correlation\":%u}},\n",
           step % 1000, 2 * step + 1, step);
  write_head (file, "s", "ac2g", thread, time + 9000);
  fprintf (file, "\"name\":\"ac2g\",\"id\":%u},\n", step);

  for (guint depth = 2; depth-- > 0;) {
    write_head (file, "X", "cpu_op", thread, time + depth * 4000);
    fprintf (file,
             "\"name\":\"aten::operator_%u\",\"dur\":%u.%03u,\"args\":{\"External id\":%u,"
             "\"Sequence number\":%u,\"Input Dims\":[[64,%u],[]],"
             "\"Input type\":[\"float\",\"Scalar\"],\"Ev Idx\":%u}},\n",
             operator_number + depth, 60 - 20 * depth, step % 997, 2 * step + depth, step,
             8 * operator_number, 2 * step + depth);
  }

  write_head (file, "X", "kernel", 7, time + 30000);
  fprintf (file,
           "\"name\":\"void at::native::vectorized_elementwise_kernel<4, Functor%u<float> >(int)\","
           "\"dur\":41.%03u,\"args\":{\"External id\":%u,\"device\":0,\"stream\":7,"
           "\"correlation\":%u,\"registers per thread\":32,\"blocks per SM\":%u.25,"
           "\"grid\":[%u,1,1],\"block\":[128,1,1]}},\n",
           operator_number, step % 991, 2 * step + 1, step, operator_number, operator_number);
  write_head (file, "f", "ac2g", 7, time + 30000);
  fprintf (file, "\"name\":\"ac2g\",\"id\":%u,\"bp\":\"e\"},\n", step);
}

/* Returns: the number of steps */
static guint
write_trace (FILE *file, gint64 size)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (1);
  guint n_steps = 0;

  fputs ("{\"traceEvents\":[\n", file);
  while (ftello (file) < size && !ferror (file))
    write_step (file, random, n_steps++);
  fputs ("{}]}\n", file);
  g_assert_cmpint (fflush (file), ==, 0);
  return n_steps;
}

/* With no callbacks and no check of the encoding, this is as fast as YAJL gets. */
static void
pass_over (FILE *file)
{
  yajl_handle yajl = yajl_alloc (NULL, NULL, NULL);
  guint8 block[64 * 1024];
  gsize length;

  yajl_config (yajl, yajl_dont_validate_strings, 1);
  rewind (file);
  while ((length = fread (block, 1, sizeof block, file)) > 0)
    g_assert_cmpint (yajl_parse (yajl, block, length), ==, yajl_status_ok);
  yajl_free (yajl);
}

static TlTrace *
load (const char *path, guint n_steps)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (TlView) view = NULL;
  TlTrace *trace = tl_load_trace (path, NULL, &(TlInputContext){ NULL }, &error);

  g_assert_no_error (error);
  view = tl_trace_load_view (trace, "threads", NULL, NULL);
  g_assert_cmpuint (view->n_spans, ==, (guint64) SPANS_PER_STEP * n_steps);
  g_assert_cmpuint (view->n_links, ==, n_steps);
  return trace;
}

static Seconds
get_seconds (void)
{
  return (Seconds){ g_get_monotonic_time () / 1e6, (double) clock () / CLOCKS_PER_SEC };
}

static void
keep_best (Seconds *best, Seconds start)
{
  Seconds now = get_seconds ();

  best->wall = MIN (best->wall, now.wall - start.wall);
  best->cpu = MIN (best->cpu, now.cpu - start.cpu);
}

int
main (int argc, char **argv)
{
  gint64 size = (argc > 1 ? g_ascii_strtoll (argv[1], NULL, 10) : DEFAULT_MEGABYTES) * 1000000;
  g_autofree char *path = NULL;
  FILE *file = fdopen (g_file_open_tmp ("tracelane-XXXXXX.json", &path, NULL), "w+");
  Seconds bare = { G_MAXDOUBLE, G_MAXDOUBLE };
  Seconds loaded = bare;
  struct rusage usage;
  guint n_steps;

  g_assert_nonnull (file);
  n_steps = write_trace (file, size);
  for (guint round = 0; round < N_ROUNDS; round++) {
    g_autoptr (TlTrace) trace = NULL;
    Seconds start = get_seconds ();

    pass_over (file);
    keep_best (&bare, start);
    start = get_seconds ();
    trace = load (path, n_steps);
    keep_best (&loaded, start);
    /* Later rounds inherit what the allocator has kept. */
    if (round == 0)
      getrusage (RUSAGE_SELF, &usage);
  }
  fclose (file);
  g_unlink (path);

  g_print ("File: %.0f MB, %u spans, %u arrows\n", size / 1e6, SPANS_PER_STEP * n_steps, n_steps);
  g_print ("Bare YAJL pass: %.2f s, %.2f s of CPU\n", bare.wall, bare.cpu);
  g_print ("Load: %.2f s, %.2f s of CPU\n", loaded.wall, loaded.cpu);
  g_print ("Load / bare pass: %.2f, %.2f by CPU (goal: 2)\n", loaded.wall / bare.wall,
           loaded.cpu / bare.cpu);
  g_print ("Peak memory: %.0f MB, %.0f %% of the file (goal: 50 %%)\n",
           usage.ru_maxrss * 1024.0 / 1e6, 100 * 1024.0 * usage.ru_maxrss / size);
  return 0;
}
