/* What docs/limits.md says of the readers, at each limit that a small file can reach. */
#include <sys/resource.h>

#include "fuzz.h"
#include "tl-registry.h"

#define MADMPI "# MadMPI benchmark\n# size | param | latency | median\n"
#define SENDRECV "# bench: mpi_bench_sendrecv begin\n0 0 1 1\n# bench: mpi_bench_sendrecv end\n"
#define PARAVER "#Paraver (01/02/2026 at 10:30):9:0:1:"
#define HITTERS "Heavy hitter instructions:\n"

/* Returns: (transfer full): @before, then @count of @repeated with its number for each “@”, then
 * @after */
static GString *
repeat (const char *before, const char *repeated, guint count, const char *after)
{
  GString *text = g_string_new (before);

  for (guint i = 0; i < count; i++)
    for (const char *at = repeated; *at != '\0'; at++)
      if (*at == '@')
        g_string_append_printf (text, "%u", i + 1);
      else
        g_string_append_c (text, *at);
  return g_string_append (text, after);
}

/* Takes over @text. Returns: (transfer full) (nullable) */
static TlTrace *
load (GString *text, GError **error)
{
  const char *path = fuzz_write_file ("trace", text->str, text->len);

  g_string_free (text, TRUE);
  return tl_load_trace (path, NULL, &(TlInputContext){ NULL }, error);
}

/* Takes over @start. Returns: (transfer full): it, then @n_mib MiB of blanks, as gzip members */
static GString *
compress_blanks (GString *start, guint n_mib)
{
  g_autoptr (GBytes) head = g_string_free_to_bytes (start);
  g_autoptr (GBytes) blanks = g_string_free_to_bytes (repeat ("", " ", 1 << 20, ""));
  g_autoptr (GBytes) first = fuzz_compress (head);
  g_autoptr (GBytes) next = fuzz_compress (blanks);
  GString *file = g_string_new (NULL);

  for (guint i = 0; i <= n_mib; i++)
    g_string_append_len (file, g_bytes_get_data (i == 0 ? first : next, NULL),
                         (gssize) g_bytes_get_size (i == 0 ? first : next));
  return file;
}

static void
assert_limit (const GError *error, const char *message)
{
  g_assert_error (error, TL_ERROR, TL_ERROR_LIMIT);
  if (!g_pattern_match_simple (message, error->message))
    g_assert_cmpstr (error->message, ==, message);
}

typedef struct {
  const char *name;
  const char *before;
  const char *repeated;
  guint most; /* repeats that are still read */
  const char *after;
  const char *message;
} Limit;

static const Limit limits[] = {
  { "chrome-nesting", "[", "{\"ph\":\"B\",\"ts\":@},", TL_MAX_LEVELS, "{\"ph\":\"i\",\"ts\":1e6}]",
    "*65536 levels*" },
  { "chrome-name", "[{\"ph\":\"X\",\"ts\":0,\"dur\":1,\"name\":\"", "a", TL_MAX_NAME_LENGTH, "\"}]",
    "*name is longer*" },
  { "json-depth", "[{\"ph\":\"i\",\"ts\":0},", "[", 999, "", "*1000 levels*" },
  { "taskflow-depth",
    "{\"executor\":\"0\",\"data\":[{\"worker\":0,\"level\":0,\"data\":[{\"span\":[1,2]},", "[", 996,
    "", "*1000 levels*" },
  { "csv-name", "row,start_s,end_s,name\nA,0,1,", "a", TL_MAX_NAME_LENGTH, "", "*name is longer*" },
  { "madmpi-name", MADMPI "# bench: mpi_bench_", "a", 190, " begin\n0 0 1 1\n", "*200 bytes*" },
  { "madmpi-params", MADMPI "# bench: mpi_bench_a begin\n", "0 -@ 1 1\n", 4096, "",
    "*4096 values*" },
  { "madmpi-benchmarks", MADMPI SENDRECV, "# bench: @ begin\n", (1 << 17) - 1, "",
    "*131072 benchmarks*" },
};

static void
test_limit (gconstpointer data)
{
  const Limit *limit = data;
  g_autoptr (GError) error = NULL;
  g_autoptr (TlTrace) trace =
      load (repeat (limit->before, limit->repeated, limit->most, limit->after), &error);

  g_assert_no_error (error);
  g_assert_nonnull (trace);
  g_assert_null (
      load (repeat (limit->before, limit->repeated, limit->most + 1, limit->after), &error));
  assert_limit (error, limit->message);
}

static void
test_systemds_figures (void)
{
  g_autoptr (GString) line = repeat ("Cache hits: ", "1/", 1 << 16, "1.\n");
  g_autoptr (GError) error = NULL;

  g_assert_null (load (repeat ("SystemDS Statistics:\n", line->str, 64, ""), &error));
  assert_limit (error, "*4194304 figures*");
}

