#include "tl-plot-view.h"

#include <glib/gi18n.h>
#include <math.h>

#include "tl-job.h"
#include "tl-picture.h"

#define MIN_WIDTH 320
#define POINT_REACH 5

typedef struct {
  TlPlotChoice choice;
  const TlTheme *theme;
  char *font_family;
  int width;
  int height;
  int scale;
} Request;

typedef struct {
  TlSheet *sheet;
  GskRenderNode *node; /* (nullable) */
  const TlTheme *theme;
  gboolean is_mosaic;
  int width;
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
  g_autoptr (TlFonts) fonts = tl_fonts_new (request->font_family, request->scale);
  TlPainter painter = {
    .fonts = fonts, .theme = request->theme, .scale = request->scale, .cancellable = cancellable
  };
  Picture picture = { tl_sheet_new (&request->choice, fonts, request->width, request->height),
                      .theme = request->theme, .is_mosaic = request->choice.chosen == NULL,
                      .width = request->width };

  picture.node = tl_picture_paint (&painter, picture.width, (int) picture.sheet->height,
                                   paint_sheet, picture.sheet);
  return g_memdup2 (&picture, sizeof picture);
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
    gtk_widget_set_size_request (owner, MIN_WIDTH, (int) self->picture->sheet->least_height);
  gtk_widget_set_cursor (owner, NULL);
  gtk_widget_queue_draw (owner);
}

static const TlTheme *
get_theme (void)
{
  return tl_theme_get (adw_style_manager_get_dark (adw_style_manager_get_default ()));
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
                       get_theme (),
                       g_strdup (pango_font_description_get_family (font)),
                       self->asked_width,
                       self->asked_height,
                       gtk_widget_get_scale_factor (widget) };
  tl_job_start (self->job, g_memdup2 (&request, sizeof request));
}

void
tl_plot_view_show (TlPlotView *self, const TlPlotChoice *choice)
{
  TlPlotChoice copy = tl_plot_choice_copy (choice);

  tl_plot_choice_clear (&self->choice);
  self->choice = copy;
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
  const TlTheme *theme = picture != NULL ? picture->theme : get_theme ();

  tl_snapshot_fill (snapshot,
                    (TlRect){ 0, 0, gtk_widget_get_width (widget), gtk_widget_get_height (widget) },
                    theme->background, 1);
  if (picture == NULL || picture->node == NULL)
    return;
  gtk_snapshot_append_node (snapshot, picture->node);

  if (self->hovered_plot != NULL && picture->is_mosaic)
    tl_snapshot_outline (snapshot, tl_rect_inset (self->hovered_plot->rect, -5, -2), theme->accent,
                         1);
  if (self->hovered_shape != NULL) {
    TlRect rect = tl_plot_layout_place (self->hovered_plot, self->hovered_shape);
    double reach = tl_bounds_are_empty (self->hovered_shape->box[0]) ? POINT_REACH : 0;

    tl_snapshot_outline (snapshot, tl_rect_inset (rect, -reach, -reach), theme->text, 1);
  }
}

static void
on_motion (TlPlotView *self, double x, double y)
{
  const TlPlotLayout *plot =
      self->picture != NULL ? tl_sheet_pick (self->picture->sheet, x, y) : NULL;
  const TlShape *shape = plot != NULL ? tl_plot_pick (plot, x, y) : NULL;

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

  self->job =
      tl_job_new (&(TlJobType){ paint_in_thread, request_free, picture_free, take_picture }, self);
  g_signal_connect_swapped (motion, "motion", G_CALLBACK (on_motion), self);
  g_signal_connect_swapped (motion, "leave", G_CALLBACK (on_leave), self);
  g_signal_connect_swapped (click, "released", G_CALLBACK (on_released), self);
  g_signal_connect (self, "notify::scale-factor", G_CALLBACK (repaint), NULL);
  g_signal_connect_object (adw_style_manager_get_default (), "notify::dark", G_CALLBACK (repaint),
                           self, G_CONNECT_SWAPPED);
  gtk_widget_add_controller (GTK_WIDGET (self), motion);
  gtk_widget_add_controller (GTK_WIDGET (self), GTK_EVENT_CONTROLLER (click));
  gtk_widget_set_has_tooltip (GTK_WIDGET (self), TRUE);
  gtk_widget_set_overflow (GTK_WIDGET (self), GTK_OVERFLOW_HIDDEN);
}
