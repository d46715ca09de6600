/* Turns the spans that a reader gave for one row into lanes: sorted, and free of overlaps. */
#pragma once

#include "tl-column.h"

/* The spans of one level of one row. */
typedef struct {
  guint32 level;
  gboolean disordered; /* some span starts before the one ahead of it ends */
  TlColumn starts;
  TlColumn ends;
  TlColumn labels;
  TlColumn values;
  TlColumn tags; /* empty until a span has one */
} TlPile;

/* Returns: (transfer full): an empty array of TlPile that frees their columns */
GArray *tl_piles_new (void);

/* Adds @batch to the pile of its level; @piles stays sorted by level.
 * @store: (nullable): where the columns of a new pile live */
gboolean tl_piles_add (GArray *piles, TlStore *store, const TlSpanBatch *batch, GError **error);

/* Rearranges @piles until each is a lane. @scratch: (nullable): for the spans that move */
gboolean tl_piles_pack (GArray *piles, TlStore *store, TlStore *scratch, GError **error);

static inline gsize
tl_pile_get_length (const TlPile *pile)
{
  return pile->starts.size / sizeof (gint64);
}
