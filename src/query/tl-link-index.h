/* The links of each row in time order. Only painting needs it, so it is built on first use. */
#pragma once

#include "tl-index.h"

#define TL_LINK_BLOCK 64

typedef struct {
  gint64 latest;  /* of the links of one block */
  gint64 reached; /* of those and the row's earlier ones */
} TlLinkBlock;

typedef struct {
  guint32 n_links;
  guint32 *links; /* those with an end on this row, by their earliest time */
  TlLinkBlock *blocks;
} TlRowLinks;

struct _TlLinkIndex {
  TlRowLinks *rows;
  guint32 n_ids;
  TlSpanRef *spans; /* by the reader's id */

  /*< private >*/
  guint32 *links;
  TlLinkBlock *blocks;
};

/* The first call blocks, so make it off the main thread. Returns: (transfer none) */
const TlLinkIndex *tl_index_get_links (TlIndex *index);

void tl_link_index_free (TlLinkIndex *self);
