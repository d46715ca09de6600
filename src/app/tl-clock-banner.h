/* Says that messages run backwards, and has the switch that corrects the clocks. */
#pragma once

#include "tl-session-widget.h"

#define TL_TYPE_CLOCK_BANNER (tl_clock_banner_get_type ())
G_DECLARE_FINAL_TYPE (TlClockBanner, tl_clock_banner, TL, CLOCK_BANNER, TlSessionWidget)
