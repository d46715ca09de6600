/* Short ways to describe plots. */
#pragma once

#include <math.h>

#include "tl-plot.h"

#define AXIS(...) (&(TlAxisInfo){ .size = sizeof (TlAxisInfo), __VA_ARGS__ })
#define PLOT_INFO(id_, ...) (&(TlPlotInfo){ sizeof (TlPlotInfo), id_, "Title", __VA_ARGS__ })
#define NEW_PLOT(...) tl_plot_new (PLOT_INFO ("plot", __VA_ARGS__))
#define NUMBERS(...) ((const double[]){ __VA_ARGS__ })
#define TEXTS(...) ((const char *const[]){ __VA_ARGS__ })
#define ADD_SERIES(plot, count, ...) \
  tl_plot_add_series (plot, \
                      &(TlSeriesInfo){ sizeof (TlSeriesInfo), .n_points = (count), __VA_ARGS__ })

#define assert_near(a, b) g_assert_cmpfloat_with_epsilon (a, b, 1e-6)
