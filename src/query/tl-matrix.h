/* Amounts of a window by row and column. Where there are too many rows, neighbours are merged. */
#pragma once

#include "tl-histogram.h"

#define TL_MAX_MATRIX_SIZE 128

typedef struct {
  guint n_rows;
  guint n_columns;
  GArray *members;       /* guint32: the view's rows */
  guint members_per_row; /* alike for all but the last, or equal loads would show as stripes */
  gint64 *counts;        /* by row, then column */
  gint64 *amounts;
  TlHistogram *histogram; /* (nullable): the columns' bins */
} TlMatrix;

/* Senders by receivers, over the rows that have a link in @window; the amounts are bytes.
 * Returns: (transfer full) (nullable): NULL if cancelled */
TlMatrix *tl_matrix_new_for_links (const TlScope *scope, TlRange window, GCancellable *cancellable);

/* Rows by the bins of their spans' measure; the amounts are times within @window.
 * Returns: (transfer full) (nullable): NULL if cancelled */
TlMatrix *tl_matrix_new_for_bins (const TlScope *scope, TlRange window, GCancellable *cancellable);

void tl_matrix_free (TlMatrix *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TlMatrix, tl_matrix_free)

/* Returns: the part of the members that @row stands for */
TlSlice tl_matrix_get_members (const TlMatrix *self, guint row);
