/* Legacy binary Taskflow profiles of 16 workers. Tasks take 0.2 to 2 µs, with rare long ones and
 * idle phases, under 10,000 names. In a nested profile each task has one child, down to the fourth
 * level, so that all 64 lanes are at their most crowded in the same frame. */
#include <glib/gstdio.h>

#include "bench.h"

#define N_WORKERS 16
#define N_NAMES 10000
#define ORIGIN G_GINT64_CONSTANT (1000000000000)
#define BUFFER_SIZE (1 << 20)

/* The size and shape on which tfprof was measured: 25 times faster than it is 1.2 times md5sum. */
#define PEER_TASKS 10000000
#define PEER_RATIO 1.2

enum {
  TYPE_STATIC = 1,
  TYPE_SUBFLOW = 3,
  TYPE_CONDITION = 4,
};

/* What precedes a task's times: the length of its name, the name and the type. */
typedef struct {
  char bytes[31];
  guint8 size;
} Head;

typedef struct {
  FILE *file;
  Head heads[N_NAMES];
  gsize n_buffered;
  char buffer[BUFFER_SIZE];
} Writer;

/* SplitMix64, which is several times faster than GRand. */
static guint64
get_random (guint64 *state)
{
  guint64 bits = *state += 0x9e3779b97f4a7c15;

  bits = (bits ^ bits >> 30) * 0xbf58476d1ce4e5b9;
  bits = (bits ^ bits >> 27) * 0x94d049bb133111eb;
  return bits ^ bits >> 31;
}

static Head
make_head (guint index)
{
  g_autofree char *name = g_strdup_printf ("cell_%u_%u", index / 100, index % 100);
  gsize length = strlen (name);
  Head head = { { (char) length }, sizeof (guint64) + length + sizeof (guint32) };

  g_strlcpy (head.bytes + sizeof (guint64), name, length + 1);
  head.bytes[sizeof (guint64) + length] = index % 50 == 0   ? TYPE_CONDITION
                                          : index % 97 == 0 ? TYPE_SUBFLOW
                                                            : TYPE_STATIC;
  return head;
}

static void
flush (Writer *self)
{
  fwrite (self->buffer, 1, self->n_buffered, self->file);
  self->n_buffered = 0;
}

static void
put_number (Writer *self, guint64 number)
{
  number = GUINT64_TO_LE (number);
  memcpy (self->buffer + self->n_buffered, &number, sizeof number);
  self->n_buffered += sizeof number;
}

/* Every level of a worker draws the same times, and lies a tenth inside the one above. */
static void
put_lane (Writer *self, guint64 worker, guint level, guint64 n_tasks)
{
  guint64 state = worker;
  guint64 now = ORIGIN;

  put_number (self, n_tasks);
  for (guint64 i = 0; i < n_tasks; i++) {
    guint64 bits = get_random (&state) >> 12;
    guint64 rare = bits >> 35;
    guint64 duration = rare == 1 ? get_random (&state) % 10000000 : 200 + (bits >> 8 & 2047) % 1800;
    const Head *head = &self->heads[((bits >> 19 & 65535) + level * 2503) % N_NAMES];

    now += (bits & 255) + (rare == 0 ? get_random (&state) % 100000000 : 0);
    memcpy (self->buffer + self->n_buffered, head, sizeof *head);
    self->n_buffered += head->size;
    put_number (self, now + duration / 10 * level);
    put_number (self, now + duration - duration / 10 * level);
    now += duration;
    if (self->n_buffered > BUFFER_SIZE / 2)
      flush (self);
  }
}

static void
put_profile (Writer *self, guint64 n_tasks, guint n_levels)
{
  const guint64 header[] = { 1, 0, ORIGIN, N_WORKERS }; /* executors; the id of the one */

  for (guint i = 0; i < N_NAMES; i++)
    self->heads[i] = make_head (i);
  for (gsize i = 0; i < G_N_ELEMENTS (header); i++)
    put_number (self, header[i]);
  for (guint worker = 0; worker < N_WORKERS; worker++) {
    put_number (self, n_levels);
    for (guint level = 0; level < n_levels; level++)
      put_lane (self, worker, level, n_tasks / N_WORKERS / n_levels);
  }
  flush (self);
}

gboolean
bench_write_taskflow (const char *path, guint64 n_tasks, guint n_levels, GError **error)
{
  g_autofree Writer *writer = g_new0 (Writer, 1);

  writer->file = g_fopen (path, "wb");
  if (writer->file != NULL)
    put_profile (writer, n_tasks, n_levels);
  return bench_finish_file (writer->file, path, error);
}

static gboolean
run_profile (const BenchOptions *options, guint64 n_tasks, gboolean nested, GError **error)
{
  g_autofree char *path = g_build_filename (options->folder, "profile.tfp", NULL);
  const BenchCase flat_case = {
    .title = "Taskflow, flat",
    .path = path,
    .max_load_ratio = n_tasks == PEER_TASKS ? PEER_RATIO : 0,
  };
  const BenchCase nested_case = {
    .title = "Taskflow, nested, coloured by name, with a search",
    .path = path,
    .colour_by = TL_COLOUR_BY_NAME,
    .search = "cell_4",
  };
  gboolean done = bench_write_taskflow (path, n_tasks, nested ? 4 : 1, error) &&
                  bench_run (options, nested ? &nested_case : &flat_case, error);

  g_unlink (path);
  return done;
}

gboolean
bench_taskflow (const BenchOptions *options, GError **error)
{
  for (guint64 n_tasks = 1000000; n_tasks <= MIN (options->max_spans, 100000000); n_tasks *= 10)
    if (!run_profile (options, n_tasks, FALSE, error) ||
        !run_profile (options, n_tasks, TRUE, error))
      return FALSE;
  return TRUE;
}
