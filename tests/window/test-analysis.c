/* Correcting clocks, the critical path, and comparing two runs. */
#include "fixture.h"
#include "tl-clock-banner.h"
#include "tl-clocks-view.h"
#include "tl-diff-view.h"
#include "tl-panel-view.h"
#include "tl-path-view.h"
#include "tl-plot-view.h"
#include "tl-search.h"

static const TlScene *
get_scene (Fixture *fixture, guint position)
{
  TlTimelineView *view = find_nth (fixture->window, TL_TYPE_TIMELINE_VIEW, position);

  return &tl_timeline_view_get_timeline (view)->scene;
}

static guint32
count_backwards (Fixture *fixture)
{
  return tl_skew_count_backwards (get_scene (fixture, 0)->scope->view);
}

static guint64
count_highlighted (Fixture *fixture, guint position)
{
  const TlScene *scene = get_scene (fixture, position);

  return tl_search_count (scene->palette->shading, scene->scope);
}

static void
test_switch (Fixture *fixture, gconstpointer data)
{
  const TlView *recorded;
  GtkWidget *toggle;

  open_trace (fixture, write_rally ("skewed.prv", -30 * US));
  await_text (fixture->window, "40 messages arrive before they leave.");
  toggle = await_widget (await_widget (fixture->window, TL_TYPE_CLOCK_BANNER), GTK_TYPE_SWITCH);
  settle ();
  recorded = get_scene (fixture, 0)->scope->view;

  click (place_within (toggle, 0.5, 0.5));
  wait_until (count_backwards (fixture) == 0);
  await_text (fixture->window,
              "The clocks are corrected, and no message arrives before it leaves.");
  g_assert_cmpint (get_scene (fixture, 0)->scope->view->lanes[1].starts[0], ==, ROUND);

  click (place_within (toggle, 0.5, 0.5));
  wait_until (get_scene (fixture, 0)->scope->view == recorded);
  g_assert_cmpuint (count_backwards (fixture), ==, N_ROUNDS);
  g_assert_cmpint (recorded->lanes[1].starts[0], ==, ROUND - 30 * US);
}

static void
test_clocks_tab (Fixture *fixture, gconstpointer data)
{
  GtkWidget *tab;

  open_trace (fixture, write_rally ("skewed.prv", -30 * US));
  click_text (fixture->window, "Clocks");
  tab = await_widget (fixture->window, TL_TYPE_CLOCKS_VIEW);
  await_text (tab, "-30.0 µs");
  await_widget (tab, TL_TYPE_PLOT_VIEW);
  click_text (tab, "Pairs");
  wait_until (find_nth (tab, TL_TYPE_PLOT_VIEW, 1) != NULL);
}

static void
test_clean_clocks (Fixture *fixture, gconstpointer data)
{
  open_trace (fixture, write_rally ("clean.prv", 0));
  wait_until (tl_session_get_active (fixture->session)->skew != NULL);
  settle ();
  g_assert_null (find_nth (fixture->window, GTK_TYPE_SWITCH, 0));
  g_assert_cmpint (gtk_widget_get_height (await_widget (fixture->window, TL_TYPE_CLOCK_BANNER)), ==,
                   0);
  g_assert_false (
      g_action_group_get_action_enabled (G_ACTION_GROUP (fixture->window), "correct-clocks"));
}

static void
test_path (Fixture *fixture, gconstpointer data)
{
  open_trace (fixture, write_rally ("clean.prv", 0));
  g_assert_cmpuint (count_highlighted (fixture, 0), ==, 4 * (guint64) N_ROUNDS);

  /* Every burst of work, and the wait that ends the trace. */
  press ("p");
  wait_until (count_highlighted (fixture, 0) == 2 * N_ROUNDS + 1);
  await_text (
      await_widget (fixture->window, TL_TYPE_PATH_VIEW),
      "The critical path takes 4.00 ms over 81 bursts, and 160 µs of that are waits between them");

  press ("period");
  assert_span (fixture->state->selection, ((TlSpanRef){ 0, 0 }));
  press ("period period");
  assert_span (fixture->state->selection, ((TlSpanRef){ 0, 2 }));
  press ("comma");
  assert_span (fixture->state->selection, ((TlSpanRef){ 1, 1 }));

  press ("Escape");
  wait_until (count_highlighted (fixture, 0) == 4 * (guint64) N_ROUNDS);
}

static void
test_no_path (Fixture *fixture, gconstpointer data)
{
  press ("p");
  await_text (fixture->window,
              "There are no messages or dependencies here, so there is no critical path");
  g_assert_false (fixture->state->highlight.on_path);
}

/* Takes over @path. */
static void
compare_with (Fixture *fixture, char *path)
{
  g_action_group_activate_action (G_ACTION_GROUP (fixture->window), "compare-path",
                                  g_variant_new_bytestring (path));
  g_free (path);
}

static void
start_comparing (Fixture *fixture)
{
  compare_with (fixture, write_text ("after.csv", "row,name,start_ns,end_ns\n"
                                                  "A,fresh,1000,9001000\n"
                                                  "A,solve,9001000,12001000\n"
                                                  "B,step,1000,2000\n"));
  await_text (await_widget (fixture->window, TL_TYPE_DIFF_VIEW),
              "The wall time went from 9.70 ms to 12.0 ms (+23.7 %)");
  wait_until (!tl_panel_is_stale (tl_session_get_panel (fixture->session, 1)));
  settle ();
}

