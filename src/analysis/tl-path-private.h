/* The two walks, which add steps from the last to the first. */
#pragma once

#include "tl-path.h"

/* How many steps or links go by between looks at the cancellable. */
#define TL_PATH_STRETCH (1 << 16)

static inline gboolean
tl_path_add_step (TlPath *self, TlSpanRef span, TlRange range, GError **error)
{
  return tl_column_append (&self->step_column, &(TlPathStep){ span, range }, sizeof (TlPathStep),
                           error);
}

gboolean tl_path_walk_messages (TlPath *self, TlSpanRef last, GCancellable *cancellable,
                                GError **error);
