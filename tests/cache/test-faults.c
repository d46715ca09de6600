/* A kill, a full disk, a cancel or another process at each call that writes to the cache in turn.
 * The linker sends those calls here. */
#include <errno.h>
#include <fcntl.h>
#include <glib/gstdio.h>
#include <signal.h>
#include <sys/file.h>
#include <sys/wait.h>

#include "support.h"
#include "tl-arena.h"
#include "tl-histogram.h"
#include "tl-links.h"
#include "tl-profile.h"
#include "tl-segments.h"
#include "tl-summary.h"
#include "tl-view-builder.h"

#define KILL_OPTION "--killed-at"

typedef enum {
  FAULT_KILL,
  FAULT_FULL,
  FAULT_CANCEL,
  FAULT_RIVAL, /* another process clears the cache, once */
} Fault;

static const char *program;
static Fault fault;
static int calls_left = G_MAXINT; /* atomic */
static int n_looks;               /* at a cancellable; atomic */
static int n_failed_renames;      /* atomic */
static GCancellable *cancellable;
static gboolean rival_takes_next_draft;
static int rival_draft = -1;

/* Returns: whether the call is to fail, as all later ones then do */
static gboolean
strike (void)
{
  int left = g_atomic_int_add (&calls_left, -1);

  if (left > 0)
    return FALSE;
  if (fault == FAULT_RIVAL && left == 0)
    g_assert_true (tl_cache_clear (NULL));
  if (fault == FAULT_KILL)
    raise (SIGKILL);
  if (fault == FAULT_CANCEL)
    g_cancellable_cancel (cancellable);
  errno = ENOSPC;
  return fault == FAULT_FULL;
}

static int
count_failure (int result)
{
  g_atomic_int_add (&n_failed_renames, result != 0);
  return result;
}

/* Locks belong to open files, so one process can play both parts. */
static gboolean
before_lock (void)
{
  if (rival_takes_next_draft) {
    g_auto (GStrv) drafts = list_cache (".draft");

    rival_takes_next_draft = FALSE;
    rival_draft = g_open (drafts[0], O_RDWR | O_CLOEXEC, 0);
    g_assert_no_errno (flock (rival_draft, LOCK_EX | LOCK_NB));
  }
  return fault == FAULT_RIVAL && strike ();
}

#define WRAP(type, name, parameters, body) \
  type __real_##name parameters; \
  type __wrap_##name parameters; \
  type __wrap_##name parameters \
  { \
    return body; \
  }

