/* Where the columns of one piece of work live: a trace, a declared view, an index or a shading.
 *
 * They start on the heap, and past a budget go to a file in the cache folder. A store with a name
 * can then be kept, with a record (tl-record.h) that says what its bytes are, and be opened again
 * by any process. If the file fails, the columns go back to the heap and nothing is kept.
 *
 * A store also carries its work's cancellable. Safe from any thread until it is sealed. A NULL
 * store is the heap alone, and is never cancelled. */
#pragma once

#include "tl-cache.h"

/* How many spans or links a loop may pass between looks at the cancellable. */
#define TL_CANCEL_STRIDE (1U << 14)

typedef struct _TlStore TlStore;

/* For a trace. @key: TL_CACHE_KEY_LENGTH characters. Returns: (transfer full) */
TlStore *tl_store_new (const char *key, TlCacheUse use, guint64 file_size,
                       GCancellable *cancellable);

/* For what is derived from the contents of @parent (nullable). It can be kept only if that was, and
 * is found again only through that very file.
 * @name: (nullable): unique within @parent; NULL for what is never kept. Returns: (transfer full)
 */
TlStore *tl_store_new_part (const TlStore *parent, const char *name, GCancellable *cancellable);

/* These find what was kept, if it is whole. Returns: (transfer full) (nullable) */
TlStore *tl_store_open (const char *key);
TlStore *tl_store_open_part (const TlStore *parent, const char *name);

/* Both let NULL pass. */
TlStore *tl_store_ref (TlStore *self);
void tl_store_unref (TlStore *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TlStore, tl_store_unref)

/* Returns: (transfer none) (nullable) */
GCancellable *tl_store_get_cancellable (const TlStore *self);

/* Returns: FALSE, with @error set, once the work is cancelled */
gboolean tl_store_check (const TlStore *self, GError **error);

/* The same for the step @i of a long loop. */
static inline gboolean
tl_store_check_step (const TlStore *self, gsize i, GError **error)
{
  return G_LIKELY (i % TL_CANCEL_STRIDE != TL_CANCEL_STRIDE - 1) || tl_store_check (self, error);
}

gboolean tl_store_is_kept (const TlStore *self);

/* Returns: (transfer none) (nullable): why the file failed, or was not kept */
const char *tl_store_get_fault (const TlStore *self);

/* Ends the work without keeping it. From here on, its columns are only read and cleared. */
void tl_store_seal (TlStore *self);
