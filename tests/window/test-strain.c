/* An impatient user, and zooms that go too far. */
#include "fixture.h"

static const char *const tabs[] = { "Summary", "Durations", "Parallelism", "Rank" };

static void
show_view (Fixture *fixture, const char *id)
{
  activate_action (fixture, "show-view", g_variant_new_string (id));
}

/* With more and more turns of the main loop between them, requests overtake each other at
 * different stages. */
static void
run_turns (guint n_turns)
{
  for (guint i = 0; i < n_turns; i++) {
    g_main_context_iteration (NULL, FALSE);
    g_usleep (100);
  }
}

static void
test_switching_views (Fixture *fixture, gconstpointer data)
{
  static const char *const ids[] = { "mpi", "states", "event:50000001" };

  open_trace (fixture, write_paraver_trace ());
  for (guint i = 0; i < 60; i++) {
    show_view (fixture, ids[i % G_N_ELEMENTS (ids)]);
    activate_action (fixture, "colour-by", g_variant_new_string (i % 2 == 0 ? "row" : "kind"));
    run_turns (i / 3);
  }
  show_view (fixture, "mpi");
  wait_until (g_str_equal (get_active_view_id (fixture), "mpi"));
  settle ();
  g_assert_cmpstr (get_timeline (fixture)->scene.scope->view->info.id, ==, "mpi");
  g_assert_cmpuint (tl_session_get_n_panels (fixture->session), ==, 1);
  g_assert_null (find_window (ADW_TYPE_MESSAGE_DIALOG));
}

/* The session goes only when every widget and job has let go of it. */
static void
test_closing_at_any_moment (Fixture *fixture, gconstpointer data)
{
  g_autofree char *path = write_profile ("large.tfp", 4, 20000);

  for (guint n_turns = 0; n_turns < 1000; n_turns = 3 * n_turns + 1) {
    Fixture other = { NULL };

    adopt_window (&other, tl_window_new_like (fixture->window));
    tl_window_open_files (other.window, (const char *[]){ path, NULL }, NULL);
    run_turns (n_turns);
    gtk_window_destroy (GTK_WINDOW (other.window));
    wait_until (other.window == NULL && other.session == NULL);
  }
  g_assert_null (find_window (ADW_TYPE_MESSAGE_DIALOG));
}

static void
test_one_nanosecond (Fixture *fixture, gconstpointer data)
{
  zoom_to (fixture, 4200 * US, 4200 * US + 1);
  assert_window (fixture, 4200 * US, 4200 * US + 1, 0);
  for (gsize i = 0; i < G_N_ELEMENTS (tabs); i++) {
    click_text (fixture->window, tabs[i]);
    activate_action (fixture, "zoom-in", NULL);
    activate_action (fixture, "pan-right", NULL);
    settle ();
    g_assert_cmpint (tl_range_length (get_timeline (fixture)->scene.window), ==, 1);
  }
  click (place_of_span (fixture, ASSEMBLE));
  assert_span (fixture->state->selection, ASSEMBLE);

  for (guint i = 0; i < 100; i++)
    activate_action (fixture, "zoom-out", NULL);
  settle ();
  assert_everything (fixture);
}

static void
test_past_the_ends (Fixture *fixture, gconstpointer data)
{
  static const TlRange windows[] = {
    { G_MININT64, G_MAXINT64 },     { G_MAXINT64, G_MININT64 },     { 0, 1 },
    { G_MAXINT64 - 1, G_MAXINT64 }, { G_MININT64, G_MININT64 + 1 }, { ORIGIN, ORIGIN },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (windows); i++) {
    TlRange shown;

    g_action_group_change_action_state (G_ACTION_GROUP (fixture->window), "window",
                                        g_variant_new ("(xx)", windows[i].from, windows[i].to));
    for (guint step = 0; step < 10; step++)
      activate_action (fixture, i % 2 == 0 ? "pan-left" : "pan-right", NULL);
    settle ();
    shown = get_timeline (fixture)->scene.window;
    g_assert_cmpint (shown.from, >=, EVERYTHING.from);
    g_assert_cmpint (shown.from, <, shown.to);
    g_assert_cmpint (shown.to, <=, EVERYTHING.to);
  }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  add_test ("/strain/switching-views", test_switching_views);
  add_test ("/strain/closing-at-any-moment", test_closing_at_any_moment);
  add_test ("/strain/one-nanosecond", test_one_nanosecond);
  add_test ("/strain/past-the-ends", test_past_the_ends);
  return run_tests ();
}
