#include "fixture.h"

#include "tl-application.h"
#include "tl-plot-view.h"
#include "tl-settings.h"

GtkApplication *
start_application (void)
{
  TlApplication *application = tl_application_new ();
  g_autoptr (GError) error = NULL;

  g_application_register (G_APPLICATION (application), NULL, &error);
  g_assert_no_error (error);
  g_object_set (gtk_settings_get_default (), "gtk-enable-animations", FALSE, "gtk-cursor-blink",
                FALSE, "gtk-double-click-time", G_MAXINT, NULL);

  /* GTK 4.8 leaks a date each time that it looks for recent files to expire. */
  g_object_set (gtk_settings_get_default (), "gtk-recent-files-max-age", -1, NULL);
  return GTK_APPLICATION (application);
}

void
open_log (Fixture *fixture, char *path)
{
  g_autofree char *owned = path;

  tl_window_open (fixture->window, tl_open_request_new (owned));
  await_widget (fixture->window, TL_TYPE_PLOT_VIEW);
  settle ();
}

void
open_trace (Fixture *fixture, char *path)
{
  g_autofree char *owned = path;

  tl_window_open (fixture->window, tl_open_request_new (owned));
  wait_until (tl_session_get_trace (fixture->session) != NULL &&
              g_str_equal (tl_session_get_trace (fixture->session)->path, owned));
  settle ();
}

void
adopt_window (Fixture *fixture, TlWindow *window)
{
  g_set_weak_pointer (&fixture->window, window);
  g_set_weak_pointer (&fixture->session, tl_window_get_session (window));
  fixture->state = tl_session_get_state (fixture->session);
}

void
set_up_window (Fixture *fixture, gconstpointer data)
{
  adopt_window (fixture, tl_window_new (GTK_APPLICATION (g_application_get_default ())));
  gtk_window_present (GTK_WINDOW (fixture->window));
  open_trace (fixture, write_profile ("run.tfp", 2, 10));
  give_focus (fixture->window);
  point_at (place_within (fixture->window, 0.5, 1));
}

static void
reset_settings (void)
{
  g_autoptr (GSettings) settings = tl_settings_new ();
  g_autoptr (GSettingsSchema) schema = NULL;
  g_auto (GStrv) keys = NULL;

  g_object_get (settings, "settings-schema", &schema, NULL);
  keys = g_settings_schema_list_keys (schema);
  for (guint i = 0; keys[i] != NULL; i++)
    g_settings_reset (settings, keys[i]);
}

/* Every widget of a window holds the session, so that outlives any that leaks. */
static void
tear_down (Fixture *fixture, gconstpointer data)
{
  if (fixture->window != NULL)
    gtk_window_destroy (GTK_WINDOW (fixture->window));
  wait_until (fixture->window == NULL);
  wait_until (fixture->session == NULL);
  reset_settings ();
}

void
add_test (const char *path, TestFunc test)
{
  g_test_add (path, Fixture, NULL, set_up_window, test, tear_down);
}

int
run_tests (void)
{
  g_autoptr (GtkApplication) application = start_application ();

  return g_test_run ();
}

void
activate_action (Fixture *fixture, const char *name, GVariant *parameter)
{
  g_assert_true (g_action_group_get_action_enabled (G_ACTION_GROUP (fixture->window), name));
  g_action_group_activate_action (G_ACTION_GROUP (fixture->window), name, parameter);
}

const char *
get_active_view_id (Fixture *fixture)
{
  return tl_session_get_active (fixture->session)->index->view->info.id;
}

void
zoom_to (Fixture *fixture, gint64 from, gint64 to)
{
  g_action_group_change_action_state (G_ACTION_GROUP (fixture->window), "window",
                                      g_variant_new ("(xx)", ORIGIN + from, ORIGIN + to));
  settle ();
}

TlTimelineView *
get_timeline_view (Fixture *fixture)
{
  return await_widget (fixture->window, TL_TYPE_TIMELINE_VIEW);
}

const TlTimeline *
get_timeline (Fixture *fixture)
{
  return tl_timeline_view_get_timeline (get_timeline_view (fixture));
}

GtkAdjustment *
get_scroll (Fixture *fixture)
{
  return gtk_scrollable_get_vadjustment (GTK_SCROLLABLE (get_timeline_view (fixture)));
}

static Place
locate (Fixture *fixture, guint32 lane, TlRange range)
{
  TlRect rect;

  g_assert_true (tl_timeline_locate (get_timeline (fixture), lane, range, &rect));
  rect = tl_rect_scale (rect, tl_canvas_get_zoom (TL_CANVAS (get_timeline_view (fixture))));
  return (Place){ get_timeline_view (fixture), rect.x + rect.width / 2, rect.y + rect.height / 2 };
}

Place
place_at_time (Fixture *fixture, guint32 lane, gint64 time)
{
  return locate (fixture, lane, (TlRange){ ORIGIN + time, ORIGIN + time });
}

Place
place_of_span (Fixture *fixture, TlSpanRef span)
{
  return locate (fixture, span.lane,
                 tl_view_get_span_range (get_timeline (fixture)->scene.scope->view, span));
}

double
get_pixel_time (Fixture *fixture)
{
  const TlTimeline *timeline = get_timeline (fixture);

  return (double) tl_range_length (timeline->scene.window) / timeline->lanes.width;
}
