#include "tl-charts.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#include "tl-axis.h"
#include "tl-describe.h"
#include "tl-overview.h"

#define MIN_NAMED_WIDTH 30
#define MAX_BAR_WIDTH 72

TlRect
tl_chart_get_column (TlRect rect, guint n_bars, guint position)
{
  TlRect plot = tl_axis_get_plot (rect);

  plot.width /= n_bars;
  plot.x += plot.width * position;
  return plot;
}

guint32
tl_chart_pick_column (TlRect rect, guint n_bars, double x, double y)
{
  TlRect plot = tl_axis_get_plot (rect);

  plot.height += TL_AXIS_HEIGHT;
  return n_bars > 0 && tl_rect_contains (plot, x, y)
             ? (guint32) ((x - plot.x) / plot.width * n_bars)
             : TL_NONE;
}

/* Even the least bar is high enough to see and to aim at. */
static void
paint_bar (TlPainter *painter, TlRect column, double gap, double share, guint32 colour)
{
  double height = MAX (column.height * share, 2);

  column = tl_rect_inset (column, gap / 2, 0);
  tl_painter_fill (painter,
                   (TlRect){ column.x, tl_rect_bottom (column) - height, column.width, height },
                   colour);
}

static void
paint_empty (TlPainter *painter, TlRect rect)
{
  tl_painter_text (painter, TL_FONT_NORMAL, painter->theme->dim_text,
                   _ ("Nothing runs in this window"), rect, 0.5);
}

void
tl_rank_chart_paint (TlPainter *painter, TlRect rect, const TlPalette *palette,
                     const GArray *ranked, guint n_places)
{
  const TlView *view = palette->shading->index->view;
  const TlSpanRef *spans = (const TlSpanRef *) (gconstpointer) ranked->data;
  double top;

  if (ranked->len == 0) {
    paint_empty (painter, rect);
    return;
  }
  top = tl_axis_paint_amounts (
      painter, tl_axis_get_plot (rect),
      (double) tl_range_length (tl_view_get_span_range (view, spans[0])), TL_AMOUNT_DURATION,
      tl_short_text (_ ("Longest in the window: %s"),
                     tl_format_noun (view->info.span_noun, ranked->len).text)
          .text);

  for (guint i = 0; i < ranked->len; i++) {
    TlRect column = tl_chart_get_column (rect, MAX (n_places, ranked->len), i);
    TlRect label = { column.x + 1, tl_rect_bottom (column) + 2, column.width - 2,
                     TL_AXIS_HEIGHT - 4 };
    double gap = MAX (column.width < 3 ? 0 : column.width * 0.2, column.width - MAX_BAR_WIDTH);
    guint step = (guint) tl_axis_round_step (MAX (MIN_NAMED_WIDTH * 1.5 / column.width, 1));

    paint_bar (painter, column, gap,
               (double) tl_range_length (tl_view_get_span_range (view, spans[i])) / top,
               tl_palette_get_span (palette, spans[i]));
    if (column.width >= MIN_NAMED_WIDTH) {
      g_autofree char *name = tl_format_name (
          view->info.measure != TL_MEASURE_NONE
              ? view->rows[view->lanes[spans[i].lane].row].name
              : tl_view_get_name (view, tl_view_get_span_label (view, spans[i]).name));

      tl_painter_text (painter, TL_FONT_SMALL, painter->theme->dim_text, name, label, 0.5);
    } else if (i == 0 || (i + 1) % step == 0) {
      tl_painter_text (painter, TL_FONT_SMALL, painter->theme->dim_text,
                       tl_short_text ("%u", i + 1).text, tl_rect_inset (label, -MIN_NAMED_WIDTH, 0),
                       0.5);
    }
  }
}

static void
add_tick (GArray *ticks, const TlView *view, const TlHistogram *histogram, double x, double value)
{
  TlTick tick = { x, histogram->of_durations
                         ? tl_format_exact_time (llround (MIN (value, (double) TL_MAX_TIME)))
                         : tl_describe_measure (view, value) };

  g_array_append_val (ticks, tick);
}

