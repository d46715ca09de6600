/* Every way of choosing the time window. */
#include "config.h"

#include "fixture.h"
#include "tl-overview-view.h"
#include "tl-timeline-view-private.h"

static void
drag_times (Fixture *fixture, gint64 from, gint64 to)
{
  drag (place_at_time (fixture, LANE_E0_W1, from), place_at_time (fixture, LANE_E0_W1, to));
}

static void
test_drag (Fixture *fixture, gconstpointer data)
{
  double pixel = get_pixel_time (fixture);

  drag_times (fixture, 2 * MS, 6 * MS);
  assert_window (fixture, 2 * MS, 6 * MS, pixel);
  drag_times (fixture, 5 * MS, 3 * MS);
  assert_window (fixture, 3 * MS, 5 * MS, pixel);
  g_assert_cmpuint (fixture->state->selection.lane, ==, TL_NONE);
}

static void
test_escape_drag (Fixture *fixture, gconstpointer data)
{
  hold (place_at_time (fixture, LANE_E0_W1, 2 * MS), place_of_span (fixture, ASSEMBLE));
  press ("Escape");
  let_go ();
  assert_everything (fixture);
  g_assert_cmpuint (fixture->state->selection.lane, ==, TL_NONE);
}

static void
test_short_drag (Fixture *fixture, gconstpointer data)
{
  Place span = place_of_span (fixture, ASSEMBLE);
  double pixel = get_pixel_time (fixture);

  drag (span, place_beside (span, 3, 0));
  assert_everything (fixture);
  assert_span (fixture->state->selection, ASSEMBLE);
  await_text (fixture->window, "assemble");

  click (place_at_time (fixture, LANE_E0_W1, 1750 * US));
  g_assert_cmpuint (fixture->state->selection.lane, ==, TL_NONE);

  drag (span, place_beside (span, 4, 0));
  assert_window (fixture, 4450 * US, 4450 * US + 4 * pixel, pixel);
}

static void
test_history (Fixture *fixture, gconstpointer data)
{
  zoom_to (fixture, 2 * MS, 6 * MS);
  zoom_to (fixture, 3 * MS, 5 * MS);
  press ("alt+Left");
  assert_window (fixture, 2 * MS, 6 * MS, 0);
  press ("alt+Right");
  assert_window (fixture, 3 * MS, 5 * MS, 0);
  press ("ctrl+0");
  assert_everything (fixture);
  click_text (fixture->window, "Previous Zoom");
  assert_window (fixture, 3 * MS, 5 * MS, 0);
}

static void
test_double_click (Fixture *fixture, gconstpointer data)
{
  zoom_to (fixture, 2 * MS, 6 * MS);
  zoom_to (fixture, 3 * MS, 5 * MS);
  double_click (place_of_span (fixture, ASSEMBLE));
  assert_window (fixture, 2 * MS, 6 * MS, 0);

  /* Going back is all that it does. */
  g_assert_cmpuint (fixture->state->selection.lane, ==, TL_NONE);
  g_assert_nonnull (find_text (fixture->window, "Bars"));

  double_click (place_at_time (fixture, LANE_E0_W1, 2750 * US));
  assert_everything (fixture);
}

static void
test_wheel (Fixture *fixture, gconstpointer data)
{
  Place pointer = place_at_time (fixture, LANE_E0_W1, 2 * MS);
  double pixel = get_pixel_time (fixture);

  click_with (pointer, WHEEL_UP, "ctrl");
  assert_window (fixture, 2 * MS - 2 * MS / 1.3, 2 * MS + 7700 * US / 1.3, pixel);
  click_with (pointer, WHEEL_DOWN, "ctrl");
  assert_window (fixture, 0, 9700 * US, 2);

  zoom_to (fixture, 2 * MS, 6 * MS);
  click_with (pointer, WHEEL_DOWN, "shift");
  assert_window (fixture, 2400 * US, 6400 * US, 0);
  click_with (pointer, WHEEL_UP, "shift");
  assert_window (fixture, 2 * MS, 6 * MS, 0);
}

