#include "tl-overview-view.h"

#include <glib/gi18n.h>
#include <math.h>

#include "tl-axis.h"
#include "tl-describe.h"
#include "tl-overview.h"
#include "tl-stops.h"
#include "tl-timeline.h"
#include "tl-zoom.h"

#define MARGIN 8
#define CLICK_DISTANCE 4
#define HANDLE_REACH 6

/* The share of the window by which a key moves it, or an edge. */
#define KEY_STEP 0.1

typedef enum {
  GRIP_NEW,
  GRIP_WINDOW,
  GRIP_START,
  GRIP_END
} Grip;

struct _TlOverviewView {
  TlCanvas parent_instance;
  double name_width;
  Grip grip;
  gboolean pressed;
  gboolean dragging;
  gboolean stepped;
  TlRange start_window;
};

G_DEFINE_FINAL_TYPE (TlOverviewView, tl_overview_view, TL_TYPE_CANVAS)

static TlRect
get_plot (TlOverviewView *self)
{
  TlRect rect = tl_canvas_get_rect (TL_CANVAS (self));
  double names = round (MIN (self->name_width, rect.width / 3));

  /* As wide as the lanes, so that the two axes agree when the window is the whole trace. */
  return (TlRect){ names, MARGIN,
                   MAX (rect.width - names - tl_timeline_get_load_width (rect.width), 1),
                   rect.height - MARGIN };
}

static void
tl_overview_view_paint (TlCanvas *canvas, TlPainter *painter, TlRect rect)
{
  const TlPanel *panel = tl_session_get_active (tl_widget_get_session (canvas));

  TlRect plot = get_plot (TL_OVERVIEW_VIEW (canvas));

  tl_overview_paint (painter, plot, plot.x, panel->activity, tl_widget_get_state (canvas)->extent,
                     panel->scene.window);
}

/* The handles lie mostly outside a narrow window, so that it can still be dragged whole. */
static Grip
find_grip (TlOverviewView *self, double x)
{
  TlRange extent = tl_session_get_extent (tl_widget_get_session (self));
  TlRange window = tl_widget_get_state (self)->zoom.window;
  TlRect rect = tl_overview_locate (get_plot (self), extent, window);
  double inner = MIN (HANDLE_REACH, rect.width / 2 - HANDLE_REACH);

  if (tl_range_equal (window, extent) ||
      fabs (x - rect.x - rect.width / 2) > rect.width / 2 - inner + 2 * HANDLE_REACH)
    return GRIP_NEW;
  return x < rect.x + inner                 ? GRIP_START
         : x > tl_rect_right (rect) - inner ? GRIP_END
                                            : GRIP_WINDOW;
}

static void
tl_overview_view_point (TlCanvas *canvas, double x, double y)
{
  static const char *const cursors[] = { "crosshair", "grab", "ew-resize", "ew-resize" };
  TlOverviewView *self = TL_OVERVIEW_VIEW (canvas);

  if (!self->pressed)
    gtk_widget_set_cursor_from_name (GTK_WIDGET (self), cursors[find_grip (self, x)]);
}

static char *
tl_overview_view_describe (TlCanvas *canvas, double x, double y)
{
  return TL_OVERVIEW_VIEW (canvas)->pressed
             ? NULL
             : g_strdup (_ ("Activity over the whole trace. Drag to choose the window."));
}

static void
on_drag_begin (TlOverviewView *self, double x, double y)
{
  tl_canvas_to_units (self, &x, NULL);
  self->grip = find_grip (self, x);
  self->pressed = TRUE;
  self->dragging = FALSE;
  self->stepped = FALSE;
  self->start_window = tl_widget_get_state (self)->zoom.window;
}

static gint64
get_time (TlOverviewView *self, double x)
{
  TlRect plot = get_plot (self);

  return tl_zoom_get_time (tl_session_get_extent (tl_widget_get_session (self)),
                           (x - plot.x) / plot.width);
}

static TlRange
move_window (TlOverviewView *self, TlRange window, double distance)
{
  return tl_zoom_pan (tl_session_get_extent (tl_widget_get_session (self)), window,
                      distance / (double) MAX (tl_range_length (window), 1));
}

static void
on_drag_update (GtkGestureDrag *gesture, double dx, double dy, TlOverviewView *self)
{
  TlSession *session = tl_widget_get_session (self);
  TlRange window = self->start_window;
  double x;

  if (!self->dragging && fabs (dx) < CLICK_DISTANCE)
    return;
  self->dragging = TRUE;
  gtk_gesture_drag_get_start_point (gesture, &x, NULL);
  tl_canvas_to_units (self, &x, &dx);

  if (self->grip == GRIP_WINDOW) {
    window = move_window (self, window,
                          dx / get_plot (self).width *
                              (double) tl_range_length (tl_session_get_extent (session)));
  } else {
    gint64 fixed = self->grip == GRIP_NEW     ? get_time (self, x)
                   : self->grip == GRIP_START ? window.to
                                              : window.from;
    gint64 moving = get_time (self, x + dx);

    window = (TlRange){ MIN (fixed, moving), MAX (fixed, moving) };
  }
  if (tl_range_length (window) > 0)
    self->stepped |=
        tl_session_zoom (session, window, self->stepped ? TL_STEP_ONGOING : TL_STEP_SINGLE);
}

