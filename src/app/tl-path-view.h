/* The critical path: its time by name, and its steps. */
#pragma once

#include "tl-session-widget.h"

#define TL_TYPE_PATH_VIEW (tl_path_view_get_type ())
G_DECLARE_FINAL_TYPE (TlPathView, tl_path_view, TL, PATH_VIEW, TlSessionWidget)
