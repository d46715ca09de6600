/* Every way of choosing, ordering and sizing the rows. */
#include "fixture.h"
#include "tl-filter-view.h"

#define ALL_ROWS "E0.W0 E0.W1 E1.W0 E1.W1"

/* Returns: (transfer full): the rows that have a track of their own, from the top */
static char *
list_rows (Fixture *fixture)
{
  const TlTimeline *timeline = get_timeline (fixture);
  const TlScope *scope = timeline->scene.scope;
  GString *names = g_string_new (NULL);

  for (guint i = 0; i < timeline->layout.tracks->len; i++) {
    const TlTrack *track = tl_layout_get_track (&timeline->layout, i);

    if (track->type == TL_TRACK_ROW)
      g_string_append_printf (
          names, "%s%s", names->len > 0 ? " " : "",
          scope->view->rows[scope->rows[timeline->layout.order[track->rows.first]]].name);
  }
  return g_string_free (names, FALSE);
}

#define assert_rows(fixture, expected) \
  G_STMT_START \
  { \
    g_autofree char *rows = list_rows (fixture); \
    g_assert_cmpstr (rows, ==, expected); \
  } \
  G_STMT_END

static Place
place_of_name (Fixture *fixture, guint position)
{
  const TlTimeline *timeline = get_timeline (fixture);
  const TlTrack *track = tl_layout_get_track (&timeline->layout, position);

  return (Place){ get_timeline_view (fixture), timeline->names.x + timeline->names.width / 2,
                  timeline->sections[position >= timeline->layout.n_pinned].shift + track->y +
                      track->height / 2 };
}

static void
choose_for_row (Fixture *fixture, guint32 lane, const char *item)
{
  click_with (place_at_time (fixture, lane, 5 * MS), GDK_BUTTON_SECONDARY, NULL);
  click_text (get_timeline_view (fixture), item);
}

static void
choose_display_option (Fixture *fixture, const char *item)
{
  click_text (fixture->window, "Display Options");
  click_text (fixture->window, item);
  if (find_nth (fixture->window, GTK_TYPE_POPOVER, 0) != NULL)
    press ("Escape");
}

static void
test_zoom_rows (Fixture *fixture, gconstpointer data)
{
  double pixel = get_pixel_time (fixture);

  drag_with (place_at_time (fixture, LANE_E0_W1, 2 * MS),
             place_at_time (fixture, LANE_E1_W0, 6 * MS), GDK_BUTTON_PRIMARY, "ctrl");
  assert_window (fixture, 2 * MS, 6 * MS, pixel);
  assert_rows (fixture, "E0.W1 E1.W0");
  press ("alt+Left");
  assert_everything (fixture);
  assert_rows (fixture, ALL_ROWS);
  press ("alt+Right");
  assert_rows (fixture, "E0.W1 E1.W0");
  press ("ctrl+0");
  assert_rows (fixture, ALL_ROWS);
}

static void
test_collapse (Fixture *fixture, gconstpointer data)
{
  click (place_of_name (fixture, 0));
  assert_rows (fixture, "E1.W0 E1.W1");
  g_assert_cmpint (tl_layout_get_track (&get_timeline (fixture)->layout, 0)->type, ==,
                   TL_TRACK_COLLAPSED);
  click (place_of_name (fixture, 0));
  assert_rows (fixture, ALL_ROWS);
}

static void
test_pin_and_hide (Fixture *fixture, gconstpointer data)
{
  choose_for_row (fixture, LANE_E1_W0, "Pin Row");
  assert_rows (fixture, "E1.W0 E0.W0 E0.W1 E1.W1");
  g_assert_cmpuint (get_timeline (fixture)->layout.n_pinned, ==, 1);
  choose_for_row (fixture, LANE_E1_W0, "Unpin Row");
  assert_rows (fixture, ALL_ROWS);

  choose_for_row (fixture, LANE_E0_W1, "Hide Row");
  assert_rows (fixture, "E0.W0 E1.W0 E1.W1");
  click (place_of_span (fixture, ASSEMBLE));
  assert_span (fixture->state->selection, ASSEMBLE);
  click_text (fixture->window, "Show All Rows");
  assert_rows (fixture, ALL_ROWS);
}

static void
test_sort_by_load (Fixture *fixture, gconstpointer data)
{
  zoom_to (fixture, 2 * MS, 8 * MS);
  choose_display_option (fixture, "Sort by Load");
  assert_rows (fixture, "E1.W1 E1.W0 E0.W1 E0.W0");

  /* The keys go back to the timeline. */
  press ("Right");
  assert_window (fixture, 2900 * US, 8900 * US, 0);
}

