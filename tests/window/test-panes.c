/* Search, the tabs below the timeline, and stacked views. */
#include "fixture.h"
#include "tl-chart-view.h"
#include "tl-format.h"
#include "tl-panel-view.h"
#include "tl-summary-view.h"
#include "tl-table-view.h"
#include "tl-view-picker.h"

/* Asks the chart itself where it draws the bar of @span. */
static Place
place_of_bar (Fixture *fixture, TlSpanRef span)
{
  const TlChart *chart = tl_chart_get (TL_PANE_RANK);
  const TlScene *scene = &get_timeline (fixture)->scene;
  Place place = place_within (await_widget (fixture->window, TL_TYPE_CHART_VIEW), 0, 0.5);
  TlRect rect = tl_canvas_get_rect (place.widget);
  gpointer ranked = chart->query (scene->scope, scene->window, &fixture->state->charts, NULL);
  TlChartPick pick = TL_NO_CHART_PICK;

  for (int x = 0; pick.span.lane != span.lane || pick.span.index != span.index; x++) {
    g_assert_cmpint (x, <, rect.width);
    chart->pick (ranked, scene->scope->view, rect, x, place.y, &pick);
    g_clear_pointer (&pick.text, g_free);
  }
  chart->free (ranked);
  place.x = pick.rect.x + pick.rect.width / 2;
  return place;
}

static void
test_rank (Fixture *fixture, gconstpointer data)
{
  TlSpanRef span = { LANE_E1_W1, 3 };

  point_at (place_of_bar (fixture, ASSEMBLE));
  assert_span (fixture->state->hover, ASSEMBLE);
  click (place_of_bar (fixture, span));
  assert_span (fixture->state->selection, span);
  assert_window (fixture, 2944 * US, 3756 * US, 1);

  /* The bars have changed under the pointer. */
  g_assert_cmpuint (fixture->state->hover.lane, !=, span.lane);
}

static void
test_tabs (Fixture *fixture, gconstpointer data)
{
  g_autofree char *tabs = read_texts (await_widget (fixture->window, GTK_TYPE_STACK_SWITCHER));

  /* A Taskflow profile has no messages or counters. */
  g_assert_cmpstr (tabs, ==, "Rank|Summary|Durations|Spread|Parallelism|Selection");
}

static void
test_divider (Fixture *fixture, gconstpointer data)
{
  GtkWidget *chart = await_widget (fixture->window, TL_TYPE_CHART_VIEW);
  GtkPaned *paned = await_widget (fixture->window, GTK_TYPE_PANED);
  Place divider = place_within (gtk_paned_get_start_child (paned), 0.5, 1);
  int height = gtk_widget_get_height (chart);
  int position = gtk_paned_get_position (paned);
  int moved;

  drag (divider, place_beside (divider, 0, 60));
  moved = gtk_paned_get_position (paned) - position;
  g_assert_cmpint (moved, >, 0);
  g_assert_cmpint (gtk_widget_get_height (chart), ==, height - moved);
}

static void
test_search (Fixture *fixture, gconstpointer data)
{
  TlSpanRef first;

  press ("ctrl+f");
  type_text ("solve");
  await_text (fixture->window, "8 matches");
  g_assert_cmpstr (get_timeline (fixture)->scene.palette->shading->highlight.text, ==, "solve");

  press ("Return");
  first = fixture->state->selection;
  assert_span (first, ((TlSpanRef){ LANE_E0_W0, 2 }));
  press ("Return");
  assert_span (fixture->state->selection, ((TlSpanRef){ LANE_E0_W1, 2 }));
  press ("shift+Return");
  assert_span (fixture->state->selection, first);
  press ("shift+Return");
  assert_span (fixture->state->selection, ((TlSpanRef){ LANE_E1_W1, 7 }));

  press ("Escape");
  g_assert_null (get_timeline (fixture)->scene.palette->shading->highlight.text);
  g_assert_true (gtk_widget_is_focus (GTK_WIDGET (get_timeline_view (fixture))));
}

static void
test_typing_does_not_zoom (Fixture *fixture, gconstpointer data)
{
  click (place_of_span (fixture, ASSEMBLE));
  zoom_to (fixture, 2 * MS, 8 * MS);
  press ("ctrl+f");
  type_text ("wwsaadf+-");
  g_assert_cmpstr (fixture->state->highlight.text, ==, "wwsaadf+-");
  await_text (fixture->window, "No matches");
  assert_window (fixture, 2 * MS, 8 * MS, 0);
}

static gboolean
table_has (gpointer table, const char *pattern)
{
  g_autofree char *texts = read_texts (table);

  return g_pattern_match_simple (pattern, texts);
}

