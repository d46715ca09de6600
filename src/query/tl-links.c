#include "tl-links.h"

#include "tl-link-index.h"

/* How many links a search may look at and pass over, for each that it may find. */
#define MISSES_PER_LINK 200

/* A sample is this much smaller than the limit: it says less, so it should hide less. */
#define SAMPLE_THINNING 2

typedef struct {
  const TlScope *scope;
  const TlLinkIndex *index;
  TlRange window;
  GArray *found;
  gint64 misses_left;
} Search;

guint32
tl_links_count (const TlScope *scope, TlRange window)
{
  guint32 count = 0;

  for (guint32 i = 0; i < scope->view->n_links; i++)
    count += tl_link_is_within (&scope->view->links[i], scope, window);
  return count;
}

static gint64
get_start (const Search *search, const TlRowLinks *row, guint32 position)
{
  return tl_link_get_range (&search->scope->view->links[row->links[position]]).from;
}

/* Returns: the first of the row's links that starts at or after @time */
static guint32
find_start (const Search *search, const TlRowLinks *row, gint64 time)
{
  guint32 low = 0;
  guint32 high = row->n_links;

  while (low < high) {
    guint32 middle = low + (high - low) / 2;

    if (get_start (search, row, middle) < time)
      low = middle + 1;
    else
      high = middle;
  }
  return low;
}

/* Returns: the first of the row's blocks with a link that reaches @time */
static guint32
find_block (const TlRowLinks *row, gint64 time)
{
  guint32 low = 0;
  guint32 high = (row->n_links + TL_LINK_BLOCK - 1) / TL_LINK_BLOCK;

  while (low < high) {
    guint32 middle = (low + high) / 2;

    if (row->blocks[middle].reached < time)
      low = middle + 1;
    else
      high = middle;
  }
  return low;
}

static gboolean
try_link (Search *search, guint32 link)
{
  gboolean within =
      tl_link_is_within (&search->scope->view->links[link], search->scope, search->window);

  if (within)
    g_array_append_val (search->found, link);
  return within;
}

/* Returns: FALSE if it stopped early, with more than @limit found in all or too many passed over */
static gboolean
list_row (Search *search, const TlRowLinks *row, guint limit)
{
  for (guint32 i = find_block (row, search->window.from) * TL_LINK_BLOCK;
       i < row->n_links && get_start (search, row, i) <= search->window.to; i++) {
    if (row->blocks[i / TL_LINK_BLOCK].latest < search->window.from)
      i += TL_LINK_BLOCK - 1;
    else if (try_link (search, row->links[i]) ? search->found->len > limit
                                              : --search->misses_left < 0)
      return FALSE;
  }
  return TRUE;
}

/* Takes the first link of each cell of time. The cells are a power of two long and tied to the
 * trace's clock, with a shift for each row, so that rows do not all pick the same moment. */
static void
sample_cells (Search *search, guint32 row_id, TlRange range, guint quota)
{
  const TlRowLinks *row = &search->index->rows[row_id];
  gint64 least_cell = tl_range_length (range) / quota;
  guint bits = least_cell > 0 ? MIN (g_bit_storage (least_cell), 61) : 0;
  gint64 cell = G_GINT64_CONSTANT (1) << bits;
  gint64 shift = (gint64) ((row_id * G_GUINT64_CONSTANT (0x9e3779b97f4a7c15)) >> 3 >> (61 - bits));

  for (gint64 time = range.from + ((shift - range.from) & (cell - 1)); time <= range.to;
       time += cell) {
    guint32 first = find_start (search, row, time);

    if (first < row->n_links && get_start (search, row, first) - time < cell)
      try_link (search, row->links[first]);
  }
}

static void
sample_row (Search *search, guint32 row_id, guint quota)
{
  const TlRowLinks *row = &search->index->rows[row_id];
  guint n_before = search->found->len;
  guint32 first;
  guint32 last;

  sample_cells (search, row_id, search->window, quota);
  if (search->found->len > n_before)
    return;

  first = find_start (search, row, search->window.from);
  last = find_start (search, row, search->window.to + 1);
  if (first < last) {
    /* A burst can be over before the window's first cell begins. */
    sample_cells (search, row_id,
                  (TlRange){ get_start (search, row, first), get_start (search, row, last - 1) },
                  quota);
  } else {
    /* Zoomed far in, every link may have started before the window. */
    search->misses_left = TL_LINK_BLOCK;
    list_row (search, row, n_before);
  }
}

static int
compare_ids (gconstpointer a, gconstpointer b)
{
  return (*(const guint32 *) a > *(const guint32 *) b) -
         (*(const guint32 *) a < *(const guint32 *) b);
}

/* A link is found from both its ends. */
static void
remove_repeats (GArray *links)
{
  guint length = 0;

  g_array_sort (links, compare_ids);
  for (guint i = 0; i < links->len; i++)
    if (i == 0 || g_array_index (links, guint32, i) != g_array_index (links, guint32, length - 1))
      g_array_index (links, guint32, length++) = g_array_index (links, guint32, i);
  g_array_set_size (links, length);
}