/* One wide slice must not widen the name by that much for each of the others. */
static void
test_systemds_wrapping (void)
{
  g_autoptr (GString) wide = repeat (HITTERS "1 a", " ", 5000, "1.0 1\n  ");
  g_autoptr (GString) slice = repeat (wide->str, "b", 4000, "\n");
  g_autoptr (TlTrace) trace = load (repeat (slice->str, "  c\n", 1000, ""), NULL);
  const char *name = tl_table_get (tl_trace_find_table (trace, "heavy-hitters"), 0, 2).text;

  g_assert_cmpuint (strlen (name), >, 5000);
  g_assert_cmpuint (strlen (name), <, 40000);
}

static void
test_expansion (void)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (TlTrace) trace = load (compress_blanks (g_string_new (MADMPI SENDRECV), 8), &error);

  g_assert_no_error (error);
  g_assert_nonnull (trace);
  g_assert_null (load (compress_blanks (g_string_new (MADMPI SENDRECV), 10000), &error));
  assert_limit (error, "*500 times its size*");
}

static void
test_warnings (void)
{
  g_autoptr (TlTrace) trace = load (repeat (MADMPI SENDRECV, "# bench: @ begin\n", 500, ""), NULL);

  g_assert_cmpuint (trace->warnings->len, ==, 101);
  g_assert_cmpstr (g_ptr_array_index (trace->warnings, 100), ==, "Further warnings are left out.");
}

static void
test_paraver_line (void)
{
  g_autoptr (GError) error = NULL;

  g_assert_null (load (compress_blanks (g_string_new (PARAVER "1(1:1)\n1:0:"), 130), &error));
  assert_limit (error, "*line is longer than 128 MiB*");
}

static void
test_paraver_threads (void)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (TlTrace) trace =
      load (repeat (PARAVER "1(140000:1)\n", "1:0:1:1:@:0:9:1\n", 10000, ""), &error);
  g_autoptr (TlView) view = tl_trace_load_view (trace, "states", NULL, NULL);

  g_assert_cmpuint (view->n_spans, ==, 10000);
  g_assert_null (load (g_string_new (PARAVER "1(4000000:1)\n1:0:1:1:1:0:9:1\n"), &error));
  assert_limit (error, "*4000000 threads*");
}

#if !defined(__SANITIZE_ADDRESS__) && !defined(__SANITIZE_THREAD__)
/* Lets the process map only @room bytes more. */
static void
limit_memory (gsize room)
{
  g_autofree char *status = NULL;
  struct rlimit limit;

  g_assert_true (g_file_get_contents ("/proc/self/statm", &status, NULL, NULL));
  limit.rlim_cur = limit.rlim_max = g_ascii_strtoull (status, NULL, 10) * getpagesize () + room;
  g_assert_no_errno (setrlimit (RLIMIT_AS, &limit));
}

/* Each of these needs more than the room that it gets. */
static const Limit appetites[] = {
  { "chrome-spans", "[", "{\"ph\":\"X\",\"ts\":1,\"dur\":1},", 600000, "]" },
  { "chrome-async", "[", "{\"ph\":\"b\",\"ts\":1},", 600000, "]" },
  { "dagger", "{\"1\":{\"core\":[", "{},", 1000000, "{}]}}" },
  { "csv", "row,name,start_s,end_s\n", "A,a,0,1\n", 2000000, "" },
};

static void
test_lack_of_memory (gconstpointer data)
{
  const Limit *appetite = data;
  g_autoptr (GString) text = NULL;
  g_autoptr (GError) error = NULL;
  const char *path;

  if (!g_test_subprocess ()) {
    g_test_trap_subprocess (NULL, 0, G_TEST_SUBPROCESS_INHERIT_STDERR);
    g_test_trap_assert_passed ();
    return;
  }
  text = repeat (appetite->before, appetite->repeated, appetite->most, appetite->after);
  path = fuzz_write_file ("trace", text->str, text->len);
  tl_registry_get ();
  limit_memory (12 << 20);
  g_assert_null (tl_load_trace (path, NULL, &(TlInputContext){ NULL }, &error));
  assert_limit (error, "*not enough memory*");
}
#endif

static void
add_tests (const char *prefix, const Limit *cases, guint n_cases, GTestDataFunc func)
{
  for (guint i = 0; i < n_cases; i++) {
    g_autofree char *name = g_strconcat (prefix, cases[i].name, NULL);

    g_test_add_data_func (name, &cases[i], func);
  }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  add_tests ("/limits/", limits, G_N_ELEMENTS (limits), test_limit);
  g_test_add_func ("/limits/expansion", test_expansion);
  g_test_add_func ("/limits/warnings", test_warnings);
  g_test_add_func ("/limits/paraver-line", test_paraver_line);
  g_test_add_func ("/limits/paraver-threads", test_paraver_threads);
  g_test_add_func ("/limits/systemds-figures", test_systemds_figures);
  g_test_add_func ("/limits/systemds-wrapping", test_systemds_wrapping);
#if !defined(__SANITIZE_ADDRESS__) && !defined(__SANITIZE_THREAD__)
  /* The sanitizers map their heaps in advance. */
  add_tests ("/limits/memory/", appetites, G_N_ELEMENTS (appetites), test_lack_of_memory);
#endif
  return g_test_run ();
}
