#include "tl-plot-view.h"

#include <glib/gi18n.h>
#include <math.h>

#include "tl-appearance.h"
#include "tl-format.h"
#include "tl-job.h"
#include "tl-stops.h"

#define MIN_WIDTH 320
#define POINT_REACH 5
#define SCROLL_MARGIN 24

typedef struct {
  TlPlotChoice choice;
  const TlTheme *theme;
  char *font_family;
  int width;
  int height;
  int scale;
  double zoom;
} Request;

typedef struct {
  TlSheet *sheet;
  GskRenderNode *node; /* (nullable) */
  const TlTheme *theme;
  gboolean is_mosaic;
  double zoom;
} Picture;

struct _TlPlotView {
  GtkWidget parent_instance;
  TlPlotChoice choice;
  TlJob *job;
  Picture *picture; /* (nullable) */
  int asked_width;
  int asked_height;
  const TlPlotLayout *hovered_plot; /* (nullable), as is the shape: both are the picture's */
  const TlShape *hovered_shape;
  guint cursor; /* the tile of a mosaic, or the shape of a plot, that the keys are about */
};

G_DEFINE_FINAL_TYPE (TlPlotView, tl_plot_view, GTK_TYPE_WIDGET)

static guint activate_signal;

static void
request_free (gpointer data)
{
  Request *request = data;

  tl_plot_choice_clear (&request->choice);
  g_free (request->font_family);
  g_free (request);
}

static void
picture_free (gpointer data)
{
  Picture *picture = data;

  tl_sheet_free (picture->sheet);
  g_clear_pointer (&picture->node, gsk_render_node_unref);
  g_free (picture);
}

static void
paint_sheet (gpointer sheet, TlPainter *painter, TlRect rect)
{
  tl_sheet_paint (sheet, painter);
}

static gpointer
paint_in_thread (gpointer data, GCancellable *cancellable)
{
  const Request *request = data;
  double zoom = request->zoom;
  g_autoptr (TlFonts) fonts = tl_fonts_new (request->font_family, request->scale * zoom);
  TlPainter painter = { .fonts = fonts,
                        .theme = request->theme,
                        .scale = request->scale * zoom,
                        .cancellable = cancellable };
  Picture picture = {
    tl_sheet_new (&request->choice, fonts, request->width / zoom, request->height / zoom),
    .theme = request->theme, .is_mosaic = request->choice.chosen == NULL, .zoom = zoom
  };

  picture.node = tl_picture_paint (&painter, request->width, (int) (picture.sheet->height * zoom),
                                   zoom, paint_sheet, picture.sheet);
  return g_memdup2 (&picture, sizeof picture);
}

/* Returns: where @shape lies, made large enough to outline */
static TlRect
place_shape (const TlPlotLayout *plot, const TlShape *shape)
{
  double reach = tl_bounds_are_empty (shape->box[0]) ? POINT_REACH : 0;

  return tl_rect_inset (tl_plot_layout_place (plot, shape), -reach, -reach);
}

static TlRect
place_tile (const TlPlotLayout *plot)
{
  return tl_rect_inset (plot->rect, -5, -2);
}

static gboolean
locate_stop (gpointer data, guint stop, TlRect *rect)
{
  const Picture *picture = data;
  const TlPlotLayout *plot = picture->sheet->tiles->pdata[picture->is_mosaic ? stop : 0];

  *rect = picture->is_mosaic ? place_tile (plot)
                             : place_shape (plot, tl_plot_shapes_get (plot->shapes, stop));
  return TRUE;
}

static TlStops
get_stops (TlPlotView *self)
{
  const GPtrArray *tiles = self->picture != NULL ? self->picture->sheet->tiles : NULL;
  const TlPlotLayout *first = tiles != NULL && tiles->len > 0 ? tiles->pdata[0] : NULL;
  guint count = first == NULL              ? 0
                : self->picture->is_mosaic ? tiles->len
                : first->panels->len > 0   ? first->shapes->shapes->len
                                           : 0;

  return (TlStops){ count, locate_stop, self->picture };
}

/* Returns: (transfer full) (nullable) */
static char *
describe_cursor (TlPlotView *self)
{
  const TlPlotLayout *plot;

  if (self->cursor >= get_stops (self).count)
    return NULL;
  plot = self->picture->sheet->tiles->pdata[self->picture->is_mosaic ? self->cursor : 0];
  return self->picture->is_mosaic
             ? tl_format_printable (plot->info->title)
             : tl_plot_describe (plot, tl_plot_shapes_get (plot->shapes, self->cursor));
}

