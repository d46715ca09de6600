/* Names and roles, high contrast, large text, and a small screen. */
#include "fixture.h"
#include "tl-chart-view.h"
#include "tl-export-dialog.h"
#include "tl-legend-view.h"
#include "tl-overview-view.h"
#include "tl-plot-view.h"

#define SCREEN_WIDTH 1024
#define SCREEN_HEIGHT 600

static void
scale_text (double factor)
{
  g_object_set (gtk_settings_get_default (), "gtk-xft-dpi", (int) (96 * 1024 * factor), NULL);
  settle ();
}

static gboolean
is_named (gpointer widget)
{
  return gtk_test_accessible_has_property (widget, GTK_ACCESSIBLE_PROPERTY_LABEL) ||
         gtk_test_accessible_has_relation (widget, GTK_ACCESSIBLE_RELATION_LABELLED_BY);
}

/* Returns: whether @widget shows no words that could stand for a name */
static gboolean
needs_name (GtkWidget *widget)
{
  /* The theme's own parts are GTK's to name. */
  if (gtk_widget_get_ancestor (widget, GTK_TYPE_WINDOW_CONTROLS) != NULL ||
      GTK_IS_SPIN_BUTTON (gtk_widget_get_parent (widget)))
    return FALSE;
  if (GTK_IS_MENU_BUTTON (widget))
    return gtk_menu_button_get_icon_name (GTK_MENU_BUTTON (widget)) != NULL;
  if (GTK_IS_BUTTON (widget))
    return gtk_button_get_icon_name (GTK_BUTTON (widget)) != NULL;
  return TL_IS_CANVAS (widget) || TL_IS_PLOT_VIEW (widget) || GTK_IS_SPIN_BUTTON (widget) ||
         GTK_IS_DROP_DOWN (widget) || GTK_IS_ENTRY (widget) || GTK_IS_SEARCH_ENTRY (widget) ||
         GTK_IS_COLUMN_VIEW (widget) || GTK_IS_PICTURE (widget);
}

static void
assert_all_named (gpointer root)
{
  GtkWidget *widget;

  for (guint i = 0; (widget = find_nth (root, GTK_TYPE_WIDGET, i)) != NULL; i++)
    if (needs_name (widget) && !is_named (widget))
      g_test_fail_printf ("A %s in a %s has no name", G_OBJECT_TYPE_NAME (widget),
                          G_OBJECT_TYPE_NAME (gtk_widget_get_parent (widget)));
}

static void
assert_pane (Fixture *fixture, GType type, const char *name)
{
  gpointer pane = await_widget (fixture->window, type);

  gtk_test_accessible_assert_role (pane, GTK_ACCESSIBLE_ROLE_IMG);
  gtk_test_accessible_assert_property (pane, GTK_ACCESSIBLE_PROPERTY_LABEL, name);
  g_assert_true (gtk_widget_get_focusable (pane));
}

static void
test_names (Fixture *fixture, gconstpointer data)
{
  static const char *const tabs[] = { "Summary", "Durations", "Spread", "Parallelism",
                                      "Selection" };

  assert_pane (fixture, TL_TYPE_OVERVIEW_VIEW, "Overview");
  assert_pane (fixture, TL_TYPE_TIMELINE_VIEW, "Timeline");
  assert_pane (fixture, TL_TYPE_LEGEND_VIEW, "Legend");
  assert_pane (fixture, TL_TYPE_CHART_VIEW, "Rank");
  press ("ctrl+f");
  assert_all_named (fixture->window);
  for (gsize i = 0; i < G_N_ELEMENTS (tabs); i++) {
    click_text (fixture->window, tabs[i]);
    assert_all_named (fixture->window);
  }
  click_text (fixture->window, "Filter Rows and Levels");
  assert_all_named (fixture->window);
  press ("Escape");

  open_log (fixture, write_statistics ());
  assert_pane (fixture, TL_TYPE_PLOT_VIEW, "Mosaic");
  assert_all_named (fixture->window);
  press ("ctrl+e");
  assert_all_named (await_window (TL_TYPE_EXPORT_DIALOG));
}

static void
test_clicked_selection (Fixture *fixture, gconstpointer data)
{
  click (place_of_span (fixture, (TlSpanRef){ LANE_E1_W0, 2 }));
  await_description (get_timeline_view (fixture), "solve, Kind: static, Row: E1.W0, Level: 0, "
                                                  "Start: 2 ms, End: 2.6 ms, Duration: 600 µs");
}

static void
test_high_contrast (Fixture *fixture, gconstpointer data)
{
  AdwStyleManager *manager = adw_style_manager_get_default ();

  g_assert_cmphex (get_timeline (fixture)->scene.palette->theme->text, ==, 0x000000);
  adw_style_manager_set_color_scheme (manager, ADW_COLOR_SCHEME_FORCE_DARK);
  g_action_group_activate_action (G_ACTION_GROUP (fixture->window), "palette",
                                  g_variant_new_string ("grey"));
  settle ();
  g_assert_cmphex (get_timeline (fixture)->scene.palette->theme->text, ==, 0xffffff);
  g_assert_cmphex (get_timeline (fixture)->scene.palette->theme->background, ==, 0x000000);
  adw_style_manager_set_color_scheme (manager, ADW_COLOR_SCHEME_DEFAULT);
}

