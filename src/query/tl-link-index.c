#include "tl-link-index.h"

#include "tl-links.h"
#include "tl-sort.h"

#define PART "links"

typedef struct {
  const TlView *view;
  TlLinkIndex *index;
  TlStore *scratch;
  GError *error; /* the first; atomic */
} Build;

typedef struct {
  TlRange range;
  guint32 link;
} Entry;

static int
compare_entries (const void *a, const void *b)
{
  const Entry *x = a;
  const Entry *y = b;

  if (x->range.from != y->range.from)
    return x->range.from < y->range.from ? -1 : 1;
  return (x->link > y->link) - (x->link < y->link);
}

static gboolean
sort_links (const Build *build, TlRowLinks *row, GError **error)
{
  g_auto (TlColumn) column = tl_column_new (build->scratch);
  gint64 reached = G_MININT64;
  Entry *entries;

  if (!tl_column_grow (&column, row->n_links * sizeof (Entry), error))
    return FALSE;
  entries = column.data;
  for (guint32 i = 0; i < row->n_links; i++) {
    if (!tl_store_check_step (build->scratch, i, error))
      return FALSE;
    entries[i] = (Entry){ tl_link_get_range (&build->view->links[row->links[i]]), row->links[i] };
  }
  if (!tl_sort (entries, row->n_links, sizeof (Entry), compare_entries, build->scratch, error))
    return FALSE;

  for (guint32 i = 0; i < row->n_links; i++) {
    TlLinkBlock *block = &row->blocks[i / TL_LINK_BLOCK];

    if (!tl_store_check_step (build->scratch, i, error))
      return FALSE;
    row->links[i] = entries[i].link;
    reached = MAX (reached, entries[i].range.to);
    *block = (TlLinkBlock){ i % TL_LINK_BLOCK == 0 ? entries[i].range.to
                                                   : MAX (block->latest, entries[i].range.to),
                            reached };
  }
  return TRUE;
}

static void
sort_row (gsize item, guint worker, gpointer data)
{
  Build *build = data;
  GError *error = NULL;

  if (g_atomic_pointer_get (&build->error) == NULL &&
      !sort_links (build, &build->index->rows[item], &error) &&
      !g_atomic_pointer_compare_and_exchange (&build->error, NULL, error))
    g_error_free (error);
}

/* Gives each row its part of the columns, by its count. */
static void
place_rows (TlLinkIndex *self, const TlView *view)
{
  guint32 *links = self->links.data;
  TlLinkBlock *blocks = self->blocks.data;

  for (TlRowLinks *row = self->rows; row < self->rows + view->n_rows; row++) {
    *row = (TlRowLinks){ row->n_links, links, blocks };
    links += row->n_links;
    blocks += (row->n_links + TL_LINK_BLOCK - 1) / TL_LINK_BLOCK;
  }
}

static gboolean
list_by_row (Build *build, GError **error)
{
  TlLinkIndex *self = build->index;
  const TlView *view = build->view;
  gsize n_ends = (gsize) view->n_links * 2;

  if (!tl_column_grow (&self->links, n_ends * sizeof (guint32), error) ||
      !tl_column_grow (&self->blocks,
                       (n_ends / TL_LINK_BLOCK + view->n_rows) * sizeof (TlLinkBlock), error))
    return FALSE;

  for (guint32 i = 0; i < view->n_links; i++) {
    const TlLink *link = &view->links[i];

    if (!tl_store_check_step (build->scratch, i, error))
      return FALSE;
    self->rows[link->from_row].n_links++;
    self->rows[link->to_row].n_links += link->to_row != link->from_row;
    self->n_ids = MAX (self->n_ids, MAX (link->from_span, link->to_span) + 1);
  }
  place_rows (self, view);
  for (guint32 i = 0; i < view->n_rows; i++)
    self->rows[i].n_links = 0;
  for (guint32 i = 0; i < view->n_links; i++) {
    TlRowLinks *from = &self->rows[view->links[i].from_row];
    TlRowLinks *to = &self->rows[view->links[i].to_row];

    if (!tl_store_check_step (build->scratch, i, error))
      return FALSE;
    from->links[from->n_links++] = i;
    if (to != from)
      to->links[to->n_links++] = i;
  }

  tl_parallel_for (view->n_rows, sort_row, build);
  if (build->error != NULL)
    g_propagate_error (error, build->error);
  return build->error == NULL;
}

