/* The longest spans of a window. */
#pragma once

#include "tl-scope.h"

typedef TlSlice (*TlFindFunc) (const TlLane *lane, TlRange window);

/* Ranks the spans that @find selects by their full length; ties go by row, level and start.
 * Returns: (transfer full): up to @limit TlSpanRef, the longest first */
GArray *tl_rank_spans (const TlScope *scope, TlRange window, TlFindFunc find, guint limit);
