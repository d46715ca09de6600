/* What goes through GTK's file chooser: opening a trace, finding its side files, and saving. */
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

/* Returns: (transfer full): what @command prints, run in the temporary folder */
static char *
run (const char *const *command)
{
  g_autoptr (GError) error = NULL;
  char *text = NULL;
  int status;

  if (g_spawn_sync (g_get_tmp_dir (), (char **) command, NULL, G_SPAWN_SEARCH_PATH, NULL, NULL,
                    &text, NULL, &status, &error))
    g_spawn_check_wait_status (status, &error);
  g_assert_no_error (error);
  return text;
}

static void
test_export (Fixture *fixture, gconstpointer data)
{
  g_autofree char *path = g_build_filename (g_get_tmp_dir (), "figure.pdf", NULL);
  g_autofree char *text = NULL;

  zoom_to (fixture, 3900 * US, 4950 * US);
  fixture->state->figure.width = 1200;
  press ("ctrl+e");
  give_focus (await_window (TL_TYPE_EXPORT_DIALOG));
  press ("Return");
  choose_file (path);
  await_text (fixture->window, "Saved “figure.pdf”");

  text = run ((const char *[]){ "pdftotext", path, "-", NULL });
  g_assert_nonnull (strstr (text, "assemble"));
  g_assert_nonnull (strstr (text, "subflow"));
  g_assert_null (strstr (text, "solve"));
  assert_not_recent (path);

  gtk_window_destroy (GTK_WINDOW (fixture->window));
  set_up_window (fixture, NULL);
  g_assert_cmpfloat (fixture->state->figure.width, ==, 1200);
}

static void
choose_folder_of (Fixture *fixture, const char *path)
{
  g_autofree char *folder = g_path_get_dirname (path);

  click_text (fixture->window, "Choose Folder…");
  choose_file (folder);
}

static void
test_side_folder (Fixture *fixture, gconstpointer data)
{
  g_autofree char *stranger = write_text ("wrong/other.pcf", SAMPLE_PCF);
  g_autofree char *pcf = write_text ("labels/run.pcf", SAMPLE_PCF);
  g_autofree char *view = g_build_filename (g_get_tmp_dir (), "labelled.view", NULL);
  g_autofree char *figure = NULL;

  g_free (write_text ("labels/run.row", SAMPLE_ROW));
  open_trace (fixture, write_paraver_trace_as ("alone/run.prv"));
  choose_folder_of (fixture, stranger);
  await_text (fixture->window, "The missing files are not in that folder");

  choose_folder_of (fixture, pcf);
  wait_until (find_text (fixture->window, "Choose Folder…") == NULL);
  settle ();
  g_assert_cmpstr (get_timeline (fixture)->scene.scope->view->rows[0].name, ==, "left");

  activate_action (fixture, "save-view", NULL);
  choose_file (view);
  wait_until (g_file_test (view, G_FILE_TEST_EXISTS));
  g_free (run ((const char *[]){ CLI_PATH, "export", view, "-o", "labelled.pdf", NULL }));
  figure = run ((const char *[]){ "pdftotext", "labelled.pdf", "-", NULL });
  g_assert_nonnull (strstr (figure, "Working hard"));

  open_trace (fixture, write_profile ("run.tfp", 1, 5));
  activate_action (fixture, "open-path", g_variant_new_bytestring (view));
  await_text (fixture->window, "run.prv");
  g_assert_false (tl_session_get_trace (fixture->session)->lacks_side_file);
}

/* The first run starts 5 s later than the second, and its reader has no outputs. */
static void
test_output_of_active_run (Fixture *fixture, gconstpointer data)
{
  g_autofree char *second = write_paraver_trace_as ("second/run.prv");
  g_autofree char *path = g_build_filename (g_get_tmp_dir (), "cut.xml", NULL);
  g_autofree char *text = NULL;

  g_free (write_text ("second/run.pcf", SAMPLE_PCF));
  activate_action (fixture, "compare-path", g_variant_new_bytestring (second));
  wait_until (tl_session_is_comparing (fixture->session));
  tl_session_set_active (fixture->session, 1);
  zoom_to (fixture, 200, 700);

  click_text (fixture->window, "Main Menu");
  click_text (fixture->window, "Save Zoom as Paraver Cutter Settings…");
  choose_file (path);
  await_text (fixture->window, "Saved “cut.xml”");
  g_assert_true (g_file_get_contents (path, &text, NULL, NULL));
  g_assert_nonnull (strstr (text, "<minimum_time>200<"));
  g_assert_nonnull (strstr (text, "<maximum_time>700<"));
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  add_test ("/chooser/open", test_open_dialog);
  add_test ("/chooser/export", test_export);
  add_test ("/chooser/side-folder", test_side_folder);
  add_test ("/chooser/output-of-active-run", test_output_of_active_run);
  return run_tests ();
}
