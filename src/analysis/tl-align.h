/* Puts a view on the time axis that it is to be shown on. */
#pragma once

#include "tl-skew.h"

/* Blocks.
 * @skew: (nullable): the errors to correct
 * @start: (nullable): where the view then starts, to line it up with another run
 * @sibling: (nullable): an earlier result for the same trace and arguments, to share a base with
 * Returns: (transfer full): @recorded itself if nothing has to move */
TlIndex *tl_align (TlIndex *recorded, const TlSkew *skew, const gint64 *start, TlIndex *sibling,
                   GCancellable *cancellable, GError **error);
