/* The legend of one of a session's panels. A click highlights a kind or a name. */
#pragma once

#include "tl-canvas.h"

#define TL_TYPE_LEGEND_VIEW (tl_legend_view_get_type ())
G_DECLARE_FINAL_TYPE (TlLegendView, tl_legend_view, TL, LEGEND_VIEW, TlCanvas)

void tl_legend_view_set_panel (TlLegendView *self, guint position);
