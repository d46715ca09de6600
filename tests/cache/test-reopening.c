/* What the cache gives is what the file gives, or it is not used. */
#include <fcntl.h>
#include <glib/gstdio.h>

#include "support.h"
#include "tl-registry.h"
#include "tl-retime.h"
#include "tl-trace-cache.h"

#define TRACE_FILE "trace.cache"

/* Returns: (transfer full): the inodes of the cache's files, which a new writing changes */
static char *
list_inodes (void)
{
  g_auto (GStrv) paths = list_cache ("");
  GString *list = g_string_new (NULL);
  GStatBuf status;

  for (guint i = 0; paths[i] != NULL; i++) {
    g_assert_no_errno (g_stat (paths[i], &status));
    g_string_append_printf (list, "%s %lu\n", paths[i], (unsigned long) status.st_ino);
  }
  return g_string_free (list, FALSE);
}

static void
check_both_openings (const char *path)
{
  g_autofree char *written = NULL;
  g_autofree char *reused = NULL;

  g_assert_true (tl_cache_clear (NULL));
  g_assert_false (open_and_check (path));
  written = list_inodes ();
  g_assert_cmpuint (count_cache (TL_CACHE_SUFFIX), >=, 4);
  g_assert_true (open_and_check (path));
  reused = list_inodes ();
  g_assert_cmpstr (reused, ==, written);
}

static void
test_identical (void)
{
  static const char *const profiles[] = {
    "v3.11.0-executors.tfp",
    "v3.11.0-names.json",
    "v3.7.0-subflow.chrome.json",
    "v4.1.0-mixed.tfp",
  };

  write_paraver ("long.prv", 2, 80000);
  write_paraver ("wide.prv", 2000, 6000);
  write_chrome ("run.json", 3000);
  for (gsize i = 0; i < G_N_ELEMENTS (profiles); i++)
    check_both_openings (
        g_test_get_filename (G_TEST_DIST, "fixtures", "taskflow", profiles[i], NULL));
  check_both_openings ("wide.prv");
  check_both_openings ("run.json");

  /* This one starts on the heap, and is found to be large on the way. */
  g_setenv ("TRACELANE_CACHE_THRESHOLD", "2500000", TRUE);
  check_both_openings ("long.prv");
}

static void
test_small_or_unwanted (void)
{
  g_autoptr (TlTrace) trace = NULL;

  write_paraver ("run.prv", 3, 300);
  tl_trace_unref (load ("run.prv", TL_CACHE_NEVER));
  g_unsetenv ("TRACELANE_CACHE_THRESHOLD");
  g_assert_false (open_and_check ("run.prv"));
  g_assert_false (g_file_test ("cache", G_FILE_TEST_EXISTS));

  tl_trace_unref (load ("run.prv", TL_CACHE_ALWAYS));
  g_assert_true (open_and_check ("run.prv"));
  trace = load ("run.prv", TL_CACHE_NEVER);
  g_assert_false (was_reopened (trace));
}

static void
overwrite (const char *path, off_t offset, char byte, gboolean keep_date)
{
  int fd = g_open (path, O_WRONLY, 0);
  GStatBuf status;

  g_assert_no_errno (fstat (fd, &status));
  g_assert_cmpint (pwrite (fd, &byte, 1, offset), ==, 1);
  if (keep_date)
    g_assert_no_errno (futimens (fd, (struct timespec[]){ status.st_atim, status.st_mtim }));
  close (fd);
}

static void
assert_rebuilt_once (const char *path)
{
  g_assert_false (open_and_check (path));
  g_assert_true (open_and_check (path));
  g_assert_cmpuint (count_cache (TRACE_FILE), ==, 1);
}

static void
test_stale (void)
{
  write_paraver ("run.prv", 2, 200);
  assert_rebuilt_once ("run.prv");
  write_paraver ("run.prv", 2, 201);
  assert_rebuilt_once ("run.prv");
  overwrite ("run.prv", strlen ("#Paraver (0"), '2', TRUE);
  assert_rebuilt_once ("run.prv");

  write_file ("run.row", "LEVEL THREAD SIZE 2\nleft\nright\n");
  assert_rebuilt_once ("run.prv");
  write_file ("run.row", "LEVEL THREAD SIZE 2\nport\nright\n");
  assert_rebuilt_once ("run.prv");
  g_assert_no_errno (g_unlink ("run.row"));
  assert_rebuilt_once ("run.prv");

  g_assert_no_errno (g_chdir ("cache"));
  g_assert_true (open_and_check ("../run.prv"));
}

static gint64
load_cut (gboolean expect_reopened)
{
  TlInputContext context = { (const char *[]){ "filter=cut.xml", NULL } };
  g_autofree char *path = tl_cache_build_path ("../run.prv");
  g_autoptr (TlTrace) trace = tl_load_trace (path, NULL, &context, NULL);
  g_autoptr (TlView) view = tl_trace_load_view (trace, NULL, NULL, NULL);

  g_assert_cmpint (was_reopened (trace), ==, expect_reopened);
  return view->extent.to;
}

