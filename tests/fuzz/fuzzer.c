/* libFuzzer's entry points. TRACELANE_FUZZ_TARGET names the target. */
#include "fuzz.h"
#include "tl-registry.h"

int LLVMFuzzerInitialize (int *argc, char ***argv);
int LLVMFuzzerTestOneInput (const guint8 *data, gsize size);

static const FuzzTarget *target;
static gboolean thorough;

/* In place of GLib's. Threads would slow each run and blur its coverage, and Tracelane does the
 * work itself when it cannot start one. */
GThread *
g_thread_try_new (const char *name, GThreadFunc func, gpointer data, GError **error)
{
  return NULL;
}

int
LLVMFuzzerInitialize (int *argc, char ***argv)
{
  target = fuzz_target_find (g_getenv ("TRACELANE_FUZZ_TARGET"));
  thorough = g_getenv ("TRACELANE_FUZZ_THOROUGH") != NULL;
  if (target == NULL) {
    g_printerr ("TRACELANE_FUZZ_TARGET must name a folder of tests/fuzz/seeds\n");
    exit (EXIT_FAILURE);
  }
  g_log_set_always_fatal (G_LOG_LEVEL_CRITICAL | G_LOG_LEVEL_WARNING);

  /* libFuzzer counts the coverage of the modules that are loaded by now. */
  tl_registry_get ();
  return 0;
}

int
LLVMFuzzerTestOneInput (const guint8 *data, gsize size)
{
  fuzz_target_run (target, data, size, thorough);
  return 0;
}
