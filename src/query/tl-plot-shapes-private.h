#pragma once

#include <math.h>

#include "tl-plot-shapes.h"

#define TL_NO_BOUNDS ((TlBounds){ INFINITY, -INFINITY })

/* Returns: a point of a series, with its range */
TlShape tl_shape_from_point (const TlPlot *plot, guint series, gsize point);

/* Returns: whether the axes have a place for a point. If not, it is counted under its reason. */
gboolean tl_plot_shapes_admit (TlPlotShapes *self, double x, double y);

/* Appends @shape, and with @stretches widens the bounds to hold it. */
void tl_plot_shapes_add (TlPlotShapes *self, const TlShape *shape, gboolean stretches);

void tl_bounds_include (TlBounds *self, const TlAxisInfo *axis, double value);

/* tl-plot-boxes.c */
void tl_plot_shapes_add_bars (TlPlotShapes *self);
void tl_plot_shapes_add_bins (TlPlotShapes *self);
void tl_plot_shapes_add_cells (TlPlotShapes *self, guint series);