/* The pointer must still hit what is drawn under it. */
static void
test_large_text (Fixture *fixture, gconstpointer data)
{
  static const double factors[] = { 1.25, 1.5 };
  GtkWidget *legend = await_widget (fixture->window, TL_TYPE_LEGEND_VIEW);
  int legend_height = gtk_widget_get_height (legend);

  for (gsize i = 0; i < G_N_ELEMENTS (factors); i++) {
    TlSpanRef span = { LANE_E1_W1, 7 + i };

    scale_text (factors[i]);
    g_assert_cmpfloat (tl_canvas_get_zoom (TL_CANVAS (get_timeline_view (fixture))), ==,
                       factors[i]);
    g_assert_cmpfloat_with_epsilon (gtk_widget_get_height (legend), legend_height * factors[i], 1);

    click (place_of_span (fixture, span));
    assert_span (fixture->state->selection, span);
    drag (place_at_time (fixture, LANE_E0_W1, 2 * MS), place_at_time (fixture, LANE_E0_W1, 6 * MS));
    assert_window (fixture, 2 * MS, 6 * MS, 4 * get_pixel_time (fixture));
    press ("ctrl+0");
    click ((Place){ legend, 30 * factors[i], 12 * factors[i] });
    g_assert_true (tl_highlight_is_set (&fixture->state->highlight));
    press ("Escape");
  }
  scale_text (1);
}

static void
assert_fits (gpointer window)
{
  GtkRequisition least;

  gtk_widget_get_preferred_size (window, &least, NULL);
  g_assert_cmpint (least.width, <=, SCREEN_WIDTH);
  g_assert_cmpint (least.height, <=, SCREEN_HEIGHT);
}

static void
assert_dialog_fits (Fixture *fixture, const char *keys, GType type)
{
  GtkWidget *dialog;

  press (keys);
  dialog = await_window (type);
  assert_fits (dialog);
  gtk_window_close (GTK_WINDOW (dialog));
  give_focus (fixture->window);
}

static void
test_small_screen (Fixture *fixture, gconstpointer data)
{
  scale_text (1.5);
  open_trace (fixture, write_paraver_trace ());
  assert_fits (fixture->window);
  assert_dialog_fits (fixture, "ctrl+e", TL_TYPE_EXPORT_DIALOG);
  assert_dialog_fits (fixture, "ctrl+question", GTK_TYPE_SHORTCUTS_WINDOW);
  open_log (fixture, write_statistics ());
  assert_fits (fixture->window);
  scale_text (1);
}

static void
list_accelerators (GtkWidget *widget, GHashTable *listed)
{
  if (GTK_IS_SHORTCUTS_SHORTCUT (widget)) {
    g_autofree char *text = NULL;
    g_auto (GStrv) accelerators = NULL;

    g_object_get (widget, "accelerator", &text, NULL);
    accelerators = g_strsplit (text != NULL ? text : "", " ", -1);
    for (guint i = 0; accelerators[i] != NULL; i++) {
      GdkModifierType modifiers;
      guint key;

      if (gtk_accelerator_parse (accelerators[i], &key, &modifiers))
        g_hash_table_add (listed, gtk_accelerator_name (key, modifiers));
    }
  }
  for (GtkWidget *child = gtk_widget_get_first_child (widget); child != NULL;
       child = gtk_widget_get_next_sibling (child))
    list_accelerators (child, listed);
}

static void
test_shortcuts_listed (Fixture *fixture, gconstpointer data)
{
  GtkApplication *application = gtk_window_get_application (GTK_WINDOW (fixture->window));
  g_auto (GStrv) actions = gtk_application_list_action_descriptions (application);
  g_autoptr (GHashTable) listed = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);

  list_accelerators (GTK_WIDGET (gtk_application_window_get_help_overlay (
                         GTK_APPLICATION_WINDOW (fixture->window))),
                     listed);
  g_assert_nonnull (actions[0]);
  for (guint i = 0; actions[i] != NULL; i++) {
    g_auto (GStrv) accelerators = gtk_application_get_accels_for_action (application, actions[i]);

    if (!g_hash_table_contains (listed, accelerators[0]))
      g_test_fail_printf ("%s, for %s, is not listed", accelerators[0], actions[i]);
  }
}

int
main (int argc, char **argv)
{
  /* libadwaita reads this as it starts, and has no call to change it. */
  g_setenv ("ADW_DEBUG_HIGH_CONTRAST", "1", TRUE);
  g_test_init (&argc, &argv, NULL);
  add_test ("/access/names", test_names);
  add_test ("/access/clicked-selection", test_clicked_selection);
  add_test ("/access/high-contrast", test_high_contrast);
  add_test ("/access/large-text", test_large_text);
  add_test ("/access/small-screen", test_small_screen);
  add_test ("/access/shortcuts-listed", test_shortcuts_listed);
  return run_tests ();
}
