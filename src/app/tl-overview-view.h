/* The overview, with a window to drag, resize or draw anew. */
#pragma once

#include "tl-canvas.h"

#define TL_TYPE_OVERVIEW_VIEW (tl_overview_view_get_type ())
G_DECLARE_FINAL_TYPE (TlOverviewView, tl_overview_view, TL, OVERVIEW_VIEW, TlCanvas)
