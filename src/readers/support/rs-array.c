#include "rs-array.h"

#include <glib/gi18n-lib.h>

gboolean
rs_array_reserve (RsArray *self, gsize count, gsize item_size, GError **error)
{
  gsize capacity = MIN (MAX (count, (gsize) self->capacity * 2), G_MAXINT32);
  void *items;

  if (count <= self->capacity)
    return TRUE;
  if (count > capacity || capacity > G_MAXSIZE / item_size) {
    g_set_error_literal (error, TL_ERROR, TL_ERROR_LIMIT,
                         _ ("There is not enough memory for this trace"));
    return FALSE;
  }
  items = tl_memory_grow (self->items, self->size, capacity * item_size, error);
  if (items == NULL)
    return FALSE;
  self->items = items;
  self->capacity = capacity;
  self->size = capacity * item_size;
  return TRUE;
}

void
rs_array_clear (RsArray *self)
{
  tl_memory_dispose (g_free, self->items, self->size);
  *self = (RsArray){ NULL };
}
