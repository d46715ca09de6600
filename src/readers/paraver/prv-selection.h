/* The events of a few types, decoded from the kept blocks and arranged by row. */
#pragma once

#include "prv-timeline.h"

#define PRV_MAX_SELECTED_TYPES 8

typedef struct {
  PrvSample *samples; /* row after row */
  gsize *row_starts;  /* one per row, and then the number of samples */
  gsize n_samples;
  TlColumn *column; /* holds the samples */
} PrvSelection;

/* Returns: (transfer full) */
PrvSelection *prv_selection_new (const PrvBuild *build, const guint32 *types, guint n_types,
                                 GError **error);
void prv_selection_free (PrvSelection *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PrvSelection, prv_selection_free)

static inline PrvSamples
prv_selection_get_row (const PrvSelection *self, guint32 row)
{
  return (PrvSamples){ self->samples + self->row_starts[row],
                       self->row_starts[row + 1] - self->row_starts[row] };
}
