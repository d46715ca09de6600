#include "tl-span-set.h"

TlSpanSet *
tl_span_set_new (const TlView *view, GError **error)
{
  g_autoptr (TlSpanSet) self = g_atomic_rc_box_new0 (TlSpanSet);
  gsize size = 0;

  self->links = g_array_new (FALSE, FALSE, sizeof (guint32));
  self->first_bytes = g_new (gsize, view->n_lanes);
  for (guint32 i = 0; i < view->n_lanes; i++) {
    self->first_bytes[i] = size;
    size += view->lanes[i].n_spans / 8 + 1;
  }
  if (!tl_column_grow (&self->bits, size, error))
    return NULL;
  if (size > 0)
    memset (self->bits.data, 0, size);
  return g_steal_pointer (&self);
}

TlSpanSet *
tl_span_set_ref (TlSpanSet *self)
{
  return g_atomic_rc_box_acquire (self);
}

static void
finalize (gpointer data)
{
  TlSpanSet *self = data;

  g_array_unref (self->links);
  g_free (self->first_bytes);
  tl_column_clear (&self->bits);
}

void
tl_span_set_unref (TlSpanSet *self)
{
  g_atomic_rc_box_release_full (self, finalize);
}