static void
write_cut (guint end)
{
  g_autofree char *text = g_strdup_printf (
      "<config><cutter><by_time>1</by_time><maximum_time>%u</maximum_time><original_time>0</original_time></cutter></config>",
      end);

  write_file ("cut.xml", text);
}

static void
test_options (void)
{
  write_paraver ("run.prv", 2, 200);
  g_assert_false (open_and_check ("run.prv"));
  write_cut (5000);
  g_assert_cmpint (load_cut (FALSE), ==, 5000);
  g_assert_cmpint (load_cut (TRUE), ==, 5000);
  write_cut (7000);
  g_assert_cmpint (load_cut (FALSE), ==, 7000);
  g_assert_true (open_and_check ("run.prv"));

  g_setenv ("LANGUAGE", "xx", TRUE);
  g_assert_false (open_and_check ("run.prv"));
  g_unsetenv ("LANGUAGE");

  g_assert_no_errno (g_mkdir ("other", 0700));
  g_assert_no_errno (g_chdir ("other"));
  write_cut (9000);
  g_assert_cmpint (load_cut (FALSE), ==, 9000);
}

static void
test_reader_version (void)
{
  TlReader reader = *tl_registry_find ("paraver");
  TlInputContext context = { NULL };
  g_autoptr (TlInput) input = NULL;
  g_autofree char *old_key = NULL;
  g_autofree char *new_key = NULL;

  write_paraver ("run.prv", 2, 200);
  input = tl_input_open ("run.prv", &context, NULL);
  old_key = tl_trace_cache_make_key (input, &reader);
  reader.version = "next";
  new_key = tl_trace_cache_make_key (input, &reader);
  g_assert_cmpstr (new_key, !=, old_key);
}

typedef enum {
  DAMAGE_EMPTIED,
  DAMAGE_CUT,
  DAMAGE_WRITTEN,
  DAMAGE_HEADER,
  DAMAGE_RECORD,
  N_DAMAGES,
} Damage;

static void
damage_file (const char *path, Damage damage)
{
  g_autofree char *bytes = NULL;
  gsize size;
  gsize at = 20;

  g_assert_true (g_file_get_contents (path, &bytes, &size, NULL));
  if (damage == DAMAGE_EMPTIED || damage == DAMAGE_CUT) {
    g_assert_no_errno (truncate (path, damage == DAMAGE_CUT ? (off_t) size - 1 : 0));
    return;
  }
  /* The header ends with the record's offset and size, and the first column follows its page. */
  if (damage == DAMAGE_RECORD)
    at = ((const guint64 *) bytes)[9];
  else if (damage == DAMAGE_WRITTEN)
    at = 1 << 16;
  overwrite (path, (off_t) at, (char) ~bytes[at], damage != DAMAGE_WRITTEN);
}

static void
test_damaged (void)
{
  write_paraver ("run.prv", 2, 200);
  g_assert_false (open_and_check ("run.prv"));

  for (guint i = 0; i < 2 * N_DAMAGES; i++) {
    g_auto (GStrv) paths = list_cache (TL_CACHE_SUFFIX);
    gboolean spares_trace = i % 2 == 0;

    for (guint j = 0; paths[j] != NULL; j++)
      if (g_str_has_suffix (paths[j], TRACE_FILE) != spares_trace)
        damage_file (paths[j], i / 2);
    g_assert_cmpint (open_and_check ("run.prv"), ==, spares_trace);
  }
}

static void
set_limit (guint64 limit)
{
  g_autofree char *text = g_strdup_printf ("%" G_GUINT64_FORMAT, limit);

  g_setenv ("TRACELANE_CACHE_LIMIT", text, TRUE);
}

static gboolean
touch (const char *path)
{
  g_autoptr (TlTrace) trace = load (path, TL_CACHE_IF_LARGE);

  /* The clock of files ticks coarsely. */
  g_usleep (20000);
  return was_reopened (trace);
}

static void
test_limit (void)
{
  g_autoptr (TlTrace) trace = NULL;
  guint64 limit;

  write_paraver ("a.prv", 2, 200);
  write_paraver ("b.prv", 2, 200);
  write_paraver ("c.prv", 2, 200);
  g_assert_false (touch ("a.prv"));
  limit = tl_cache_get_size () * 5 / 2;
  set_limit (limit);
  g_assert_false (touch ("b.prv"));
  g_assert_true (touch ("a.prv"));
  g_assert_false (touch ("c.prv"));
  g_assert_cmpuint (tl_cache_get_size (), <=, limit);
  g_assert_true (touch ("a.prv"));
  g_assert_true (touch ("c.prv"));

  set_limit (1000);
  trace = load ("b.prv", TL_CACHE_IF_LARGE);
  g_assert_false (was_reopened (trace));
  g_assert_nonnull (strstr (trace->warnings->pdata[trace->warnings->len - 1], "size limit"));
  assert_like_fresh (trace);
  g_assert_cmpuint (count_cache (""), ==, 2);
}

