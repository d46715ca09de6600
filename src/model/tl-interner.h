/* Numbers distinct byte strings from 0. Unlike a GHashTable it takes keys that are not terminated,
 * straight from a read buffer, and keeps them in columns. */
#pragma once

#include "tl-column.h"

/* All zeroes is an empty interner. */
typedef struct {
  guint32 n_keys;
  TlColumn bytes; /* the keys, each followed by a NUL */
  TlColumn ends;  /* gsize: where each key's NUL is */
  TlColumn slots;
} TlInterner;

/* Returns: (transfer full): an empty interner whose keys are in @store (nullable) */
TlInterner tl_interner_new (TlStore *store);

/* Returns: the key's number, or TL_NONE */
guint32 tl_interner_find (const TlInterner *self, const void *key, gsize length);

/* Returns: the key's number, new or not; TL_NONE on an error */
guint32 tl_interner_add (TlInterner *self, const void *key, gsize length, GError **error);

/* Frees what only adding and finding need. */
void tl_interner_freeze (TlInterner *self);

void tl_interner_clear (TlInterner *self);

/* Returns: (transfer none): the key, which moves when another is added */
static inline const char *
tl_interner_get (const TlInterner *self, guint32 id)
{
  const gsize *ends = self->ends.data;

  return (const char *) self->bytes.data + (id == 0 ? 0 : ends[id - 1] + 1);
}
