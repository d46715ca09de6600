/* Saving a view and opening it again, and what else goes to a file through the chooser. */
#include <glib/gstdio.h>
#include <unistd.h>

#include "fixture.h"
#include "tl-look-file.h"
#include "tl-window-private.h"

static char *
get_path (const char *name)
{
  return g_build_filename (g_get_tmp_dir (), name, NULL);
}

static GBytes *
read_bytes (const char *path)
{
  g_autoptr (GFile) file = g_file_new_for_path (path);
  GBytes *bytes = g_file_load_bytes (file, NULL, NULL, NULL);

  g_assert_nonnull (bytes);
  return bytes;
}

static char *
print_view (Fixture *fixture)
{
  g_autoptr (TlLook) look = tl_window_describe (fixture->window);

  return tl_look_print (look, "/", NULL);
}

static void
activate (Fixture *fixture, const char *action, const char *target)
{
  g_action_group_activate_action (G_ACTION_GROUP (fixture->window), action,
                                  target != NULL ? g_variant_new_parsed (target) : NULL);
}

static void
change_everything (Fixture *fixture)
{
  TlHighlight highlight = TL_NO_HIGHLIGHT;

  zoom_to (fixture, 1234567, 8 * MS);
  activate (fixture, "hide-row", "uint32 1");
  activate (fixture, "pin-row", "uint32 3");
  activate (fixture, "palette", "'grey'");
  activate (fixture, "detail", "'cluster'");
  activate (fixture, "limit", "uint32 17");
  tl_colours_set_kind (&fixture->state->colours, "subflow", 0x123456);
  tl_markers_add (&fixture->state->markers, 3 * MS, "here");
  tl_figure_settings_use_preset (&fixture->state->figure, TL_PRESET_ONE_COLUMN);
  fixture->state->figure.title = g_strdup ("Title");
  fixture->state->highlight.text = g_strdup ("s");
  highlight.row = 0;
  tl_session_toggle_highlight (fixture->session, &highlight);
  tl_session_commit (fixture->session, TL_CHANGE_ALL);
  settle ();
}

static void
save_view (Fixture *fixture, const char *path)
{
  press ("ctrl+s");
  choose_file (path);
  wait_until (g_file_test (path, G_FILE_TEST_EXISTS));
  give_focus (fixture->window);
}

static guint
read_limit (const char *path)
{
  g_autoptr (TlLook) look = tl_look_load (path, NULL);

  g_assert_nonnull (look);
  return look->limit;
}

static void
test_round_trip (Fixture *fixture, gconstpointer data)
{
  g_autofree char *path = get_path ("trip.tlview");
  g_autofree char *before = NULL;
  g_autofree char *after = NULL;

  change_everything (fixture);
  before = print_view (fixture);
  save_view (fixture, path);

  open_trace (fixture, write_paraver_trace ());
  activate (fixture, "palette", "'trace'");
  activate (fixture, "reset-colours", NULL);
  activate (fixture, "detail", "'all'");
  gtk_editable_set_text (await_widget (fixture->window, GTK_TYPE_SEARCH_ENTRY), "other");
  tl_window_open (fixture->window, tl_open_request_new (path));
  await_text (fixture->window, "run.tfp");
  settle ();
  after = print_view (fixture);
  g_assert_cmpstr (after, ==, before);
  assert_window (fixture, 1234567, 8 * MS, 0);
  g_assert_cmpuint (get_timeline (fixture)->scene.scope->n_rows, ==, 3);
  g_assert_cmpuint (get_timeline (fixture)->scene.palette->shading->highlight.row, ==, 0);
  g_assert_cmpstr (gtk_editable_get_text (await_widget (fixture->window, GTK_TYPE_SEARCH_ENTRY)),
                   ==, "s");

  /* Now that it has a file, it asks no more. */
  activate (fixture, "limit", "uint32 18");
  press ("ctrl+s");
  wait_until (read_limit (path) == 18);
}

