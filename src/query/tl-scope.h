/* The rows and lanes of a view that pass a filter: what a question is asked of. Frozen. */
#pragma once

#include "tl-index.h"

typedef struct {
  TlIndex *index;
  const TlView *view;
  guint32 n_rows;
  guint32 n_lanes;
  guint32 n_groups;     /* the outermost groups that have a row here, or have no rows at all */
  guint32 *rows;        /* the view's rows, in order */
  guint32 *lanes;       /* the view's lanes, in order */
  guint32 *first_lanes; /* for each of @rows, and one more: where its lanes start in @lanes */
  guint32 *positions;   /* for each row of the view: where it is in @rows, or TL_NONE */
} TlScope;

/* @hidden_rows, @hidden_levels: (nullable): a flag for each row, and each level, of the view.
 * Returns: (transfer full) */
TlScope *tl_scope_new (TlIndex *index, const guint8 *hidden_rows, const guint8 *hidden_levels);
TlScope *tl_scope_ref (TlScope *self);
void tl_scope_unref (TlScope *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TlScope, tl_scope_unref)

guint64 tl_scope_count_spans (const TlScope *self, TlRange window);

static inline const TlLane *
tl_scope_get_lane (const TlScope *self, gsize position)
{
  return &self->view->lanes[self->lanes[position]];
}

/* Returns: the part of the scope's lanes that belongs to its row at @position */
static inline TlSlice
tl_scope_get_row_lanes (const TlScope *self, gsize position)
{
  return (TlSlice){ self->first_lanes[position], self->first_lanes[position + 1] };
}
