/* What goes through GTK's file chooser: opening a trace, and exporting a figure. */
#include "fixture.h"
#include "tl-export-dialog.h"
#include "tl-recent.h"

static void
test_open_dialog (Fixture *fixture, gconstpointer data)
{
  g_autofree char *path = write_profile ("chosen.tfp", 1, 5);

  press ("ctrl+o");
  choose_file (path);
  await_text (fixture->window, "chosen.tfp");
}

static void
assert_not_recent (const char *path)
{
  g_auto (GStrv) recent = tl_recent_list (G_MAXUINT);

  g_assert_nonnull (recent[0]);
  g_assert_false (g_strv_contains ((const char *const *) recent, path));
}

static void
test_export (Fixture *fixture, gconstpointer data)
{
  g_autofree char *path = g_build_filename (g_get_tmp_dir (), "figure.pdf", NULL);
  const char *command[] = { "pdftotext", path, "-", NULL };
  g_autoptr (GError) error = NULL;
  g_autofree char *text = NULL;
  int status;

  zoom_to (fixture, 3900 * US, 4950 * US);
  press ("ctrl+e");
  give_focus (await_window (TL_TYPE_EXPORT_DIALOG));
  press ("Return");
  choose_file (path);
  await_text (fixture->window, "Saved “figure.pdf”");

  if (g_spawn_sync (NULL, (char **) command, NULL, G_SPAWN_SEARCH_PATH, NULL, NULL, &text, NULL,
                    &status, &error))
    g_spawn_check_wait_status (status, &error);
  g_assert_no_error (error);
  g_assert_nonnull (strstr (text, "assemble"));
  g_assert_nonnull (strstr (text, "subflow"));
  g_assert_null (strstr (text, "solve"));
  assert_not_recent (path);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  add_test ("/chooser/open", test_open_dialog);
  add_test ("/chooser/export", test_export);
  return run_tests ();
}
