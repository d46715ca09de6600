/* Traces larger than memory: opened into the cache, opened again from it, and compared byte for
 * byte with 1 GB of the same kind that is held in memory. */
#include <glib/gstdio.h>
#include <sys/statvfs.h>

#include "bench.h"

#define MAX_ANONYMOUS_MB 1000
#define MAX_TIME_RATIO 2
#define MAX_REOPENING_MS 300
#define BLOCK_SIZE (1 << 20)

/* The cache leaves as much of the disk free as it takes. */
#define CACHE_ROOM_RATIO 2.2

/* A file is made of units: millions of tasks, or copies of a trace. */
typedef struct {
  const char *title;
  const char *name;
  gboolean (*write) (const BenchOptions *options, guint n_units, const char *path, GError **error);
  guint n_small_units;
  guint n_large_units;
  double spans_per_unit;
  double file_bytes_per_unit;
  double cache_bytes_per_unit;
} Kind;

static gboolean
write_millions (const BenchOptions *options, guint n_millions, const char *path, GError **error)
{
  return bench_write_taskflow (path, (guint64) n_millions * 1000000, 1, error);
}

static const Kind taskflow = { "Taskflow", "large.tfp", write_millions, 26, 500, 1e6, 38e6, 24e6 };
static const Kind paraver = {
  "Paraver", "large.prv", bench_tile_paraver, 146, 1400, 3e4, 7.3e6, 3e6
};

static guint
choose_size (const BenchOptions *options, const Kind *kind)
{
  struct statvfs disk = { 0 };
  double allowed = MIN (kind->n_large_units, (double) options->max_spans / kind->spans_per_unit);
  double fitting;

  statvfs (options->folder, &disk);
  fitting = (double) disk.f_bavail * (double) disk.f_frsize /
            (kind->file_bytes_per_unit + CACHE_ROOM_RATIO * kind->cache_bytes_per_unit);
  if (MIN (allowed, fitting) < kind->n_large_units)
    printf ("\nThe large %s trace is cut to %.0f %% of its size, %s\n", kind->title,
            100 * MIN (allowed, fitting) / kind->n_large_units,
            fitting < allowed ? "because the disk is short" : "by --up-to");
  return (guint) MIN (allowed, fitting);
}

static gboolean
make_and_open (const BenchOptions *options, const Kind *kind, guint n_units,
               const BenchCase *bench_case, BenchResult *result, double *bytes, GError **error)
{
  GStatBuf status = { 0 };

  if (!kind->write (options, n_units, bench_case->path, error))
    return FALSE;
  g_stat (bench_case->path, &status);
  *bytes = (double) status.st_size;
  return bench_open (options, bench_case, result, error);
}

/* What the disk alone costs: reading the file, and writing as much as its cache holds. */
static gboolean
compare_with_copy (const BenchOptions *options, const char *path, double share, double opening_ms,
                   GError **error)
{
  g_autofree char *copy_path = g_build_filename (options->folder, "copy", NULL);
  g_autofree char *block = g_malloc (BLOCK_SIZE);
  g_autoptr (GFile) file = g_file_new_for_path (path);
  g_autoptr (GFileInputStream) input = g_file_read (file, NULL, error);
  FILE *copy = input != NULL ? g_fopen (copy_path, "wb") : NULL;
  double mark = 0;
  double ms;
  gssize size = 0;

  if (input == NULL)
    return FALSE;
  bench_lap (options, &mark);
  while (copy != NULL &&
         (size = g_input_stream_read (G_INPUT_STREAM (input), block, BLOCK_SIZE, NULL, error)) > 0)
    fwrite (block, 1, (gsize) ((double) size * MIN (share, 1)), copy);
  if (!bench_finish_file (copy, copy_path, size < 0 ? NULL : error) || size < 0)
    return FALSE;
  ms = bench_lap (options, &mark);
  bench_print ("A plain copy of the cache's size", ms, "ms", BENCH_NO_TARGET);
  bench_print ("First picture / that copy", opening_ms / ms, "times", BENCH_NO_TARGET);
  return TRUE;
}

