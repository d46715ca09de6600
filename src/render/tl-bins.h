/* The scale of a histogram's bins, as an axis and in words. */
#pragma once

#include "tl-histogram.h"
#include "tl-painter.h"

/* Paints the scale along the top of @rect. */
void tl_bins_paint_axis (const TlHistogram *histogram, const TlView *view, TlPainter *painter,
                         TlRect rect);

/* Returns: (transfer full): the bounds of @bin, and what @contents says of it */
char *tl_bins_describe (const TlHistogram *histogram, const TlView *view, guint bin,
                        TlBin contents);
