/* All bulk data lives in columns, so this is the one place that decides where it is stored. */
#pragma once

#include "tl-store.h"

/* All zeroes is an empty column that stays on the heap. */
struct _TlColumn {
  void *data;
  gsize size;
  gsize capacity;
  gsize extent;   /* 0 on the heap; in the store's file, how far it can grow without moving */
  TlStore *store; /* (nullable) (owned) */
};

/* Returns: (transfer full): an empty column in @store (nullable), whose growth fails once that
 * store's work is cancelled */
static inline TlColumn
tl_column_new (TlStore *store)
{
  return (TlColumn){ .store = tl_store_ref (store) };
}

/* Gives back the room kept for growth. */
void tl_column_trim (TlColumn *self);

/* Frees the bytes. The column stays in its store. */
void tl_column_empty (TlColumn *self);

void tl_column_clear (TlColumn *self);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (TlColumn, tl_column_clear)
