/* The two walks, which add steps from the last to the first. */
#pragma once

#include "tl-path.h"

static inline gboolean
tl_path_add_step (TlPath *self, TlSpanRef span, TlRange range, GError **error)
{
  return tl_column_append (&self->step_column, &(TlPathStep){ span, range }, sizeof (TlPathStep),
                           error);
}

gboolean tl_path_walk_messages (TlPath *self, TlSpanRef last, TlStore *scratch, GError **error);
