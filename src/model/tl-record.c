#include "tl-record.h"

#include "tl-store-private.h"

/* Returns: (transfer none) (nullable): the next @size bytes of a record that is being loaded */
static const void *
take (TlRecord *self, gsize size)
{
  self->has_failed |= size > self->store->record_size - self->position;
  if (self->has_failed)
    return NULL;
  self->position += size;
  return self->store->record + self->position - size;
}

static void
put (TlRecord *self, const void *data, gsize size)
{
  g_autoptr (GError) error = NULL;

  if (!self->has_failed && !tl_column_append (&self->bytes, data, size, &error)) {
    tl_store_give_up (self->store, error);
    self->has_failed = TRUE;
  }
}

void
tl_record_bytes (TlRecord *self, void *data, gsize size)
{
  const void *loaded = self->is_loading ? take (self, size) : NULL;

  if (size == 0)
    return;
  if (!self->is_loading)
    put (self, data, size);
  else if (loaded != NULL)
    memcpy (data, loaded, size);
  else
    memset (data, 0, size);
}

void
tl_record_count (TlRecord *self, guint32 *count)
{
  TL_RECORD (self, *count);
  if (self->is_loading && *count > self->store->record_size - self->position) {
    self->has_failed = TRUE;
    *count = 0;
  }
}

void
tl_record_text (TlRecord *self, const char **text)
{
  guint32 size = !self->is_loading && *text != NULL ? strlen (*text) + 1 : 0;

  TL_RECORD (self, size);
  if (self->is_loading)
    *text = size > 0 ? take (self, size) : NULL;
  else
    put (self, *text, size);
}

/* Returns: (transfer none) (nullable): @data in the file, where it is copied if it is not there */
static const guint8 *
settle (TlRecord *self, const guint8 *data, gsize size)
{
  TlStore *store = self->store;
  guint8 *copy;

  self->has_failed |= !tl_store_check (store, NULL);
  if (self->has_failed || (store->arena != NULL && tl_arena_contains (store->arena, data)))
    return self->has_failed ? NULL : data;

  copy = tl_store_allocate (store, size);
  self->has_failed = copy == NULL;
  for (gsize at = 0; at < size && !self->has_failed; at += TL_ARENA_STEP) {
    gsize step = MIN (TL_ARENA_STEP, size - at);

    self->has_failed =
        size > TL_ARENA_SMALL && !tl_store_reserve (store, copy + at, step, TL_FILL_IN_PLACE);
    if (!self->has_failed)
      memcpy (copy + at, data + at, step);
  }
  return self->has_failed ? NULL : copy;
}

void
tl_record_array (TlRecord *self, const void **data, gsize size)
{
  const guint8 *saved =
      !self->is_loading && *data != NULL && size > 0 ? settle (self, *data, size) : NULL;
  const TlArena *arena = self->store->arena;
  gsize offset = saved != NULL ? saved - arena->map : 0;

  TL_RECORD (self, offset);
  if (self->is_loading) {
    self->has_failed |= offset > 0 && (offset > arena->map_size || size > arena->map_size - offset);
    *data = offset > 0 && !self->has_failed ? arena->map + offset : NULL;
  }
}

void
tl_record_column (TlRecord *self, TlColumn *column)
{
  TL_RECORD (self, column->size);
  tl_record_array (self, (const void **) &column->data, column->size);
  if (self->is_loading) {
    column->capacity = column->extent = column->size;
    column->store = tl_store_ref (self->store);
  }
}

gboolean
tl_record_save (TlStore *store, TlRecordFunc func, gpointer object, GError **error)
{
  if (store != NULL && store->name != NULL && store->is_large && !store->has_failed) {
    TlRecord record = { store };
    const guint8 *saved;

    func (&record, object);
    saved = settle (&record, record.bytes.data, record.bytes.size);
    if (saved != NULL)
      tl_store_keep (store, saved, record.bytes.size);
    tl_column_clear (&record.bytes);
  }
  tl_store_seal (store);
  return tl_store_check (store, error);
}

gboolean
tl_record_load (TlStore *store, TlRecordFunc func, gpointer object)
{
  TlRecord record = { store, .is_loading = TRUE };

  func (&record, object);
  return !record.has_failed && record.position == store->record_size;
}
