/* A growing array for what a reader gathers from each event. Where a GArray would end the program
 * for lack of memory, this gives an error. */
#pragma once

#include <tracelane/reader.h>

/* All zeroes is an empty array. Its user knows the type of its items. */
typedef struct {
  void *items;
  guint len;
  guint capacity;
  gsize size; /* of that capacity, in bytes */
} RsArray;

#define rs_array_index(self, Type, index) (((Type *) (self)->items)[index])

/* Copies the item at the pointer @item to the end. */
#define rs_array_append(self, item, error) rs_array_append_sized (self, item, sizeof *(item), error)

/* Makes room for @count items in all. */
gboolean rs_array_reserve (RsArray *self, gsize count, gsize item_size, GError **error);

static inline gboolean
rs_array_append_sized (RsArray *self, const void *item, gsize item_size, GError **error)
{
  if (G_UNLIKELY (self->len == self->capacity) &&
      !rs_array_reserve (self, (gsize) self->len + 1, item_size, error))
    return FALSE;
  memcpy ((char *) self->items + self->len++ * item_size, item, item_size);
  return TRUE;
}

/* Empties it, and gives its memory back. */
void rs_array_clear (RsArray *self);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (RsArray, rs_array_clear)