#define WRAP_WRITE(type, name, parameters, arguments) \
  WRAP (type, name, parameters, strike () ? -1 : __real_##name arguments)

#define WRAP_LOOK(name, parameters, arguments) \
  WRAP (gboolean, name, parameters, (g_atomic_int_inc (&n_looks), __real_##name arguments))

WRAP_WRITE (int, fallocate64, (int fd, int mode, off_t at, off_t size), (fd, mode, at, size))
WRAP_WRITE (ssize_t, pwrite64, (int fd, const void *data, size_t size, off_t at),
            (fd, data, size, at))
WRAP_WRITE (int, fdatasync, (int fd), (fd))
WRAP_WRITE (int, futimens, (int fd, const struct timespec *times), (fd, times))
WRAP (int, rename, (const char *from, const char *to),
      strike () ? -1 : count_failure (__real_rename (from, to)))
WRAP (int, flock, (int fd, int operation), before_lock () ? -1 : __real_flock (fd, operation))
WRAP_LOOK (g_cancellable_is_cancelled, (GCancellable * self), (self))
WRAP_LOOK (g_cancellable_set_error_if_cancelled, (GCancellable * self, GError **error),
           (self, error))

/* Returns: (transfer full): the view "mpi", once it is ready to be shown */
static TlView *
show (GError **error)
{
  g_autoptr (TlTrace) trace =
      tl_load_trace ("run.prv", NULL, &(TlInputContext){ .cancellable = cancellable }, error);
  g_autoptr (TlView) view =
      trace != NULL ? tl_trace_load_view (trace, "mpi", cancellable, error) : NULL;
  g_autoptr (TlIndex) index = view != NULL ? tl_index_new (view, NULL, cancellable, error) : NULL;
  g_autoptr (TlShading) shading =
      index != NULL ? tl_shading_new (index, TL_COLOUR_BY_KIND, NULL, cancellable, error) : NULL;

  return shading != NULL ? g_steal_pointer (&view) : NULL;
}

/* Returns: whether the fault struck */
static gboolean
disarm (void)
{
  gboolean struck = calls_left < 0;

  calls_left = G_MAXINT;
  g_clear_object (&cancellable);
  return struck;
}

static void
assert_shows (const char *expected)
{
  g_autoptr (TlView) view = show (NULL);
  g_autofree char *found = digest_view (view);

  g_assert_cmpstr (found, ==, expected);
}

static gboolean
kill_at (int call, const char *expected)
{
  g_autofree char *number = g_strdup_printf ("%d", call);
  int status;

  g_assert_true (g_spawn_sync (NULL, (char *[]){ (char *) program, KILL_OPTION, number, NULL },
                               NULL, G_SPAWN_DEFAULT, NULL, NULL, NULL, NULL, &status, NULL));
  g_assert_true (status == 0 || (WIFSIGNALED (status) && WTERMSIG (status) == SIGKILL));
  return status != 0;
}

static gboolean
fill_at (int call, const char *expected)
{
  fault = FAULT_FULL;
  calls_left = call;
  assert_shows (expected);
  g_assert_cmpuint (count_cache (".draft"), ==, 0);
  return disarm ();
}

static gboolean
cancel_at (int call, const char *expected)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (TlView) view = NULL;

  fault = FAULT_CANCEL;
  calls_left = call;
  cancellable = g_cancellable_new ();
  view = show (&error);
  g_assert_cmpuint (count_cache (".draft"), ==, 0);
  if (view == NULL)
    g_assert_error (error, G_IO_ERROR, G_IO_ERROR_CANCELLED);
  else
    g_assert_false (g_cancellable_is_cancelled (cancellable));
  return disarm ();
}

static gboolean
meet_rival_at (int call, const char *expected)
{
  fault = FAULT_RIVAL;
  calls_left = call;
  n_failed_renames = 0;
  assert_shows (expected);
  g_assert_cmpint (n_failed_renames, ==, 0);
  return disarm ();
}

static void
try_each_call (gboolean (*attempt) (int call, const char *expected))
{
  g_autoptr (TlTrace) fresh = NULL;
  g_autoptr (TlView) view = NULL;
  g_autofree char *expected = NULL;
  int call = 0;

  /* Its messages are enough to need a large extent, and to grow in it. */
  write_paraver ("run.prv", 2, 15000);
  fresh = load ("run.prv", TL_CACHE_NEVER);
  view = tl_trace_load_view (fresh, "mpi", NULL, NULL);
  expected = digest_view (view);

  while (attempt (call++, expected)) {
    assert_shows (expected);
    g_assert_cmpuint (count_cache (".draft"), ==, 0);
    g_assert_true (tl_cache_clear (NULL));
  }
  g_assert_cmpint (call, >, 30);
}

static void
test_killed (void)
{
  try_each_call (kill_at);
}

static void
test_disk_full (void)
{
  try_each_call (fill_at);
}

static void
test_cancelled (void)
{
  try_each_call (cancel_at);
}

/* Blocks that were reserved may still fail, and the mapping would then raise SIGBUS. */
static void
test_write_fails (void)
{
  static guint8 block[TL_ARENA_STEP];
  g_autoptr (TlStore) store = tl_store_new (KEY, TL_CACHE_ALWAYS, 0, NULL);
  g_auto (TlColumn) column = tl_column_new (store);
  const gsize half = sizeof block / 2;

  for (gsize i = 0; i < sizeof block; i++)
    block[i] = i % 251;
  g_assert_true (tl_column_grow (&column, sizeof block, NULL));
  column.size = 0;
  g_assert_true (tl_column_append (&column, block, half, NULL));
  g_assert_cmpuint (column.extent, >, 0);

  fault = FAULT_FULL;
  calls_left = 0;
  g_assert_true (tl_column_append (&column, block + half, half, NULL));
  g_assert_true (disarm ());
  g_assert_cmpuint (column.extent, ==, 0);
  g_assert_cmpmem (column.data, column.size, block, sizeof block);
  g_assert_cmpstr (tl_store_get_fault (store), ==, g_strerror (ENOSPC));
}

static void
test_rival (void)
{
  try_each_call (meet_rival_at);
}

/* The rival has found a new draft unlocked, and is about to remove it. */
static void
test_rival_holds_draft (void)
{
  g_autofree char *path = NULL;
  struct stat ours;
  struct stat taken;
  int fd;

  rival_takes_next_draft = TRUE;
  fd = tl_cache_create_draft (&path);
  g_assert_no_errno (fstat (fd, &ours));
  g_assert_no_errno (fstat (rival_draft, &taken));
  g_assert_cmpuint (ours.st_ino, !=, taken.st_ino);

  close (rival_draft);
  g_assert_true (tl_cache_clear (NULL));
  g_assert_cmpuint (count_cache (".draft"), ==, 1);
  g_assert_true (g_file_test (path, G_FILE_TEST_EXISTS));
  close (fd);
}

static void
test_no_folder (void)
{
  g_autoptr (TlTrace) trace = NULL;

  write_file ("cache", "in the way");
  write_paraver ("run.prv", 2, 200);
  trace = load ("run.prv", TL_CACHE_IF_LARGE);
  g_assert_nonnull (strstr (trace->warnings->pdata[trace->warnings->len - 1], "not kept"));
  assert_like_fresh (trace);
}

static void
assert_looked (int n_passes, guint n_spans)
{
  g_assert_cmpint (n_looks, >=, n_passes * (n_spans / TL_CANCEL_STRIDE));
  n_looks = 0;
}

/* Each pass over one long lane looks at the cancellable all along it. */
static void
test_long_lane (void)
{
  const guint n_spans = 64 * TL_CANCEL_STRIDE;
  g_autoptr (TlViewBuilder) builder =
      tl_view_builder_new (&(TlViewInfo){ sizeof (TlViewInfo), "long", "Long" }, NULL);
  g_autoptr (TlView) view = NULL;
  g_autoptr (TlIndex) index = NULL;
  g_autoptr (TlScope) scope = NULL;
  g_auto (TlProfile) profile = { NULL };
  guint32 label;

  tl_view_builder_add_row (builder, &(TlRowInfo){ sizeof (TlRowInfo), "row", TL_NONE });
  tl_view_builder_add_kind (builder, &(TlKindInfo){ sizeof (TlKindInfo), "kind", TRUE });
  label = tl_view_builder_intern_label (builder, "", 0, 0);
  for (gint64 i = 0; i < n_spans; i++) {
    gint64 time = i ^ 1;
    TlSpanBatch batch = { sizeof batch, 0, 0, 1, &time, &time, &label };

    g_assert_true (tl_view_builder_add_spans (builder, &batch, NULL));
  }

  n_looks = 0;
  view = tl_view_builder_finish (builder, NULL);
  assert_looked (2, n_spans);
  index = tl_index_new (view, NULL, NULL, NULL);
  assert_looked (2, n_spans);
  tl_shading_unref (tl_shading_new (index, TL_COLOUR_BY_NAME, NULL, NULL, NULL));
  assert_looked (2, n_spans);
  tl_span_set_unref (tl_links_find_chain (view, 1, NULL, NULL));
  assert_looked (1, n_spans);

  scope = tl_scope_new (index, NULL, NULL);
  g_free (tl_histogram_new (scope, view->extent, NULL, NULL));
  assert_looked (2, n_spans);
  g_array_unref (tl_segments_find (scope, view->extent, TL_DETAIL_CLUSTER, 2, NULL));
  assert_looked (1, n_spans);
  g_assert_true (tl_profile_init (&profile, scope, view->extent, NULL));
  assert_looked (1, n_spans);
  /* One pass is the scan; the sweep looks twice in each of its stretches, which are half as long.
   */
  tl_summary_free (tl_summary_new (scope, view->extent, NULL));
  assert_looked (5, n_spans);
}

int
main (int argc, char **argv)
{
  g_autofree char *path = g_canonicalize_filename (argv[0], NULL);

  if (argc == 3 && g_str_equal (argv[1], KILL_OPTION)) {
    calls_left = (int) g_ascii_strtoll (argv[2], NULL, 10);
    tl_view_unref (show (NULL));
    return EXIT_SUCCESS;
  }

  program = path;
  g_test_init (&argc, &argv, NULL);
  add_cache_test ("/cache/faults/killed", test_killed);
  add_cache_test ("/cache/faults/disk-full", test_disk_full);
  add_cache_test ("/cache/faults/cancelled", test_cancelled);
  add_cache_test ("/cache/faults/write-fails", test_write_fails);
  add_cache_test ("/cache/faults/rival", test_rival);
  add_cache_test ("/cache/faults/rival-holds-draft", test_rival_holds_draft);
  add_cache_test ("/cache/faults/no-folder", test_no_folder);
  add_cache_test ("/cache/faults/long-lane", test_long_lane);
  return g_test_run ();
}
