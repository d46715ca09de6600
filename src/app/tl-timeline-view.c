#include "tl-timeline-view-private.h"

#include <glib/gi18n.h>
#include <math.h>

#include "tl-format.h"

#define REFINE_DELAY_MS 60
#define SCROLL_STEP 40
#define TAG_PADDING 6

G_DEFINE_FINAL_TYPE_WITH_CODE (TlTimelineView, tl_timeline_view, TL_TYPE_CANVAS,
                               G_IMPLEMENT_INTERFACE (GTK_TYPE_SCROLLABLE, NULL))

enum {
  PROP_HADJUSTMENT = 1,
  PROP_VADJUSTMENT,
  PROP_HSCROLL_POLICY,
  PROP_VSCROLL_POLICY
};

/* A frame with too many lanes is drafted, and painted again in full on another thread. */
typedef struct {
  TlTimeline *timeline;
  char *font_family;
  double scale;
  double zoom;
} Refinement;

static void
refinement_free (gpointer data)
{
  Refinement *refinement = data;

  tl_timeline_unref (refinement->timeline);
  g_free (refinement->font_family);
  g_free (refinement);
}

static void
paint_timeline (gpointer timeline, TlPainter *painter, TlRect rect)
{
  tl_timeline_paint (timeline, painter);
}

static gpointer
refine (gpointer data, GCancellable *cancellable)
{
  Refinement *refinement = data;
  TlTimeline *timeline = refinement->timeline;
  g_autoptr (TlFonts) fonts = tl_fonts_new (refinement->font_family, refinement->scale);
  TlPainter painter = { .fonts = fonts,
                        .theme = timeline->scene.palette->theme,
                        .scale = refinement->scale,
                        .cancellable = cancellable };

  return tl_picture_paint (&painter, (int) round (timeline->rect.width * refinement->zoom),
                           (int) round (timeline->rect.height * refinement->zoom), refinement->zoom,
                           paint_timeline, timeline);
}

static void
start_refining (gpointer data)
{
  TlTimelineView *self = data;
  Refinement *refinement = g_new (Refinement, 1);

  self->refine_source = 0;
  *refinement =
      (Refinement){ tl_timeline_ref (self->timeline), g_strdup (tl_canvas_get_font_family (data)),
                    tl_canvas_get_scale (data), tl_canvas_get_zoom (data) };
  tl_job_start (self->refine_job, refinement);
}

static void
stop_refining (TlTimelineView *self)
{
  g_clear_handle_id (&self->refine_source, g_source_remove);
  tl_job_cancel (self->refine_job);
}

static void
tl_timeline_view_paint (TlCanvas *canvas, TlPainter *painter, TlRect rect)
{
  TlTimelineView *self = TL_TIMELINE_VIEW (canvas);

  stop_refining (self);
  if (self->timeline != NULL)
    tl_timeline_paint (self->timeline, painter);
  if (painter->drafted)
    self->refine_source = g_timeout_add_once (REFINE_DELAY_MS, start_refining, self);
}

static void
lay_out (TlTimelineView *self, const TlPanel *panel, double scroll)
{
  const TlState *state = tl_widget_get_state (self);
  TlTimelineOptions options = {
    .rect = tl_canvas_get_rect (TL_CANVAS (self)),
    .lane_height = state->zoom.rows_outside != NULL && state->lane_height == TL_LANES_AUTOMATIC
                       ? TL_LANES_FILL
                       : state->lane_height,
    .scroll = scroll,
    .thinnest = 1,
    .show_lanes = TRUE,
    .show_load = TRUE,
  };

  if (self->name_width == 0)
    self->name_width =
        tl_timeline_measure_names (panel->index->view, tl_canvas_get_fonts (TL_CANVAS (self)));
  options.name_width = self->name_width;
  g_clear_pointer (&self->timeline, tl_timeline_unref);
  self->timeline = tl_timeline_new (&panel->scene, &options);
}

void
tl_timeline_view_lay_out (TlTimelineView *self)
{
  lay_out (self, tl_session_get_panel (tl_widget_get_session (self), self->position),
           gtk_adjustment_get_value (tl_timeline_view_get_scroll (self)));
}

static void
tl_timeline_view_restyle (TlCanvas *canvas)
{
  stop_refining (TL_TIMELINE_VIEW (canvas));
  TL_TIMELINE_VIEW (canvas)->name_width = 0;
}

static gboolean
is_active (TlTimelineView *self)
{
  return self->position == tl_session_get_active_position (tl_widget_get_session (self));
}

