/* A searchable list of a trace's views, each to show in place of the active one or below it. */
#pragma once

#include "tl-session-widget.h"

#define TL_TYPE_VIEW_PICKER (tl_view_picker_get_type ())
G_DECLARE_FINAL_TYPE (TlViewPicker, tl_view_picker, TL, VIEW_PICKER, TlSessionWidget)
