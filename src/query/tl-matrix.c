#include "tl-matrix.h"

#include "tl-links.h"

/* Takes over @members. Without @n_columns the matrix is square. */
static TlMatrix *
matrix_new (GArray *members, guint n_columns)
{
  TlMatrix *self = g_new0 (TlMatrix, 1);

  self->members = members;
  self->members_per_row = MAX ((members->len + TL_MAX_MATRIX_SIZE - 1) / TL_MAX_MATRIX_SIZE, 1);
  self->n_rows = (members->len + self->members_per_row - 1) / self->members_per_row;
  self->n_columns = n_columns > 0 ? n_columns : self->n_rows;
  self->counts = g_new0 (gint64, (gsize) self->n_rows * self->n_columns);
  self->amounts = g_new0 (gint64, (gsize) self->n_rows * self->n_columns);
  return self;
}

void
tl_matrix_free (TlMatrix *self)
{
  g_array_unref (self->members);
  g_free (self->counts);
  g_free (self->amounts);
  g_free (self->histogram);
  g_free (self);
}

static guint
get_row (const TlMatrix *self, guint32 member)
{
  return member / self->members_per_row;
}

TlSlice
tl_matrix_get_members (const TlMatrix *self, guint row)
{
  return (TlSlice){ row * self->members_per_row,
                    MIN ((row + 1) * self->members_per_row, self->members->len) };
}

/* A trace can give any size, so sums stop at the largest number and ignore negative ones. */
static void
add_cell (TlMatrix *self, guint row, guint column, gint64 count, gint64 amount)
{
  gsize cell = (gsize) row * self->n_columns + column;

  self->counts[cell] += count;
  self->amounts[cell] += CLAMP (amount, 0, G_MAXINT64 - self->amounts[cell]);
}

TlMatrix *
tl_matrix_new_for_links (const TlScope *scope, TlRange window, GCancellable *cancellable)
{
  const TlView *view = scope->view;
  g_autofree guint32 *places = g_new0 (guint32, view->n_rows);
  GArray *members = g_array_new (FALSE, FALSE, sizeof (guint32));
  g_autoptr (TlMatrix) self = NULL;

  for (TlSlice rest = { 0, view->n_links }, stride;
       tl_slice_take_stride (&rest, &stride, cancellable);)
    for (guint32 i = stride.first; i < stride.last; i++)
      if (tl_link_is_within (&view->links[i], scope, window))
        places[view->links[i].from_row] = places[view->links[i].to_row] = TRUE;
  for (guint32 row = 0; row < view->n_rows; row++) {
    if (places[row]) {
      places[row] = members->len;
      g_array_append_val (members, row);
    }
  }

  self = matrix_new (members, 0);
  for (TlSlice rest = { 0, view->n_links }, stride;
       tl_slice_take_stride (&rest, &stride, cancellable);) {
    for (guint32 i = stride.first; i < stride.last; i++) {
      const TlLink *link = &view->links[i];

      if (tl_link_is_within (link, scope, window))
        add_cell (self, get_row (self, places[link->from_row]),
                  get_row (self, places[link->to_row]), 1, link->bytes);
    }
  }
  return g_cancellable_is_cancelled (cancellable) ? NULL : g_steal_pointer (&self);
}

TlMatrix *
tl_matrix_new_for_bins (const TlScope *scope, TlRange window, GCancellable *cancellable)
{
  g_autofree TlBin *bins = g_new (TlBin, (gsize) scope->n_rows * TL_MAX_BINS);
  TlHistogram *histogram = tl_histogram_new (scope, window, bins, cancellable);
  TlMatrix *self;

  if (histogram == NULL)
    return NULL;
  self = matrix_new (g_array_append_vals (g_array_new (FALSE, FALSE, sizeof (guint32)), scope->rows,
                                          histogram->n_bins > 0 ? scope->n_rows : 0),
                     histogram->n_bins);
  self->histogram = histogram;

  for (guint32 i = 0; i < self->members->len; i++) {
    const TlBin *row = &bins[(gsize) i * TL_MAX_BINS];

    for (guint bin = 0; bin < histogram->n_bins; bin++)
      add_cell (self, get_row (self, i), bin, (gint64) row[bin].spans, row[bin].time);
  }
  return self;
}
