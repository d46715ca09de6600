/* Counts and steps through the spans that a shading highlights. */
#pragma once

#include "tl-scope.h"
#include "tl-shading.h"

guint64 tl_search_count (const TlShading *shading, const TlScope *scope);

/* Finds the match after @current, or before it, in order of start, row and level. Without a
 * @current it starts from @time. It wraps around at the ends.
 * Returns: the match, or TL_NO_SPAN if there is none at all */
TlSpanRef tl_search_step (const TlShading *shading, const TlScope *scope, TlSpanRef current,
                          gint64 time, gboolean forward);
