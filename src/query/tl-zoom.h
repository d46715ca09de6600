/* The arithmetic of time windows. A result lies within @extent, and lasts at least a nanosecond
 * unless the extent does not. */
#pragma once

#include "tl-view.h"

/* Shifts @window into @extent, and shortens it if it is longer. */
TlRange tl_zoom_clamp (TlRange extent, TlRange window);

/* Multiplies the length by @factor, keeping still the time that is @pivot (0 to 1) along it. */
TlRange tl_zoom_scale (TlRange extent, TlRange window, double pivot, double factor);

/* Moves by @share of the length. */
TlRange tl_zoom_pan (TlRange extent, TlRange window, double share);

/* Returns: a window that shows @range with a margin */
TlRange tl_zoom_frame (TlRange extent, TlRange range);

/* Returns: the axis of two runs that start together: @first, as long as the longer */
TlRange tl_zoom_join (TlRange first, TlRange second);

/* Returns: the window to open @view on: all of it, unless its spans take up only a small part */
TlRange tl_zoom_suggest (const TlView *view);

/* Returns: the time that is @share along @window, or its nearest end */
gint64 tl_zoom_get_time (TlRange window, double share);

/* Reads the window that --from and --to give, counted from the start of @extent. Either may be
 * NULL. An end beyond the extent is brought back to it. This window may have no length. */
gboolean tl_zoom_parse (TlRange extent, const char *from, const char *to, TlRange *window,
                        GError **error);
