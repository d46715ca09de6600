#include "tl-canvas.h"

#include "tl-appearance.h"

typedef struct {
  GskRenderNode *picture;
  TlFonts *fonts;
  double zoom;
  double pointer_x;
  double pointer_y;
} TlCanvasPrivate;

G_DEFINE_ABSTRACT_TYPE_WITH_PRIVATE (TlCanvas, tl_canvas, TL_TYPE_SESSION_WIDGET)

static gboolean
has_trace (gpointer self)
{
  return tl_session_get_trace (tl_widget_get_session (self)) != NULL;
}

static void
tl_canvas_snapshot (GtkWidget *widget, GtkSnapshot *snapshot)
{
  TlCanvas *self = TL_CANVAS (widget);
  TlCanvasPrivate *priv = tl_canvas_get_instance_private (self);
  TlCanvasClass *klass = TL_CANVAS_GET_CLASS (self);
  int width = gtk_widget_get_width (widget);
  int height = gtk_widget_get_height (widget);
  graphene_rect_t bounds = { 0 };

  if (!has_trace (self))
    return;

  if (priv->picture != NULL)
    gsk_render_node_get_bounds (priv->picture, &bounds);
  if (bounds.size.width != (float) width || bounds.size.height != (float) height) {
    TlPainter painter = { .fonts = tl_canvas_get_fonts (self),
                          .theme = tl_colours_adapt_theme (tl_widget_get_state (self)->colours,
                                                           tl_widget_get_state (self)->theme),
                          .scale = tl_canvas_get_scale (self),
                          .may_draft = TRUE };

    g_clear_pointer (&priv->picture, gsk_render_node_unref);
    priv->picture =
        tl_picture_paint (&painter, width, height, priv->zoom, (TlPaintFunc) klass->paint, self);
  }
  if (priv->picture != NULL)
    gtk_snapshot_append_node (snapshot, priv->picture);
  if (klass->overlay != NULL) {
    gtk_snapshot_save (snapshot);
    gtk_snapshot_scale (snapshot, (float) priv->zoom, (float) priv->zoom);
    klass->overlay (self, snapshot);
    gtk_snapshot_restore (snapshot);
  }
}

static gboolean
tl_canvas_query_tooltip (GtkWidget *widget, int x, int y, gboolean by_keyboard, GtkTooltip *tooltip)
{
  TlCanvasClass *klass = TL_CANVAS_GET_CLASS (widget);
  double zoom = tl_canvas_get_zoom (TL_CANVAS (widget));
  g_autofree char *text = NULL;

  if (!by_keyboard && has_trace (widget) && klass->describe != NULL)
    text = klass->describe (TL_CANVAS (widget), (x + 0.5) / zoom, (y + 0.5) / zoom);
  gtk_tooltip_set_text (tooltip, text);
  gtk_tooltip_set_tip_area (tooltip, &(GdkRectangle){ x - 12, y - 12, 24, 24 });
  return text != NULL;
}

static void
point_at (TlCanvas *self, double x, double y)
{
  TlCanvasPrivate *priv = tl_canvas_get_instance_private (self);
  TlCanvasClass *klass = TL_CANVAS_GET_CLASS (self);

  priv->pointer_x = x;
  priv->pointer_y = y;
  if (has_trace (self) && klass->point != NULL)
    klass->point (self, x, y);
}

static void
on_motion (TlCanvas *self, double x, double y)
{
  tl_canvas_to_units (self, &x, &y);
  point_at (self, x, y);
}

static void
on_leave (TlCanvas *self)
{
  point_at (self, -1, -1);
}

static void
forget_fonts (TlCanvas *self)
{
  TlCanvasPrivate *priv = tl_canvas_get_instance_private (self);

  g_clear_pointer (&priv->fonts, tl_fonts_free);
  priv->zoom = tl_appearance_get_zoom (GTK_WIDGET (self));
  if (TL_CANVAS_GET_CLASS (self)->restyle != NULL)
    TL_CANVAS_GET_CLASS (self)->restyle (self);
  tl_canvas_invalidate (self);
  gtk_widget_queue_resize (GTK_WIDGET (self));
}

static void
tl_canvas_system_setting_changed (GtkWidget *widget, GtkSystemSetting setting)
{
  GTK_WIDGET_CLASS (tl_canvas_parent_class)->system_setting_changed (widget, setting);
  forget_fonts (TL_CANVAS (widget));
}

static void
tl_canvas_finalize (GObject *object)
{
  TlCanvasPrivate *priv = tl_canvas_get_instance_private (TL_CANVAS (object));

  g_clear_pointer (&priv->picture, gsk_render_node_unref);
  g_clear_pointer (&priv->fonts, tl_fonts_free);

  G_OBJECT_CLASS (tl_canvas_parent_class)->finalize (object);
}

