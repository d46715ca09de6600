/* The clocks and the pairs that tell of them, with their plots. */
#pragma once

#include "tl-session-widget.h"

#define TL_TYPE_CLOCKS_VIEW (tl_clocks_view_get_type ())
G_DECLARE_FINAL_TYPE (TlClocksView, tl_clocks_view, TL, CLOCKS_VIEW, TlSessionWidget)