static void
assert_same_figure (Fixture *fixture, const char *view, const char *name)
{
  g_autofree char *path = get_path (name);
  const char *command[] = { CLI_PATH, "export", view, "-o", path, NULL };
  g_autoptr (GBytes) of_dialog = NULL;
  g_autoptr (GBytes) of_command = NULL;
  int status;

  press ("ctrl+e");
  give_focus (await_window (TL_TYPE_EXPORT_DIALOG));
  press ("Return");
  choose_file (path);
  wait_until (g_file_test (path, G_FILE_TEST_EXISTS));
  give_focus (fixture->window);
  of_dialog = read_bytes (path);

  g_assert_no_errno (g_remove (path));
  g_assert_true (g_spawn_sync (NULL, (char **) command, NULL, G_SPAWN_DEFAULT, NULL, NULL, NULL,
                               NULL, &status, NULL));
  g_assert_cmpint (status, ==, 0);
  of_command = read_bytes (path);
  g_assert_true (g_bytes_equal (of_dialog, of_command));
}

static void
test_same_figure (Fixture *fixture, gconstpointer data)
{
  g_autofree char *path = get_path ("same.tlview");

  change_everything (fixture);
  save_view (fixture, path);
  assert_same_figure (fixture, path, "same.pdf");
  assert_same_figure (fixture, path, "same.png");
}

static void
test_analyses (Fixture *fixture, gconstpointer data)
{
  g_autofree char *path = get_path ("analysed.tlview");
  g_autofree char *second = write_rally ("after.prv", 20 * US);
  g_autofree char *labels = write_text ("after.pcf", "STATES\n1 Running\n3 Waiting\n");
  g_autofree char *before = NULL;
  g_autofree char *after = NULL;
  TlPanel *panel;

  open_trace (fixture, write_rally ("before.prv", -30 * US));
  await_text (fixture->window, "40 messages arrive before they leave.");
  activate (fixture, "correct-clocks", NULL);
  g_action_group_activate_action (G_ACTION_GROUP (fixture->window), "compare-path",
                                  g_variant_new_bytestring (second));
  wait_until (tl_session_get_n_panels (fixture->session) == 2);
  activate (fixture, "critical-path", NULL);
  activate (fixture, "hide-row", "uint32 0");
  settle ();
  before = print_view (fixture);
  save_view (fixture, path);

  open_trace (fixture, write_profile ("between.tfp", 1, 5));
  tl_window_open (fixture->window, tl_open_request_new (path));
  wait_until (tl_session_get_n_panels (fixture->session) == 2);
  for (guint i = 0; i < 2; i++) {
    panel = tl_session_get_panel (fixture->session, i);
    wait_until (tl_skew_count_backwards (panel->index->view) == 0 && !tl_panel_is_stale (panel));
  }
  settle ();
  after = print_view (fixture);
  g_assert_cmpstr (after, ==, before);
  g_assert_true (get_timeline (fixture)->scene.palette->shading->highlight.on_path);
  assert_same_figure (fixture, path, "analysed.png");
}

static void
test_moved_trace (Fixture *fixture, gconstpointer data)
{
  g_autofree char *moved = write_profile ("moved.tfp", 1, 5);
  g_autofree char *path = write_text (
      "lost.tlview", "{\"tracelane-view\":1,\"trace\":\"gone.tfp\",\"window\":{\"to-ns\":5000}}");

  tl_window_open (fixture->window, tl_open_request_new (path));
  give_focus (await_window (ADW_TYPE_MESSAGE_DIALOG));
  press ("Return");
  choose_file (moved);
  await_text (fixture->window, "moved.tfp");
  settle ();
  assert_window (fixture, 0, 5000, 0);
}

