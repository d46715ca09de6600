/* The timeline and the other painted panes without a pointer, and what they say meanwhile. */
#include "fixture.h"
#include "tl-chart-view.h"
#include "tl-legend-view.h"
#include "tl-overview-view.h"
#include "tl-table-view.h"

static void
assert_selected (Fixture *fixture, guint32 lane, guint32 index)
{
  assert_span (fixture->state->selection, ((TlSpanRef){ lane, index }));
}

static void
show_tab (Fixture *fixture, const char *name)
{
  gtk_widget_activate_action (GTK_WIDGET (get_timeline_view (fixture)), "workspace.show-tab", "s",
                              name);
  settle ();
}

static void
test_spans (Fixture *fixture, gconstpointer data)
{
  press ("ctrl+Right");
  assert_selected (fixture, LANE_E0_W0, 0);
  press ("ctrl+Left");
  assert_selected (fixture, LANE_E0_W0, 0);
  press ("ctrl+Right ctrl+Right ctrl+Right ctrl+Right");
  assert_span (fixture->state->selection, ASSEMBLE);
  await_description (get_timeline_view (fixture), "assemble, Kind: subflow, Row: E0.W0, Level: 0, "
                                                  "Start: 4 ms, End: 4.9 ms, Duration: 900 µs");

  press ("ctrl+Down");
  assert_selected (fixture, LANE_NESTED, 0);
  press ("ctrl+Down");
  assert_selected (fixture, LANE_E0_W1, 4);
  press ("ctrl+Up ctrl+Up");
  assert_span (fixture->state->selection, ASSEMBLE);

  /* The window follows, at the same zoom. */
  zoom_to (fixture, 4 * MS, 5 * MS);
  press ("ctrl+End ctrl+Right");
  assert_selected (fixture, LANE_E0_W0, 9);
  assert_window (fixture, 8500 * US, 9500 * US, 0);
  press ("ctrl+Down");
  assert_span (fixture->state->selection, TL_NO_SPAN);
  await_description (get_timeline_view (fixture), "E0.W0, level 1: nothing in this window");
  press ("ctrl+Left");
  assert_selected (fixture, LANE_NESTED, 0);
}

static void
test_scrolls_along (Fixture *fixture, gconstpointer data)
{
  g_autoptr (GString) keys = g_string_new (NULL);

  open_trace (fixture, write_profile ("tall.tfp", 60, 10));
  for (int i = 0; i < 50; i++)
    g_string_append (keys, " ctrl+Down");
  press (keys->str);
  g_assert_cmpuint (fixture->state->selection.lane, ==, 48);
  g_assert_cmpfloat (gtk_adjustment_get_value (get_scroll (fixture)), >, 0);
  point_at (place_of_span (fixture, fixture->state->selection));

  press ("End Home Page_Down");
  g_assert_cmpfloat (gtk_adjustment_get_value (get_scroll (fixture)), ==,
                     gtk_adjustment_get_page_increment (get_scroll (fixture)));
}

static void
test_groups (Fixture *fixture, gconstpointer data)
{
  press ("ctrl+Down");
  await_description (get_timeline_view (fixture), "Executor 0, expanded");
  press ("space ctrl+Down ctrl+Down");
  g_assert_true (tl_flags_get (fixture->state->collapsed, 0));
  g_assert_cmpuint (fixture->state->selection.lane, ==, LANE_E1_W0);

  press ("space");
  await_description (get_timeline_view (fixture), "Executor 1, collapsed");
  press ("space ctrl+Up space");
  g_assert_null (fixture->state->collapsed);
}

static void
test_range (Fixture *fixture, gconstpointer data)
{
  tl_session_select (fixture->session, ASSEMBLE);
  press ("ctrl+shift+Right ctrl+shift+Right ctrl+shift+Right ctrl+shift+Left");
  await_description (get_timeline_view (fixture), "4.00 ms – 5.00 ms (1.00 ms)");
  press ("Return");
  assert_window (fixture, 4 * MS, 5 * MS, 0);

  press ("shift+Left shift+Left Escape shift+Left shift+Left shift+Left shift+Right Return");
  assert_window (fixture, 4860 * US, 4900 * US, 0);
}

