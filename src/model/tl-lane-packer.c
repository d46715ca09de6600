#include "tl-lane-packer.h"

#include <glib/gi18n-lib.h>

#include "tl-sort.h"
#include "tl-view.h"

typedef struct {
  gint64 start;
  gint64 end;
  double value;
  guint32 label;
  guint32 tag;
  guint32 position;
} Span;

typedef struct {
  GArray *piles;
  TlStore *store;
  TlStore *scratch;
  gboolean has_values;
} Packer;

static void
clear_pile (gpointer data)
{
  TlPile *pile = data;

  tl_column_clear (&pile->starts);
  tl_column_clear (&pile->ends);
  tl_column_clear (&pile->labels);
  tl_column_clear (&pile->values);
  tl_column_clear (&pile->tags);
}

static TlPile
make_pile (TlStore *store, guint32 level)
{
  return (TlPile){
    .level = level,
    .starts = tl_column_new (store),
    .ends = tl_column_new (store),
    .labels = tl_column_new (store),
    .values = tl_column_new (store),
    .tags = tl_column_new (store),
  };
}

GArray *
tl_piles_new (void)
{
  GArray *piles = g_array_new (FALSE, FALSE, sizeof (TlPile));

  g_array_set_clear_func (piles, clear_pile);
  return piles;
}

static gboolean
refuse_depth (GError **error)
{
  g_set_error (error, TL_ERROR, TL_ERROR_LIMIT, _ ("Spans are nested more than %d levels deep"),
               TL_MAX_LEVELS);
  return FALSE;
}

static TlPile *
ensure_pile (GArray *piles, TlStore *store, guint32 level)
{
  guint low = 0;
  guint high = piles->len;

  while (low < high) {
    guint middle = (low + high) / 2;

    if (g_array_index (piles, TlPile, middle).level < level)
      low = middle + 1;
    else
      high = middle;
  }
  if (low == piles->len || g_array_index (piles, TlPile, low).level != level) {
    TlPile pile = make_pile (store, level);

    g_array_insert_val (piles, low, pile);
  }
  return &g_array_index (piles, TlPile, low);
}

/* Call before the spans of @batch are counted in @pile. */
static gboolean
add_tags (TlPile *pile, const TlSpanBatch *batch, GError **error)
{
  gsize length = tl_pile_get_length (pile);
  gsize n_tagged = pile->tags.size / sizeof (guint32);
  guint32 *tags;

  if (n_tagged == 0 && batch->ids == NULL && !batch->open_ended)
    return TRUE;
  if (!tl_column_grow (&pile->tags, (length + batch->n_spans - n_tagged) * sizeof (guint32), error))
    return FALSE;

  tags = pile->tags.data;
  for (gsize i = n_tagged; i < length; i++) {
    if (!tl_store_check_step (pile->tags.store, i, error))
      return FALSE;
    tags[i] = 0;
  }
  for (gsize i = 0; i < batch->n_spans; i++)
    tags[length + i] = (batch->ids != NULL ? batch->ids[i] & TL_MAX_SPAN_ID : 0) |
                       (batch->open_ended ? TL_TAG_OPEN_ENDED : 0);
  return TRUE;
}

/* All of it or none, because another thread may add to the pile before it hears of a failure. */
static gboolean
append_batch (TlPile *pile, const TlSpanBatch *batch, GError **error)
{
  const gsize sizes[] = {
    pile->starts.size, pile->ends.size, pile->labels.size, pile->values.size, pile->tags.size,
  };
  gsize n = batch->n_spans;

  if (add_tags (pile, batch, error) &&
      tl_column_append (&pile->starts, batch->starts, n * sizeof (gint64), error) &&
      tl_column_append (&pile->ends, batch->ends, n * sizeof (gint64), error) &&
      tl_column_append (&pile->labels, batch->labels, n * sizeof (guint32), error) &&
      (batch->values == NULL ||
       tl_column_append (&pile->values, batch->values, n * sizeof (double), error)))
    return TRUE;

  pile->starts.size = sizes[0];
  pile->ends.size = sizes[1];
  pile->labels.size = sizes[2];
  pile->values.size = sizes[3];
  pile->tags.size = sizes[4];
  return FALSE;
}

