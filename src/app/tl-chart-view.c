#include "tl-chart-view.h"

#include "tl-follower.h"
#include "tl-format.h"

struct _TlChartView {
  TlCanvas parent_instance;
  const TlChart *chart;
  TlFollower *follower;
};

G_DEFINE_FINAL_TYPE (TlChartView, tl_chart_view, TL_TYPE_CANVAS)

enum {
  PROP_PANE = 1
};

static const TlScene *
get_scene (gpointer self)
{
  return &tl_session_get_active (tl_widget_get_session (self))->scene;
}

static void
tl_chart_view_paint (TlCanvas *canvas, TlPainter *painter, TlRect rect)
{
  TlChartView *self = TL_CHART_VIEW (canvas);
  gconstpointer result = tl_follower_get_result (self->follower);

  if (result != NULL)
    self->chart->paint (result, painter, rect, get_scene (self)->palette);
}

/* @text: (optional) (transfer full). The pick itself comes without it. */
static TlChartPick
pick (TlChartView *self, double x, double y, char **text)
{
  gconstpointer result = tl_follower_get_result (self->follower);
  TlChartPick found = TL_NO_CHART_PICK;

  if (result != NULL)
    self->chart->pick (result, get_scene (self)->scope->view, tl_canvas_get_rect (TL_CANVAS (self)),
                       x, y, &found);
  if (text != NULL)
    *text = g_steal_pointer (&found.text);
  g_clear_pointer (&found.text, g_free);
  return found;
}

static void
tl_chart_view_overlay (TlCanvas *canvas, GtkSnapshot *snapshot)
{
  TlRect rect;
  double x;
  double y;

  tl_canvas_get_pointer (canvas, &x, &y);
  rect = pick (TL_CHART_VIEW (canvas), x, y, NULL).rect;
  if (rect.width > 0)
    tl_snapshot_fill (snapshot, rect, tl_widget_get_state (canvas)->theme->text, 0.14F);
}

static void
tl_chart_view_point (TlCanvas *canvas, double x, double y)
{
  TlChartPick found = pick (TL_CHART_VIEW (canvas), x, y, NULL);
  TlState *state = tl_widget_get_state (canvas);
  gboolean clickable = found.span.lane != TL_NONE || tl_highlight_is_set (&found.highlight);

  gtk_widget_set_cursor_from_name (GTK_WIDGET (canvas), clickable ? "pointer" : NULL);
  gtk_widget_queue_draw (GTK_WIDGET (canvas));
  if (found.span.lane != state->hover.lane || found.span.index != state->hover.index) {
    state->hover = found.span;
    tl_session_commit (tl_widget_get_session (canvas), TL_CHANGE_HOVER);
  }
}

/* Another bar may now be under the pointer. */
static void
on_result (gpointer canvas)
{
  double x;
  double y;

  tl_canvas_invalidate (canvas);
  tl_canvas_get_pointer (canvas, &x, &y);
  if (x >= 0)
    tl_chart_view_point (canvas, x, y);
}

static char *
tl_chart_view_describe (TlCanvas *canvas, double x, double y)
{
  char *text;

  pick (TL_CHART_VIEW (canvas), x, y, &text);
  return text;
}

static void
on_released (TlChartView *self, int n_press, double x, double y)
{
  TlSession *session = tl_widget_get_session (self);
  TlChartPick found = pick (self, x, y, NULL);

  /* After the first click of a double click, another bar is under the pointer. */
  if (found.span.lane != TL_NONE && n_press == 1) {
    tl_session_select (session, found.span);
    gtk_widget_activate_action (GTK_WIDGET (self), "win.zoom-to-selection", NULL);
  } else if (tl_highlight_is_set (&found.highlight)) {
    tl_session_toggle_highlight (session, &found.highlight);
  }
}

static void
tl_chart_view_changed (TlSessionWidget *widget, TlChange change)
{
  tl_follower_update (TL_CHART_VIEW (widget)->follower, change);
  if (change & (TL_CHANGE_PALETTE | TL_CHANGE_RESULTS))
    tl_canvas_invalidate (TL_CANVAS (widget));
}

static void
tl_chart_view_set_property (GObject *object, guint id, const GValue *value, GParamSpec *pspec)
{
  TlChartView *self = TL_CHART_VIEW (object);
  guint pane = TL_PANE_RANK;

  if (!tl_find_id (tl_pane_ids, g_value_get_string (value), &pane))
    g_critical ("No pane has the id “%s”", g_value_get_string (value));
  self->chart = tl_chart_get (pane);
  self->follower = tl_follower_new (TL_SESSION_WIDGET (self), self->chart, on_result);
}

static void
tl_chart_view_finalize (GObject *object)
{
  tl_follower_free (TL_CHART_VIEW (object)->follower);

  G_OBJECT_CLASS (tl_chart_view_parent_class)->finalize (object);
}

static void
tl_chart_view_class_init (TlChartViewClass *klass)
{
  GObjectClass *object_class = G_OBJECT_CLASS (klass);
  TlCanvasClass *canvas_class = TL_CANVAS_CLASS (klass);

  object_class->set_property = tl_chart_view_set_property;
  object_class->finalize = tl_chart_view_finalize;
  TL_SESSION_WIDGET_CLASS (klass)->changed = tl_chart_view_changed;
  canvas_class->paint = tl_chart_view_paint;
  canvas_class->overlay = tl_chart_view_overlay;
  canvas_class->point = tl_chart_view_point;
  canvas_class->describe = tl_chart_view_describe;
  g_object_class_install_property (
      object_class, PROP_PANE,
      g_param_spec_string ("pane", NULL, NULL, "rank",
                           G_PARAM_WRITABLE | G_PARAM_CONSTRUCT_ONLY | G_PARAM_STATIC_STRINGS));
}

static void
tl_chart_view_init (TlChartView *self)
{
  GtkGesture *click = gtk_gesture_click_new ();

  g_signal_connect_swapped (click, "released", G_CALLBACK (on_released), self);
  gtk_widget_add_controller (GTK_WIDGET (self), GTK_EVENT_CONTROLLER (click));
}
