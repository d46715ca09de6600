#include "user.h"

#include <gdk/x11/gdkx.h>
#include <math.h>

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

/* The click clock is stopped or all but removed, so that the machine's pace decides nothing. */
static void
set_double_click_time (int milliseconds)
{
  g_object_set (gtk_settings_get_default (), "gtk-double-click-time", milliseconds, NULL);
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
  set_double_click_time (1);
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
  point_at (place);
  set_double_click_time (PATIENCE / G_TIME_SPAN_MILLISECOND);
  run_xdotool ("mousedown 1 mouseup 1");
  set_double_click_time (1);
  run_xdotool ("mousedown 1 mouseup 1");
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

void
type_text (const char *text)
{
  g_autofree char *quoted = g_shell_quote (text);

  run_xdotool ("type --delay 0 %s", quoted);
}