static void
update_cursor (TlPlotView *self)
{
  TlStops stops = get_stops (self);
  g_autofree char *text = NULL;

  tl_stops_settle (&stops, &self->cursor);
  text = describe_cursor (self);
  tl_widget_describe (self, text);
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

static void
scroll_to_cursor (TlPlotView *self)
{
  GtkWidget *viewport = gtk_widget_get_ancestor (GTK_WIDGET (self), GTK_TYPE_VIEWPORT);
  TlRect rect;

  if (viewport == NULL || self->cursor >= get_stops (self).count)
    return;
  locate_stop (self->picture, self->cursor, &rect);
  rect = tl_rect_scale (tl_rect_inset (rect, 0, -SCROLL_MARGIN), self->picture->zoom);
  if (gtk_widget_translate_coordinates (GTK_WIDGET (self),
                                        gtk_viewport_get_child (GTK_VIEWPORT (viewport)), rect.x,
                                        rect.y, &rect.x, &rect.y))
    gtk_adjustment_clamp_page (gtk_scrollable_get_vadjustment (GTK_SCROLLABLE (viewport)), rect.y,
                               tl_rect_bottom (rect));
}

static gboolean
on_key (TlPlotView *self, guint key)
{
  TlStops stops = get_stops (self);

  if (tl_key_activates (key) && self->cursor < stops.count && self->picture->is_mosaic) {
    const TlPlotLayout *plot = self->picture->sheet->tiles->pdata[self->cursor];

    g_signal_emit (self, activate_signal, 0, plot->info->id);
  } else if (tl_stops_move (&stops, key, &self->cursor)) {
    update_cursor (self);
    scroll_to_cursor (self);
  } else {
    return GDK_EVENT_PROPAGATE;
  }
  return GDK_EVENT_STOP;
}

static void
take_picture (gpointer owner, gpointer result)
{
  TlPlotView *self = owner;

  g_clear_pointer (&self->picture, picture_free);
  self->picture = result;
  self->hovered_plot = NULL;
  self->hovered_shape = NULL;
  if (self->picture != NULL)
    gtk_widget_set_size_request (owner, MIN_WIDTH,
                                 (int) (self->picture->sheet->least_height * self->picture->zoom));
  gtk_widget_set_cursor (owner, NULL);
  update_cursor (self);
}

/* A mosaic's height follows from its width. */
static int
get_wanted_height (TlPlotView *self)
{
  return self->choice.chosen != NULL ? gtk_widget_get_height (GTK_WIDGET (self)) : 0;
}

static void
repaint (TlPlotView *self)
{
  GtkWidget *widget = GTK_WIDGET (self);
  const PangoFontDescription *font =
      pango_context_get_font_description (gtk_widget_get_pango_context (widget));
  Request request;

  self->asked_width = gtk_widget_get_width (widget);
  self->asked_height = get_wanted_height (self);
  if (self->choice.plots == NULL || self->asked_width == 0)
    return;

  request = (Request){ tl_plot_choice_copy (&self->choice),
                       tl_appearance_get_theme (),
                       g_strdup (pango_font_description_get_family (font)),
                       self->asked_width,
                       self->asked_height,
                       gtk_widget_get_scale_factor (widget),
                       tl_appearance_get_zoom (widget) };
  tl_job_start (self->job, g_memdup2 (&request, sizeof request));
}

void
tl_plot_view_show (TlPlotView *self, const TlPlotChoice *choice)
{
  TlPlotChoice copy = tl_plot_choice_copy (choice);

  tl_plot_choice_clear (&self->choice);
  self->choice = copy;
  self->cursor = 0;
  tl_job_cancel (self->job);
  take_picture (self, NULL);
  gtk_accessible_update_property (GTK_ACCESSIBLE (self), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                  copy.chosen != NULL ? copy.chosen->info.title : _ ("Mosaic"), -1);

  /* The next allocation paints it. */
  self->asked_width = 0;
  gtk_widget_set_size_request (GTK_WIDGET (self), MIN_WIDTH, -1);
  gtk_widget_queue_resize (GTK_WIDGET (self));
}

static void
tl_plot_view_size_allocate (GtkWidget *widget, int width, int height, int baseline)
{
  TlPlotView *self = TL_PLOT_VIEW (widget);

  if (width != self->asked_width || get_wanted_height (self) != self->asked_height)
    repaint (self);
}

static void
tl_plot_view_snapshot (GtkWidget *widget, GtkSnapshot *snapshot)
{
  TlPlotView *self = TL_PLOT_VIEW (widget);
  const Picture *picture = self->picture;
  const TlTheme *theme = picture != NULL ? picture->theme : tl_appearance_get_theme ();

  tl_snapshot_fill (snapshot,
                    (TlRect){ 0, 0, gtk_widget_get_width (widget), gtk_widget_get_height (widget) },
                    theme->background, 1);
  if (picture == NULL || picture->node == NULL)
    return;
  gtk_snapshot_append_node (snapshot, picture->node);

  gtk_snapshot_save (snapshot);
  gtk_snapshot_scale (snapshot, (float) picture->zoom, (float) picture->zoom);
  if (self->hovered_plot != NULL && picture->is_mosaic)
    tl_snapshot_outline (snapshot, place_tile (self->hovered_plot), theme->accent, 1);
  if (self->hovered_shape != NULL)
    tl_snapshot_outline (snapshot, place_shape (self->hovered_plot, self->hovered_shape),
                         theme->text, 1);
  if (gtk_widget_is_focus (widget) && self->cursor < get_stops (self).count) {
    g_autofree char *text = picture->is_mosaic ? NULL : describe_cursor (self);
    TlRect rect;

    locate_stop (self->picture, self->cursor, &rect);
    tl_snapshot_stop (snapshot, widget, theme, picture->zoom, rect, text);
  }
  gtk_snapshot_restore (snapshot);
}

static void
on_motion (TlPlotView *self, double x, double y)
{
  double zoom = self->picture != NULL ? self->picture->zoom : 1;
  const TlPlotLayout *plot =
      self->picture != NULL ? tl_sheet_pick (self->picture->sheet, x / zoom, y / zoom) : NULL;
  const TlShape *shape = plot != NULL ? tl_plot_pick (plot, x / zoom, y / zoom) : NULL;

  if (plot == self->hovered_plot && shape == self->hovered_shape)
    return;
  self->hovered_plot = plot;
  self->hovered_shape = shape;
  gtk_widget_set_cursor_from_name (GTK_WIDGET (self),
                                   plot != NULL && self->picture->is_mosaic ? "pointer" : NULL);
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

static void
on_leave (TlPlotView *self)
{
  on_motion (self, -1, -1);
}

static gboolean
tl_plot_view_query_tooltip (GtkWidget *widget, int x, int y, gboolean by_keyboard,
                            GtkTooltip *tooltip)
{
  TlPlotView *self = TL_PLOT_VIEW (widget);
  g_autofree char *text = NULL;

  if (by_keyboard)
    return FALSE;
  on_motion (self, x, y);
  if (self->hovered_shape != NULL)
    text = tl_plot_describe (self->hovered_plot, self->hovered_shape);
  gtk_tooltip_set_text (tooltip, text);
  gtk_tooltip_set_tip_area (tooltip, &(GdkRectangle){ x - 12, y - 12, 24, 24 });
  return text != NULL;
}

static void
on_released (TlPlotView *self, int n_presses, double x, double y)
{
  on_motion (self, x, y);
  if (self->hovered_plot != NULL && self->picture->is_mosaic)
    g_signal_emit (self, activate_signal, 0, self->hovered_plot->info->id);
}

static void
tl_plot_view_system_setting_changed (GtkWidget *widget, GtkSystemSetting setting)
{
  GTK_WIDGET_CLASS (tl_plot_view_parent_class)->system_setting_changed (widget, setting);
  repaint (TL_PLOT_VIEW (widget));
}

static void
tl_plot_view_finalize (GObject *object)
{
  TlPlotView *self = TL_PLOT_VIEW (object);

  tl_job_free (self->job);
  tl_plot_choice_clear (&self->choice);
  g_clear_pointer (&self->picture, picture_free);

  G_OBJECT_CLASS (tl_plot_view_parent_class)->finalize (object);
}

static void
tl_plot_view_class_init (TlPlotViewClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = tl_plot_view_finalize;
  widget_class->size_allocate = tl_plot_view_size_allocate;
  widget_class->snapshot = tl_plot_view_snapshot;
  widget_class->query_tooltip = tl_plot_view_query_tooltip;
  widget_class->system_setting_changed = tl_plot_view_system_setting_changed;
  gtk_widget_class_set_accessible_role (widget_class, GTK_ACCESSIBLE_ROLE_IMG);
  activate_signal = g_signal_new ("activate", TL_TYPE_PLOT_VIEW, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                  NULL, G_TYPE_NONE, 1, G_TYPE_STRING);
}

static void
tl_plot_view_init (TlPlotView *self)
{
  GtkEventController *motion = gtk_event_controller_motion_new ();
  GtkGesture *click = gtk_gesture_click_new ();
  GtkEventController *keys = gtk_event_controller_key_new ();

  self->job =
      tl_job_new (&(TlJobType){ paint_in_thread, request_free, picture_free, take_picture }, self);
  g_signal_connect_swapped (motion, "motion", G_CALLBACK (on_motion), self);
  g_signal_connect_swapped (motion, "leave", G_CALLBACK (on_leave), self);
  g_signal_connect_swapped (click, "released", G_CALLBACK (on_released), self);
  g_signal_connect (self, "notify::scale-factor", G_CALLBACK (repaint), NULL);
  g_signal_connect (self, "notify::has-focus", G_CALLBACK (gtk_widget_queue_draw), NULL);
  g_signal_connect_swapped (keys, "key-pressed", G_CALLBACK (on_key), self);
  tl_appearance_follow_theme (self, G_CALLBACK (repaint));
  gtk_widget_add_css_class (GTK_WIDGET (self), "painted");
  gtk_widget_set_focusable (GTK_WIDGET (self), TRUE);
  gtk_widget_add_controller (GTK_WIDGET (self), keys);
  gtk_widget_add_controller (GTK_WIDGET (self), motion);
  gtk_widget_add_controller (GTK_WIDGET (self), GTK_EVENT_CONTROLLER (click));
  gtk_widget_set_has_tooltip (GTK_WIDGET (self), TRUE);
  gtk_widget_set_overflow (GTK_WIDGET (self), GTK_OVERFLOW_HIDDEN);
}
