/* How many rows do useful work over the window. */
#include "tl-chart-private.h"

#include "tl-overview.h"

static gpointer
query (TlScope *scope, TlRange window, const TlChartSettings *settings, GCancellable *cancellable)
{
  return tl_activity_new (scope, window, TL_ACTIVITY_BINS, cancellable);
}

static void
paint_mean (TlPainter *painter, TlRect plot, double share)
{
  static const double dashes[] = { 4, 3 };
  cairo_t *cr = painter->cr;

  cairo_save (cr);
  tl_painter_set_colour (painter, painter->theme->text, 0.8);
  cairo_set_dash (cr, dashes, G_N_ELEMENTS (dashes), 0);
  cairo_set_line_width (cr, 1);
  cairo_move_to (cr, plot.x, floor (tl_rect_bottom (plot) - plot.height * share) + 0.5);
  cairo_rel_line_to (cr, plot.width, 0);
  cairo_stroke (cr);
  cairo_restore (cr);
}

static void
paint (gconstpointer result, TlPainter *painter, TlRect rect, const TlPalette *palette)
{
  const TlActivity *activity = result;
  const TlView *view = palette->shading->index->view;
  TlRect plot = tl_axis_get_plot (rect);
  TlRect axis = { plot.x, tl_rect_bottom (plot), plot.width, TL_AXIS_HEIGHT };
  g_autoptr (GArray) ticks =
      tl_axis_place_times (painter, axis, activity->window, view->extent.from);
  double mean = tl_activity_get_mean (activity, (TlSlice){ 0, activity->n_bins });
  TlShortText title = tl_short_text (
      activity->of_spans ? _ ("%s in a span at once (dashed: the mean, %.2f of %s)")
                         : _ ("%s busy at once (dashed: the mean, %.2f of %s)"),
      tl_noun_get_title (view->info.row_noun), mean, tl_format_count (activity->n_rows).text);
  double top;

  if (tl_range_length (activity->window) == 0) {
    tl_painter_text (painter, TL_FONT_NORMAL, painter->theme->dim_text,
                     _ ("No time passes in this window"), rect, 0.5);
    return;
  }
  top = tl_axis_paint_amounts (painter, plot, activity->n_rows, TL_AMOUNT_COUNT, title.text);
  tl_activity_paint (activity, painter, plot, top,
                     tl_colour_mix (painter->theme->accent, painter->theme->background, 50));
  tl_axis_paint (painter, axis, ticks, TRUE);
  paint_mean (painter, plot, mean / top);
}

static void
pick (gconstpointer result, const TlView *view, TlRect rect, double x, double y, TlChartPick *found)
{
  const TlActivity *activity = result;
  TlRect plot = tl_axis_get_plot (rect);
  TlSlice bins = tl_activity_pick (activity, plot, x);
  g_autofree char *when = NULL;

  if (!tl_rect_contains (plot, x, y) || tl_range_length (activity->window) == 0)
    return;
  when = tl_describe_window (view,
                             (TlRange){ activity->edges[bins.first], activity->edges[bins.last] });
  found->rect = (TlRect){ floor (x) - 1, plot.y, 3, plot.height };
  found->text = g_strdup_printf (_ ("%s\n%.2f of %s"), when, tl_activity_get_mean (activity, bins),
                                 tl_format_noun (view->info.row_noun, activity->n_rows).text);
}

static TlChartCells
divide (gconstpointer result, TlRect rect)
{
  return (TlChartCells){ tl_axis_get_plot (rect), TL_CURVE_STOPS, 1 };
}

const TlChart tl_parallelism_chart = { query, (GDestroyNotify) tl_activity_free, paint, pick,
                                       divide };
