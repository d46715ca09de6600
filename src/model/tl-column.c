#include "tl-column.h"

#include "tl-store-private.h"

/* A large extent is this many times what is needed, so that few bytes are ever written twice. */
#define EXTENT_RATIO 16

/* A column in an extent this large seldom moves again, so the disk can take it while it grows. The
 * kernel would wait until gigabytes are due, and leave those to the end. */
#define SETTLED_EXTENT ((gsize) 512 << 20)

/* From this size on, a system call costs less than mapping the pages that it fills. */
#define BULK_SIZE ((gsize) 32 << 10)

static TlFilling
choose_filling (gsize size)
{
  return size >= BULK_SIZE ? TL_FILL_BY_WRITING : TL_FILL_IN_PLACE;
}

/* There is room for @size bytes. Returns: FALSE if the store's file fails */
static gboolean
copy_to_end (TlColumn *self, const void *data, gsize size)
{
  char *end = (char *) self->data + self->size;

  if (self->extent <= TL_ARENA_SMALL || choose_filling (size) == TL_FILL_IN_PLACE)
    memcpy (end, data, size);
  else if (!tl_store_write (self->store, end, data, size))
    return FALSE;
  self->size += size;
  return TRUE;
}

static void
count_heap (TlColumn *self, gsize capacity)
{
  if (self->store != NULL)
    self->store->heap_size += capacity - self->capacity;
  self->capacity = capacity;
}

static gboolean
grow_on_heap (TlColumn *self, gsize capacity, GError **error)
{
  void *data = tl_memory_grow (self->data, self->capacity, capacity, error);

  if (data == NULL)
    return FALSE;
  self->data = data;
  count_heap (self, capacity);
  return TRUE;
}

/* @needed is within the extent. */
static gboolean
grow_in_place (TlColumn *self, gsize needed, TlFilling filling)
{
  gsize capacity = MIN (needed + MIN (needed / 8, TL_ARENA_STEP), self->extent);

  if (needed <= self->capacity)
    return TRUE;
  if (!tl_store_reserve (self->store, (char *) self->data + self->capacity,
                         capacity - self->capacity, filling))
    return FALSE;
  if (self->extent >= SETTLED_EXTENT && self->size > 3 * TL_ARENA_STEP && self->store->name != NULL)
    tl_arena_write_behind (self->store->arena, (char *) self->data + self->size);
  self->capacity = capacity;
  return TRUE;
}

/* Moves the bytes into the empty column @to, and takes its place. */
static gboolean
move_into (TlColumn *self, TlColumn *to, gsize needed, TlFilling filling)
{
  while (to->size < self->size) {
    gsize step = MIN (TL_ARENA_STEP, self->size - to->size);

    if (!tl_store_check (self->store, NULL) ||
        !grow_in_place (to, to->size + step,
                        step == TL_ARENA_STEP ? TL_FILL_BY_WRITING : filling) ||
        !copy_to_end (to, (const char *) self->data + to->size, step))
      return FALSE;
  }
  if (!grow_in_place (to, needed, filling))
    return FALSE;
  tl_column_clear (self);
  *self = *to;
  *to = (TlColumn){ 0 };
  return TRUE;
}

static gsize
choose_extent (const TlColumn *self, gsize needed)
{
  gsize foreseen;

  /* Many columns grow only once. */
  if (self->size == 0)
    return needed;
  if (needed <= TL_ARENA_SMALL)
    return (gsize) 1 << g_bit_storage (needed - 1);
  foreseen = tl_store_foresee_size (self->store, needed);
  return MAX (MIN (needed, G_MAXSIZE / EXTENT_RATIO) * EXTENT_RATIO, foreseen);
}

static gboolean
grow_in_file (TlColumn *self, gsize needed, TlFilling filling)
{
  g_auto (TlColumn) moved = tl_column_new (self->store);
  gsize extent;

  if (needed <= self->extent)
    return grow_in_place (self, needed, filling);
  extent = choose_extent (self, needed);
  moved.data = tl_store_allocate (self->store, extent);
  if (moved.data == NULL)
    return FALSE;
  moved.extent = extent;
  moved.capacity = extent <= TL_ARENA_SMALL ? extent : 0;
  return move_into (self, &moved, needed, filling);
}

/* Only cancelling, or a lack of memory, can stop this. */
static gboolean
move_to_heap (TlColumn *self, gsize capacity, GError **error)
{
  g_auto (TlColumn) moved = tl_column_new (self->store);

  return grow_on_heap (&moved, capacity, error) &&
         (move_into (self, &moved, capacity, TL_FILL_IN_PLACE) ||
          tl_store_check (self->store, error));
}

static gboolean
make_room (TlColumn *self, gsize needed, TlFilling filling, GError **error)
{
  gsize capacity = MAX (needed, self->capacity + self->capacity / 2);

  if ((self->extent > 0 || !tl_store_prefers_heap (self->store, capacity - self->capacity)) &&
      grow_in_file (self, needed, filling))
    return TRUE;
  if (!tl_store_check (self->store, error))
    return FALSE;
  return self->extent == 0 ? grow_on_heap (self, capacity, error)
                           : move_to_heap (self, capacity, error);
}

gboolean
tl_column_grow (TlColumn *self, gsize size, GError **error)
{
  gsize needed = self->size + MIN (size, G_MAXSSIZE); /* too much to get, but it cannot wrap */

  if (G_UNLIKELY (needed > self->capacity) && !make_room (self, needed, TL_FILL_IN_PLACE, error))
    return FALSE;
  self->size = needed;
  return TRUE;
}

gboolean
tl_column_append (TlColumn *self, const void *data, gsize size, GError **error)
{
  for (gsize done = 0; done < size; done += TL_ARENA_STEP) {
    gsize step = MIN (TL_ARENA_STEP, size - done);

    if (done > 0 && !tl_store_check (self->store, error))
      return FALSE;
    if (G_UNLIKELY (self->size + step > self->capacity) &&
        !make_room (self, self->size + step, choose_filling (step), error))
      return FALSE;
    while (!copy_to_end (self, (const char *) data + done, step))
      if (!move_to_heap (self, self->capacity, error))
        return FALSE;
  }
  return TRUE;
}

void *
tl_column_get_data (const TlColumn *self, gsize *size)
{
  if (size != NULL)
    *size = self->size;
  return self->data;
}

void
tl_column_trim (TlColumn *self)
{
  if (self->extent > 0)
    return;
  self->data = g_realloc (self->data, self->size);
  count_heap (self, self->size);
}

void
tl_column_empty (TlColumn *self)
{
  if (self->extent > 0) {
    tl_store_release (self->store, self->data, self->extent, self->capacity);
  } else if (self->data != NULL) {
    tl_memory_dispose (g_free, self->data, self->capacity);
    count_heap (self, 0);
  }
  *self = (TlColumn){ .store = self->store };
}

void
tl_column_clear (TlColumn *self)
{
  tl_column_empty (self);
  g_clear_pointer (&self->store, tl_store_unref);
}

void
tl_column_free (TlColumn *self)
{
  tl_column_clear (self);
  g_free (self);
}
