/* Ticks and their labels, for time, for amounts and for the values of plots. */
#pragma once

#include "tl-format.h"
#include "tl-painter.h"
#include "tl-scale.h"
#include "tl-view.h"

#define TL_AXIS_HEIGHT 22

typedef struct {
  double x;          /* or y, on an upright axis */
  TlShortText label; /* empty for a lesser tick */
  double room;       /* if the label is a name rather than a number, the width that it may take */
} TlTick;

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

/* A title too long for @rect takes up to @spare on its left, and then a smaller font. */
void tl_axis_paint_title (TlPainter *painter, TlRect rect, double spare, const char *title);

/* Returns: what is left of @rect for a chart's plot, once its axes have their room */
TlRect tl_axis_get_plot (TlRect rect);

/* Places round values along @scale, as closely as their labels allow: side by side if the axis runs
 * @across, or else one above another. Returns: (transfer full): TlTick, from the lowest value */
GArray *tl_axis_place_values (TlFonts *fonts, const TlScale *scale, gboolean across);

/* Returns: the width of the widest label */
double tl_axis_measure_labels (TlFonts *fonts, const GArray *ticks);

/* Paints a line through @frame for each tick that has a label. */
void tl_axis_paint_grid (TlPainter *painter, TlRect frame, const GArray *ticks, gboolean across);

/* Paints ticks that go up the line @x, with labels of up to @width on its left or its right. */
void tl_axis_paint_upright (TlPainter *painter, double x, const GArray *ticks, double width,
                            gboolean on_right);

/* Paints both axes of a plot, outside @frame. */
void tl_axis_paint_frame (TlPainter *painter, TlRect frame, const GArray *across, const GArray *up,
                          double label_width);
