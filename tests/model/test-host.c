/* The registry and the loader, with the modules that are built beside this test. */

#include <glib/gstdio.h>

#include "tl-loader.h"
#include "tl-registry.h"

/* Returns: (transfer full): the path of a new file in the test's own folder */
static char *
write_file (const char *folder, const char *name, const char *text)
{
  char *path = g_build_filename (folder, name, NULL);

  g_mkdir_with_parents (folder, 0700);
  g_assert_true (g_file_set_contents (path, text, -1, NULL));
  return path;
}

static void
assert_problem (const char *pattern)
{
  const GPtrArray *problems = tl_registry_get ()->problems;
  guint n_matches = 0;

  for (guint i = 0; i < problems->len; i++)
    n_matches += g_pattern_match_simple (pattern, g_ptr_array_index (problems, i));
  g_assert_cmpuint (n_matches, ==, 1);
}

static void
test_bad_modules (void)
{
  /* The registry loads once per process, and must find this file when it does. */
  if (g_test_subprocess ()) {
    g_autofree char *folder = g_build_filename (g_get_user_data_dir (), "tracelane/readers", NULL);

    g_free (write_file (folder, "text.so", "not a library"));
    assert_problem ("*text.so*");
    assert_problem ("*other-abi.so*ABI 2*");
    assert_problem ("*incomplete.so*complete reader*");
    g_assert_nonnull (tl_registry_find ("sound")->read);
    g_assert_nonnull (tl_registry_find ("taskflow"));
    return;
  }
  g_test_trap_subprocess (NULL, 0, G_TEST_SUBPROCESS_INHERIT_STDERR);
  g_test_trap_assert_passed ();
}

static void
note_progress (double fraction, gpointer data)
{
  *(double *) data = fraction;
}

static void
test_load (void)
{
  g_autofree char *path = write_file (g_get_user_cache_dir (), "misleading.tfp", "sound file");
  g_autoptr (GCancellable) cancellable = g_cancellable_new ();
  g_autoptr (GError) error = NULL;
  double progress = 0;
  TlInputContext context = { NULL, cancellable, note_progress, &progress };
  g_autoptr (TlTrace) trace = tl_load_trace (path, NULL, &context, &error);

  g_assert_no_error (error);
  g_assert_cmpstr (trace->format, ==, "sound");
  g_assert_cmpstr (g_array_index (trace->facts, TlFact, 0).value, ==, "10");
  g_assert_cmpfloat (progress, ==, 1);

  g_cancellable_cancel (cancellable);
  g_assert_null (tl_load_trace (path, NULL, &context, &error));
  g_assert_error (error, G_IO_ERROR, G_IO_ERROR_CANCELLED);
}

static void
test_refusals (void)
{
  static const struct {
    const char *text;
    const char *reader;
    const char *option;
    int code;
    const char *message;
  } cases[] = {
    { "", NULL, NULL, TL_ERROR_INVALID, "*empty*" },
    { "plain words", NULL, NULL, TL_ERROR_INVALID, "*none of the formats*Taskflow*" },
    { "\xff\xfe[", NULL, NULL, TL_ERROR_INVALID, "*UTF-16*" },
    { "sound", "taskflow", NULL, TL_ERROR_INVALID, "*Taskflow profile*" },
    { "sound", "absent", NULL, TL_ERROR_USAGE, "*no reader “absent”*" },
    { "sound", NULL, "colour=red", TL_ERROR_USAGE, "*option “colour”*" },
    { "sound", NULL, "colour", TL_ERROR_USAGE, "*KEY=VALUE*" },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++) {
    g_autofree char *path = write_file (g_get_user_cache_dir (), "file", cases[i].text);
    const char *options[] = { cases[i].option, NULL };
    g_autoptr (GError) error = NULL;

    g_assert_null (tl_load_trace (path, cases[i].reader, &(TlInputContext){ options }, &error));
    g_assert_error (error, TL_ERROR, cases[i].code);
    g_assert_true (g_pattern_match_simple (cases[i].message, error->message));
  }
}

static void
test_not_a_file (void)
{
  g_autofree char *absent = g_test_build_filename (G_TEST_BUILT, "absent", NULL);
  g_autoptr (GError) error = NULL;

  g_assert_null (tl_load_trace (absent, NULL, &(TlInputContext){ 0 }, &error));
  g_assert_error (error, G_IO_ERROR, G_IO_ERROR_NOT_FOUND);
  g_clear_error (&error);
  g_assert_null (
      tl_load_trace (g_test_get_dir (G_TEST_BUILT), NULL, &(TlInputContext){ 0 }, &error));
  g_assert_error (error, G_IO_ERROR, G_IO_ERROR_IS_DIRECTORY);
}

int
main (int argc, char **argv)
{
  g_autofree char *own_folder = g_path_get_dirname (argv[0]);
  const char *usual_path = g_getenv ("TRACELANE_READER_PATH");

  /* A subprocess inherits the path with the folder already in it. */
  if (usual_path == NULL || !g_str_has_prefix (usual_path, own_folder)) {
    g_autofree char *path = g_strjoin (G_SEARCHPATH_SEPARATOR_S, own_folder, usual_path, NULL);

    g_setenv ("TRACELANE_READER_PATH", path, TRUE);
  }

  g_test_init (&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
  g_test_add_func ("/host/bad-modules", test_bad_modules);
  g_test_add_func ("/host/load", test_load);
  g_test_add_func ("/host/refusals", test_refusals);
  g_test_add_func ("/host/not-a-file", test_not_a_file);
  return g_test_run ();
}
