/* A view with all that makes questions about it quick. Frozen, and so safe from any thread. */
#pragma once

#include "tl-busy.h"
#include "tl-kind-sums.h"

typedef struct _TlIndex TlIndex;
typedef struct _TlLinkIndex TlLinkIndex;

struct _TlIndex {
  TlView *view;
  TlIndex *base;         /* (nullable): that of the view's base */
  TlTree *trees;         /* by lane */
  TlKindSums *kind_sums; /* by lane */
  TlBusy *busy;          /* by row; the base's, if there is one */
  gboolean has_busy;     /* some row does useful work */
  TlTally kinds;         /* the kinds that have spans, by whole time, the largest first */
  TlStore *store;

  /*< private >*/
  TlLinkIndex *links;
};

/* Builds on all cores, and blocks, unless the cache has it.
 * @sibling: (nullable): an index of the same trace, to share what the two views share.
 * Returns: (transfer full) */
TlIndex *tl_index_new (TlView *view, TlIndex *sibling, GCancellable *cancellable, GError **error);
TlIndex *tl_index_ref (TlIndex *self);
void tl_index_unref (TlIndex *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TlIndex, tl_index_unref)

/* Returns: the time within @window in which @row does useful work on any lane */
gint64 tl_index_get_busy (const TlIndex *self, guint32 row, TlRange window);

/* Adds the time of each kind on @lane, clipped to @window, to @tally. */
void tl_index_tally_kinds (const TlIndex *self, guint32 lane, TlRange window, TlTally *tally);