static gboolean
find_spans (const Build *build, GError **error)
{
  TlLinkIndex *self = build->index;
  const TlView *view = build->view;
  g_auto (TlColumn) flags = tl_column_new (build->scratch);
  guint8 *linked;

  if (!tl_column_grow (&flags, self->n_ids, error) ||
      !tl_column_grow (&self->spans_by_id, self->n_ids * sizeof (TlSpanRef), error))
    return FALSE;
  linked = flags.data;
  self->spans = self->spans_by_id.data;
  for (guint32 id = 0; id < self->n_ids; id++) {
    if (!tl_store_check_step (build->scratch, id, error))
      return FALSE;
    linked[id] = FALSE;
    self->spans[id] = TL_NO_SPAN;
  }
  for (guint32 i = 0; i < view->n_links && self->n_ids > 1; i++) {
    if (!tl_store_check_step (build->scratch, i, error))
      return FALSE;
    linked[view->links[i].from_span] = linked[view->links[i].to_span] = TRUE;
  }

  for (guint32 lane = 0; lane < view->n_lanes && self->n_ids > 1; lane++) {
    for (guint32 i = 0; i < view->lanes[lane].n_spans; i++) {
      guint32 id = tl_lane_get_id (&view->lanes[lane], i);

      if (i % TL_CANCEL_STRIDE == 0 && !tl_store_check (build->scratch, error))
        return FALSE;
      if (id != 0 && id < self->n_ids && linked[id])
        self->spans[id] = (TlSpanRef){ lane, i };
    }
  }
  return TRUE;
}

static void
record_links (TlRecord *record, gpointer data)
{
  const Build *build = data;
  TlLinkIndex *self = build->index;

  for (guint32 i = 0; i < build->view->n_rows; i++)
    TL_RECORD (record, self->rows[i].n_links);
  TL_RECORD (record, self->n_ids);
  tl_record_column (record, &self->links);
  tl_record_column (record, &self->blocks);
  tl_record_column (record, &self->spans_by_id);
  self->spans = self->spans_by_id.data;
  place_rows (self, build->view);
}

static TlLinkIndex *
create (const TlView *view, TlStore *store)
{
  TlLinkIndex *self = g_new0 (TlLinkIndex, 1);

  self->rows = g_new0 (TlRowLinks, view->n_rows);
  self->links = tl_column_new (store);
  self->blocks = tl_column_new (store);
  self->spans_by_id = tl_column_new (store);
  return self;
}

static TlLinkIndex *
open_kept (const TlIndex *index)
{
  g_autoptr (TlStore) store = tl_store_open_part (index->store, PART);
  g_autoptr (TlLinkIndex) self = store != NULL ? create (index->view, NULL) : NULL;

  return self != NULL && tl_record_load (store, record_links, &(Build){ index->view, self })
             ? g_steal_pointer (&self)
             : NULL;
}

static TlLinkIndex *
build_links (const TlIndex *index, GCancellable *cancellable, GError **error)
{
  g_autoptr (TlStore) store = tl_store_new_part (index->store, PART, cancellable);
  g_autoptr (TlStore) scratch = tl_store_new_part (index->store, NULL, cancellable);
  g_autoptr (TlLinkIndex) self = create (index->view, store);
  Build build = { index->view, self, scratch };

  return list_by_row (&build, error) && find_spans (&build, error) &&
                 tl_record_save (store, record_links, &build, error)
             ? g_steal_pointer (&self)
             : NULL;
}

/* Two threads may both build it, because waiting for the other could not be cancelled. */
static void
offer (TlIndex *index, TlLinkIndex *links)
{
  if (!g_atomic_pointer_compare_and_exchange (&index->links, NULL, links))
    tl_link_index_free (links);
}

gboolean
tl_index_prepare_links (TlIndex *index, GCancellable *cancellable, GError **error)
{
  TlLinkIndex *self;

  index = index->base != NULL ? index->base : index;
  if (g_atomic_pointer_get (&index->links) != NULL)
    return TRUE;

  self = index->view->n_links > 0 ? open_kept (index) : create (index->view, NULL);
  if (self == NULL)
    self = build_links (index, cancellable, error);
  if (self != NULL)
    offer (index, self);
  return self != NULL;
}

const TlLinkIndex *
tl_index_get_links (TlIndex *index)
{
  index = index->base != NULL ? index->base : index;
  if (!tl_index_prepare_links (index, NULL, NULL))
    offer (index, create (index->view, NULL));
  return g_atomic_pointer_get (&index->links);
}

void
tl_link_index_free (TlLinkIndex *self)
{
  g_free (self->rows);
  tl_column_clear (&self->links);
  tl_column_clear (&self->blocks);
  tl_column_clear (&self->spans_by_id);
  g_free (self);
}
