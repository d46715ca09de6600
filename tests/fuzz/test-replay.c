/* Takes each seed, fixture and finding through every step of its target. */
#include "fuzz.h"

static void
replay_file (const FuzzTarget *target, const char *path)
{
  g_autoptr (GBytes) bytes = fuzz_read_file (path);

  g_test_message ("%s", path);
  fuzz_target_run (target, g_bytes_get_data (bytes, NULL), g_bytes_get_size (bytes), TRUE);
}

static void
test_target (gconstpointer data)
{
  const FuzzTarget *target = data;
  g_autoptr (GPtrArray) paths = fuzz_list_fixtures (target->id);
  g_autofree char *findings =
      g_test_build_filename (G_TEST_DIST, "fuzz", "findings", target->id, NULL);

  fuzz_list_files (findings, paths);
  for (guint i = 0; i < paths->len; i++)
    replay_file (target, g_ptr_array_index (paths, i));
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  for (const FuzzTarget *target = fuzz_targets; target->id != NULL; target++) {
    g_autofree char *name = g_strconcat ("/replay/", target->id, NULL);

    g_test_add_data_func (name, target, test_target);
  }
  return g_test_run ();
}
