/* Searches by name, and counts the matches. */
#pragma once

#include "tl-session-widget.h"

#define TL_TYPE_SEARCH_BAR (tl_search_bar_get_type ())
G_DECLARE_FINAL_TYPE (TlSearchBar, tl_search_bar, TL, SEARCH_BAR, TlSessionWidget)

/* Shows the bar, with the focus in its entry. Hiding it ends the search. */
void tl_search_bar_start (TlSearchBar *self);