gboolean
tl_piles_add (GArray *piles, TlStore *store, const TlSpanBatch *batch, GError **error)
{
  gsize n = batch->n_spans;
  gboolean bad_time = FALSE;
  TlPile *pile;
  gsize length;
  gint64 last_end;

  if (batch->level >= TL_MAX_LEVELS && batch->level != TL_LEVEL_ANY)
    return refuse_depth (error);
  if (n == 0)
    return TRUE;

  pile = ensure_pile (piles, store, batch->level);
  length = tl_pile_get_length (pile);
  if (length + n > G_MAXINT32) {
    g_set_error (error, TL_ERROR, TL_ERROR_LIMIT, _ ("One lane has more than %d spans"),
                 G_MAXINT32);
    return FALSE;
  }

  last_end = length > 0 ? ((const gint64 *) pile->ends.data)[length - 1] : G_MININT64;
  for (gsize i = 0; i < n; i++) {
    bad_time |= (batch->starts[i] < -TL_MAX_TIME) | (batch->ends[i] > TL_MAX_TIME) |
                (batch->ends[i] < batch->starts[i]);
    pile->disordered |= batch->starts[i] < last_end;
    last_end = batch->ends[i];
  }
  if (bad_time) {
    g_set_error_literal (
        error, TL_ERROR, TL_ERROR_LIMIT,
        _ ("A span ends before it starts, or lies more than 146 years from the clock’s zero"));
    return FALSE;
  }

  return append_batch (pile, batch, error);
}

static gboolean
add_span (const Packer *self, guint32 level, const Span *span, GError **error)
{
  TlSpanBatch batch = {
    .level = level,
    .n_spans = 1,
    .starts = &span->start,
    .ends = &span->end,
    .labels = &span->label,
    .values = self->has_values ? &span->value : NULL,
    .ids = span->tag != 0 ? &span->tag : NULL,
    .open_ended = (span->tag & TL_TAG_OPEN_ENDED) != 0,
  };

  return tl_piles_add (self->piles, self->store, &batch, error);
}

/* Moves the spans of @pile to the end of @spans. */
static gboolean
drain_pile (const Packer *self, TlPile *pile, TlColumn *spans, GError **error)
{
  const gint64 *starts = pile->starts.data;
  const gint64 *ends = pile->ends.data;
  const guint32 *labels = pile->labels.data;
  const double *values = pile->values.data;
  const guint32 *tags = pile->tags.data;

  for (gsize i = 0; i < tl_pile_get_length (pile); i++) {
    Span span = {
      starts[i], ends[i], values != NULL ? values[i] : 0, labels[i], tags != NULL ? tags[i] : 0, i
    };

    if (!tl_store_check_step (self->store, i, error) ||
        !tl_column_append (spans, &span, sizeof span, error))
      return FALSE;
  }
  clear_pile (pile);
  *pile = make_pile (self->store, pile->level);
  return TRUE;
}

#define COMPARE(a, b) (((a) > (b)) - ((a) < (b)))

/* Within a level, an instant precedes the span whose start it shares. */
static int
compare_siblings (const void *a, const void *b)
{
  const Span *x = a;
  const Span *y = b;

  if (x->start != y->start)
    return COMPARE (x->start, y->start);
  if ((x->end > x->start) != (y->end > y->start))
    return COMPARE (x->end, y->end);
  return COMPARE (x->position, y->position);
}

static int
compare_parents_first (const void *a, const void *b)
{
  const Span *x = a;
  const Span *y = b;

  if (x->start != y->start)
    return COMPARE (x->start, y->start);
  return x->end != y->end ? COMPARE (y->end, x->end) : COMPARE (x->position, y->position);
}