static void
print_opening (const char *title, const BenchResult *result, double max_ms)
{
  bench_print (title, result->ms[BENCH_FIRST_PICTURE], "ms", max_ms);
  bench_print ("  reading", result->ms[BENCH_READ], "ms", BENCH_NO_TARGET);
  bench_print ("  index", result->ms[BENCH_INDEX], "ms", BENCH_NO_TARGET);
  bench_print ("  shading", result->ms[BENCH_SHADING], "ms", BENCH_NO_TARGET);
  bench_print ("  peak anonymous memory", result->anonymous_bytes / 1e6, "MB", MAX_ANONYMOUS_MB);
}

static gboolean
measure (const BenchOptions *options, const Kind *kind, const char *path, GError **error)
{
  const BenchCase in_memory = { .path = path, .cache = TL_CACHE_NEVER };
  guint n_units = choose_size (options, kind);
  /* One that was cut is cached all the same. */
  const BenchCase cached = {
    .path = path,
    .cache = n_units < kind->n_large_units ? TL_CACHE_ALWAYS : TL_CACHE_IF_LARGE,
  };
  BenchResult small;
  BenchResult first;
  BenchResult again;
  double small_bytes;
  double bytes;
  double cache_bytes;

  if (n_units == 0)
    return TRUE;
  if (!make_and_open (options, kind, MIN (kind->n_small_units, n_units), &in_memory, &small,
                      &small_bytes, error) ||
      !make_and_open (options, kind, n_units, &cached, &first, &bytes, error) ||
      !bench_open (options, &cached, &again, error))
    return FALSE;

  cache_bytes = (double) tl_cache_get_size ();
  printf ("\n%s, %.2f GB: %" G_GUINT64_FORMAT " spans, %u lanes%s\n", kind->title, bytes / 1e9,
          first.n_spans, first.n_lanes, first.is_cached ? "" : ", NOT KEPT in the cache");
  print_opening ("File to first picture", &first, BENCH_NO_TARGET);
  bench_print ("Cache on disk", cache_bytes / 1e9, "GB", BENCH_NO_TARGET);
  bench_print ("Speed", bytes / 1e3 / first.ms[BENCH_FIRST_PICTURE], "MB/s", BENCH_NO_TARGET);
  bench_print ("A smaller file, held in memory", small_bytes / 1e9, "GB", BENCH_NO_TARGET);
  bench_print ("  its speed", small_bytes / 1e3 / small.ms[BENCH_FIRST_PICTURE], "MB/s",
               BENCH_NO_TARGET);
  bench_print ("Time per byte / the smaller file's",
               first.ms[BENCH_FIRST_PICTURE] / bytes * small_bytes / small.ms[BENCH_FIRST_PICTURE],
               "times", MAX_TIME_RATIO);
  print_opening ("Opening again, to first picture", &again, MAX_REOPENING_MS);
  bench_print ("Frame, median", again.ms[BENCH_FRAME_MEDIAN], "ms", BENCH_NO_TARGET);
  bench_print ("Frame, 95th percentile", again.ms[BENCH_FRAME_95TH], "ms", BENCH_MAX_FRAME_MS);
  bench_print ("Frame, worst", again.ms[BENCH_FRAME_WORST], "ms", BENCH_NO_TARGET);

  bench_empty_cache ();
  return bench_cancel_reading (options, &cached, first.ms[BENCH_READ] / 2, error) &&
         compare_with_copy (options, path, cache_bytes / bytes, first.ms[BENCH_FIRST_PICTURE],
                            error);
}

static gboolean
run_kind (const BenchOptions *options, const Kind *kind, GError **error)
{
  g_autofree char *path = g_build_filename (options->folder, kind->name, NULL);
  gboolean done = measure (options, kind, path, error);

  bench_empty_cache ();
  bench_empty_folder (options->folder);
  return done;
}

gboolean
bench_large (const BenchOptions *options, GError **error)
{
  if (!bench_has_corpus (options))
    printf ("\nThe 10 GB Paraver trace is left out: it needs the corpus in --shared\n");
  else if (!run_kind (options, &paraver, error))
    return FALSE;
  return run_kind (options, &taskflow, error);
}
