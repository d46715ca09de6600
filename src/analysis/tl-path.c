#include "tl-path-private.h"

#include "tl-link-index.h"

/* Of those that end together, the first row's outermost. */
static TlSpanRef
find_last (const TlView *view)
{
  TlSpanRef last = TL_NO_SPAN;

  for (guint32 i = 0; i < view->n_lanes; i++) {
    TlSpanRef span = { i, view->lanes[i].n_spans - 1 };

    if (last.lane == TL_NONE ||
        tl_view_get_span_range (view, span).to > tl_view_get_span_range (view, last).to)
      last = span;
  }
  return last;
}

typedef struct {
  gint64 end;
  guint32 link; /* one more than it, or 0 */
} Release;

/* Finds, for each span id, the dependency that ended last. */
static gboolean
find_releases (TlIndex *index, TlColumn *column, GError **error)
{
  const TlView *view = index->view;
  const TlLinkIndex *links = tl_index_get_links (index);
  Release *releases;

  if (!tl_column_grow (column, links->n_ids * sizeof (Release), error))
    return FALSE;
  releases = memset (column->data, 0, column->size);

  for (guint32 i = 0; i < view->n_links; i++) {
    TlSpanRef from = links->spans[view->links[i].from_span];
    Release *release = &releases[view->links[i].to_span];

    if (!tl_store_check_step (column->store, i, error))
      return FALSE;
    if (from.lane != TL_NONE && view->links[i].from_span != view->links[i].to_span &&
        (release->link == 0 || tl_view_get_span_range (view, from).to > release->end))
      *release = (Release){ tl_view_get_span_range (view, from).to, i + 1 };
  }
  return TRUE;
}

static gboolean
walk_dependencies (TlPath *self, TlSpanRef span, TlStore *scratch, GError **error)
{
  const TlView *view = self->index->view;
  const TlLinkIndex *links = tl_index_get_links (self->index);
  g_autoptr (TlSpanSet) visited = tl_span_set_new (view, error);
  g_auto (TlColumn) releases = tl_column_new (scratch);

  if (visited == NULL || !find_releases (self->index, &releases, error))
    return FALSE;

  while (tl_path_add_step (self, span, tl_view_get_span_range (view, span), error)) {
    guint32 id = tl_lane_get_id (&view->lanes[span.lane], span.index);
    guint32 link = id != 0 && id < links->n_ids ? ((Release *) releases.data)[id].link : 0;

    tl_span_set_add (visited, span);
    if (link-- == 0)
      return TRUE;
    /* Flows can lead in a circle. */
    span = links->spans[view->links[link].from_span];
    if (tl_span_set_has (visited, span))
      return TRUE;
    g_array_append_val (self->links, link);
    if (!tl_store_check_step (scratch, self->links->len, error))
      break;
  }
  return FALSE;
}

static void
finish (TlPath *self)
{
  TlPathStep *steps = self->step_column.data;
  gint64 first_start = G_MAXINT64;

  self->steps = steps;
  self->n_steps = self->step_column.size / sizeof *steps;
  for (gsize i = 0; i < self->n_steps / 2; i++) {
    TlPathStep early = steps[self->n_steps - 1 - i];

    steps[self->n_steps - 1 - i] = steps[i];
    steps[i] = early;
  }
  for (gsize i = 0; i < self->n_steps; i++) {
    first_start = MIN (first_start, steps[i].range.from);
    self->length = steps[self->n_steps - 1].range.to - first_start;
    /* Flows that lead back in time could make the waits add up to more than there is. */
    self->waits += MIN (tl_path_get_wait (self, i), self->length - self->waits);
  }
}

TlPath *
tl_path_new (TlIndex *index, GCancellable *cancellable, GError **error)
{
  g_autoptr (TlPath) self = g_new0 (TlPath, 1);
  g_autoptr (TlStore) scratch = tl_store_new_part (index->store, NULL, cancellable);
  const TlView *view;

  self->step_column = tl_column_new (scratch);
  self->index = tl_index_ref (index->base != NULL ? index->base : index);
  self->links = g_array_new (FALSE, FALSE, sizeof (guint32));
  view = self->index->view;

  if (!tl_store_check (scratch, error) ||
      (tl_view_has_dependencies (view) && !tl_index_prepare_links (index, cancellable, error)))
    return NULL;
  if (view->n_links > 0 && view->n_lanes > 0 &&
      !(tl_view_has_dependencies (view) ? walk_dependencies : tl_path_walk_messages) (
          self, find_last (view), scratch, error))
    return NULL;
  tl_store_seal (scratch);
  finish (self);
  return g_steal_pointer (&self);
}

void
tl_path_free (TlPath *self)
{
  tl_index_unref (self->index);
  tl_column_clear (&self->step_column);
  g_array_unref (self->links);
  g_free (self);
}

static void
mark_overlapping (TlSpanSet *set, const TlView *view, const TlRow *row, TlRange range)
{
  for (guint32 lane = row->first_lane; lane < row->first_lane + row->n_lanes; lane++) {
    TlSlice spans = tl_lane_find (&view->lanes[lane], range);

    for (guint32 i = spans.first; i < spans.last; i++)
      tl_span_set_add (set, (TlSpanRef){ lane, i });
  }
}

TlSpanSet *
tl_path_find_spans (TlIndex *index, GCancellable *cancellable, GError **error)
{
  g_autoptr (TlPath) self = tl_path_new (index, cancellable, error);
  const TlView *view = index->view;
  const TlView *own = view->base != NULL ? view->base : view;
  TlSpanSet *set = self != NULL ? tl_span_set_new (view, error) : NULL;

  if (set == NULL)
    return NULL;
  g_array_append_vals (set->links, self->links->data, self->links->len);
  for (gsize i = 0; i < self->n_steps; i++) {
    const TlPathStep *step = &self->steps[i];

    if (view == own)
      tl_span_set_add (set, step->span);
    else
      mark_overlapping (set, view, &view->rows[own->lanes[step->span.lane].row], step->range);
  }
  return set;
}
