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
  TlColumn links;
  TlColumn blocks;
  TlColumn spans_by_id;
};

/* Builds the link index unless it exists or the cache has it, and blocks. */
gboolean tl_index_prepare_links (TlIndex *index, GCancellable *cancellable, GError **error);

/* Prepares it if need be; should memory run out then, it lists no links. Returns: (transfer none)
 */
const TlLinkIndex *tl_index_get_links (TlIndex *index);

void tl_link_index_free (TlLinkIndex *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TlLinkIndex, tl_link_index_free)
