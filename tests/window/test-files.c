/* Opening traces, and failing to. */
#include "fixture.h"
#include "stalling-reader.h"

#define MAX_NUDGES 200

int n_stalled_reads;

static void
open_by_action (Fixture *fixture, const char *path)
{
  g_action_group_activate_action (G_ACTION_GROUP (fixture->window), "open-path",
                                  g_variant_new_bytestring (path));
}

static void
test_bad_file (Fixture *fixture, gconstpointer data)
{
  g_autofree char *path = write_text ("notes.txt", "This is no trace.\n");
  const TlTrace *trace = tl_session_get_trace (fixture->session);
  GtkWindow *message;

  click (place_of_span (fixture, ASSEMBLE));
  zoom_to (fixture, 2 * MS, 6 * MS);
  open_by_action (fixture, path);
  message = await_window (ADW_TYPE_MESSAGE_DIALOG);
  await_text (message, "Cannot Open “notes.txt”");
  click_text (message, "Close");
  wait_until (find_window (ADW_TYPE_MESSAGE_DIALOG) == NULL);

  g_assert_true (tl_session_get_trace (fixture->session) == trace);
  g_assert_cmpstr (gtk_window_get_title (GTK_WINDOW (fixture->window)), ==, "run.tfp");
  assert_window (fixture, 2 * MS, 6 * MS, 0);
  assert_span (fixture->state->selection, ASSEMBLE);
}

static void
start_endless_load (Fixture *fixture)
{
  g_autofree char *path = write_text ("endless", STALLING_MAGIC);

  open_by_action (fixture, path);
  wait_until (g_atomic_int_get (&n_stalled_reads) == 1);
  await_text (fixture->window, "Opening “endless”…");
}

static void
test_cancel (Fixture *fixture, gconstpointer data)
{
  const TlTrace *trace = tl_session_get_trace (fixture->session);

  start_endless_load (fixture);
  click_text (fixture->window, "Cancel");
  wait_until (g_atomic_int_get (&n_stalled_reads) == 0);
  settle ();
  g_assert_null (find_text (fixture->window, "Cancel"));
  g_assert_null (find_window (ADW_TYPE_MESSAGE_DIALOG));
  g_assert_true (tl_session_get_trace (fixture->session) == trace);
  g_assert_true (gtk_widget_is_focus (GTK_WIDGET (get_timeline_view (fixture))));
}

static void
test_open_while_loading (Fixture *fixture, gconstpointer data)
{
  start_endless_load (fixture);
  open_trace (fixture, write_profile ("other.tfp", 1, 5));
  g_assert_cmpint (g_atomic_int_get (&n_stalled_reads), ==, 0);
  await_text (fixture->window, "11 tasks · 2 workers · 2 executors");
}

static void
test_close_while_loading (Fixture *fixture, gconstpointer data)
{
  start_endless_load (fixture);
  press ("ctrl+w");
  wait_until (fixture->window == NULL);
  wait_until (g_atomic_int_get (&n_stalled_reads) == 0);
  settle ();
  g_assert_null (find_window (GTK_TYPE_WINDOW));
}

static void
test_recent (Fixture *fixture, gconstpointer data)
{
  open_trace (fixture, write_profile ("second_run.tfp", 1, 5));
  click_text (fixture->window, "Recent Traces");
  await_text (await_widget (fixture->window, GTK_TYPE_POPOVER), "second_run.tfp");
  click_text (fixture->window, "run.tfp");
  await_text (fixture->window, "41 tasks · 4 workers · 2 executors");
}

static void
test_drop (Fixture *fixture, gconstpointer data)
{
  g_autofree char *path = write_paraver_trace_as ("dropped.prv");
  g_autofree char *side_path = write_text ("elsewhere/dropped.pcf", SAMPLE_PCF);
  g_autoptr (GFile) file = g_file_new_for_path (path);
  g_autoptr (GFile) side = g_file_new_for_path (side_path);
  g_autoptr (GdkContentProvider) content =
      gdk_content_provider_new_typed (GDK_TYPE_FILE_LIST, &(GSList){ side, &(GSList){ file } });
  GtkWidget *icon = gtk_drawing_area_new ();
  GtkWindow *folder = g_object_new (ADW_TYPE_WINDOW, "content", icon, NULL);
  GtkDragSource *source = g_object_new (GTK_TYPE_DRAG_SOURCE, "content", content, NULL);
  Place start;

  gtk_widget_add_controller (icon, GTK_EVENT_CONTROLLER (source));
  gtk_window_present (folder);
  settle ();
  start = place_within (icon, 0.5, 0.5);
  hold (start, start);

  /* GTK starts a drag only once the button has been down for a moment. */
  for (int i = 0; gtk_drag_source_get_drag (source) == NULL; i++) {
    g_assert_cmpint (i, <, MAX_NUDGES);
    point_at (place_beside (start, 20 + i % 2, 0));
  }
  point_at (place_within (fixture->window, 0.7, 0.4));
  point_at (place_within (fixture->window, 0.7, 0.5));
  wait_until (gdk_drag_get_selected_action (gtk_drag_source_get_drag (source)) == GDK_ACTION_COPY);
  let_go ();
  await_text (fixture->window, "dropped.prv");
  g_assert_false (tl_session_get_trace (fixture->session)->lacks_side_file);
  g_assert_null (find_nth (NULL, TL_TYPE_WINDOW, 1));
  wait_until (gtk_drag_source_get_drag (source) == NULL);
  gtk_window_destroy (folder);
}

static const char *
get_kind_of_assemble (Fixture *fixture)
{
  const TlView *view = tl_session_get_active (fixture->session)->index->view;

  return view->kinds[tl_view_get_span_label (view, ASSEMBLE).kind].name;
}

static void
test_taskflow_version (Fixture *fixture, gconstpointer data)
{
  g_assert_cmpstr (get_kind_of_assemble (fixture), ==, "subflow");
  zoom_to (fixture, 2 * MS, 6 * MS);
  click_text (fixture->window, "Main Menu");
  click_text (fixture->window, "3.6–3.8");
  wait_until (g_str_equal (get_kind_of_assemble (fixture), "condition"));
  settle ();
  assert_window (fixture, 2 * MS, 6 * MS, 0);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  add_test ("/files/bad-file", test_bad_file);
  add_test ("/files/cancel", test_cancel);
  add_test ("/files/open-while-loading", test_open_while_loading);
  add_test ("/files/close-while-loading", test_close_while_loading);
  add_test ("/files/drop", test_drop);
  add_test ("/files/recent", test_recent);
  add_test ("/files/taskflow-version", test_taskflow_version);
  return run_tests ();
}
