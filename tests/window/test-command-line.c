/* The program is started again while this process is the running application. */
#include "fixture.h"

static guint
count_windows (void)
{
  return g_list_length (
      gtk_application_get_windows (GTK_APPLICATION (g_application_get_default ())));
}

static void
on_exited (GObject *process, GAsyncResult *result, gpointer exited)
{
  g_autoptr (GError) error = NULL;

  g_subprocess_wait_check_finish (G_SUBPROCESS (process), result, &error);
  g_assert_no_error (error);
  *(gboolean *) exited = TRUE;
}

/* Runs it in the temporary folder. @arguments are separated by spaces. */
static void
launch (const char *arguments)
{
  g_autoptr (GSubprocessLauncher) launcher = g_subprocess_launcher_new (G_SUBPROCESS_FLAGS_NONE);
  g_autofree char *line = g_strconcat ("tracelane ", arguments, NULL);
  g_auto (GStrv) command = g_strsplit (line, " ", -1);
  g_autoptr (GSubprocess) process = NULL;
  g_autoptr (GError) error = NULL;
  gboolean exited = FALSE;

  g_free (command[0]);
  command[0] = g_strdup (APP_PATH);
  g_subprocess_launcher_set_cwd (launcher, g_get_tmp_dir ());
  process = g_subprocess_launcher_spawnv (launcher, (const char *const *) command, &error);
  g_assert_no_error (error);
  g_subprocess_wait_check_async (process, NULL, on_exited, &exited);
  wait_until (exited);
}

/* Closes the fixture's window, and goes on with the only other one. */
static void
move_to_new_window (Fixture *fixture)
{
  g_assert_cmpuint (count_windows (), ==, 2);
  gtk_window_destroy (GTK_WINDOW (fixture->window));
  wait_until (fixture->session == NULL);
  adopt_window (fixture, await_window (TL_TYPE_WINDOW));
  wait_until (tl_session_get_trace (fixture->session) != NULL);
  give_focus (fixture->window);
}

static void
test_second_file (Fixture *fixture, gconstpointer data)
{
  g_free (write_profile ("second.tfp", 1, 5));
  launch ("second.tfp --from=1ms --to=3ms");
  await_text (NULL, "11 tasks · 2 workers · 2 executors");
  g_assert_cmpstr (gtk_window_get_title (GTK_WINDOW (fixture->window)), ==, "run.tfp");
  move_to_new_window (fixture);
  assert_window (fixture, MS, 3 * MS, 0);
}

static void
assert_labelled (Fixture *fixture)
{
  const TlPanel *panel = tl_session_get_active (fixture->session);

  g_assert_cmpstr (gtk_window_get_title (GTK_WINDOW (fixture->window)), ==, "run.prv");
  g_assert_cmpstr (panel->index->view->kinds[0].name, ==, "Working hard");
  g_assert_cmpstr (panel->index->view->rows[1].name, ==, "right");
  g_assert_cmpuint (panel->trace->warnings->len, ==, 0);
}

/* As the document portal hands them over. */
static void
test_files_of_one_trace (Fixture *fixture, gconstpointer data)
{
  g_autoptr (TlTrace) first = NULL;

  g_free (write_text ("1/run.pcf", SAMPLE_PCF));
  g_free (write_paraver_trace_as ("2/run.prv"));
  g_free (write_text ("3/run.row", SAMPLE_ROW));
  launch ("1/run.pcf 2/run.prv 3/run.row");
  move_to_new_window (fixture);
  assert_labelled (fixture);

  first = tl_trace_ref (tl_session_get_trace (fixture->session));
  press ("F5");
  wait_until (tl_session_get_trace (fixture->session) != first);
  assert_labelled (fixture);
}

static void
test_no_cache (Fixture *fixture, gconstpointer data)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (TlTrace) first = NULL;

  tl_cache_clear (&error);
  g_assert_no_error (error);
  g_free (write_profile ("before.tfp", 1, 5));
  g_free (write_profile ("after.tfp", 1, 10));
  g_free (write_text ("both.view", "{\"tracelane-view\":1,\"trace\":\"before.tfp\","
                                   "\"compared\":\"after.tfp\",\"views\":[\"tasks\",\"tasks\"]}"));
  launch ("--no-cache both.view");
  move_to_new_window (fixture);
  g_assert_true (tl_session_is_comparing (fixture->session));

  first = tl_trace_ref (tl_session_get_trace (fixture->session));
  press ("F5");
  wait_until (tl_session_get_trace (fixture->session) != first);
  g_assert_cmpuint (tl_cache_get_size (), ==, 0);

  launch ("both.view");
  move_to_new_window (fixture);
  g_assert_cmpuint (tl_cache_get_size (), >, 0);
}

static void
test_clear_cache (Fixture *fixture, gconstpointer data)
{
  g_autofree char *size = g_format_size (tl_cache_get_size ());
  g_autofree char *label = g_strdup_printf ("Clear Cache (%s)", size);

  g_assert_true (tl_store_is_kept (tl_session_get_trace (fixture->session)->store));
  click_text (fixture->window, "Main Menu");
  await_text (fixture->window, label);
  settle ();
  click_text (fixture->window, label);
  await_text (fixture->window, "Cleared the cache");
  g_assert_cmpuint (tl_cache_get_size (), ==, 0);
  g_assert_false (
      g_action_group_get_action_enabled (G_ACTION_GROUP (fixture->window), "clear-cache"));

  click (place_of_span (fixture, ASSEMBLE));
  assert_span (fixture->state->selection, ASSEMBLE);
}

int
main (int argc, char **argv)
{
  /* Every trace counts as large. */
  g_setenv ("TRACELANE_CACHE_THRESHOLD", "0", TRUE);
  g_test_init (&argc, &argv, NULL);
  add_test ("/command-line/second-file", test_second_file);
  add_test ("/command-line/files-of-one-trace", test_files_of_one_trace);
  add_test ("/command-line/no-cache", test_no_cache);
  add_test ("/command-line/clear-cache", test_clear_cache);
  return run_tests ();
}