static void
test_clear (void)
{
  g_autoptr (TlTrace) trace = NULL;
  g_autoptr (TlStore) busy = tl_store_new ("busy", TL_CACHE_ALWAYS, 0, NULL);
  g_auto (TlColumn) column = tl_column_new (busy);

  write_paraver ("run.prv", 2, 200);
  g_assert_false (touch ("run.prv"));
  trace = load ("run.prv", TL_CACHE_IF_LARGE);
  write_file ("cache/mine.cache", "not the cache's");
  g_assert_true (tl_column_grow (&column, 100, NULL));

  g_assert_true (tl_cache_clear (NULL));
  g_assert_cmpuint (count_cache (".draft"), ==, 1);
  g_assert_cmpuint (count_cache (""), ==, 2);
  assert_like_fresh (trace);
}

static char *
digest_retimed (TlCacheUse cache, gint64 offset)
{
  g_autoptr (TlTrace) trace = load ("run.prv", cache);
  g_autoptr (TlView) view = tl_trace_load_view (trace, "mpi", NULL, NULL);
  g_autofree TlClockSkew *skews = g_new0 (TlClockSkew, view->n_clocks + 1);
  g_autoptr (TlView) copy = NULL;

  skews[0].offset = offset;
  copy = tl_view_retime (view, skews, NULL, NULL, NULL);
  return digest_view (copy);
}

static void
test_retimed (void)
{
  write_paraver ("run.prv", 2, 200);
  for (gint64 offset = 1000; offset <= 2000; offset += 1000) {
    g_autofree char *expected = digest_retimed (TL_CACHE_NEVER, offset);
    g_autofree char *found = digest_retimed (TL_CACHE_IF_LARGE, offset);

    g_assert_cmpstr (found, ==, expected);
    g_assert_true (open_and_check ("run.prv"));
  }
}

static void
test_changed_while_open (void)
{
  g_autoptr (TlTrace) fresh = NULL;
  g_autoptr (TlTrace) cached = NULL;
  g_autofree char *expected = NULL;
  g_autofree char *found = NULL;

  write_paraver ("run.prv", 2, 2000);
  fresh = load ("run.prv", TL_CACHE_NEVER);
  expected = digest_trace (fresh, NULL, NULL);
  g_assert_false (touch ("run.prv"));
  cached = load ("run.prv", TL_CACHE_IF_LARGE);

  g_assert_no_errno (truncate ("run.prv", 5000));
  g_assert_false (open_and_check ("run.prv"));
  found = digest_trace (cached, NULL, NULL);
  g_assert_cmpstr (found, ==, expected);
  g_assert_true (open_and_check ("run.prv"));
}

static void
change_file (double fraction, gpointer how)
{
  int *change = how;

  if (fraction < 0.5 || *change == 0)
    return;
  if (*change == 't')
    g_assert_no_errno (truncate ("run.prv", 100));
  else
    write_paraver ("run.prv", 1, 10);
  *change = 0;
}

static void
test_changed_while_loading (void)
{
  for (const char *how = "tr"; *how != '\0'; how++) {
    int change = (guchar) *how;
    TlInputContext context = { .progress = change_file, .progress_data = &change };
    g_autoptr (TlTrace) trace = NULL;

    write_paraver ("run.prv", 2, 20000);
    trace = tl_load_trace ("run.prv", NULL, &context, NULL);
    g_assert_nonnull (trace);
    g_assert_nonnull (strstr (trace->warnings->pdata[trace->warnings->len - 1], "changed while"));
    g_free (digest_trace (trace, NULL, NULL));
    g_assert_cmpuint (count_cache (""), ==, 0);
  }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  add_cache_test ("/cache/reopening/identical", test_identical);
  add_cache_test ("/cache/reopening/small-or-unwanted", test_small_or_unwanted);
  add_cache_test ("/cache/reopening/stale", test_stale);
  add_cache_test ("/cache/reopening/options", test_options);
  add_cache_test ("/cache/reopening/reader-version", test_reader_version);
  add_cache_test ("/cache/reopening/damaged", test_damaged);
  add_cache_test ("/cache/reopening/limit", test_limit);
  add_cache_test ("/cache/reopening/clear", test_clear);
  add_cache_test ("/cache/reopening/retimed", test_retimed);
  add_cache_test ("/cache/reopening/changed-while-open", test_changed_while_open);
  add_cache_test ("/cache/reopening/changed-while-loading", test_changed_while_loading);
  return g_test_run ();
}
