/* The tables and efficiency figures of the window. */
#pragma once

#include "tl-session-widget.h"

#define TL_TYPE_SUMMARY_VIEW (tl_summary_view_get_type ())
G_DECLARE_FINAL_TYPE (TlSummaryView, tl_summary_view, TL, SUMMARY_VIEW, TlSessionWidget)
