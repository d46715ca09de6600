#include "tl-link-index.h"

#include "tl-links.h"

typedef struct {
  const TlView *view;
  TlLinkIndex *index;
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

static void
sort_row (gsize item, guint worker, gpointer data)
{
  const Build *build = data;
  TlRowLinks *row = &build->index->rows[item];
  g_autofree Entry *entries = g_new (Entry, row->n_links + 1);
  gint64 reached = G_MININT64;

  for (guint32 i = 0; i < row->n_links; i++)
    entries[i] = (Entry){ tl_link_get_range (&build->view->links[row->links[i]]), row->links[i] };
  qsort (entries, row->n_links, sizeof (Entry), compare_entries);

  for (guint32 i = 0; i < row->n_links; i++) {
    TlLinkBlock *block = &row->blocks[i / TL_LINK_BLOCK];

    row->links[i] = entries[i].link;
    reached = MAX (reached, entries[i].range.to);
    *block = (TlLinkBlock){ i % TL_LINK_BLOCK == 0 ? entries[i].range.to
                                                   : MAX (block->latest, entries[i].range.to),
                            reached };
  }
}

static void
list_by_row (TlLinkIndex *self, const TlView *view)
{
  guint32 *links = self->links = g_new (guint32, (gsize) view->n_links * 2);
  TlLinkBlock *blocks = self->blocks =
      g_new (TlLinkBlock, (gsize) view->n_links * 2 / TL_LINK_BLOCK + view->n_rows);

  for (const TlLink *link = view->links; link < view->links + view->n_links; link++) {
    self->rows[link->from_row].n_links++;
    self->rows[link->to_row].n_links += link->to_row != link->from_row;
  }
  for (TlRowLinks *row = self->rows; row < self->rows + view->n_rows; row++) {
    guint32 count = row->n_links;

    *row = (TlRowLinks){ 0, links, blocks };
    links += count;
    blocks += (count + TL_LINK_BLOCK - 1) / TL_LINK_BLOCK;
  }
  for (guint32 i = 0; i < view->n_links; i++) {
    TlRowLinks *from = &self->rows[view->links[i].from_row];
    TlRowLinks *to = &self->rows[view->links[i].to_row];

    from->links[from->n_links++] = i;
    if (to != from)
      to->links[to->n_links++] = i;
  }
  tl_parallel_for (view->n_rows, sort_row, &(Build){ view, self });
}

static void
find_spans (TlLinkIndex *self, const TlView *view)
{
  g_autofree guint8 *linked = NULL;

  for (guint32 i = 0; i < view->n_links; i++)
    self->n_ids = MAX (self->n_ids, MAX (view->links[i].from_span, view->links[i].to_span) + 1);
  linked = g_new0 (guint8, self->n_ids);
  for (guint32 i = 0; i < view->n_links; i++)
    linked[view->links[i].from_span] = linked[view->links[i].to_span] = TRUE;

  self->spans = g_new (TlSpanRef, self->n_ids);
  for (guint32 id = 0; id < self->n_ids; id++)
    self->spans[id] = TL_NO_SPAN;
  for (guint32 lane = 0; lane < view->n_lanes && self->n_ids > 1; lane++) {
    for (guint32 i = 0; i < view->lanes[lane].n_spans; i++) {
      guint32 id = tl_lane_get_id (&view->lanes[lane], i);

      if (id != 0 && id < self->n_ids && linked[id])
        self->spans[id] = (TlSpanRef){ lane, i };
    }
  }
}

const TlLinkIndex *
tl_index_get_links (TlIndex *index)
{
  index = index->base != NULL ? index->base : index;

  if (g_once_init_enter (&index->links)) {
    TlLinkIndex *self = g_new0 (TlLinkIndex, 1);

    self->rows = g_new0 (TlRowLinks, index->view->n_rows);
    if (index->view->n_links > 0) {
      list_by_row (self, index->view);
      find_spans (self, index->view);
    }
    g_once_init_leave (&index->links, self);
  }
  return index->links;
}

void
tl_link_index_free (TlLinkIndex *self)
{
  g_free (self->rows);
  g_free (self->spans);
  g_free (self->links);
  g_free (self->blocks);
  g_free (self);
}
