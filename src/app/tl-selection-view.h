/* The details of the selected span. */
#pragma once

#include "tl-session-widget.h"

#define TL_TYPE_SELECTION_VIEW (tl_selection_view_get_type ())
G_DECLARE_FINAL_TYPE (TlSelectionView, tl_selection_view, TL, SELECTION_VIEW, TlSessionWidget)
