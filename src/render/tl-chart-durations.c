/* A histogram of the spans' lengths, or of their values where they have any. */
#include "tl-chart-private.h"

#include "tl-bins.h"

static gpointer
query (TlScope *scope, TlRange window, const TlChartSettings *settings, GCancellable *cancellable)
{
  return tl_histogram_new (scope, window, NULL, cancellable);
}

static void
paint (gconstpointer result, TlPainter *painter, TlRect rect, const TlPalette *palette)
{
  const TlHistogram *histogram = result;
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
    tl_chart_paint_empty (painter, rect);
    return;
  }
  for (guint i = 0; i < histogram->n_bins; i++)
    most = MAX (most, histogram->bins[i].spans);
  top = tl_axis_paint_amounts (painter, plot, (double) most, TL_AMOUNT_COUNT, title.text);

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
      tl_chart_paint_bar (
          painter, column, column.width > 4, (double) histogram->bins[i].spans / top,
          tl_colour_mix (colour, painter->theme->background,
                         high <= highlight->low || low >= highlight->high ? 170 : 0));
  }
  tl_bins_paint_axis (histogram, view, painter,
                      (TlRect){ plot.x, tl_rect_bottom (plot), plot.width, TL_AXIS_HEIGHT });
}

static void
pick (gconstpointer result, const TlView *view, TlRect rect, double x, double y, TlChartPick *found)
{
  const TlHistogram *histogram = result;
  guint32 bin = tl_chart_pick_column (rect, histogram->n_bins, x, y);

  if (bin < histogram->n_bins && histogram->bins[bin].spans > 0) {
    found->rect = tl_chart_get_column (rect, histogram->n_bins, bin);
    found->text = tl_bins_describe (histogram, view, bin, histogram->bins[bin]);
    tl_histogram_get_bounds (histogram, bin, &found->highlight.low, &found->highlight.high);
  }
}

static TlChartCells
divide (gconstpointer result, TlRect rect)
{
  const TlHistogram *histogram = result;

  return (TlChartCells){ tl_axis_get_plot (rect), histogram->n_bins, 1 };
}

const TlChart tl_durations_chart = { query, g_free, paint, pick, divide };
