#include "tl-profile.h"

#include <glib/gi18n-lib.h>
#include <math.h>

/* The columns of figures: outside any span, the kinds, and the rest if there is any. */
#define OUTSIDE 0
#define MAX_COLUMNS (TL_MAX_PROFILE_KINDS + 2)

/* A stretch searches every lane of its row, so it has to be worth that. */
#define STRETCH_SPANS_PER_LANE 32

typedef struct {
  const TlScope *scope;
  TlRange window;
  GCancellable *cancellable;
  guint8 *columns; /* by kind */
  guint n_columns;
  gint64 *times; /* by row, then column */
} Build;

static void
add_column (TlProfile *self, Build *build, const char *id, const char *title)
{
  tl_table_add_column (
      self->times, &(TlTableColumnInfo){ sizeof (TlTableColumnInfo), id, title, TL_CELL_DURATION });
  tl_table_add_column (self->shares, &(TlTableColumnInfo){ sizeof (TlTableColumnInfo), id, title,
                                                           TL_CELL_FRACTION });
  build->n_columns++;
}

/* The window chooses the kinds, but the whole view orders them, so that they keep their places. */
static void
choose_columns (TlProfile *self, Build *build)
{
  const TlScope *scope = build->scope;
  const TlTally *order = &scope->index->kinds;
  const TlTableColumnInfo row_column = { sizeof row_column, "row", _ ("Row"), TL_CELL_TEXT };
  g_auto (TlTally) kinds = tl_tally_new (scope->view->n_kinds);

  for (guint32 i = 0; i < scope->n_lanes; i++)
    tl_index_tally_kinds (scope->index, scope->lanes[i], build->window, &kinds);
  tl_tally_sort (&kinds);
  for (guint32 i = 0; i < MIN (kinds.n_used, TL_MAX_PROFILE_KINDS); i++)
    build->columns[kinds.used[i]] = tl_tally_get (&kinds, kinds.used[i]) > 0;

  tl_table_add_column (self->times, &row_column);
  tl_table_add_column (self->shares, &row_column);
  add_column (self, build, "outside", _ ("(outside)"));
  for (guint32 i = 0; i < order->n_used; i++) {
    const char *name = scope->view->kinds[order->used[i]].name;

    if (build->columns[order->used[i]]) {
      build->columns[order->used[i]] = build->n_columns;
      add_column (self, build, name, name);
    }
  }

  for (guint32 i = TL_MAX_PROFILE_KINDS; i < kinds.n_used; i++)
    build->columns[kinds.used[i]] = build->n_columns;
  if (kinds.n_used > TL_MAX_PROFILE_KINDS)
    add_column (self, build, "others", _ ("(others)"));
}

static void
append_range (GArray *ranges, TlRange range)
{
  TlRange *last = ranges->len > 0 ? &g_array_index (ranges, TlRange, ranges->len - 1) : NULL;

  if (last != NULL && range.from <= last->to)
    last->to = MAX (last->to, range.to);
  else
    g_array_append_val (ranges, range);
}

/* Adds up what the spans of @lane have in @stretch but outside @deeper, which are ranges in time
 * order. @both: (nullable): gets the union of the two */
static void
add_lane (const Build *build, const TlLane *lane, TlRange stretch, const GArray *deeper,
          gint64 *times, GArray *both)
{
  const TlRange *ranges = (const TlRange *) (gconstpointer) deeper->data;
  TlSlice slice = tl_lane_find (lane, stretch);
  guint next = 0;
  guint merged = 0;

  for (guint32 i = slice.first; i < slice.last; i++) {
    TlRange span = { MAX (lane->starts[i], stretch.from), MIN (lane->ends[i], stretch.to) };
    gint64 own = tl_range_length (span);

    while (next < deeper->len && ranges[next].to <= span.from)
      next++;
    for (guint j = next; j < deeper->len && ranges[j].from < span.to; j++)
      own -= MIN (ranges[j].to, span.to) - MAX (ranges[j].from, span.from);
    times[build->columns[build->scope->view->labels[lane->labels[i]].kind]] += own;
    times[OUTSIDE] -= own;

    for (; both != NULL && merged < deeper->len && ranges[merged].from <= span.from; merged++)
      append_range (both, ranges[merged]);
    if (both != NULL)
      append_range (both, span);
  }
  for (; both != NULL && merged < deeper->len; merged++)
    append_range (both, ranges[merged]);
}

