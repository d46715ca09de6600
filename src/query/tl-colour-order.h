/* Deals out colours, the first to what takes most time. With a @model (nullable), another run, its
 * names keep the colours that they have there, and the rest follow. */
#pragma once

#include "tl-index.h"

/* Kinds, names and rows take these colours in turn. */
#define TL_N_COLOURS 20

/* Returns: (transfer full): a colour for each kind */
guint8 *tl_colour_order_kinds (const TlIndex *index, const TlIndex *model);

/* Scans on all cores, and blocks. Returns: (transfer full): the names that have spans, by time */
TlTally tl_rank_names (const TlView *view, GCancellable *cancellable);

/* Blocks if there is a @model. Returns: (transfer full): a colour for each name */
guint8 *tl_colour_order_names (const TlIndex *index, const TlTally *ranked, const TlIndex *model,
                               GCancellable *cancellable);