static void
test_compare (Fixture *fixture, gconstpointer data)
{
  g_autofree char *texts = NULL;
  const TlScene *after;

  g_action_group_activate_action (G_ACTION_GROUP (fixture->window), "colour-by",
                                  g_variant_new_string ("name"));
  start_comparing (fixture);
  after = get_scene (fixture, 1);
  assert_range (after->scope->view->extent, 0, 12 * MS, 0);
  assert_window (fixture, 0, 12 * MS, 0);
  g_assert_cmphex (
      tl_palette_get_span (after->palette, (TlSpanRef){ 0, 1 }), ==,
      tl_palette_get_span (get_scene (fixture, 0)->palette, (TlSpanRef){ LANE_E0_W0, 2 }));

  texts = read_texts (await_widget (fixture->window, TL_TYPE_DIFF_VIEW));
  g_assert_true (
      g_pattern_match_simple ("*|step|*|fresh|new|*|solve|*|assemble|vanished|*", texts));

  drag (place_at_time (fixture, LANE_E0_W1, 2 * MS), place_at_time (fixture, LANE_E0_W1, 4 * MS));
  assert_range (get_scene (fixture, 1)->window, 2 * MS, 4 * MS, 20 * US);

  /* The second run has this name only later on, so the window widens to it. */
  click_text (await_widget (fixture->window, TL_TYPE_DIFF_VIEW), "solve");
  wait_until (get_scene (fixture, 1)->window.to == ORIGIN + 12 * MS);
  g_assert_cmpuint (count_highlighted (fixture, 0), ==, 8);
  g_assert_cmpuint (count_highlighted (fixture, 1), ==, 1);

  click_text (fixture->window, "Stop Comparing");
  g_assert_null (find_nth (fixture->window, TL_TYPE_PANEL_VIEW, 1));
  g_assert_cmpint (get_scene (fixture, 0)->window.to, ==, EVERYTHING.to);
}

static void
test_own_rows (Fixture *fixture, gconstpointer data)
{
  GActionGroup *actions = G_ACTION_GROUP (fixture->window);

  start_comparing (fixture);
  g_action_group_activate_action (actions, "hide-row", g_variant_new_uint32 (0));
  click_text (fixture->window, "After: after.csv · Spans");
  g_assert_cmpuint (get_scene (fixture, 0)->scope->rows[0], ==, 1);
  g_assert_cmpuint (get_scene (fixture, 1)->scope->n_rows, ==, 2);

  g_action_group_activate_action (actions, "hide-row", g_variant_new_uint32 (1));
  settle ();
  g_assert_cmpuint (get_scene (fixture, 0)->scope->n_rows, ==, 3);
  g_assert_cmpuint (get_scene (fixture, 1)->scope->n_rows, ==, 1);

  click_text (fixture->window, "Stop Comparing");
  g_assert_cmpuint (get_scene (fixture, 0)->scope->rows[0], ==, 1);
}

static char *
write_log (const char *name, const char *seconds)
{
  g_autofree char *text = g_strdup_printf (
      "SystemDS Statistics:\nTotal elapsed time:\t\t%s sec.\nHeavy hitter instructions:\n"
      " #  Instruction  Time(s)  Count\n 1  tsmm  %s  10\n",
      seconds, seconds);

  return write_text (name, text);
}

static void
test_compare_logs (Fixture *fixture, gconstpointer data)
{
  g_autofree char *before = write_log ("before.log", "2.000");

  tl_window_open (fixture->window, tl_open_request_new (before));
  await_text (fixture->window, "Heavy Hitters");
  compare_with (fixture, write_log ("after.log", "2.500"));
  await_text (fixture->window, "+500 ms");
}

static void
test_compare_lost_view (Fixture *fixture, gconstpointer data)
{
  g_autofree char *before = write_log ("before.log", "2.000");

  tl_window_open (fixture->window, tl_open_request_new (before));
  await_text (fixture->window, "Heavy Hitters");
  compare_with (fixture, write_text ("lost.tlview", "{\"tracelane-view\":1,\"trace\":\"gone\"}"));
  await_text (await_window (ADW_TYPE_MESSAGE_DIALOG), "Where Is the Trace?");
}

static void
test_back_after_comparing (Fixture *fixture, gconstpointer data)
{
  start_comparing (fixture);
  zoom_to (fixture, 11 * MS, 12 * MS);
  zoom_to (fixture, 1 * MS, 2 * MS);
  click_text (fixture->window, "Stop Comparing");
  activate_action (fixture, "zoom-back", NULL);
  settle ();
  assert_window (fixture, 8700 * US, 9700 * US, 0);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  add_test ("/clocks/switch", test_switch);
  add_test ("/clocks/tab", test_clocks_tab);
  add_test ("/clocks/clean", test_clean_clocks);
  add_test ("/path/steps", test_path);
  add_test ("/path/none", test_no_path);
  add_test ("/compare/names", test_compare);
  add_test ("/compare/own-rows", test_own_rows);
  add_test ("/compare/logs", test_compare_logs);
  add_test ("/compare/lost-view", test_compare_lost_view);
  add_test ("/compare/back-afterwards", test_back_after_comparing);
  return run_tests ();
}