/* Sorts one given level, and moves the spans that do not fit to @homeless. */
static gboolean
sort_level (const Packer *self, TlPile *pile, TlColumn *homeless, GError **error)
{
  g_auto (TlColumn) column = tl_column_new (self->scratch);
  gsize n = tl_pile_get_length (pile);
  gint64 last_end = G_MININT64;
  Span *spans;

  if (!drain_pile (self, pile, &column, error) ||
      !tl_sort (column.data, n, sizeof (Span), compare_siblings, self->scratch, error))
    return FALSE;
  spans = column.data;

  for (gsize i = 0; i < n; i++) {
    if (!tl_store_check_step (self->store, i, error))
      return FALSE;
    if (spans[i].start < last_end) {
      if (!tl_column_append (homeless, &spans[i], sizeof (Span), error))
        return FALSE;
    } else if (add_span (self, pile->level, &spans[i], error)) {
      last_end = spans[i].end;
    } else {
      return FALSE;
    }
  }
  return TRUE;
}

/* A tree of the times at which lanes fall free, each node holding the earliest below it. It finds
 * the first free lane in logarithmic time, however deep the spans nest. */
typedef struct {
  gint64 *free_at;
  gsize n_leaves;
} LaneTree;

static void
grow_tree (LaneTree *self)
{
  gsize n_leaves = MAX (2 * self->n_leaves, 2);
  gint64 *free_at = g_new (gint64, 2 * n_leaves);

  for (gsize i = 0; i < n_leaves; i++)
    free_at[n_leaves + i] = i < self->n_leaves ? self->free_at[self->n_leaves + i] : G_MININT64;
  for (gsize node = n_leaves - 1; node > 0; node--)
    free_at[node] = MIN (free_at[2 * node], free_at[2 * node + 1]);
  g_free (self->free_at);
  *self = (LaneTree){ free_at, n_leaves };
}

static gsize
claim_first_lane (LaneTree *self, const Span *span)
{
  gsize leaf = 1;

  if (self->n_leaves == 0 || self->free_at[1] > span->start)
    grow_tree (self);
  while (leaf < self->n_leaves)
    leaf = 2 * leaf + (self->free_at[2 * leaf] > span->start);

  self->free_at[leaf] = span->end;
  for (gsize node = leaf / 2; node > 0; node /= 2)
    self->free_at[node] = MIN (self->free_at[2 * node], self->free_at[2 * node + 1]);
  return leaf - self->n_leaves;
}

/* Gives each span the first free lane from @first_level on. */
static gboolean
fit_first (const Packer *self, guint32 first_level, TlColumn *column, GError **error)
{
  Span *spans = column->data;
  gsize n = column->size / sizeof (Span);
  LaneTree tree = { 0 };
  gboolean fitted = tl_sort (spans, n, sizeof (Span), compare_parents_first, self->scratch, error);

  for (gsize i = 0; i < n && fitted; i++)
    fitted = tl_store_check_step (self->store, i, error) &&
             add_span (self, first_level + claim_first_lane (&tree, &spans[i]), &spans[i], error);
  g_free (tree.free_at);
  return fitted;
}

gboolean
tl_piles_pack (GArray *piles, TlStore *store, TlStore *scratch, GError **error)
{
  g_auto (TlColumn) homeless = tl_column_new (scratch);
  Packer self = { piles, store, scratch };
  guint32 next_level = 0;

  /* A reader may have gone on after the first batch of a level was refused. */
  for (guint i = piles->len; i-- > 0;)
    if (tl_pile_get_length (&g_array_index (piles, TlPile, i)) == 0)
      g_array_remove_index (piles, i);

  for (guint i = 0; i < piles->len; i++) {
    TlPile *pile = &g_array_index (piles, TlPile, i);

    self.has_values |= pile->values.size > 0;
    if (pile->level != TL_LEVEL_ANY) {
      if (pile->disordered && !sort_level (&self, pile, &homeless, error))
        return FALSE;
      next_level = pile->level + 1;
    } else if (!pile->disordered && homeless.size == 0 && next_level < TL_MAX_LEVELS) {
      pile->level = next_level;
    } else {
      if (!drain_pile (&self, pile, &homeless, error))
        return FALSE;
      g_array_remove_index (piles, i);
    }
  }
  return homeless.size == 0 || fit_first (&self, next_level, &homeless, error);
}
