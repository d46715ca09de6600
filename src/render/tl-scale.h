/* Where the values of a plot's axis fall, and how they are written. */
#pragma once

#include "tl-format.h"
#include "tl-plot-shapes.h"

typedef struct {
  const TlAxisInfo *axis;
  double low; /* the ends; on a log axis, as powers of ten */
  double high;
  double from; /* where those lie */
  double to;
} TlScale;

typedef enum {
  TL_FIT_TIGHT,  /* to the bounds, whatever the limits */
  TL_FIT_LIMITS, /* to the limits, or else the bounds */
  TL_FIT_ROOMY,  /* to the limits, or else a little past the bounds, but not past 0 */
} TlFit;

/* Any bounds will do, empty ones and a single value too. Returns: a scale that runs from 0 to 1 */
TlScale tl_scale_fit (const TlAxisInfo *axis, TlBounds bounds, TlFit fit);

/* What a log axis cannot show lies far below its start. */
double tl_scale_place (const TlScale *self, double value);

/* 13,994 or 0.00125: @value to @digits significant digits, but never without its whole part */
TlShortText tl_format_number (double value, int digits);

/* 1.5 KiB */
TlShortText tl_format_binary_bytes (double bytes);

/* Returns: (transfer full): @value in full, with the unit of @axis */
char *tl_axis_info_describe (const TlAxisInfo *axis, double value);

/* Returns: (transfer full) (nullable): “Latency (µs)” */
char *tl_axis_info_dup_title (const TlAxisInfo *axis);
