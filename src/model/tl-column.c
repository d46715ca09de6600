#include "tl-column.h"

#include <glib/gi18n-lib.h>

gboolean
tl_column_grow (TlColumn *self, gsize size, GError **error)
{
  gsize needed = self->size + size;

  if (needed > self->capacity) {
    gsize capacity = MAX (needed, self->capacity + self->capacity / 2);
    void *data = g_try_realloc (self->data, capacity);

    if (data == NULL) {
      g_set_error_literal (error, TL_ERROR, TL_ERROR_LIMIT,
                           _ ("There is not enough memory for this trace"));
      return FALSE;
    }
    self->data = data;
    self->capacity = capacity;
  }
  self->size = needed;
  return TRUE;
}

gboolean
tl_column_append (TlColumn *self, const void *data, gsize size, GError **error)
{
  if (size == 0)
    return TRUE;
  if (!tl_column_grow (self, size, error))
    return FALSE;
  memcpy ((char *) self->data + self->size - size, data, size);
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
  self->data = g_realloc (self->data, self->size);
  self->capacity = self->size;
}

void
tl_column_clear (TlColumn *self)
{
  g_free (self->data);
  *self = (TlColumn){ 0 };
}
