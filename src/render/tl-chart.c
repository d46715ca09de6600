#include "tl-chart-private.h"

#define MAX_BAR_WIDTH 72

const char *const tl_pane_ids[] = { "timeline", "overview",    "load",     "rank",     "durations",
                                    "spread",   "parallelism", "messages", "counters", NULL };

const char *
tl_pane_get_title (TlPane pane)
{
  static const char *const titles[TL_N_PANES] = {
    N_ ("Timeline"), N_ ("Overview"),    N_ ("Load"),     N_ ("Rank"),    N_ ("Durations"),
    N_ ("Spread"),   N_ ("Parallelism"), N_ ("Messages"), N_ ("Counters")
  };

  return _ (titles[pane]);
}

gboolean
tl_pane_suits (TlPane pane, const TlView *view)
{
  if (pane == TL_PANE_MESSAGES)
    return view->n_links > 0 && !tl_view_has_dependencies (view);
  return pane != TL_PANE_COUNTERS || (view->counters != NULL && view->counters->n_lanes > 0);
}

const TlChart *
tl_chart_get (TlPane pane)
{
  static const TlChart *const charts[TL_N_PANES] = {
    [TL_PANE_RANK] = &tl_rank_chart,         [TL_PANE_DURATIONS] = &tl_durations_chart,
    [TL_PANE_SPREAD] = &tl_spread_chart,     [TL_PANE_PARALLELISM] = &tl_parallelism_chart,
    [TL_PANE_MESSAGES] = &tl_messages_chart, [TL_PANE_COUNTERS] = &tl_counters_chart,
  };

  return charts[pane];
}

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

TlRect
tl_chart_paint_bar (TlPainter *painter, TlRect column, double gap, double share, guint32 colour)
{
  TlRect bar = tl_rect_inset (column, MAX (gap, column.width - MAX_BAR_WIDTH) / 2, 0);

  /* Even the least bar is high enough to see. */
  bar.height = MAX (column.height * share, 2);
  bar.y = tl_rect_bottom (column) - bar.height;
  tl_painter_fill (painter, bar, colour);
  return bar;
}

void
tl_chart_paint_empty (TlPainter *painter, TlRect rect)
{
  tl_painter_text (painter, TL_FONT_NORMAL, painter->theme->dim_text,
                   _ ("Nothing runs in this window"), rect, 0.5);
}
