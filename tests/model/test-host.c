/* The registry and the loader, with the modules that are built beside this test. */

#include <glib/gstdio.h>

#include "tl-loader.h"
#include "tl-registry.h"

static const char *scratch_folder;

/* Returns: (transfer full): the path of a new file, which the caller removes */
static char *
write_file (const char *name, const char *text)
{
  char *path = g_build_filename (scratch_folder, name, NULL);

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
  assert_problem ("*text.so*");
  assert_problem ("*other-abi.so*ABI 2*");
  assert_problem ("*incomplete.so*complete reader*");
  g_assert_nonnull (tl_registry_find ("sound")->read);
  g_assert_nonnull (tl_registry_find ("taskflow"));
}

static void
note_progress (double fraction, gpointer data)
{
  *(double *) data = fraction;
}

static void
test_load (void)
{
  g_autofree char *path = write_file ("misleading.tfp", "sound file");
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
  g_unlink (path);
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
    g_autofree char *path = write_file ("file", cases[i].text);
    const char *options[] = { cases[i].option, NULL };
    g_autoptr (GError) error = NULL;

    g_assert_null (tl_load_trace (path, cases[i].reader, &(TlInputContext){ options }, &error));
    g_assert_error (error, TL_ERROR, cases[i].code);
    g_assert_true (g_pattern_match_simple (cases[i].message, error->message));
    g_unlink (path);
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
  g_autofree char *scratch = g_dir_make_tmp ("tracelane-XXXXXX", NULL);
  g_autofree char *path = g_strjoin (G_SEARCHPATH_SEPARATOR_S, own_folder, scratch,
                                     g_getenv ("TRACELANE_READER_PATH"), NULL);
  g_autofree char *false_module = NULL;
  int status;

  /* The registry loads once per process, so all that it should find must be there first. */
  g_setenv ("TRACELANE_READER_PATH", path, TRUE);
  scratch_folder = scratch;
  false_module = write_file ("text.so", "not a library");

  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/host/bad-modules", test_bad_modules);
  g_test_add_func ("/host/load", test_load);
  g_test_add_func ("/host/refusals", test_refusals);
  g_test_add_func ("/host/not-a-file", test_not_a_file);
  status = g_test_run ();

  g_unlink (false_module);
  g_rmdir (scratch);
  return status;
}
