/* Markers, colours, the export dialog's preview, and what a reload keeps. */
#include "fixture.h"
#include "tl-export-dialog.h"
#include "tl-legend-view.h"

static void
name_marker (Fixture *fixture, const char *name)
{
  give_focus (await_window (ADW_TYPE_MESSAGE_DIALOG));
  type_text (name);
  press ("Return");
  wait_until (find_window (ADW_TYPE_MESSAGE_DIALOG) == NULL);
  give_focus (fixture->window);
}

static const TlMarker *
get_marker (Fixture *fixture, guint position)
{
  const GArray *markers = get_timeline (fixture)->scene.markers;

  g_assert_cmpuint (tl_markers_count (markers), >, position);
  return tl_markers_get (markers, position);
}

static void
test_markers (Fixture *fixture, gconstpointer data)
{
  point_at (place_at_time (fixture, LANE_E1_W0, 6 * MS));
  press ("m");
  name_marker (fixture, "pointed");
  g_assert_cmpfloat_with_epsilon (get_marker (fixture, 0)->time, 6 * MS,
                                  2 * get_pixel_time (fixture));

  point_at (place_within (fixture->window, 0.5, 1));
  tl_session_select (fixture->session, ASSEMBLE);
  press ("m");
  name_marker (fixture, "selected");
  g_assert_cmpint (get_marker (fixture, 0)->time, ==, 4 * MS);

  zoom_to (fixture, 0, 2 * MS);
  g_action_group_activate_action (G_ACTION_GROUP (fixture->window), "go-to-marker",
                                  g_variant_new_uint32 (0));
  settle ();
  assert_window (fixture, 3 * MS, 5 * MS, 0);

  click_with (place_at_time (fixture, LANE_E1_W0, 4 * MS), GDK_BUTTON_SECONDARY, NULL);
  click_text (fixture->window, "Rename Marker…");
  name_marker (fixture, "renamed");
  g_assert_cmpstr (get_marker (fixture, 0)->name, ==, "renamed");

  click_with (place_at_time (fixture, LANE_E1_W0, 4 * MS), GDK_BUTTON_SECONDARY, NULL);
  click_text (fixture->window, "Remove Marker");
  g_assert_cmpstr (get_marker (fixture, 0)->name, ==, "pointed");

  open_trace (fixture, write_profile ("other.tfp", 1, 5));
  g_assert_null (get_timeline (fixture)->scene.markers);
}

static guint32
get_colour (Fixture *fixture)
{
  return tl_palette_get_span (get_timeline (fixture)->scene.palette, ASSEMBLE);
}

static void
test_legend_colour (Fixture *fixture, gconstpointer data)
{
  GtkWidget *legend = await_widget (fixture->window, TL_TYPE_LEGEND_VIEW);
  guint32 before = get_colour (fixture);
  GtkDialog *dialog;

  gtk_widget_grab_focus (legend);
  press ("Right shift+F10");
  click_text (legend, "Change Colour…");
  dialog = await_window (GTK_TYPE_COLOR_CHOOSER_DIALOG);
  gtk_color_chooser_set_rgba (GTK_COLOR_CHOOSER (dialog), &(GdkRGBA){ 1, 0, 0.2F, 1 });
  gtk_dialog_response (dialog, GTK_RESPONSE_OK);
  give_focus (fixture->window);
  g_assert_cmphex (get_colour (fixture), ==, 0xff0033);

  click_with ((Place){ legend, 100, 12 }, GDK_BUTTON_SECONDARY, NULL);
  click_text (legend, "Reset Colour");
  g_assert_cmphex (get_colour (fixture), ==, before);
}

static void
test_preview (Fixture *fixture, gconstpointer data)
{
  GdkClipboard *clipboard = gtk_widget_get_clipboard (GTK_WIDGET (fixture->window));
  g_auto (GValue) copied = G_VALUE_INIT;
  GtkWidget *dialog;
  GtkPicture *picture;

  press ("ctrl+e");
  dialog = await_window (TL_TYPE_EXPORT_DIALOG);
  give_focus (dialog);
  g_assert_cmpint (gtk_widget_get_width (dialog), <=, 1024);
  g_assert_cmpint (gtk_widget_get_height (dialog), <=, 600);

  picture = await_widget (dialog, GTK_TYPE_PICTURE);
  gtk_drop_down_set_selected (await_widget (dialog, GTK_TYPE_DROP_DOWN), TL_PRESET_SLIDE);
  wait_until (gtk_picture_get_paintable (picture) != NULL &&
              gdk_paintable_get_intrinsic_height (gtk_picture_get_paintable (picture)) == 563);

  click_text (dialog, "Copy");
  await_text (dialog, "Copied as an image");
  g_assert_true (gdk_content_provider_get_value (gdk_clipboard_get_content (clipboard),
                                                 g_value_init (&copied, GDK_TYPE_TEXTURE), NULL));
  g_assert_cmpint (gdk_texture_get_width (g_value_get_object (&copied)), ==, 1920);

  gtk_spin_button_set_value (await_widget (dialog, GTK_TYPE_SPIN_BUTTON), 200);
  await_text (dialog, "The figure is too small for its font; enlarge it, or reduce the font");
  g_assert_false (gtk_widget_is_sensitive (await_text (dialog, "Export…")));
  press ("Escape");
}

static void
test_reload_keeps_stack (Fixture *fixture, gconstpointer data)
{
  g_autoptr (TlTrace) before = NULL;
  const char *id;

  open_trace (fixture, write_paraver_trace ());
  before = tl_trace_ref (tl_session_get_trace (fixture->session));
  id = g_array_index (before->views, TlViewInfo, 1).id;
  g_action_group_activate_action (G_ACTION_GROUP (fixture->window), "add-view",
                                  g_variant_new_string (id));
  wait_until (tl_session_get_n_panels (fixture->session) == 2);
  tl_markers_add (&fixture->state->markers, 5, "kept");

  press ("ctrl+r");
  wait_until (tl_session_get_trace (fixture->session) != before);
  settle ();
  g_assert_cmpuint (tl_session_get_active_position (fixture->session), ==, 1);
  g_assert_cmpstr (tl_session_get_active (fixture->session)->index->view->info.id, ==, id);
  g_assert_cmpstr (get_marker (fixture, 0)->name, ==, "kept");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  add_test ("/figures/markers", test_markers);
  add_test ("/figures/legend-colour", test_legend_colour);
  add_test ("/figures/preview", test_preview);
  add_test ("/figures/reload-keeps-stack", test_reload_keeps_stack);
  return run_tests ();
}
