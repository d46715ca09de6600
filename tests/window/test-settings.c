/* What a new window takes over from one that was closed. */
#include "fixture.h"
#include "tl-settings.h"

static void
start_again (Fixture *fixture)
{
  gtk_window_destroy (GTK_WINDOW (fixture->window));
  wait_until (fixture->session == NULL);
  set_up_window (fixture, NULL);
}

static void
test_size (Fixture *fixture, gconstpointer data)
{
  int width = gtk_widget_get_width (GTK_WIDGET (fixture->window));
  int height = gtk_widget_get_height (GTK_WIDGET (fixture->window));

  gtk_window_set_default_size (GTK_WINDOW (fixture->window), 1100, 700);
  wait_until (gtk_widget_get_width (GTK_WIDGET (fixture->window)) != width &&
              gtk_widget_get_height (GTK_WIDGET (fixture->window)) != height);
  settle ();
  width = gtk_widget_get_width (GTK_WIDGET (fixture->window));
  height = gtk_widget_get_height (GTK_WIDGET (fixture->window));

  start_again (fixture);
  g_assert_cmpint (gtk_widget_get_width (GTK_WIDGET (fixture->window)), ==, width);
  g_assert_cmpint (gtk_widget_get_height (GTK_WIDGET (fixture->window)), ==, height);
}

/* It is not shown, since only a window manager could grant the wish. */
static void
test_maximized (Fixture *fixture, gconstpointer data)
{
  g_autoptr (GSettings) settings = tl_settings_new ();
  GtkWindow *window;

  g_settings_set_boolean (settings, "window-maximized", TRUE);
  window = GTK_WINDOW (tl_window_new_like (fixture->window));
  g_assert_true (gtk_window_is_maximized (window));
  gtk_window_destroy (window);

  g_assert_true (g_settings_get_boolean (settings, "window-maximized"));
  gtk_window_destroy (GTK_WINDOW (fixture->window));
  g_assert_false (g_settings_get_boolean (settings, "window-maximized"));
}

static int
get_divider (Fixture *fixture)
{
  return gtk_paned_get_position (await_widget (fixture->window, GTK_TYPE_PANED));
}

static void
test_tabs_height (Fixture *fixture, gconstpointer data)
{
  GtkPaned *paned = await_widget (fixture->window, GTK_TYPE_PANED);
  int first = get_divider (fixture);
  Place handle = { paned, 300, first };
  int moved;

  drag (handle, place_beside (handle, 0, -120));
  moved = get_divider (fixture);
  g_assert_cmpint (moved, <, first - 100);

  /* A window in which the divider stays put must not forget it. */
  for (int i = 0; i < 2; i++) {
    start_again (fixture);
    click_text (fixture->window, "Durations");
    g_assert_cmpint (get_divider (fixture), ==, moved);
  }
}

static void
test_colour_scheme (Fixture *fixture, gconstpointer data)
{
  g_autoptr (GSettings) settings = tl_settings_new ();
  g_autofree char *stored = NULL;

  g_action_group_activate_action (G_ACTION_GROUP (g_application_get_default ()), "colour-scheme",
                                  g_variant_new_string ("force-dark"));
  wait_until (fixture->state->theme == tl_theme_get (TRUE));
  stored = g_settings_get_string (settings, "colour-scheme");
  g_assert_cmpstr (stored, ==, "force-dark");

  g_settings_set_string (settings, "colour-scheme", "force-light");
  wait_until (fixture->state->theme == tl_theme_get (FALSE));
}

static void
test_palette (Fixture *fixture, gconstpointer data)
{
  for (guint scheme = 0; tl_scheme_ids[scheme] != NULL; scheme++) {
    activate_action (fixture, "palette", g_variant_new_string (tl_scheme_ids[scheme]));
    start_again (fixture);
    g_assert_cmpuint (tl_colours_get_scheme (fixture->state->colours), ==, scheme);
  }
}

static void
test_palette_of_saved_view (Fixture *fixture, gconstpointer data)
{
  g_autofree char *path = write_text (
      "grey.view",
      "{\"tracelane-view\":1,\"trace\":\"run.tfp\",\"colours\":{\"palette\":\"grey\"}}");

  activate_action (fixture, "open-path", g_variant_new_bytestring (path));
  wait_until (tl_colours_get_scheme (fixture->state->colours) == TL_SCHEME_GREY);
  start_again (fixture);
  g_assert_cmpuint (tl_colours_get_scheme (fixture->state->colours), ==, TL_SCHEME_TRACE);
}

static void
test_figure_size (Fixture *fixture, gconstpointer data)
{
  g_autoptr (GSettings) settings = tl_settings_new ();

  g_settings_set (settings, "figure-size", "(sdd)", "mm", 85.0, 0.0);
  start_again (fixture);
  g_assert_cmpuint (fixture->state->figure.unit, ==, TL_UNIT_MM);
  g_assert_cmpfloat (fixture->state->figure.width, ==, 85);

  g_settings_set (settings, "figure-size", "(sdd)", "in", 1e9, -1.0);
  start_again (fixture);
  g_assert_cmpuint (fixture->state->figure.unit, ==, TL_UNIT_PIXEL);
  g_assert_cmpfloat (fixture->state->figure.width, ==, 0);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  add_test ("/settings/size", test_size);
  add_test ("/settings/maximized", test_maximized);
  add_test ("/settings/tabs-height", test_tabs_height);
  add_test ("/settings/colour-scheme", test_colour_scheme);
  add_test ("/settings/palette", test_palette);
  add_test ("/settings/palette-of-saved-view", test_palette_of_saved_view);
  add_test ("/settings/figure-size", test_figure_size);
  return run_tests ();
}
