#include "rs-array.h"

#include <glib/gi18n-lib.h>

gboolean
rs_array_reserve (RsArray *self, gsize count, gsize item_size, GError **error)
{
  gsize capacity = MIN (MAX (count, (gsize) self->capacity * 2), G_MAXINT32);
  void *items;

  if (count <= self->capacity)
    return TRUE;
  items = count <= capacity ? g_try_realloc_n (self->items, capacity, item_size) : NULL;
  if (items == NULL) {
    g_set_error_literal (error, TL_ERROR, TL_ERROR_LIMIT,
                         _ ("There is not enough memory for this trace"));
    return FALSE;
  }
  self->items = items;
  self->capacity = capacity;
  return TRUE;
}

void
rs_array_clear (RsArray *self)
{
  g_free (self->items);
  *self = (RsArray){ NULL };
}