static void
test_summary (Fixture *fixture, gconstpointer data)
{
  GtkWidget *summary;

  click_text (fixture->window, "Summary");
  summary = await_widget (fixture->window, TL_TYPE_SUMMARY_VIEW);
  g_assert_true (table_has (summary, "*|static|40|21.9 ms|21.9 ms|300 µs|548 µs|700 µs|*"));
  g_assert_true (table_has (summary, "*|subflow|1|900 µs|600 µs|900 µs|900 µs|900 µs|*"));

  /* The rows are busy for 4.5, 5, 6 and 7 ms of 9.7. */
  await_text (summary, tl_format_percent (5.625 / 9.7).text);
  await_text (summary, tl_format_percent (5.625 / 7).text);
  await_text (summary, tl_format_percent (7 / 9.7).text);

  zoom_to (fixture, 1900 * US, 2900 * US);
  g_assert_true (table_has (summary, "*|static|4|2.20 ms|*"));
  g_assert_false (table_has (summary, "*subflow*"));
}

static void
test_summary_sorting (Fixture *fixture, gconstpointer data)
{
  GtkWidget *table;

  click_text (fixture->window, "Summary");
  click_text (fixture->window, "Names");
  table = await_widget (fixture->window, TL_TYPE_TABLE_VIEW);
  wait_until (table_has (table, "*|step|*|solve|*|assemble|*|inner|*"));
  click_text (table, "Name");
  wait_until (table_has (table, "*|assemble|*|inner|*|solve|*|step|*"));
  click_text (table, "Total");
  wait_until (table_has (table, "*|step|*|solve|*|assemble|*|inner|*"));
  click_text (table, "Total");
  wait_until (table_has (table, "*|inner|*|assemble|*|solve|*|step|*"));

  zoom_to (fixture, 0, 3500 * US);
  wait_until (table_has (table, "*|solve|4|*|step|12|*"));
}

static void
test_shortcuts (Fixture *fixture, gconstpointer data)
{
  press ("ctrl+question");
  await_text (await_window (GTK_TYPE_SHORTCUTS_WINDOW), "Zoom out");
}

static const char *
get_view_id (Fixture *fixture, guint position)
{
  const TlPanel *panel = tl_session_get_panel (fixture->session, position);

  return panel != NULL ? panel->index->view->info.id : "";
}

static void
test_stacked_views (Fixture *fixture, gconstpointer data)
{
  const TlTimeline *lower;
  GtkWidget *picker;
  TlTimelineView *view;

  g_assert_null (find_text (fixture->window, "Choose a View"));
  open_trace (fixture, write_paraver_trace ());
  g_assert_cmpstr (get_view_id (fixture, 0), ==, "states");

  click_text (fixture->window, "Choose a View");
  type_text ("useful dur");
  press ("Return");
  wait_until (g_str_equal (get_view_id (fixture, 0), "useful-duration"));

  click_text (fixture->window, "Choose a View");
  picker = await_widget (fixture->window, TL_TYPE_VIEW_PICKER);
  click_text (gtk_widget_get_parent (await_text (picker, "MPI calls")), "Add Below the Others");
  wait_until (g_str_equal (get_view_id (fixture, 1), "mpi"));
  g_assert_cmpstr (get_view_id (fixture, 0), ==, "useful-duration");
  settle ();

  drag (place_at_time (fixture, 0, 300 - ORIGIN), place_at_time (fixture, 0, 800 - ORIGIN));
  view = find_nth (fixture->window, TL_TYPE_TIMELINE_VIEW, 1);
  lower = tl_timeline_view_get_timeline (view);
  assert_range (lower->scene.window, 300 - ORIGIN, 800 - ORIGIN, 1);
  g_assert_cmpuint (tl_session_get_active_position (fixture->session), ==, 0);

  click_text (find_nth (fixture->window, TL_TYPE_PANEL_VIEW, 1), "Remove This View");
  g_assert_cmpuint (tl_session_get_n_panels (fixture->session), ==, 1);
  g_assert_cmpstr (get_view_id (fixture, 0), ==, "useful-duration");
  g_assert_true (gtk_widget_is_focus (GTK_WIDGET (get_timeline_view (fixture))));
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  add_test ("/panes/rank", test_rank);
  add_test ("/panes/tabs", test_tabs);
  add_test ("/panes/divider", test_divider);
  add_test ("/panes/search", test_search);
  add_test ("/panes/typing-does-not-zoom", test_typing_does_not_zoom);
  add_test ("/panes/summary", test_summary);
  add_test ("/panes/summary-sorting", test_summary_sorting);
  add_test ("/panes/stacked-views", test_stacked_views);
  add_test ("/panes/shortcuts", test_shortcuts);
  return run_tests ();
}
