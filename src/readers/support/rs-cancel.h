/* For a reader's long loops that neither read the input nor add to a view, which both look at the
 * cancellable themselves. */
#pragma once

#include <tracelane/reader.h>

#define RS_CANCEL_STRIDE (1U << 14)

/* For the step @i of a loop. Returns: FALSE, with @error set, once the work is cancelled */
static inline gboolean
rs_check_step (GCancellable *cancellable, gsize i, GError **error)
{
  return G_LIKELY (i % RS_CANCEL_STRIDE != 0) ||
         !g_cancellable_set_error_if_cancelled (cancellable, error);
}
