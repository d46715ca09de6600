/* The empty window: how to record a trace, and the recent ones. */
#pragma once

#include <adwaita.h>

#define TL_TYPE_START_PAGE (tl_start_page_get_type ())
G_DECLARE_FINAL_TYPE (TlStartPage, tl_start_page, TL, START_PAGE, AdwBin)