static void
test_middle_drag (Fixture *fixture, gconstpointer data)
{
  zoom_to (fixture, 2 * MS, 6 * MS);
  drag_with (place_at_time (fixture, LANE_E0_W1, 5 * MS),
             place_at_time (fixture, LANE_E0_W1, 4 * MS), GDK_BUTTON_MIDDLE, NULL);
  assert_window (fixture, 3 * MS, 7 * MS, get_pixel_time (fixture));
  press ("alt+Left");
  assert_window (fixture, 2 * MS, 6 * MS, 0);
}

static void
test_keys (Fixture *fixture, gconstpointer data)
{
  static const struct {
    const char *key;
    gint64 from_us;
    gint64 to_us;
  } steps[] = {
    { "w", 3000, 7000 },     { "s", 2000, 8000 },    { "d", 2900, 8900 },
    { "a", 2000, 8000 },     { "plus", 3000, 7000 }, { "minus", 2000, 8000 },
    { "Right", 2900, 8900 }, { "Left", 2000, 8000 },
  };

  zoom_to (fixture, 2 * MS, 8 * MS);
  for (gsize i = 0; i < G_N_ELEMENTS (steps); i++) {
    press (steps[i].key);
    assert_window (fixture, steps[i].from_us * US, steps[i].to_us * US, 0);
  }

  point_at (place_at_time (fixture, LANE_E0_W1, 3500 * US));
  press ("w");
  assert_window (fixture, 2500 * US, 6500 * US, get_pixel_time (fixture));
}

static void
test_zoom_to_selection (Fixture *fixture, gconstpointer data)
{
  press ("f Return");
  assert_everything (fixture);

  click (place_of_span (fixture, ASSEMBLE));
  press ("f");
  assert_window (fixture, 3928 * US, 4972 * US, 1);
  press ("ctrl+0");
  assert_everything (fixture);
  press ("Return");
  assert_window (fixture, 3928 * US, 4972 * US, 1);
}

static void
test_measure (Fixture *fixture, gconstpointer data)
{
  TlTimelineView *view = get_timeline_view (fixture);

  drag_with (place_at_time (fixture, LANE_E0_W1, 2 * MS),
             place_at_time (fixture, LANE_E0_W1, 5 * MS), GDK_BUTTON_PRIMARY, "shift");
  assert_everything (fixture);
  g_assert_true (view->measuring);
  assert_range (view->measured, 2 * MS, 5 * MS, get_pixel_time (fixture));
  press ("Escape");
  g_assert_false (view->measuring);
}

static void
test_cluster (Fixture *fixture, gconstpointer data)
{
  click_text (fixture->window, "Display Options");
  g_assert_null (find_text (fixture->window, "Arrows"));
  click_text (fixture->window, "Cluster");
  g_assert_cmpint (fixture->state->detail, ==, TL_DETAIL_CLUSTER);
  if (find_nth (fixture->window, GTK_TYPE_POPOVER, 0) != NULL)
    press ("Escape");
  g_action_group_activate_action (G_ACTION_GROUP (fixture->window), "limit",
                                  g_variant_new_uint32 (1));
  settle ();

  /* Each lane is now one cluster. */
  click (place_at_time (fixture, LANE_E0_W1, 5 * MS));
  assert_window (fixture, 0, 9500 * US, 0);

  zoom_to (fixture, 1 * MS, 8 * MS);
  double_click (place_at_time (fixture, LANE_E1_W0, 3 * MS));
  assert_window (fixture, 0, 9500 * US, 0);
}

/* The overview's axis lies where the timeline's does when that shows everything. */
static Place
place_in_overview (Fixture *fixture, gint64 time)
{
  Place place = place_within (await_widget (fixture->window, TL_TYPE_OVERVIEW_VIEW), 0, 0.4);
  TlRect lanes = get_timeline (fixture)->lanes;

  place.x = lanes.x + lanes.width * (double) time / (double) tl_range_length (EVERYTHING);
  return place;
}