void
tl_links_thin (GArray *links, guint limit)
{
  if (links->len <= limit)
    return;
  for (guint64 i = 0; i < limit; i++)
    g_array_index (links, guint32, i) = g_array_index (links, guint32, i * links->len / limit);
  g_array_set_size (links, limit);
}

GArray *
tl_links_find (const TlScope *scope, TlRange window, const guint32 *rows, guint n_rows, guint limit,
               gboolean *sampled)
{
  Search search = { scope, tl_index_get_links (scope->index), window,
                    g_array_new (FALSE, FALSE, sizeof (guint32)),
                    (gint64) limit * MISSES_PER_LINK + (gint64) n_rows * 2 * TL_LINK_BLOCK };
  g_autoptr (GArray) linked = g_array_new (FALSE, FALSE, sizeof (guint32));
  g_autoptr (GArray) listed = NULL;
  guint sample_size = MAX (limit / SAMPLE_THINNING, 1);
  guint n_sampled_rows;
  gboolean whole = TRUE;

  for (guint i = 0; i < n_rows; i++) {
    if (search.index->rows[rows[i]].n_links > 0) {
      g_array_append_val (linked, rows[i]);
      whole = whole && list_row (&search, &search.index->rows[rows[i]], 2 * limit);
    }
  }
  remove_repeats (search.found);
  *sampled = !whole || search.found->len > limit;
  if (!*sampled)
    return search.found;

  listed = g_steal_pointer (&search.found);
  search.found = g_array_new (FALSE, FALSE, sizeof (guint32));
  n_sampled_rows = MIN (linked->len, sample_size);
  for (guint64 i = 0; i < n_sampled_rows; i++)
    sample_row (&search, g_array_index (linked, guint32, i * linked->len / n_sampled_rows),
                sample_size / n_sampled_rows);

  /* Among thousands of rows, the few that talk in this window may all have been passed over. */
  if (search.found->len == 0) {
    tl_links_thin (listed, sample_size);
    g_array_append_vals (search.found, listed->data, listed->len);
  }
  remove_repeats (search.found);
  return search.found;
}

TlSpanRef
tl_links_get_span (TlIndex *index, guint32 id)
{
  const TlLinkIndex *links = tl_index_get_links (index);

  return index->base == NULL && id < links->n_ids ? links->spans[id] : TL_NO_SPAN;
}

/* Marks what can be reached from @start in one direction, and adds the links on the way. */
static void
follow_links (const TlView *view, guint32 start, gboolean forward, GByteArray *members,
              GArray *chain, GCancellable *cancellable)
{
  g_autofree guint32 *heads = g_new0 (guint32, members->len); /* by span: one more than a link */
  g_autofree guint32 *nexts = g_new (guint32, view->n_links);
  g_autoptr (GArray) waiting = g_array_new (FALSE, FALSE, sizeof (guint32));

  for (guint32 i = 0; i < view->n_links; i++) {
    guint32 source = forward ? view->links[i].from_span : view->links[i].to_span;

    if (i % TL_CANCEL_STRIDE == 0 && g_cancellable_is_cancelled (cancellable))
      return;
    nexts[i] = heads[source];
    heads[source] = source != 0 ? i + 1 : 0;
  }

  g_array_append_val (waiting, start);
  for (guint i = 0; i < waiting->len; i++) {
    guint32 span = g_array_index (waiting, guint32, i);

    if (i % TL_CANCEL_STRIDE == 0 && g_cancellable_is_cancelled (cancellable))
      return;
    members->data[span] = span != 0;
    for (; heads[span] != 0; heads[span] = nexts[heads[span] - 1]) {
      guint32 link = heads[span] - 1;

      g_array_append_val (chain, link);
      g_array_append_vals (waiting,
                           forward ? &view->links[link].to_span : &view->links[link].from_span, 1);
    }
  }
}

TlSpanSet *
tl_links_find_chain (const TlView *view, guint32 id, GCancellable *cancellable, GError **error)
{
  g_autoptr (TlSpanSet) chain = tl_span_set_new (view, error);
  g_autoptr (GByteArray) flags = NULL;
  guint32 n_ids = id + 1;

  if (chain == NULL)
    return NULL;
  for (guint32 i = 0; i < view->n_links; i++)
    n_ids = MAX (n_ids, MAX (view->links[i].from_span, view->links[i].to_span) + 1);
  flags = g_byte_array_new_take (g_malloc0 (n_ids), n_ids);

  follow_links (view, id, FALSE, flags, chain->links, cancellable);
  follow_links (view, id, TRUE, flags, chain->links, cancellable);
  if (g_cancellable_set_error_if_cancelled (cancellable, error))
    return NULL;
  remove_repeats (chain->links);

  for (TlSpanRef span = { 0, 0 }; span.lane < view->n_lanes; span.lane++) {
    for (span.index = 0; span.index < view->lanes[span.lane].n_spans; span.index++) {
      guint32 member = tl_lane_get_id (&view->lanes[span.lane], span.index);

      if (span.index % TL_CANCEL_STRIDE == 0 &&
          g_cancellable_set_error_if_cancelled (cancellable, error))
        return NULL;
      if (member < n_ids && flags->data[member])
        tl_span_set_add (chain, span);
    }
  }
  return g_steal_pointer (&chain);
}
