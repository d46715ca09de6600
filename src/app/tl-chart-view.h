/* Shows the chart whose pane id is its “pane” property, for the active panel. */
#pragma once

#include "tl-canvas.h"

#define TL_TYPE_CHART_VIEW (tl_chart_view_get_type ())
G_DECLARE_FINAL_TYPE (TlChartView, tl_chart_view, TL, CHART_VIEW, TlCanvas)