static void
tl_canvas_class_init (TlCanvasClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = tl_canvas_finalize;
  widget_class->snapshot = tl_canvas_snapshot;
  widget_class->query_tooltip = tl_canvas_query_tooltip;
  widget_class->system_setting_changed = tl_canvas_system_setting_changed;
  gtk_widget_class_set_accessible_role (widget_class, GTK_ACCESSIBLE_ROLE_IMG);
}

static void
tl_canvas_init (TlCanvas *self)
{
  TlCanvasPrivate *priv = tl_canvas_get_instance_private (self);
  GtkEventController *motion = gtk_event_controller_motion_new ();

  priv->zoom = tl_appearance_get_zoom (GTK_WIDGET (self));
  priv->pointer_x = -1;
  priv->pointer_y = -1;
  g_signal_connect_swapped (motion, "enter", G_CALLBACK (on_motion), self);
  g_signal_connect_swapped (motion, "motion", G_CALLBACK (on_motion), self);
  g_signal_connect_swapped (motion, "leave", G_CALLBACK (on_leave), self);
  g_signal_connect (self, "notify::scale-factor", G_CALLBACK (forget_fonts), NULL);
  gtk_widget_add_controller (GTK_WIDGET (self), motion);
  g_signal_connect (self, "notify::has-focus", G_CALLBACK (gtk_widget_queue_draw), NULL);
  gtk_widget_add_css_class (GTK_WIDGET (self), "painted");
  gtk_widget_set_focusable (GTK_WIDGET (self), TRUE);
  gtk_widget_set_has_tooltip (GTK_WIDGET (self), TRUE);
  gtk_widget_set_overflow (GTK_WIDGET (self), GTK_OVERFLOW_HIDDEN);
}

void
tl_canvas_invalidate (TlCanvas *self)
{
  tl_canvas_take_picture (self, NULL);
}

void
tl_canvas_take_picture (TlCanvas *self, GskRenderNode *picture)
{
  TlCanvasPrivate *priv = tl_canvas_get_instance_private (self);

  g_clear_pointer (&priv->picture, gsk_render_node_unref);
  priv->picture = picture;
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

const char *
tl_canvas_get_font_family (TlCanvas *self)
{
  PangoContext *context = gtk_widget_get_pango_context (GTK_WIDGET (self));

  return pango_font_description_get_family (pango_context_get_font_description (context));
}

TlFonts *
tl_canvas_get_fonts (TlCanvas *self)
{
  TlCanvasPrivate *priv = tl_canvas_get_instance_private (self);

  if (priv->fonts == NULL)
    priv->fonts = tl_fonts_new (tl_canvas_get_font_family (self), tl_canvas_get_scale (self));
  return priv->fonts;
}

double
tl_canvas_get_zoom (TlCanvas *self)
{
  TlCanvasPrivate *priv = tl_canvas_get_instance_private (self);

  return priv->zoom;
}

double
tl_canvas_get_scale (TlCanvas *self)
{
  return tl_canvas_get_zoom (self) * gtk_widget_get_scale_factor (GTK_WIDGET (self));
}

void
tl_canvas_to_units (gpointer self, double *x, double *y)
{
  *x /= tl_canvas_get_zoom (self);
  if (y != NULL)
    *y /= tl_canvas_get_zoom (self);
}

static gboolean
pop_up (gpointer popover)
{
  GtkWidget *canvas = gtk_widget_get_parent (popover);

  if (canvas != NULL && gtk_widget_get_mapped (canvas))
    gtk_popover_popup (popover);
  return G_SOURCE_REMOVE;
}

void
tl_canvas_pop_up (TlCanvas *self, GtkWidget *popover, TlRect rect)
{
  rect = tl_rect_scale (rect, tl_canvas_get_zoom (self));
  gtk_popover_set_pointing_to (
      GTK_POPOVER (popover),
      &(GdkRectangle){ (int) rect.x, (int) rect.y, (int) rect.width, (int) rect.height });
  /* A menu adds its separators and headings when idle, and one that is up by then may not grow. */
  g_idle_add_full (G_PRIORITY_HIGH_IDLE, pop_up, g_object_ref (popover), g_object_unref);
}

TlRect
tl_canvas_get_rect (TlCanvas *self)
{
  double zoom = tl_canvas_get_zoom (self);

  return (TlRect){ 0, 0, gtk_widget_get_width (GTK_WIDGET (self)) / zoom,
                   gtk_widget_get_height (GTK_WIDGET (self)) / zoom };
}

void
tl_canvas_get_pointer (TlCanvas *self, double *x, double *y)
{
  TlCanvasPrivate *priv = tl_canvas_get_instance_private (self);

  *x = priv->pointer_x;
  *y = priv->pointer_y;
}