static gboolean
is_crowded (const Build *build, TlSlice lanes, TlRange stretch)
{
  guint64 n_spans = 0;

  for (guint32 i = lanes.first; i < lanes.last; i++) {
    TlSlice spans = tl_lane_find (tl_scope_get_lane (build->scope, i), stretch);

    n_spans += spans.last - spans.first;
  }
  return tl_range_length (stretch) > 1 &&
         n_spans > TL_CANCEL_STRIDE + (lanes.last - lanes.first) * STRETCH_SPANS_PER_LANE;
}

/* Halving a crowded stretch bounds the memory, and the time between looks at the cancellable. */
static void
add_stretch (const Build *build, TlSlice lanes, TlRange stretch, gint64 *times)
{
  gint64 middle = stretch.from + tl_range_length (stretch) / 2;
  g_autoptr (GArray) deeper = NULL;

  if (g_cancellable_is_cancelled (build->cancellable))
    return;
  if (is_crowded (build, lanes, stretch)) {
    add_stretch (build, lanes, (TlRange){ stretch.from, middle }, times);
    add_stretch (build, lanes, (TlRange){ middle, stretch.to }, times);
    return;
  }

  deeper = g_array_new (FALSE, FALSE, sizeof (TlRange));
  for (guint32 i = lanes.last;
       i-- > lanes.first && !g_cancellable_is_cancelled (build->cancellable);) {
    GArray *both = g_array_new (FALSE, FALSE, sizeof (TlRange));

    add_lane (build, tl_scope_get_lane (build->scope, i), stretch, deeper, times,
              i > lanes.first ? both : NULL);
    g_array_unref (deeper);
    deeper = both;
  }
}

static void
add_row (gsize item, guint worker, gpointer data)
{
  const Build *build = data;
  gint64 *times = &build->times[item * build->n_columns];

  times[OUTSIDE] = tl_range_length (build->window);
  add_stretch (build, tl_scope_get_row_lanes (build->scope, item), build->window, times);
}

static void
append_figures (TlProfile *self, const Build *build, const char *name, const gint64 *figures,
                guint32 key)
{
  TlCell times[MAX_COLUMNS + 1] = { { .text = name } };
  TlCell shares[MAX_COLUMNS + 1] = { { .text = name } };

  for (guint i = 0; i < build->n_columns; i++) {
    times[i + 1].integer = figures[i] > 0 ? figures[i] : TL_NO_INTEGER;
    shares[i + 1].real =
        figures[i] > 0 ? (double) figures[i] / (double) tl_range_length (build->window) : NAN;
  }
  tl_table_append (self->times, times);
  tl_table_append (self->shares, shares);
  tl_table_set_key (self->times, key);
  tl_table_set_key (self->shares, key);
}

static void
fill_tables (TlProfile *self, const Build *build)
{
  const TlScope *scope = build->scope;
  double sums[MAX_COLUMNS] = { 0 };
  guint32 counts[MAX_COLUMNS] = { 0 };
  gint64 means[MAX_COLUMNS] = { 0 };
  gint64 maxima[MAX_COLUMNS] = { 0 };

  for (guint32 row = 0; row < scope->n_rows; row++) {
    const gint64 *times = &build->times[(gsize) row * build->n_columns];

    append_figures (self, build, scope->view->rows[scope->rows[row]].name, times, scope->rows[row]);
    for (guint i = 0; i < build->n_columns; i++) {
      sums[i] += (double) times[i];
      counts[i] += times[i] > 0;
      maxima[i] = MAX (maxima[i], times[i]);
    }
  }

  for (guint i = 0; i < build->n_columns; i++)
    means[i] = llround (sums[i] / MAX (counts[i], 1));
  append_figures (self, build, _ ("Mean"), means, TL_NONE);
  append_figures (self, build, _ ("Maximum"), maxima, TL_NONE);
}

gboolean
tl_profile_init (TlProfile *self, const TlScope *scope, TlRange window, GCancellable *cancellable)
{
  g_autofree guint8 *columns = g_new0 (guint8, scope->view->n_kinds);
  g_autofree gint64 *times = NULL;
  Build build = { scope, window, cancellable, columns };

  *self = (TlProfile){ tl_table_new_named ("profile", _ ("Profile")),
                       tl_table_new_named ("shares", _ ("Profile")) };
  choose_columns (self, &build);
  build.times = times = g_new0 (gint64, (gsize) scope->n_rows * build.n_columns);
  tl_parallel_for (scope->n_rows, add_row, &build);
  if (g_cancellable_is_cancelled (cancellable))
    return FALSE;

  fill_tables (self, &build);
  return TRUE;
}

void
tl_profile_clear (TlProfile *self)
{
  g_clear_pointer (&self->times, tl_table_unref);
  g_clear_pointer (&self->shares, tl_table_unref);
}
