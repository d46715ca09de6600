#include "tl-legend-view.h"

#include <glib/gi18n.h>

#include "tl-legend.h"

#define MARGIN_X 12
#define MARGIN_Y 3
#define MAX_LINES 2

struct _TlLegendView {
  TlCanvas parent_instance;
  guint position;
};

G_DEFINE_FINAL_TYPE (TlLegendView, tl_legend_view, TL_TYPE_CANVAS)

static const TlPanel *
get_panel (TlLegendView *self)
{
  return tl_session_get_panel (tl_widget_get_session (self), self->position);
}

static GArray *
make_legend (TlLegendView *self, int width)
{
  const TlPanel *panel = get_panel (self);

  if (panel == NULL)
    return g_array_new (FALSE, FALSE, sizeof (TlLegendEntry));
  return tl_legend_new (&panel->scene, tl_canvas_get_fonts (TL_CANVAS (self)), width - 2 * MARGIN_X,
                        MAX_LINES, TL_LEGEND_WITH_LOAD);
}

static GtkSizeRequestMode
tl_legend_view_get_request_mode (GtkWidget *widget)
{
  return GTK_SIZE_REQUEST_HEIGHT_FOR_WIDTH;
}

static void
tl_legend_view_measure (GtkWidget *widget, GtkOrientation orientation, int width, int *minimum,
                        int *natural, int *minimum_baseline, int *natural_baseline)
{
  if (orientation == GTK_ORIENTATION_VERTICAL) {
    g_autoptr (GArray) legend =
        make_legend (TL_LEGEND_VIEW (widget), width >= 0 ? width : G_MAXSHORT);

    *minimum = TL_LEGEND_LINE_HEIGHT + 2 * MARGIN_Y;
    *natural = MAX ((int) tl_legend_get_height (legend) + 2 * MARGIN_Y, *minimum);
  }
}

static void
tl_legend_view_paint (TlCanvas *canvas, TlPainter *painter, TlRect rect)
{
  TlLegendView *self = TL_LEGEND_VIEW (canvas);
  g_autoptr (GArray) legend = make_legend (self, (int) rect.width);

  if (legend->len > 0)
    tl_legend_paint (legend, &get_panel (self)->scene, painter, MARGIN_X, MARGIN_Y);
}

/* Returns: FALSE unless the point is on a kind or a name. The entry comes without its text. */
static gboolean
pick (TlLegendView *self, double x, double y, TlLegendEntry *entry)
{
  g_autoptr (GArray) legend = make_legend (self, gtk_widget_get_width (GTK_WIDGET (self)));

  for (guint i = 0; i < legend->len; i++) {
    *entry = g_array_index (legend, TlLegendEntry, i);
    entry->text = NULL;
    if (tl_rect_contains (entry->rect, x - MARGIN_X, y - MARGIN_Y))
      return entry->kind != TL_NONE || entry->name != TL_NONE;
  }
  return FALSE;
}

static char *
tl_legend_view_describe (TlCanvas *canvas, double x, double y)
{
  TlLegendEntry entry;

  return pick (TL_LEGEND_VIEW (canvas), x, y, &entry) ? g_strdup (_ ("Click to highlight")) : NULL;
}

static void
on_released (TlLegendView *self, int n_press, double x, double y)
{
  TlSession *session = tl_widget_get_session (self);
  TlHighlight highlight = TL_NO_HIGHLIGHT;
  TlLegendEntry entry;

  if (!pick (self, x, y, &entry))
    return;
  tl_session_set_active (session, self->position);
  highlight.kind = entry.kind;
  highlight.name = entry.name;
  tl_session_toggle_highlight (session, &highlight);
}

static void
tl_legend_view_changed (TlSessionWidget *widget, TlChange change)
{
  if (change & (TL_CHANGE_PANELS | TL_CHANGE_PALETTE | TL_CHANGE_DETAIL | TL_CHANGE_RESULTS)) {
    tl_canvas_invalidate (TL_CANVAS (widget));
    gtk_widget_queue_resize (GTK_WIDGET (widget));
  }
}

static void
tl_legend_view_class_init (TlLegendViewClass *klass)
{
  GTK_WIDGET_CLASS (klass)->get_request_mode = tl_legend_view_get_request_mode;
  GTK_WIDGET_CLASS (klass)->measure = tl_legend_view_measure;
  TL_SESSION_WIDGET_CLASS (klass)->changed = tl_legend_view_changed;
  TL_CANVAS_CLASS (klass)->paint = tl_legend_view_paint;
  TL_CANVAS_CLASS (klass)->describe = tl_legend_view_describe;
}

static void
tl_legend_view_init (TlLegendView *self)
{
  GtkGesture *click = gtk_gesture_click_new ();

  g_signal_connect_swapped (click, "released", G_CALLBACK (on_released), self);
  gtk_widget_add_controller (GTK_WIDGET (self), GTK_EVENT_CONTROLLER (click));
}

void
tl_legend_view_set_panel (TlLegendView *self, guint position)
{
  self->position = position;
}
