#include "tl-sort.h"

/* qsort() takes a few milliseconds over this many. */
#define MAX_RUN ((gsize) 1 << 15)

typedef struct {
  gsize size;
  GCompareFunc compare;
  TlColumn moved;
} Sort;

static gboolean
merge (Sort *self, char *to, const char *right, const char *end, GError **error)
{
  const char *left;
  const char *left_end;

  self->moved.size = 0;
  if (!tl_column_append (&self->moved, to, right - to, error))
    return FALSE;
  left = self->moved.data;
  left_end = left + self->moved.size;

  for (gsize i = 0; left < left_end; i++, to += self->size) {
    const char **next = right < end && self->compare (right, left) < 0 ? &right : &left;

    if (!tl_store_check_step (self->moved.store, i, error))
      return FALSE;
    memcpy (to, *next, self->size);
    *next += self->size;
  }
  return TRUE;
}

static gboolean
sort (Sort *self, char *items, gsize n_items, GError **error)
{
  char *middle = items + n_items / 2 * self->size;
  char *end = items + n_items * self->size;

  if (n_items > MAX_RUN)
    return sort (self, items, n_items / 2, error) &&
           sort (self, middle, n_items - n_items / 2, error) &&
           (self->compare (middle - self->size, middle) <= 0 ||
            merge (self, items, middle, end, error));

  /* Much comes sorted. */
  for (char *item = items + self->size; item < end; item += self->size) {
    if (self->compare (item - self->size, item) > 0) {
      qsort (items, n_items, self->size, self->compare);
      break;
    }
  }
  return tl_store_check (self->moved.store, error);
}

gboolean
tl_sort (void *items, gsize n_items, gsize item_size, GCompareFunc compare, TlStore *scratch,
         GError **error)
{
  Sort self = { item_size, compare, tl_column_new (scratch) };
  gboolean sorted = n_items < 2 || sort (&self, items, n_items, error);

  tl_column_clear (&self.moved);
  return sorted;
}
