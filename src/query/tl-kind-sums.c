#include "tl-kind-sums.h"

#define MIN_STRIDE 64

/* On a copy, because the tallies of different threads can share a cache line. */
static void
add_spans (const TlView *view, const TlLane *lane, TlSlice slice, TlTally *into)
{
  TlTally tally = *into;

  for (guint32 i = slice.first; i < slice.last; i++)
    tl_tally_add (&tally, view->labels[lane->labels[i]].kind, tl_lane_get_duration (lane, i));
  if (into->n_used != tally.n_used)
    into->n_used = tally.n_used;
}

static gboolean
find_kinds (const TlView *view, const TlLane *lane, TlTally *tally, TlStore *store, GError **error)
{
  for (guint32 i = 0; i < lane->n_spans && tally->n_used < view->n_kinds; i++) {
    guint32 kind = view->labels[lane->labels[i]].kind;

    if (!tl_store_check_step (store, i, error))
      return FALSE;
    if (tally->times[kind] == 0)
      tl_tally_add (tally, kind, 0);
  }
  return TRUE;
}

gboolean
tl_kind_sums_init (TlKindSums *self, const TlView *view, const TlLane *lane, TlTally *tally,
                   TlStore *store, GError **error)
{
  guint32 n_strides;
  gint64 *sum;

  if (!find_kinds (view, lane, tally, store, error))
    return FALSE;
  *self =
      (TlKindSums){ tally->n_used, CLAMP (tally->n_used * sizeof (gint64), MIN_STRIDE, G_MAXINT32),
                    tl_column_new (store), tl_column_new (store) };
  n_strides = lane->n_spans / self->stride;
  if (n_strides > 0 &&
      (!tl_column_append (&self->kinds, tally->used, self->n_kinds * sizeof (guint32), error) ||
       !tl_column_grow (&self->sums, (gsize) n_strides * self->n_kinds * sizeof (gint64), error)))
    return FALSE;

  sum = self->sums.data;
  for (guint32 i = 0; i < n_strides; i++) {
    if (!tl_store_check (store, error))
      return FALSE;
    add_spans (view, lane, (TlSlice){ i * self->stride, (i + 1) * self->stride }, tally);
    for (guint32 k = 0; k < self->n_kinds; k++)
      *sum++ = tl_tally_get (tally, tally->used[k]);
  }
  add_spans (view, lane, (TlSlice){ n_strides * self->stride, lane->n_spans }, tally);
  return TRUE;
}

void
tl_kind_sums_record (TlKindSums *self, TlRecord *record)
{
  TL_RECORD (record, self->n_kinds);
  TL_RECORD (record, self->stride);
  tl_record_column (record, &self->kinds);
  tl_record_column (record, &self->sums);
}

void
tl_kind_sums_clear (TlKindSums *self)
{
  tl_column_clear (&self->kinds);
  tl_column_clear (&self->sums);
}

static gint64
get_sum (const TlKindSums *self, guint32 n_strides, guint32 k)
{
  return n_strides == 0
             ? 0
             : ((const gint64 *) self->sums.data)[(gsize) (n_strides - 1) * self->n_kinds + k];
}

void
tl_kind_sums_query (const TlKindSums *self, const TlView *view, const TlLane *lane, TlRange window,
                    TlTally *tally)
{
  TlSlice slice = tl_lane_find (lane, window);
  guint32 first_stride = (slice.first + self->stride - 1) / self->stride;
  guint32 last_stride = slice.last / self->stride;

  if (slice.first == slice.last)
    return;

  if (first_stride < last_stride) {
    add_spans (view, lane, (TlSlice){ slice.first, first_stride * self->stride }, tally);
    add_spans (view, lane, (TlSlice){ last_stride * self->stride, slice.last }, tally);
    for (guint32 k = 0; k < self->n_kinds; k++) {
      gint64 time = get_sum (self, last_stride, k) - get_sum (self, first_stride, k);

      if (time > 0)
        tl_tally_add (tally, ((const guint32 *) self->kinds.data)[k], time);
    }
  } else {
    add_spans (view, lane, slice, tally);
  }

  /* Take back what the two outermost spans have outside the window. */
  tl_tally_add (tally, view->labels[lane->labels[slice.first]].kind,
                MIN (lane->starts[slice.first] - window.from, 0));
  tl_tally_add (tally, view->labels[lane->labels[slice.last - 1]].kind,
                MIN (window.to - lane->ends[slice.last - 1], 0));
}
