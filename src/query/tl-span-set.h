/* Some of a view's spans, as a bit for each, and the links that join them. */
#pragma once

#include "tl-view.h"

typedef struct {
  GArray *links; /* guint32 */

  /*< private >*/
  gsize *first_bytes; /* by lane */
  TlColumn bits;
} TlSpanSet;

/* Returns: (transfer full): an empty set, to fill before another thread sees it */
TlSpanSet *tl_span_set_new (const TlView *view, GError **error);
TlSpanSet *tl_span_set_ref (TlSpanSet *self);
void tl_span_set_unref (TlSpanSet *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TlSpanSet, tl_span_set_unref)

/* Returns: (transfer none): the lane's bits, for tl_bits_get() */
static inline guint8 *
tl_span_set_get_bits (const TlSpanSet *self, guint32 lane)
{
  return (guint8 *) self->bits.data + self->first_bytes[lane];
}

static inline gboolean
tl_bits_get (const guint8 *bits, guint32 index)
{
  return bits[index / 8] >> index % 8 & 1;
}

static inline gboolean
tl_span_set_has (const TlSpanSet *self, TlSpanRef span)
{
  return tl_bits_get (tl_span_set_get_bits (self, span.lane), span.index);
}

static inline void
tl_span_set_add (TlSpanSet *self, TlSpanRef span)
{
  tl_span_set_get_bits (self, span.lane)[span.index / 8] |= 1U << span.index % 8;
}
