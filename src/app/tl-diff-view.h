/* Two runs compared by name. */
#pragma once

#include "tl-session-widget.h"

#define TL_TYPE_DIFF_VIEW (tl_diff_view_get_type ())
G_DECLARE_FINAL_TYPE (TlDiffView, tl_diff_view, TL, DIFF_VIEW, TlSessionWidget)