void
tl_histogram_paint_axis (TlPainter *painter, TlRect rect, const TlView *view,
                         const TlHistogram *histogram)
{
  g_autoptr (GArray) ticks = g_array_new (FALSE, FALSE, sizeof (TlTick));
  double low = histogram->edges[0];
  double high = histogram->edges[histogram->n_bins];

  if (high == low) {
    add_tick (ticks, view, histogram, rect.x + rect.width / 2, low);
  } else if (histogram->logarithmic) {
    double per_decade = rect.width / log10 (high / low);
    double value = tl_axis_round_step (low);

    while (value <= high) {
      if (per_decade > 220 || fabs (log10 (value) - round (log10 (value))) < 0.01)
        add_tick (ticks, view, histogram, rect.x + per_decade * log10 (value / low), value);
      value = tl_axis_round_step (value * 1.01);
    }
  } else {
    double step = MAX (tl_axis_round_step ((high - low) * 90 / rect.width),
                       histogram->of_durations ? 1 : G_MINDOUBLE);
    double first = ceil (low / step) * step;

    for (int i = 0; i < rect.width && first + i * step <= high; i++)
      add_tick (ticks, view, histogram,
                rect.x + rect.width * (first + i * step - low) / (high - low), first + i * step);
  }
  tl_axis_paint (painter, rect, ticks, TRUE);
}

void
tl_histogram_paint (TlPainter *painter, TlRect rect, const TlPalette *palette,
                    const TlHistogram *histogram)
{
  const TlView *view = palette->shading->index->view;
  const TlHighlight *highlight = &palette->shading->highlight;
  TlRect plot = tl_axis_get_plot (rect);
  const char *nouns = tl_noun_get_title (view->info.span_noun);
  TlShortText title = histogram->of_durations
                          ? tl_short_text (_ ("%s by duration"), nouns)
                          : tl_short_text (_ ("%s by %s"), nouns, view->info.title);
  guint64 most = 0;
  double top;

  if (histogram->n_bins == 0) {
    paint_empty (painter, rect);
    return;
  }
  for (guint i = 0; i < histogram->n_bins; i++)
    most = MAX (most, histogram->bins[i].spans);
  top = tl_axis_paint_amounts (painter, plot, (double) most, TL_AMOUNT_COUNT,
                               histogram->logarithmic
                                   ? tl_short_text (_ ("%s (logarithmic)"), title.text).text
                                   : title.text);

  for (guint i = 0; i < histogram->n_bins; i++) {
    TlRect column = tl_chart_get_column (rect, histogram->n_bins, i);
    guint32 colour =
        palette->shading->gradient
            ? tl_palette_get (palette, 0, (histogram->edges[i] + histogram->edges[i + 1]) / 2)
            : painter->theme->accent;
    double low;
    double high;

    tl_histogram_get_bounds (histogram, i, &low, &high);
    if (histogram->bins[i].spans > 0)
      paint_bar (painter, column, MAX (column.width > 4, column.width - MAX_BAR_WIDTH),
                 (double) histogram->bins[i].spans / top,
                 tl_colour_mix (colour, painter->theme->background,
                                high <= highlight->low || low >= highlight->high ? 170 : 0));
  }
  tl_histogram_paint_axis (painter,
                           (TlRect){ plot.x, tl_rect_bottom (plot), plot.width, TL_AXIS_HEIGHT },
                           view, histogram);
}

void
tl_parallelism_paint (TlPainter *painter, TlRect rect, const TlView *view,
                      const TlActivity *activity)
{
  static const double dashes[] = { 4, 3 };
  TlRect plot = tl_axis_get_plot (rect);
  TlRect axis = { plot.x, tl_rect_bottom (plot), plot.width, TL_AXIS_HEIGHT };
  g_autoptr (GArray) ticks =
      tl_axis_place_times (painter, axis, activity->window, view->extent.from);
  double mean = tl_activity_get_mean (activity, (TlSlice){ 0, activity->n_bins });
  TlShortText title = tl_short_text (_ ("%s busy at once (mean %.2f of %s)"),
                                     tl_noun_get_title (view->info.row_noun), mean,
                                     tl_format_count (activity->n_rows).text);
  double top = tl_axis_paint_amounts (painter, plot, activity->n_rows, TL_AMOUNT_COUNT, title.text);

  tl_activity_paint (activity, painter, plot, top,
                     tl_colour_mix (painter->theme->accent, painter->theme->background, 50));
  tl_axis_paint (painter, axis, ticks, TRUE);

  cairo_save (painter->cr);
  tl_painter_set_colour (painter, painter->theme->text, 0.8);
  cairo_set_dash (painter->cr, dashes, G_N_ELEMENTS (dashes), 0);
  cairo_set_line_width (painter->cr, 1);
  cairo_move_to (painter->cr, plot.x,
                 floor (tl_rect_bottom (plot) - plot.height * mean / top) + 0.5);
  cairo_rel_line_to (painter->cr, plot.width, 0);
  cairo_stroke (painter->cr);
  cairo_restore (painter->cr);
}