static void
tl_timeline_view_size_allocate (GtkWidget *widget, int width, int height, int baseline)
{
  TlTimelineView *self = TL_TIMELINE_VIEW (widget);
  const TlPanel *panel = tl_session_get_panel (tl_widget_get_session (self), self->position);
  GtkAdjustment *adjustment = tl_timeline_view_get_scroll (self);
  TlSpanRef selection = tl_widget_get_state (self)->selection;
  double scroll = gtk_adjustment_get_value (adjustment);
  double page;

  if (self->menu != NULL)
    gtk_popover_present (GTK_POPOVER (self->menu));
  if (panel == NULL)
    return;

  lay_out (self, panel, scroll);
  if (self->must_reveal && is_active (self) && selection.lane != TL_NONE) {
    scroll = tl_timeline_find_scroll (self->timeline, selection.lane);
    lay_out (self, panel, scroll);
  }
  self->must_reveal = FALSE;

  page = self->timeline->lanes.height;
  g_signal_handlers_block_by_func (adjustment, gtk_widget_queue_allocate, self);
  gtk_adjustment_configure (adjustment, scroll, 0, MAX (self->timeline->layout.height - 0.5, page),
                            SCROLL_STEP, page * 0.9, page);
  g_signal_handlers_unblock_by_func (adjustment, gtk_widget_queue_allocate, self);
  tl_canvas_invalidate (TL_CANVAS (self));
}

void
tl_timeline_view_scale_rows (TlTimelineView *self, double factor, double y)
{
  const TlLayout *layout = &self->timeline->layout;
  GtkAdjustment *adjustment = tl_timeline_view_get_scroll (self);
  TlState *state = tl_widget_get_state (self);
  double before = state->lane_height > 0 ? state->lane_height : layout->lane_height;
  double offset = MAX (y - self->timeline->lanes.y, 0);

  state->lane_height = CLAMP (before * factor, TL_MIN_LANE_HEIGHT, TL_MAX_LANE_HEIGHT);
  factor = state->lane_height / before;
  gtk_adjustment_set_upper (adjustment, gtk_adjustment_get_upper (adjustment) * MAX (factor, 1));
  gtk_adjustment_set_value (adjustment,
                            (gtk_adjustment_get_value (adjustment) + offset) * factor - offset);
  tl_session_commit (tl_widget_get_session (self), TL_CHANGE_LAYOUT);
}

