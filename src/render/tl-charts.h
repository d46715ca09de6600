/* The charts below the timeline. Each paints its title and axes within @rect. */
#pragma once

#include "tl-activity.h"
#include "tl-histogram.h"
#include "tl-scene.h"

#define TL_DEFAULT_RANKS 20
#define TL_MAX_RANKS 500

/* @ranked: TlSpanRef, the longest first. There is room for at least @n_places. */
void tl_rank_chart_paint (TlPainter *painter, TlRect rect, const TlPalette *palette,
                          const GArray *ranked, guint n_places);

void tl_histogram_paint (TlPainter *painter, TlRect rect, const TlPalette *palette,
                         const TlHistogram *histogram);

/* Paints the scale of a histogram's bins along the top of @rect. */
void tl_histogram_paint_axis (TlPainter *painter, TlRect rect, const TlView *view,
                              const TlHistogram *histogram);

void tl_parallelism_paint (TlPainter *painter, TlRect rect, const TlView *view,
                           const TlActivity *activity);

/* Returns: the whole height of the column for bar @position of @n_bars, in a chart in @rect */
TlRect tl_chart_get_column (TlRect rect, guint n_bars, guint position);

/* Returns: the bar whose column has the point, or TL_NONE */
guint32 tl_chart_pick_column (TlRect rect, guint n_bars, double x, double y);