static void
test_overview (Fixture *fixture, gconstpointer data)
{
  static const struct {
    gint64 grip, drop, from, to;
  } drags[] = {
    { 2, 4, 2, 4 },                 /* draw */
    { 3, 6, 5, 7 },                 /* move */
    { 7, 9, 5, 9 },                 /* resize either end */
    { 5, 4, 4, 9 }, { 3, 1, 1, 3 }, /* draw anew, backwards */
    { 6, 6, 5, 7 },                 /* click */
  };
  double tolerance = 2 * get_pixel_time (fixture);

  for (gsize i = 0; i < G_N_ELEMENTS (drags); i++) {
    drag (place_in_overview (fixture, drags[i].grip * MS),
          place_in_overview (fixture, drags[i].drop * MS));
    assert_window (fixture, drags[i].from * MS, drags[i].to * MS, tolerance);
  }
}

static void
test_scrubbing (Fixture *fixture, gconstpointer data)
{
  double pixel = get_pixel_time (fixture);

  zoom_to (fixture, 2 * MS, 4 * MS);
  hold (place_in_overview (fixture, 3 * MS), place_in_overview (fixture, 4 * MS));
  assert_window (fixture, 3 * MS, 5 * MS, pixel);
  point_at (place_in_overview (fixture, 6 * MS));
  assert_window (fixture, 5 * MS, 7 * MS, pixel);
  let_go ();
  press ("alt+Left");
  assert_window (fixture, 2 * MS, 4 * MS, 0);
}

static void
keep_result (GObject *source, GAsyncResult *result, gpointer slot)
{
  *(GAsyncResult **) slot = g_object_ref (result);
}

static void
test_describe (Fixture *fixture, gconstpointer data)
{
  GApplication *application = g_application_get_default ();
  GDBusConnection *bus = g_application_get_dbus_connection (application);
  g_autofree char *path =
      g_strdup_printf ("%s/window/%u", g_application_get_dbus_object_path (application),
                       gtk_application_window_get_id (GTK_APPLICATION_WINDOW (fixture->window)));
  double pixel = get_pixel_time (fixture);
  g_autoptr (GAsyncResult) result = NULL;
  g_autoptr (GVariant) reply = NULL;
  g_autoptr (GVariant) states = NULL;
  g_autoptr (GVariant) state = NULL;
  g_autoptr (GError) error = NULL;
  TlRange window;

  drag_times (fixture, 2 * MS, 6 * MS);
  g_dbus_connection_call (bus, TL_APP_ID, path, "org.gtk.Actions", "Describe",
                          g_variant_new ("(s)", "window"), G_VARIANT_TYPE ("((bgav))"),
                          G_DBUS_CALL_FLAGS_NONE, G_MAXINT, NULL, keep_result, &result);
  wait_until (result != NULL);
  reply = g_dbus_connection_call_finish (bus, result, &error);
  g_assert_no_error (error);
  g_variant_get (reply, "((bg@av))", NULL, NULL, &states);
  g_variant_get_child (states, 0, "v", &state);
  g_variant_get (state, "(xx)", &window.from, &window.to);
  assert_range (window, 2 * MS, 6 * MS, pixel);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  add_test ("/zoom/drag", test_drag);
  add_test ("/zoom/escape-drag", test_escape_drag);
  add_test ("/zoom/short-drag", test_short_drag);
  add_test ("/zoom/history", test_history);
  add_test ("/zoom/double-click", test_double_click);
  add_test ("/zoom/wheel", test_wheel);
  add_test ("/zoom/middle-drag", test_middle_drag);
  add_test ("/zoom/keys", test_keys);
  add_test ("/zoom/to-selection", test_zoom_to_selection);
  add_test ("/zoom/measure", test_measure);
  add_test ("/zoom/cluster", test_cluster);
  add_test ("/zoom/overview", test_overview);
  add_test ("/zoom/scrubbing", test_scrubbing);
  add_test ("/zoom/describe", test_describe);
  return run_tests ();
}