static void
test_menu (Fixture *fixture, gconstpointer data)
{
  tl_markers_add (&fixture->state->markers, 8 * MS, "late");
  tl_session_commit (fixture->session, TL_CHANGE_LAYOUT);
  tl_session_select (fixture->session, (TlSpanRef){ LANE_E1_W0, 1 });
  press ("shift+F10");
  await_text (fixture->window, "late");
  press ("Return");
  wait_until (tl_flags_get (fixture->state->pinned, 2));

  press ("Menu");
  click_text (fixture->window, "Remove Marker");
  g_assert_null (fixture->state->markers);
}

static void
test_overview (Fixture *fixture, gconstpointer data)
{
  GtkWidget *overview = tab_to (fixture->window, TL_TYPE_OVERVIEW_VIEW);

  zoom_to (fixture, 2 * MS, 4 * MS);
  press ("Right");
  assert_window (fixture, 2200 * US, 4200 * US, 0);
  press ("Home shift+Right");
  assert_window (fixture, 0, 2200 * US, 0);
  press ("End ctrl+Right");
  assert_window (fixture, 7720 * US, 9700 * US, 0);
  await_description (overview, "7.72 ms – 9.70 ms (1.98 ms)");
}

static void
test_legend (Fixture *fixture, gconstpointer data)
{
  GtkWidget *legend = tab_to (fixture->window, TL_TYPE_LEGEND_VIEW);

  await_description (legend, "static");
  press ("End space");
  await_description (legend, "subflow, highlighted");
  g_assert_true (tl_highlight_is_set (&fixture->state->highlight));
  press ("Return");
  await_description (legend, "subflow");
}

static void
test_rank (Fixture *fixture, gconstpointer data)
{
  tab_to (fixture->window, TL_TYPE_CHART_VIEW);
  assert_span (fixture->state->hover, ASSEMBLE);
  press ("Left Right Right Return");
  assert_selected (fixture, LANE_E1_W1, 1);
  g_assert_cmpint (tl_range_length (fixture->state->zoom.window), <, MS);
}

/* Each row has its spans in another column, so going straight down would find none. */
static void
test_spread (Fixture *fixture, gconstpointer data)
{
  show_tab (fixture, "spread");
  tab_to (fixture->window, TL_TYPE_CHART_VIEW);
  press ("End Return");
  g_assert_cmpuint (fixture->state->highlight.row, ==, 3);
  press ("Home Down Return");
  g_assert_cmpuint (fixture->state->highlight.row, ==, 1);
}

static void
test_sort_table (Fixture *fixture, gconstpointer data)
{
  GtkWidget *table;

  show_tab (fixture, "summary");
  table = await_widget (fixture->window, TL_TYPE_TABLE_VIEW);
  gtk_widget_grab_focus (await_text (table, "Sort By"));
  press ("space");
  click_text (table, "Descending");
  press ("Home Down Return");
  wait_until (find_nth (table, GTK_TYPE_POPOVER, 0) == NULL);
  settle ();
  g_assert_cmpstr (gtk_inscription_get_text (await_widget (table, GTK_TYPE_INSCRIPTION)), ==,
                   "subflow");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  add_test ("/keys/spans", test_spans);
  add_test ("/keys/scrolls-along", test_scrolls_along);
  add_test ("/keys/groups", test_groups);
  add_test ("/keys/range", test_range);
  add_test ("/keys/menu", test_menu);
  add_test ("/keys/overview", test_overview);
  add_test ("/keys/legend", test_legend);
  add_test ("/keys/rank", test_rank);
  add_test ("/keys/spread", test_spread);
  add_test ("/keys/sort-table", test_sort_table);
  return run_tests ();
}
