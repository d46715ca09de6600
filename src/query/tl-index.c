#include "tl-index.h"

#include "tl-link-index.h"
#include "tl-tally-record.h"

typedef struct {
  TlIndex *index;
  GCancellable *cancellable;
  GArray *lane_kinds; /* TlTally per worker */
  GArray *all_kinds;  /* TlTally per worker */
  GError *error;      /* the first; atomic */
} Build;

static gboolean
should_stop (Build *build)
{
  return g_atomic_pointer_get (&build->error) != NULL ||
         g_cancellable_is_cancelled (build->cancellable);
}

static void
take_error (Build *build, GError *error)
{
  if (!g_atomic_pointer_compare_and_exchange (&build->error, NULL, error))
    g_error_free (error);
}

static void
index_lane (gsize item, guint worker, gpointer data)
{
  Build *build = data;
  TlIndex *self = build->index;
  const TlLane *lane = &self->view->lanes[item];
  TlTally *kinds = &g_array_index (build->lane_kinds, TlTally, worker);
  GError *error = NULL;

  if (should_stop (build))
    return;
  if (!tl_tree_init (&self->trees[item], lane, self->store, &error) ||
      !tl_kind_sums_init (&self->kind_sums[item], self->view, lane, kinds, self->store, &error))
    take_error (build, error);
  tl_tally_add_all (&g_array_index (build->all_kinds, TlTally, worker), kinds);
  tl_tally_empty (kinds);
}

static void
index_row (gsize item, guint worker, gpointer data)
{
  Build *build = data;
  TlIndex *self = build->index;
  GError *error = NULL;

  if (!should_stop (build) &&
      !tl_busy_init (&self->busy[item], self->view, item, self->trees, self->store, &error))
    take_error (build, error);
}

static gboolean
build_index (TlIndex *self, GCancellable *cancellable, GError **error)
{
  const TlView *view = self->view;
  g_autoptr (GArray) lane_kinds = tl_tallies_new (tl_parallel_get_n_workers (), view->n_kinds);
  g_autoptr (GArray) all_kinds = tl_tallies_new (tl_parallel_get_n_workers (), view->n_kinds);
  Build build = { self, cancellable, lane_kinds, all_kinds };

  tl_parallel_for (view->n_lanes, index_lane, &build);
  if (self->base == NULL)
    tl_parallel_for (view->n_rows, index_row, &build);
  if (build.error != NULL) {
    g_propagate_error (error, build.error);
    return FALSE;
  }

  for (guint i = 0; i < all_kinds->len; i++)
    tl_tally_add_all (&self->kinds, &g_array_index (all_kinds, TlTally, i));
  tl_tally_sort (&self->kinds);
  for (guint32 i = 0; i < view->n_rows; i++)
    self->has_busy |= self->busy[i].tree != NULL;
  return !g_cancellable_set_error_if_cancelled (cancellable, error);
}

static void
record_index (TlRecord *record, gpointer data)
{
  TlIndex *self = data;
  const TlView *view = self->view;

  for (guint32 i = 0; i < view->n_lanes; i++) {
    tl_tree_record (&self->trees[i], &view->lanes[i], record);
    tl_kind_sums_record (&self->kind_sums[i], record);
  }
  for (guint32 i = 0; i < view->n_rows && self->base == NULL; i++)
    tl_busy_record (&self->busy[i], view, i, self->trees, record);
  TL_RECORD (record, self->has_busy);
  tl_tally_record (&self->kinds, record);
}

/* Takes over @store. */
static TlIndex *
create (TlView *view, TlIndex *base, TlStore *store)
{
  TlIndex *self = g_atomic_rc_box_new0 (TlIndex);

  self->view = tl_view_ref (view);
  self->base = base != NULL ? tl_index_ref (base) : NULL;
  self->store = store;
  self->trees = g_new0 (TlTree, view->n_lanes);
  self->kind_sums = g_new0 (TlKindSums, view->n_lanes);
  self->kinds = tl_tally_new (view->n_kinds);
  self->busy = base != NULL ? base->busy : g_new0 (TlBusy, view->n_rows);
  return self;
}

static TlIndex *
open_kept (TlView *view, TlIndex *base, const char *part)
{
  TlStore *store = tl_store_open_part (view->store, part);
  g_autoptr (TlIndex) self = store != NULL ? create (view, base, store) : NULL;

  return self != NULL && tl_record_load (store, record_index, self) ? g_steal_pointer (&self)
                                                                    : NULL;
}

TlIndex *
tl_index_new (TlView *view, TlIndex *sibling, GCancellable *cancellable, GError **error)
{
  g_autofree char *part = tl_view_name_part (view, "index");
  g_autoptr (TlIndex) base = NULL;
  g_autoptr (TlIndex) self = NULL;

  for (TlIndex *known = sibling; known != NULL; known = known->base)
    if (known->view == view)
      return tl_index_ref (known);

  if (view->base != NULL && (base = tl_index_new (view->base, sibling, cancellable, error)) == NULL)
    return NULL;
  self = open_kept (view, base, part);
  if (self != NULL)
    return g_steal_pointer (&self);

  self = create (view, base, tl_store_new_part (view->store, part, cancellable));
  return build_index (self, cancellable, error) &&
                 tl_record_save (self->store, record_index, self, error)
             ? g_steal_pointer (&self)
             : NULL;
}

TlIndex *
tl_index_ref (TlIndex *self)
{
  return g_atomic_rc_box_acquire (self);
}

static void
finalize (gpointer data)
{
  TlIndex *self = data;

  for (guint32 i = 0; i < self->view->n_lanes; i++) {
    tl_tree_clear (&self->trees[i]);
    tl_kind_sums_clear (&self->kind_sums[i]);
  }
  if (self->view->base == NULL) {
    for (guint32 i = 0; i < self->view->n_rows; i++)
      tl_busy_clear (&self->busy[i]);
    g_free (self->busy);
  }
  g_clear_pointer (&self->links, tl_link_index_free);
  g_free (self->trees);
  g_free (self->kind_sums);
  tl_tally_clear (&self->kinds);
  g_clear_pointer (&self->base, tl_index_unref);
  tl_store_unref (self->store);
  tl_view_unref (self->view);
}

void
tl_index_unref (TlIndex *self)
{
  g_atomic_rc_box_release_full (self, finalize);
}

gint64
tl_index_get_busy (const TlIndex *self, guint32 row, TlRange window)
{
  return self->busy[row].tree != NULL ? tl_tree_get_time (self->busy[row].tree, window) : 0;
}

void
tl_index_tally_kinds (const TlIndex *self, guint32 lane, TlRange window, TlTally *tally)
{
  tl_kind_sums_query (&self->kind_sums[lane], self->view, &self->view->lanes[lane], window, tally);
}
