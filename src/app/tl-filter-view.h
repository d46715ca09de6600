/* A searchable list of groups, rows and levels to show or hide. */
#pragma once

#include "tl-session-widget.h"

#define TL_TYPE_FILTER_VIEW (tl_filter_view_get_type ())
G_DECLARE_FINAL_TYPE (TlFilterView, tl_filter_view, TL, FILTER_VIEW, TlSessionWidget)
