#include "tl-overview.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#include "tl-axis.h"

#define MIN_WINDOW_WIDTH 3
#define CAPTION_MARGIN 8

TlSlice
tl_activity_pick (const TlActivity *activity, TlRect plot, double x)
{
  double column = CLAMP (floor (x - plot.x), 0, ceil (plot.width) - 1);
  guint32 first = (guint32) (column * activity->n_bins / plot.width);
  guint32 last = (guint32) ((column + 1) * activity->n_bins / plot.width);

  return (TlSlice){ first, CLAMP (last, first + 1, activity->n_bins) };
}

void
tl_activity_paint (const TlActivity *activity, TlPainter *painter, TlRect plot, double top,
                   guint32 colour)
{
  double bottom = tl_painter_snap (painter, tl_rect_bottom (plot));
  double left = tl_painter_snap (painter, plot.x);
  cairo_t *cr = painter->cr;
  double last_y = bottom;

  cairo_move_to (cr, left, bottom);
  for (int column = 0; column < (int) plot.width; column++) {
    double mean =
        tl_activity_get_mean (activity, tl_activity_pick (activity, plot, plot.x + column + 0.5));
    double y =
        bottom - (mean > 0 ? MAX (tl_painter_snap (painter, plot.height * mean / top), 1) : 0);

    if (y != last_y) {
      cairo_line_to (cr, left + column, last_y);
      cairo_line_to (cr, left + column, y);
      last_y = y;
    }
  }
  cairo_line_to (cr, left + floor (plot.width), last_y);
  cairo_line_to (cr, left + floor (plot.width), bottom);
  tl_painter_set_colour (painter, colour, 1);
  cairo_fill (cr);
}

TlRect
tl_overview_locate (TlRect rect, TlRange extent, TlRange window)
{
  double scale = rect.width / (double) MAX (tl_range_length (extent), 1);
  double width = MAX ((double) tl_range_length (window) * scale, MIN_WINDOW_WIDTH);
  double middle =
      ((double) (window.from - extent.from) + (double) tl_range_length (window) / 2) * scale;

  return (TlRect){ rect.x + MAX (MIN (middle - width / 2, rect.width - width), 0), rect.y, width,
                   rect.height - TL_AXIS_HEIGHT };
}

static double
find_peak (const TlActivity *activity)
{
  double peak = 1;

  for (guint i = 0; i < activity->n_bins; i++)
    peak = fmax (peak, tl_activity_get_mean (activity, (TlSlice){ i, i + 1 }));
  return peak;
}

static void
paint_window (TlPainter *painter, TlRect plot, TlRect window)
{
  const TlTheme *theme = painter->theme;
  const double edges[] = { window.x, tl_rect_right (window) - 1 };

  tl_painter_set_colour (painter, theme->background, 0.62);
  cairo_rectangle (painter->cr, plot.x, plot.y, tl_painter_snap (painter, window.x) - plot.x,
                   plot.height);
  cairo_rectangle (painter->cr, tl_rect_right (plot), plot.y,
                   tl_painter_snap (painter, tl_rect_right (window)) - tl_rect_right (plot),
                   plot.height);
  cairo_fill (painter->cr);

  tl_painter_fill (painter, (TlRect){ window.x, window.y, window.width, 1 }, theme->accent);
  for (gsize i = 0; i < G_N_ELEMENTS (edges); i++) {
    tl_painter_fill (painter, (TlRect){ edges[i], window.y, 1, window.height }, theme->accent);
    tl_painter_fill (painter, (TlRect){ edges[i] - 1, window.y + window.height / 2 - 8, 3, 16 },
                     theme->accent);
  }
}

void
tl_overview_paint (TlPainter *painter, TlRect rect, double caption_width,
                   const TlActivity *activity, TlRange extent, TlRange window)
{
  const TlTheme *theme = painter->theme;
  TlRect plot = { rect.x, rect.y, rect.width, rect.height - TL_AXIS_HEIGHT };
  TlRect axis = { rect.x, tl_rect_bottom (plot), rect.width, TL_AXIS_HEIGHT };
  g_autoptr (GArray) ticks = tl_axis_place_times (painter, axis, extent, extent.from);

  tl_painter_text (painter, TL_FONT_NORMAL, theme->dim_text, _ ("Activity"),
                   (TlRect){ plot.x - caption_width + CAPTION_MARGIN, plot.y,
                             caption_width - CAPTION_MARGIN, plot.height },
                   0);
  tl_painter_fill (painter, plot, theme->band);
  if (activity != NULL)
    tl_activity_paint (activity, painter, plot, find_peak (activity),
                       tl_colour_mix (theme->accent, theme->neutral, 110));
  if (!tl_range_equal (window, extent))
    paint_window (painter, plot, tl_overview_locate (rect, extent, window));
  tl_axis_paint (painter, axis, ticks, TRUE);
}
