/* Ticks and their labels, for time and for amounts. */
#pragma once

#include "tl-format.h"
#include "tl-painter.h"
#include "tl-view.h"

#define TL_AXIS_HEIGHT 22

typedef struct {
  double x;
  TlShortText label;
} TlTick;

/* Returns: the least of 1, 2, 5, 10, 20, … (or a tenth of these, and so on) that is at least @step
 */
double tl_axis_round_step (double step);

/* Places round times, counted from @origin, along @rect, as closely as their labels allow.
 * Returns: (transfer full): TlTick */
GArray *tl_axis_place_times (TlPainter *painter, TlRect rect, TlRange window, gint64 origin);

/* Paints a line with @ticks along the bottom of @rect, labels above; or with @below, along its top.
 * Labels stay within @rect. */
void tl_axis_paint (TlPainter *painter, TlRect rect, const GArray *ticks, gboolean below);

typedef enum {
  TL_AMOUNT_COUNT,
  TL_AMOUNT_DURATION,
} TlAmount;

/* Paints an axis from 0 to about @largest on the left of @plot, its @title above, and grid lines
 * across it. Returns: the amount at the top */
double tl_axis_paint_amounts (TlPainter *painter, TlRect plot, double largest, TlAmount amount,
                              const char *title);

/* Returns: what is left of @rect for a chart's plot, once its axes have their room */
TlRect tl_axis_get_plot (TlRect rect);
