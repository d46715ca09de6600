/* What the charts share. */
#pragma once

#include <glib/gi18n-lib.h>
#include <math.h>

#include "tl-axis.h"
#include "tl-chart.h"
#include "tl-describe.h"

/* The places along a curve at which the keys stop. */
#define TL_CURVE_STOPS 40

extern const TlChart tl_rank_chart;
extern const TlChart tl_durations_chart;
extern const TlChart tl_spread_chart;
extern const TlChart tl_parallelism_chart;
extern const TlChart tl_messages_chart;
extern const TlChart tl_counters_chart;

/* Returns: the whole height of the column for bar @position of @n_bars, in a chart in @rect */
TlRect tl_chart_get_column (TlRect rect, guint n_bars, guint position);

/* Returns: the bar whose column has the point, or TL_NONE */
guint32 tl_chart_pick_column (TlRect rect, guint n_bars, double x, double y);

/* Fills @share of the height of @column, and its width less @gap. Returns: the bar */
TlRect tl_chart_paint_bar (TlPainter *painter, TlRect column, double gap, double share,
                           guint32 colour);

void tl_chart_paint_empty (TlPainter *painter, TlRect rect);
