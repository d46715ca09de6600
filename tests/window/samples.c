#include "samples.h"

#define N_EXECUTORS 2

/* As Taskflow 4.0 numbers them. */
enum {
  TYPE_STATIC = 1,
  TYPE_SUBFLOW = 3
};

static char *
write_bytes (const char *name, const char *bytes, gsize size)
{
  g_autoptr (GError) error = NULL;
  char *path = g_build_filename (g_get_tmp_dir (), name, NULL);
  g_autofree char *folder = g_path_get_dirname (path);

  g_assert_cmpint (g_mkdir_with_parents (folder, 0700), ==, 0);
  g_file_set_contents_full (path, bytes, (gssize) size, G_FILE_SET_CONTENTS_NONE, 0600, &error);
  g_assert_no_error (error);
  return path;
}

char *
write_text (const char *name, const char *text)
{
  return write_bytes (name, text, strlen (text));
}

static void
append_number (GString *file, gint64 number)
{
  g_string_append_len (file, (const char *) &number, sizeof number);
}

static void
append_task (GString *file, const char *name, gint32 type, gint64 start, gint64 length)
{
  append_number (file, (gint64) strlen (name));
  g_string_append (file, name);
  g_string_append_len (file, (const char *) &type, sizeof type);
  append_number (file, ORIGIN + start);
  append_number (file, ORIGIN + start + length);
}

static void
append_worker (GString *file, guint row, guint n_tasks)
{
  append_number (file, row == 0 ? 2 : 1);
  append_number (file, n_tasks);
  for (guint i = 0; i < n_tasks; i++) {
    if (row == 0 && i == 4)
      append_task (file, "assemble", TYPE_SUBFLOW, i * MS, 900 * US);
    else
      append_task (file, i % 5 == 2 ? "solve" : "step", TYPE_STATIC, i * MS,
                   (400 + 100 * (row % 4)) * US);
  }
  if (row == 0) {
    append_number (file, 1);
    append_task (file, "inner", TYPE_STATIC, 4100 * US, 300 * US);
  }
}

char *
write_profile (const char *name, guint n_workers, guint n_tasks)
{
  g_autoptr (GString) file = g_string_new (NULL);

  append_number (file, N_EXECUTORS);
  for (guint executor = 0; executor < N_EXECUTORS; executor++) {
    append_number (file, executor);
    append_number (file, ORIGIN);
    append_number (file, n_workers);
    for (guint worker = 0; worker < n_workers; worker++)
      append_worker (file, executor * n_workers + worker, n_tasks);
  }
  return write_bytes (name, file->str, file->len);
}

char *
write_paraver_trace (void)
{
  return write_paraver_trace_as ("run.prv");
}

char *
write_paraver_trace_as (const char *name)
{
  return write_text (name, "#Paraver (01/01/2020 at 00:00):1000_ns:1(2):1:2(1:1,1:1)\n"
                           "1:1:1:1:1:0:400:1\n"
                           "1:2:1:2:1:0:200:1\n"
                           "1:2:1:2:1:200:700:3\n"
                           "2:2:1:2:1:200:50000001:2\n"
                           "1:1:1:1:1:400:600:4\n"
                           "2:1:1:1:1:400:50000001:1\n"
                           "1:1:1:1:1:600:1000:1\n"
                           "2:1:1:1:1:600:50000001:0\n"
                           "1:2:1:2:1:700:1000:1\n"
                           "2:2:1:2:1:700:50000001:0\n");
}

char *
write_rally (const char *name, gint64 offset)
{
  g_autoptr (GString) text =
      g_string_new ("#Paraver (01/01/2020 at 00:00):4200000_ns:2(1,1):1:2(1:1,1:2)\n");

  for (gint64 half = 0; half < 2 * (gint64) N_ROUNDS; half++) {
    int from = (int) (half % 2) + 1;
    int to = 3 - from;
    gint64 start = ROUND + half * ROUND / 2;
    long own = (long) (start + (from == 2 ? offset : 0));
    long other = (long) (start + (to == 2 ? offset : 0));
    long sent = own + (long) (ROUND / 2 - WIRE);
    long received = other + (long) (ROUND / 2);

    g_string_append_printf (text, "1:%d:1:%d:1:%ld:%ld:1\n", from, from, own, sent);
    g_string_append_printf (text, "1:%d:1:%d:1:%ld:%ld:3\n", to, to, other, received);
    g_string_append_printf (text, "3:%d:1:%d:1:%ld:%ld:%d:1:%d:1:%ld:%ld:8:1\n", from, from, sent,
                            sent, to, to, other, received);
  }
  return write_text (name, text->str);
}

char *
write_statistics (void)
{
  return write_text ("run.log", "SystemDS Statistics:\n"
                                "Total elapsed time:\t\t5.000 sec.\n"
                                "Total compilation time:\t\t0.500 sec.\n"
                                "Total execution time:\t\t4.500 sec.\n"
                                "Heavy hitter instructions:\n"
                                " #  Instruction  Time(s)  Count\n"
                                " 1  tsmm  2.500  10\n"
                                " 2  rand  1.250  12345\n"
                                " 3  solve  0.500  2\n");
}

#define BENCH(name, lines) \
  "# bench: mpi_bench_" name " begin\n" lines "# bench: mpi_bench_" name " end\n"
#define HEADING "# size | latency | median\n"

char *
write_benchmark (void)
{
  return write_text ("bench.dat",
                     "# MadMPI benchmark\n" BENCH ("sendrecv", HEADING
                                                   "0 0.5 0.5\n1024 10.25 10.25\n4096 40.5 40.5\n")
                         BENCH ("overlap_recv",
                                BENCH ("overlap_recv%0", HEADING "4096 50 51\n")
                                    BENCH ("overlap_recv%100", HEADING "4096 122 123\n")));
}
