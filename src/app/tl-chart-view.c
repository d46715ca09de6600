#include "tl-chart-view.h"

#include "tl-follower.h"
#include "tl-format.h"
#include "tl-stops.h"

struct _TlChartView {
  TlCanvas parent_instance;
  const TlChart *chart;
  TlFollower *follower;
  guint cursor; /* the cell that the keys are about */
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

static TlChartCells
get_cells (TlChartView *self)
{
  gconstpointer result = tl_follower_get_result (self->follower);

  return result != NULL ? self->chart->divide (result, tl_canvas_get_rect (TL_CANVAS (self)))
                        : (TlChartCells){ .n_columns = 0 };
}

static TlChartPick
pick_cell (TlChartView *self, guint cell, char **text)
{
  TlChartCells cells = get_cells (self);
  guint row = cell / MAX (cells.n_columns, 1);

  if (cells.n_columns == 0 || row >= cells.n_rows)
    return TL_NO_CHART_PICK;
  return pick (self,
               cells.rect.x + cells.rect.width * (cell % cells.n_columns + 0.5) / cells.n_columns,
               cells.rect.y + cells.rect.height * (row + 0.5) / cells.n_rows, text);
}

static gboolean
locate_cell (gpointer self, guint cell, TlRect *rect)
{
  *rect = pick_cell (self, cell, NULL).rect;
  return rect->width > 0;
}

static TlStops
get_stops (TlChartView *self)
{
  TlChartCells cells = get_cells (self);

  return (TlStops){ cells.n_columns * cells.n_rows, locate_cell, self };
}

static void
snapshot_cursor (TlChartView *self, GtkSnapshot *snapshot)
{
  g_autofree char *text = NULL;
  TlRect rect = pick_cell (self, self->cursor, &text).rect;

  if (rect.width > 0)
    tl_snapshot_stop (snapshot, GTK_WIDGET (self), tl_widget_get_state (self)->theme,
                      tl_canvas_get_zoom (TL_CANVAS (self)), rect, text);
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
  if (gtk_widget_is_focus (GTK_WIDGET (canvas)))
    snapshot_cursor (TL_CHART_VIEW (canvas), snapshot);
}

/* Has the timeline outline @span. */
static void
hover (gpointer self, TlSpanRef span)
{
  TlState *state = tl_widget_get_state (self);

  if (span.lane != state->hover.lane || span.index != state->hover.index) {
    state->hover = span;
    tl_session_commit (tl_widget_get_session (self), TL_CHANGE_HOVER);
  }
}

static void
update_cursor (TlChartView *self)
{
  TlStops stops = get_stops (self);
  g_autofree char *text = NULL;

  tl_stops_settle (&stops, &self->cursor);
  hover (self, pick_cell (self, self->cursor, &text).span);
  tl_widget_describe (self, text);
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

static void
on_focus_changed (TlChartView *self)
{
  if (tl_session_get_trace (tl_widget_get_session (self)) == NULL)
    return;
  if (gtk_widget_has_focus (GTK_WIDGET (self)))
    update_cursor (self);
  else
    hover (self, TL_NO_SPAN);
}

static void
tl_chart_view_point (TlCanvas *canvas, double x, double y)
{
  TlChartPick found = pick (TL_CHART_VIEW (canvas), x, y, NULL);
  gboolean clickable = found.span.lane != TL_NONE || tl_highlight_is_set (&found.highlight);

  gtk_widget_set_cursor_from_name (GTK_WIDGET (canvas), clickable ? "pointer" : NULL);
  gtk_widget_queue_draw (GTK_WIDGET (canvas));
  hover (canvas, found.span);
}

/* Another bar may now be under the pointer. */
static void
on_result (gpointer canvas)
{
  double x;
  double y;

  tl_canvas_invalidate (canvas);
  tl_canvas_get_pointer (canvas, &x, &y);
  if (gtk_widget_has_focus (canvas))
    update_cursor (canvas);
  else if (x >= 0)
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
activate (TlChartView *self, TlChartPick found)
{
  TlSession *session = tl_widget_get_session (self);

  if (found.span.lane != TL_NONE) {
    tl_session_select (session, found.span);
    gtk_widget_activate_action (GTK_WIDGET (self), "win.zoom-to-selection", NULL);
  } else if (tl_highlight_is_set (&found.highlight)) {
    tl_session_toggle_highlight (session, &found.highlight);
  }
}

static void
on_released (TlChartView *self, int n_press, double x, double y)
{
  TlChartPick found;

  tl_canvas_to_units (self, &x, &y);
  found = pick (self, x, y, NULL);

  /* After the first click of a double click, another bar is under the pointer. */
  if (found.span.lane == TL_NONE || n_press == 1)
    activate (self, found);
}

static gboolean
on_key (TlChartView *self, guint key)
{
  TlStops stops = get_stops (self);

  if (tl_key_activates (key))
    activate (self, pick_cell (self, self->cursor, NULL));
  else if (tl_stops_move (&stops, key, &self->cursor))
    update_cursor (self);
  else
    return GDK_EVENT_PROPAGATE;
  return GDK_EVENT_STOP;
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
  GtkEventController *keys = gtk_event_controller_key_new ();

  g_signal_connect (self, "notify::has-focus", G_CALLBACK (on_focus_changed), NULL);
  g_signal_connect_swapped (keys, "key-pressed", G_CALLBACK (on_key), self);
  gtk_widget_add_controller (GTK_WIDGET (self), keys);
  g_signal_connect_swapped (click, "released", G_CALLBACK (on_released), self);
  gtk_widget_add_controller (GTK_WIDGET (self), GTK_EVENT_CONTROLLER (click));
}
