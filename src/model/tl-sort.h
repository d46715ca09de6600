/* Sorting that can be cancelled, and whose working space may be larger than memory. */
#pragma once

#include "tl-column.h"

/* Like qsort(). @scratch: (nullable): where working space comes from, and what cancels the work */
gboolean tl_sort (void *items, gsize n_items, gsize item_size, GCompareFunc compare,
                  TlStore *scratch, GError **error);