static void
tl_timeline_view_changed (TlSessionWidget *widget, TlChange change)
{
  TlTimelineView *self = TL_TIMELINE_VIEW (widget);
  const TlPanel *panel = tl_session_get_panel (tl_widget_get_session (self), self->position);

  if (panel == NULL ||
      (self->timeline != NULL && self->timeline->scene.scope->index != panel->index)) {
    if (panel != NULL &&
        !tl_views_are_alike (self->timeline->scene.scope->view, panel->index->view))
      gtk_adjustment_set_value (tl_timeline_view_get_scroll (self), 0);
    stop_refining (self);
    g_clear_pointer (&self->timeline, tl_timeline_unref);
    self->name_width = 0;
    self->measuring = FALSE;
  }
  if (change & TL_CHANGE_PANELS)
    self->selection_before = TL_NO_SPAN;
  if (panel != NULL && change & (TL_CHANGE_PANELS | TL_CHANGE_SELECTION))
    tl_timeline_view_follow_selection (self, panel->index->view,
                                       is_active (self) ? tl_widget_get_state (self)->selection
                                                        : TL_NO_SPAN);
  self->must_reveal |= (change & TL_CHANGE_SELECTION) != 0;
  tl_widget_set_stale (self, panel != NULL && tl_panel_is_stale (panel));

  /* The scrolled window has to be allocated too, if its scrollbar may come or go. */
  if (change & (TL_CHANGE_PANELS | TL_CHANGE_FILTER | TL_CHANGE_LAYOUT))
    gtk_widget_queue_resize (GTK_WIDGET (self));
  else if (change & ~(TL_CHANGE_HOVER | TL_CHANGE_CHARTS))
    gtk_widget_queue_allocate (GTK_WIDGET (self));
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

static void
outline_spans (TlTimelineView *self, GtkSnapshot *snapshot, TlSegment segment, float width)
{
  const TlScene *scene = &self->timeline->scene;
  TlRect rect;

  if (segment.lane != TL_NONE && segment.spans.first < segment.spans.last &&
      tl_timeline_locate (self->timeline, segment.lane,
                          tl_segment_get_range (&segment, scene->scope->view), &rect)) {
    tl_snapshot_fill (snapshot, rect, 0xffffff, 0.15F);
    tl_snapshot_outline (snapshot, rect, scene->palette->theme->text, width);
  }
}

static void
emphasise_arrow (GtkSnapshot *snapshot, const TlArrow *arrow, guint32 colour)
{
  double dx = arrow->x1 - arrow->x0;
  double dy = arrow->y1 - arrow->y0;

  gtk_snapshot_save (snapshot);
  gtk_snapshot_translate (snapshot, &GRAPHENE_POINT_INIT (arrow->x0, arrow->y0));
  gtk_snapshot_rotate (snapshot, (float) (atan2 (dy, dx) * 180 / G_PI));
  tl_snapshot_fill (snapshot, (TlRect){ 0, -1, hypot (dx, dy), 2 }, colour, 1);
  gtk_snapshot_restore (snapshot);
}

static void
snapshot_band (TlTimelineView *self, GtkSnapshot *snapshot, TlRange range, TlRect rect)
{
  const TlTheme *theme = tl_widget_get_state (self)->theme;
  TlRect lanes = self->timeline->lanes;
  g_autoptr (PangoLayout) layout = gtk_widget_create_pango_layout (
      GTK_WIDGET (self), tl_format_duration (tl_range_length (range)).text);
  GdkRGBA ink = tl_colour_to_rgba (tl_colour_get_ink (theme->accent), 1);
  double zoom = tl_canvas_get_zoom (TL_CANVAS (self));
  int width;
  int height;
  int x;
  int y;

  rect.x = MAX (tl_timeline_get_x (self->timeline, range.from), lanes.x);
  rect.width = MIN (tl_timeline_get_x (self->timeline, range.to), tl_rect_right (lanes)) - rect.x;
  if (rect.width < 0)
    return;
  tl_snapshot_fill (snapshot, rect, theme->accent, 0.18F);
  tl_snapshot_outline (snapshot, rect, theme->accent, 1);

  /* The widget's own font is large already. */
  gtk_snapshot_save (snapshot);
  gtk_snapshot_scale (snapshot, (float) (1 / zoom), (float) (1 / zoom));
  pango_layout_get_pixel_size (layout, &width, &height);
  x = (int) ((rect.x + rect.width / 2) * zoom - width / 2.0);
  y = (int) (lanes.y * zoom) - height;
  tl_snapshot_fill (snapshot,
                    (TlRect){ x - TAG_PADDING, y - 5, width + 2 * TAG_PADDING, height + 4 },
                    theme->accent, 1);
  gtk_snapshot_translate (snapshot, &GRAPHENE_POINT_INIT (x, y - 3));
  gtk_snapshot_append_layout (snapshot, layout, &ink);
  gtk_snapshot_restore (snapshot);
}

static void
tl_timeline_view_overlay (TlCanvas *canvas, GtkSnapshot *snapshot)
{
  TlTimelineView *self = TL_TIMELINE_VIEW (canvas);
  const TlTimeline *timeline = self->timeline;
  const TlState *state = tl_widget_get_state (self);
  double x;
  double y;

  if (timeline == NULL)
    return;

  if (is_active (self)) {
    outline_spans (self, snapshot, tl_segment_from_span (state->selection), 2);
    outline_spans (self, snapshot, tl_segment_from_span (state->hover), 2);
  }
  tl_timeline_view_snapshot_cursor (self, snapshot);
  if (self->measuring)
    snapshot_band (self, snapshot, self->measured, timeline->lanes);

  tl_canvas_get_pointer (canvas, &x, &y);
  if (!self->dragging) {
    TlPick pick = tl_timeline_pick (timeline, x, y);

    if (pick.arrow != NULL)
      emphasise_arrow (snapshot, pick.arrow, state->theme->text);
    else
      outline_spans (self, snapshot, (TlSegment){ pick.lane, pick.spans }, 1);
  } else if (self->drag == TL_DRAG_ZOOM || self->drag == TL_DRAG_ZOOM_ROWS) {
    TlRange range = { tl_timeline_get_time (timeline, self->band.x),
                      tl_timeline_get_time (timeline, tl_rect_right (self->band)) };

    snapshot_band (self, snapshot, range,
                   self->drag == TL_DRAG_ZOOM ? timeline->lanes : self->band);
  }
}

static void
tl_timeline_view_point (TlCanvas *canvas, double x, double y)
{
  const TlTimeline *timeline = TL_TIMELINE_VIEW (canvas)->timeline;
  TlState *state = tl_widget_get_state (canvas);
  double along = timeline != NULL ? (x - timeline->lanes.x) / timeline->lanes.width : -1;

  state->pointing = along >= 0 && along <= 1;
  state->pivot = state->pointing ? along : 0.5;
  gtk_widget_queue_draw (GTK_WIDGET (canvas));
}

static char *
tl_timeline_view_describe (TlCanvas *canvas, double x, double y)
{
  TlTimelineView *self = TL_TIMELINE_VIEW (canvas);
  g_autofree char *text = self->timeline != NULL && !self->dragging
                              ? tl_timeline_describe (self->timeline, x, y)
                              : NULL;

  if (text != NULL && x < self->timeline->lanes.x &&
      tl_timeline_pick (self->timeline, x, y).row != TL_NONE)
    return g_strconcat (text, "\n", _ ("Right-click to pin or hide it"), NULL);
  return g_steal_pointer (&text);
}

static void
set_adjustment (TlTimelineView *self, GtkOrientation orientation, GtkAdjustment *adjustment)
{
  GtkAdjustment **slot = &self->adjustments[orientation];

  if (*slot != NULL)
    g_signal_handlers_disconnect_by_data (*slot, self);
  g_clear_object (slot);
  *slot =
      g_object_ref_sink (adjustment != NULL ? adjustment : gtk_adjustment_new (0, 0, 0, 0, 0, 0));
  g_signal_connect_object (*slot, "value-changed", G_CALLBACK (gtk_widget_queue_allocate), self,
                           G_CONNECT_SWAPPED);
}

static void
tl_timeline_view_set_property (GObject *object, guint id, const GValue *value, GParamSpec *pspec)
{
  if (id == PROP_HADJUSTMENT || id == PROP_VADJUSTMENT)
    set_adjustment (TL_TIMELINE_VIEW (object), id - PROP_HADJUSTMENT, g_value_get_object (value));
}

static void
tl_timeline_view_get_property (GObject *object, guint id, GValue *value, GParamSpec *pspec)
{
  if (id == PROP_HADJUSTMENT || id == PROP_VADJUSTMENT)
    g_value_set_object (value, TL_TIMELINE_VIEW (object)->adjustments[id - PROP_HADJUSTMENT]);
  else
    g_value_set_enum (value, GTK_SCROLL_MINIMUM);
}

static void
tl_timeline_view_finalize (GObject *object)
{
  TlTimelineView *self = TL_TIMELINE_VIEW (object);

  stop_refining (self);
  tl_job_free (self->refine_job);
  g_clear_pointer (&self->timeline, tl_timeline_unref);
  g_object_unref (self->adjustments[GTK_ORIENTATION_HORIZONTAL]);
  g_object_unref (self->adjustments[GTK_ORIENTATION_VERTICAL]);

  G_OBJECT_CLASS (tl_timeline_view_parent_class)->finalize (object);
}

static void
tl_timeline_view_class_init (TlTimelineViewClass *klass)
{
  GObjectClass *object_class = G_OBJECT_CLASS (klass);
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);
  TlCanvasClass *canvas_class = TL_CANVAS_CLASS (klass);

  object_class->set_property = tl_timeline_view_set_property;
  object_class->get_property = tl_timeline_view_get_property;
  object_class->finalize = tl_timeline_view_finalize;
  widget_class->size_allocate = tl_timeline_view_size_allocate;
  TL_SESSION_WIDGET_CLASS (klass)->changed = tl_timeline_view_changed;
  canvas_class->paint = tl_timeline_view_paint;
  canvas_class->overlay = tl_timeline_view_overlay;
  canvas_class->point = tl_timeline_view_point;
  canvas_class->describe = tl_timeline_view_describe;
  canvas_class->restyle = tl_timeline_view_restyle;

  g_object_class_override_property (object_class, PROP_HADJUSTMENT, "hadjustment");
  g_object_class_override_property (object_class, PROP_VADJUSTMENT, "vadjustment");
  g_object_class_override_property (object_class, PROP_HSCROLL_POLICY, "hscroll-policy");
  g_object_class_override_property (object_class, PROP_VSCROLL_POLICY, "vscroll-policy");

  /* Elsewhere in the window these keys move the focus or press a button. */
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_Left, 0, "win.pan-left", NULL);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_Right, 0, "win.pan-right", NULL);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_Return, 0, "win.zoom-to-selection",
                                       NULL);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_KP_Enter, 0, "win.zoom-to-selection",
                                       NULL);
}

static void
tl_timeline_view_init (TlTimelineView *self)
{
  self->refine_job =
      tl_job_new (&(TlJobType){ refine, refinement_free, (GDestroyNotify) gsk_render_node_unref,
                                (void (*) (gpointer, gpointer)) tl_canvas_take_picture },
                  self);
  tl_timeline_view_add_gestures (self);
  tl_timeline_view_add_keys (self);
}

void
tl_timeline_view_set_panel (TlTimelineView *self, guint position)
{
  self->position = position;
}

const TlTimeline *
tl_timeline_view_get_timeline (TlTimelineView *self)
{
  return self->timeline;
}