/* A click beside the window brings it there. */
static void
on_drag_end (GtkGestureDrag *gesture, double dx, double dy, TlOverviewView *self)
{
  TlRange window = self->start_window;
  double x;

  self->pressed = FALSE;
  gtk_gesture_drag_get_start_point (gesture, &x, NULL);
  tl_canvas_to_units (self, &x, NULL);
  if (!self->dragging && self->grip == GRIP_NEW)
    tl_session_zoom (tl_widget_get_session (self),
                     move_window (self, window,
                                  (double) (get_time (self, x) - window.from) -
                                      (double) tl_range_length (window) / 2),
                     TL_STEP_SINGLE);
}

static gboolean
on_key (TlOverviewView *self, guint key, guint code, GdkModifierType modifiers)
{
  const TlState *state = tl_widget_get_state (self);
  TlRange window = state->zoom.window;
  gint64 length = tl_range_length (window);
  gint64 step = MAX ((gint64) ((double) length * KEY_STEP), 1) * (key == GDK_KEY_Left ? -1 : 1);

  if (key == GDK_KEY_Home)
    window = (TlRange){ state->extent.from, state->extent.from + length };
  else if (key == GDK_KEY_End)
    window = (TlRange){ state->extent.to - length, state->extent.to };
  else if (key != GDK_KEY_Left && key != GDK_KEY_Right)
    return GDK_EVENT_PROPAGATE;
  else if (modifiers & GDK_SHIFT_MASK)
    window.to = MIN (window.to + step, state->extent.to);
  else if (modifiers & GDK_CONTROL_MASK)
    window.from = MAX (window.from + step, state->extent.from);
  else
    window = (TlRange){ window.from + step, window.to + step };

  if (tl_range_length (window) > 0)
    tl_session_zoom (tl_widget_get_session (self), window, TL_STEP_REPEATED);
  return GDK_EVENT_STOP;
}

static void
describe_window (TlOverviewView *self)
{
  const TlPanel *panel = tl_session_get_active (tl_widget_get_session (self));
  g_autofree char *text =
      panel != NULL ? tl_describe_window (panel->index->view, panel->scene.window) : NULL;

  tl_widget_describe (self, text);
}

static void
tl_overview_view_restyle (TlCanvas *canvas)
{
  const TlPanel *panel = tl_session_get_active (tl_widget_get_session (canvas));

  if (panel != NULL)
    TL_OVERVIEW_VIEW (canvas)->name_width =
        tl_timeline_measure_names (panel->index->view, tl_canvas_get_fonts (canvas));
}

static void
tl_overview_view_measure (GtkWidget *widget, GtkOrientation orientation, int for_size, int *minimum,
                          int *natural, int *minimum_baseline, int *natural_baseline)
{
  double growth = tl_canvas_get_zoom (TL_CANVAS (widget)) - 1;

  /* Large text needs room only for the axis; the rest is better left to the timeline. */
  if (orientation == GTK_ORIENTATION_VERTICAL)
    *minimum = *natural = TL_OVERVIEW_HEIGHT + MARGIN + (int) ceil (TL_AXIS_HEIGHT * growth);
}

static void
tl_overview_view_changed (TlSessionWidget *widget, TlChange change)
{
  if (change & TL_CHANGE_PANELS)
    tl_overview_view_restyle (TL_CANVAS (widget));
  if (change & (TL_CHANGE_PANELS | TL_CHANGE_WINDOW))
    describe_window (TL_OVERVIEW_VIEW (widget));
  if (change & (TL_CHANGE_PANELS | TL_CHANGE_WINDOW | TL_CHANGE_PALETTE | TL_CHANGE_RESULTS))
    tl_canvas_invalidate (TL_CANVAS (widget));
}

static void
tl_overview_view_class_init (TlOverviewViewClass *klass)
{
  TlCanvasClass *canvas_class = TL_CANVAS_CLASS (klass);

  TL_SESSION_WIDGET_CLASS (klass)->changed = tl_overview_view_changed;
  canvas_class->paint = tl_overview_view_paint;
  canvas_class->point = tl_overview_view_point;
  canvas_class->describe = tl_overview_view_describe;
  canvas_class->restyle = tl_overview_view_restyle;
  GTK_WIDGET_CLASS (klass)->measure = tl_overview_view_measure;
}

static void
tl_overview_view_init (TlOverviewView *self)
{
  GtkGesture *drag = gtk_gesture_drag_new ();
  GtkEventController *keys = gtk_event_controller_key_new ();

  g_signal_connect_swapped (drag, "drag-begin", G_CALLBACK (on_drag_begin), self);
  g_signal_connect (drag, "drag-update", G_CALLBACK (on_drag_update), self);
  g_signal_connect (drag, "drag-end", G_CALLBACK (on_drag_end), self);
  gtk_widget_add_controller (GTK_WIDGET (self), GTK_EVENT_CONTROLLER (drag));
  g_signal_connect_swapped (keys, "key-pressed", G_CALLBACK (on_key), self);
  gtk_widget_add_controller (GTK_WIDGET (self), keys);
}
