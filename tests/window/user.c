#include "user.h"

#include <gdk/x11/gdkx.h>
#include <math.h>

#define MAX_TABS 40

static void run_xdotool (const char *format, ...) G_GNUC_PRINTF (1, 2);

/* The main loop stands still meanwhile, so the window sees one command's events in one go. */
static void
run_xdotool (const char *format, ...)
{
  g_autoptr (GError) error = NULL;
  g_autofree char *arguments = NULL;
  g_autofree char *command = NULL;
  va_list args;
  int status;

  va_start (args, format);
  arguments = g_strdup_vprintf (format, args);
  va_end (args);

  command = g_strconcat ("xdotool ", arguments, NULL);
  if (g_spawn_command_line_sync (command, NULL, NULL, &status, &error))
    g_spawn_check_wait_status (status, &error);
  g_assert_no_error (error);
  settle ();
}

static gulong
get_xid (gpointer widget)
{
  return gdk_x11_surface_get_xid (gtk_native_get_surface (gtk_widget_get_native (widget)));
}

/* Returns: (transfer full): the command that takes the pointer to @place */
static char *
describe_move (Place place)
{
  GtkNative *native = gtk_widget_get_native (place.widget);
  double left;
  double top;
  double x;
  double y;

  gtk_native_get_surface_transform (native, &left, &top);
  g_assert_true (gtk_widget_translate_coordinates (place.widget, GTK_WIDGET (native), place.x,
                                                   place.y, &x, &y));
  return g_strdup_printf ("mousemove --window %lu %ld %ld", get_xid (native), lround (left + x),
                          lround (top + y));
}

static void
reset_click_gestures (gpointer widget, gpointer data)
{
  g_autoptr (GListModel) controllers = gtk_widget_observe_controllers (widget);

  for (guint i = 0; i < g_list_model_get_n_items (controllers); i++) {
    g_autoptr (GtkEventController) controller = g_list_model_get_item (controllers, i);

    if (GTK_IS_GESTURE_CLICK (controller))
      gtk_event_controller_reset (controller);
  }
  for (GtkWidget *child = gtk_widget_get_first_child (widget); child != NULL;
       child = gtk_widget_get_next_sibling (child))
    reset_click_gestures (child, NULL);
}

/* The time for a double click is set never to run out, so that the machine's pace decides nothing.
 * This stands for its running out. */
static void
end_clicks (void)
{
  g_autoptr (GList) windows = gtk_window_list_toplevels ();

  g_list_foreach (windows, reset_click_gestures, NULL);
  settle ();
}

Place
place_within (gpointer widget, double across, double down)
{
  return (Place){ widget, round (gtk_widget_get_width (widget) * across),
                  round (gtk_widget_get_height (widget) * down) };
}

void
point_at (Place place)
{
  g_autofree char *move = describe_move (place);

  run_xdotool ("%s", move);
}

static void
press_button (Place from, Place to, guint button, const char *modifier, gboolean release)
{
  g_autofree char *move = describe_move (to);
  g_autoptr (GString) command = g_string_new (NULL);

  point_at (from);
  if (modifier != NULL)
    g_string_append_printf (command, "keydown %s ", modifier);
  g_string_append_printf (command, "mousedown %u %s", button, move);
  if (release)
    g_string_append_printf (command, " mouseup %u", button);
  if (modifier != NULL)
    g_string_append_printf (command, " keyup %s", modifier);
  run_xdotool ("%s", command->str);
}

void
drag_with (Place from, Place to, guint button, const char *modifier)
{
  press_button (from, to, button, modifier, TRUE);
  end_clicks ();
}

void
click_with (Place place, guint button, const char *modifier)
{
  drag_with (place, place, button, modifier);
}

void
click (Place place)
{
  click_with (place, GDK_BUTTON_PRIMARY, NULL);
}

void
double_click (Place place)
{
  press_button (place, place, GDK_BUTTON_PRIMARY, NULL, TRUE);
  click (place);
}

void
drag (Place from, Place to)
{
  drag_with (from, to, GDK_BUTTON_PRIMARY, NULL);
}

void
click_text (gpointer root, const char *text)
{
  await_text (root, text);
  settle ();
  click (place_within (await_text (root, text), 0.5, 0.5));
}

void
hold (Place from, Place to)
{
  press_button (from, to, GDK_BUTTON_PRIMARY, NULL, FALSE);
}

void
let_go (void)
{
  run_xdotool ("mouseup 1");
  end_clicks ();
}

void
give_focus (gpointer window)
{
  run_xdotool ("windowraise %lu windowfocus %lu", get_xid (window), get_xid (window));
  wait_until (gtk_window_is_active (window));
}

void
press (const char *keys)
{
  run_xdotool ("key --delay 0 %s", keys);
}

gpointer
tab_to (gpointer root, GType type)
{
  GtkWidget *widget = await_widget (root, type);

  for (int i = 0; !gtk_widget_has_focus (widget); i++) {
    g_assert_cmpint (i, <, MAX_TABS);
    press ("Tab");
  }
  return widget;
}

void
type_text (const char *text)
{
  g_autofree char *quoted = g_shell_quote (text);

  run_xdotool ("type --delay 0 %s", quoted);
}

void
choose_file (const char *path)
{
  GtkWindow *chooser = await_window (GTK_TYPE_FILE_CHOOSER_DIALOG);
  GtkWidget *accept =
      gtk_dialog_get_widget_for_response (GTK_DIALOG (chooser), GTK_RESPONSE_ACCEPT);

  give_focus (chooser);
  press ("ctrl+a");
  type_text (path);
  wait_until (gtk_widget_is_sensitive (accept));
  press ("Return");
  wait_until (find_window (GTK_TYPE_FILE_CHOOSER_DIALOG) == NULL);
}
