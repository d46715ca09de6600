/* The sanitizer, with glib-order.c, must pass what GLib orders and still catch what it does not. */

#include <gio/gio.h>

static GMutex locks[2];
static int shared;

static gpointer
add_under (gpointer lock)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (lock);

  shared++;
  return NULL;
}

static void
use_locks (gboolean racy)
{
  GThread *thread = g_thread_new ("adder", add_under, &locks[0]);

  g_usleep (G_USEC_PER_SEC / 20);
  add_under (&locks[racy ? 1 : 0]);
  g_thread_join (thread);
}

static void
add_in_pool (gpointer item, gpointer data)
{
  g_usleep (G_USEC_PER_SEC / 20);
  shared++;
}

static void
use_pool (gboolean racy)
{
  GThreadPool *pool = g_thread_pool_new (add_in_pool, NULL, 1, FALSE, NULL);

  shared++;
  g_thread_pool_push (pool, pool, NULL);
  if (racy)
    shared++;
  g_thread_pool_free (pool, FALSE, TRUE);
  shared++;
}

static void
add_in_task (GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
  add_in_pool (NULL, NULL);
  g_task_return_boolean (task, TRUE);
}

static void
on_added (GObject *source, GAsyncResult *task, gpointer loop)
{
  shared++;
  g_main_loop_quit (loop);
}

static void
use_task (gboolean racy)
{
  g_autoptr (GMainLoop) loop = g_main_loop_new (NULL, FALSE);
  g_autoptr (GTask) task = g_task_new (NULL, NULL, on_added, loop);

  shared++;
  g_task_run_in_thread (task, add_in_task);
  if (racy)
    shared++;
  g_main_loop_run (loop);
}

typedef struct {
  const char *path;
  void (*use) (gboolean racy);
  gboolean racy;
} Case;

static void
test_case (gconstpointer data)
{
  const Case *self = data;

  if (g_test_subprocess ()) {
    self->use (self->racy);
    return;
  }

  g_test_trap_subprocess (NULL, 0, 0);
  if (self->racy) {
    g_test_trap_assert_failed ();
    g_test_trap_assert_stderr ("*data race*global 'shared'*");
  } else {
    g_test_trap_assert_passed ();
  }
}

int
main (int argc, char **argv)
{
  static const Case cases[] = {
    { "/order/lock/same", use_locks, FALSE },   { "/order/lock/other", use_locks, TRUE },
    { "/order/pool/awaited", use_pool, FALSE }, { "/order/pool/meanwhile", use_pool, TRUE },
    { "/order/task/awaited", use_task, FALSE }, { "/order/task/meanwhile", use_task, TRUE },
  };

  g_test_init (&argc, &argv, NULL);
  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    g_test_add_data_func (cases[i].path, &cases[i], test_case);
  return g_test_run ();
}
