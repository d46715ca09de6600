/* A load that is cancelled at each look at its cancellable in turn. */
#include "support.h"

static int looks_left; /* atomic */

/* This takes the place of GIO's, for the readers too. */
TL_API gboolean
g_cancellable_set_error_if_cancelled (GCancellable *cancellable, GError **error)
{
  if (cancellable != NULL && g_atomic_int_add (&looks_left, -1) == 0)
    g_cancellable_cancel (cancellable);
  if (!g_cancellable_is_cancelled (cancellable))
    return FALSE;
  g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_CANCELLED, "Cancelled");
  return TRUE;
}

/* Returns: whether the load came as far as that look */
static gboolean
cancel_at (const char *path, int look)
{
  g_autoptr (GCancellable) cancellable = g_cancellable_new ();
  TlInputContext context = { .cancellable = cancellable, .cache = TL_CACHE_NEVER };
  g_autoptr (GError) error = NULL;
  g_autoptr (TlTrace) trace = NULL;

  looks_left = look;
  trace = tl_load_trace (path, NULL, &context, &error);
  if (trace != NULL) {
    g_assert_false (g_cancellable_is_cancelled (cancellable));
    return FALSE;
  }
  g_assert_error (error, G_IO_ERROR, G_IO_ERROR_CANCELLED);
  return TRUE;
}

static void
try_each_look (const char *path)
{
  int look = 0;

  while (cancel_at (path, look))
    look++;
  g_assert_cmpint (look, >, 10);
}

static void
test_each_look (void)
{
  static const char *const fixtures[] = {
    "fuzz/seeds/dagger/graph.json",         "fixtures/taskflow/v3.11.0-executors.tfp",
    "fixtures/taskflow/v3.11.0-names.json", "fixtures/taskflow/v3.7.0-subflow.chrome.json",
    "fixtures/taskflow/v4.1.0-mixed.tfp",
  };

  write_paraver ("run.prv", 2, 60);
  try_each_look ("run.prv");
  write_chrome ("run.json", 24);
  try_each_look ("run.json");
  for (gsize i = 0; i < G_N_ELEMENTS (fixtures); i++)
    try_each_look (g_test_get_filename (G_TEST_DIST, fixtures[i], NULL));
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  add_cache_test ("/cache/cancel/each-look", test_each_look);
  return g_test_run ();
}