static void
test_filter (Fixture *fixture, gconstpointer data)
{
  GtkWidget *filter;

  click_text (fixture->window, "Filter Rows and Levels");
  filter = await_widget (fixture->window, TL_TYPE_FILTER_VIEW);
  click_text (filter, "Executor 1");
  assert_rows (fixture, "E0.W0 E0.W1");
  click_text (filter, "E0.W1");
  assert_rows (fixture, "E0.W0");
  click_text (filter, "Level 1");
  await_text (fixture->window, "0.00 ms – 9.70 ms (9.70 ms) · 10 tasks · 1 worker · 1 executor");

  click_text (filter, "Show All");
  assert_rows (fixture, ALL_ROWS);
  g_assert_null (fixture->state->hidden_levels);

  press ("Escape");
  click_text (fixture->window, "Filter Rows and Levels");
  type_text ("w0");
  click_text (filter, "Hide All");
  assert_rows (fixture, "E0.W1 E1.W1");
  assert_everything (fixture);
  press ("Escape");
  g_assert_false (gtk_widget_get_mapped (filter));
}

static void
test_reload_keeps_filter (Fixture *fixture, gconstpointer data)
{
  g_autoptr (TlTrace) before = tl_trace_ref (tl_session_get_trace (fixture->session));

  zoom_to (fixture, 2 * MS, 8 * MS);
  click_text (fixture->window, "Filter Rows and Levels");
  click_text (fixture->window, "Executor 1");
  click_text (fixture->window, "Level 1");
  press ("Escape");
  press ("ctrl+r");
  wait_until (tl_session_get_trace (fixture->session) != before);
  settle ();
  assert_window (fixture, 2 * MS, 8 * MS, 0);
  assert_rows (fixture, "E0.W0 E0.W1");
  g_assert_cmpuint (get_timeline (fixture)->scene.scope->n_lanes, ==, 2);
}

static void
test_many_rows (Fixture *fixture, gconstpointer data)
{
  GtkAdjustment *scroll = get_scroll (fixture);
  double lane_height;
  double scrolled;
  Place middle;

  open_trace (fixture, write_profile ("tall.tfp", 1000, 10));
  middle = place_within (get_timeline_view (fixture), 0.5, 0.5);
  lane_height = get_timeline (fixture)->layout.lane_height;

  click_with (middle, WHEEL_DOWN, NULL);
  scrolled = gtk_adjustment_get_value (scroll);
  g_assert_cmpfloat (scrolled, >, 0);
  drag_with (middle, place_beside (middle, 0, -100), GDK_BUTTON_MIDDLE, NULL);
  g_assert_cmpfloat_with_epsilon (gtk_adjustment_get_value (scroll), scrolled + 100, 1);

  click_with (middle, WHEEL_UP, "alt");
  g_assert_cmpfloat (get_timeline (fixture)->layout.lane_height, >, lane_height);
  assert_everything (fixture);

  choose_display_option (fixture, "Fit Rows");
  g_assert_cmpfloat (get_timeline (fixture)->layout.height, <=,
                     get_timeline (fixture)->lanes.height + 0.5);
  g_assert_cmpuint (get_timeline (fixture)->scene.scope->n_rows, ==, 2000);
}

static void
test_new_trace_starts_at_top (Fixture *fixture, gconstpointer data)
{
  open_trace (fixture, write_profile ("tall.tfp", 100, 10));
  click_with (place_within (get_timeline_view (fixture), 0.5, 0.5), WHEEL_DOWN, NULL);
  g_assert_cmpfloat (gtk_adjustment_get_value (get_scroll (fixture)), >, 0);
  open_trace (fixture, write_profile ("taller.tfp", 200, 10));
  g_assert_cmpfloat (gtk_adjustment_get_value (get_scroll (fixture)), ==, 0);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  add_test ("/rows/zoom", test_zoom_rows);
  add_test ("/rows/collapse", test_collapse);
  add_test ("/rows/pin-and-hide", test_pin_and_hide);
  add_test ("/rows/sort-by-load", test_sort_by_load);
  add_test ("/rows/filter", test_filter);
  add_test ("/rows/reload-keeps-filter", test_reload_keeps_filter);
  add_test ("/rows/many", test_many_rows);
  add_test ("/rows/new-trace-starts-at-top", test_new_trace_starts_at_top);
  return run_tests ();
}
