#include "tl-scope.h"

static guint32
count_groups (const TlScope *self)
{
  enum {
    HAS_ROW = 1,
    HAS_SHOWN_ROW = 2
  };
  const TlView *view = self->view;
  g_autofree guint8 *marks = g_new0 (guint8, view->n_groups);
  guint32 count = 0;

  for (guint32 row = 0; row < view->n_rows; row++)
    for (guint32 group = view->rows[row].group; group != TL_NONE;
         group = view->groups[group].parent)
      marks[group] |= self->positions[row] != TL_NONE ? HAS_ROW | HAS_SHOWN_ROW : HAS_ROW;
  for (guint32 group = 0; group < view->n_groups; group++)
    count += view->groups[group].parent == TL_NONE && marks[group] != HAS_ROW;
  return count;
}

TlScope *
tl_scope_new (TlIndex *index, const guint8 *hidden_rows, const guint8 *hidden_levels)
{
  TlScope *self = g_atomic_rc_box_new0 (TlScope);
  const TlView *view = index->view;

  self->index = tl_index_ref (index);
  self->view = view;
  self->rows = g_new (guint32, view->n_rows);
  self->lanes = g_new (guint32, view->n_lanes);
  self->first_lanes = g_new0 (guint32, view->n_rows + 1);
  self->positions = g_new (guint32, view->n_rows);

  for (guint32 i = 0; i < view->n_rows; i++) {
    const TlRow *row = &view->rows[i];

    self->positions[i] = hidden_rows != NULL && hidden_rows[i] ? TL_NONE : self->n_rows;
    if (self->positions[i] == TL_NONE)
      continue;
    for (guint32 lane = row->first_lane; lane < row->first_lane + row->n_lanes; lane++)
      if (hidden_levels == NULL || !hidden_levels[view->lanes[lane].level])
        self->lanes[self->n_lanes++] = lane;
    self->rows[self->n_rows++] = i;
    self->first_lanes[self->n_rows] = self->n_lanes;
  }
  self->n_groups = count_groups (self);
  return self;
}

TlScope *
tl_scope_ref (TlScope *self)
{
  return g_atomic_rc_box_acquire (self);
}

static void
finalize (gpointer data)
{
  TlScope *self = data;

  tl_index_unref (self->index);
  g_free (self->rows);
  g_free (self->lanes);
  g_free (self->first_lanes);
  g_free (self->positions);
}

void
tl_scope_unref (TlScope *self)
{
  g_atomic_rc_box_release_full (self, finalize);
}

guint64
tl_scope_count_spans (const TlScope *self, TlRange window)
{
  guint64 count = 0;

  for (guint32 i = 0; i < self->n_lanes; i++) {
    TlSlice slice = tl_lane_find (tl_scope_get_lane (self, i), window);

    count += slice.last - slice.first;
  }
  return count;
}