/* A view that is saved by way of a link to its folder opens from the folder itself. */
static void
test_linked_folder (Fixture *fixture, gconstpointer data)
{
  g_autofree char *folder = get_path ("deep/paper");
  g_autofree char *shortcut = get_path ("shortcut");
  g_autofree char *saved = get_path ("shortcut/a.tlview");
  g_autofree char *opened = get_path ("deep/paper/a.tlview");
  g_autoptr (TlLook) before = tl_window_describe (fixture->window);
  g_autoptr (TlLook) after = NULL;

  g_assert_no_errno (g_mkdir_with_parents (folder, 0700));
  g_assert_no_errno (symlink (folder, shortcut));
  g_assert_true (tl_look_save (before, saved, NULL));
  after = tl_look_load (opened, NULL);
  g_assert_true (g_file_test (after->trace, G_FILE_TEST_EXISTS));
  g_assert_false (tl_look_save (before, before->trace, NULL));
}

static void
test_summary_as_csv (Fixture *fixture, gconstpointer data)
{
  g_autofree char *path = get_path ("kinds.csv");
  g_autofree char *csv = NULL;

  click_text (fixture->window, "Summary");
  await_text (fixture->window, "subflow");
  click_text (fixture->window, "Export Table as CSV");
  choose_file (path);
  wait_until (g_file_get_contents (path, &csv, NULL, NULL));
  g_assert_nonnull (strstr (csv, "\nsubflow,1,"));
}

static void
test_sorted_csv (Fixture *fixture, gconstpointer data)
{
  g_autofree char *path = get_path ("sorted.csv");
  g_autofree char *csv = NULL;

  click_text (fixture->window, "Summary");
  gtk_widget_activate_action (await_text (fixture->window, "subflow"), "table.sort-by", "(ub)", 0,
                              TRUE);
  click_text (fixture->window, "Export Table as CSV");
  choose_file (path);
  wait_until (g_file_get_contents (path, &csv, NULL, NULL));
  g_assert_true (g_pattern_match_simple ("*\nsubflow,*\nstatic,*", csv));
}

static void
test_corrected_trace (Fixture *fixture, gconstpointer data)
{
  g_autofree char *report = get_path ("clocks.pdf");
  g_autofree char *copy = get_path ("corrected.prv");
  g_autofree char *pdf = NULL;

  open_trace (fixture, write_rally ("skewed.prv", -30 * US));
  click_text (fixture->window, "Clocks");
  await_text (fixture->window, "-30.0 µs");
  click_text (fixture->window, "Save Report…");
  choose_file (report);
  wait_until (g_file_get_contents (report, &pdf, NULL, NULL));
  g_assert_true (g_str_has_prefix (pdf, "%PDF"));

  give_focus (fixture->window);
  click_text (fixture->window, "Save Corrected Trace…");
  choose_file (copy);
  wait_until (g_file_test (copy, G_FILE_TEST_EXISTS));
  open_trace (fixture, g_strdup (copy));
  g_assert_cmpuint (get_timeline (fixture)->scene.scope->view->n_links, ==, 2 * (guint64) N_ROUNDS);
  g_assert_cmpuint (tl_skew_count_backwards (get_timeline (fixture)->scene.scope->view), ==, 0);
}

static void
test_ranks (Fixture *fixture, gconstpointer data)
{
  g_autofree char *path = get_path ("ranked.tlview");
  g_autoptr (TlLook) look = tl_window_describe (fixture->window);

  look->charts.n_ranks = 7;
  g_assert_true (tl_look_save (look, path, NULL));
  tl_window_open (fixture->window, tl_open_request_new (path));
  wait_until (fixture->state->charts.n_ranks == 7);
  g_assert_cmpint (
      gtk_spin_button_get_value_as_int (await_widget (fixture->window, GTK_TYPE_SPIN_BUTTON)), ==,
      7);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  add_test ("/saved-views/round-trip", test_round_trip);
  add_test ("/saved-views/same-figure", test_same_figure);
  add_test ("/saved-views/analyses", test_analyses);
  add_test ("/saved-views/moved-trace", test_moved_trace);
  add_test ("/saved-views/linked-folder", test_linked_folder);
  add_test ("/saved-views/summary-as-csv", test_summary_as_csv);
  add_test ("/saved-views/sorted-csv", test_sorted_csv);
  add_test ("/saved-views/corrected-trace", test_corrected_trace);
  add_test ("/saved-views/ranks", test_ranks);
  return run_tests ();
}
