#include "tl-diff.h"

#include <glib/gi18n-lib.h>
#include <math.h>

TlDiff *
tl_diff_new (void)
{
  TlDiff *self = g_new0 (TlDiff, 1);

  self->entries = g_array_new (FALSE, FALSE, sizeof (TlDiffEntry));
  return self;
}

void
tl_diff_free (TlDiff *self)
{
  g_array_unref (self->entries);
  tl_interner_clear (&self->names);
  g_free (self);
}

static gint64
add_within_limit (gint64 a, gint64 b)
{
  return b > G_MAXINT64 - a ? G_MAXINT64 : a + b;
}

static gboolean
add (TlDiff *self, TlRun run, const TlTotal *total, GError **error)
{
  guint32 id = tl_interner_add (&self->names, total->name, strlen (total->name), error);
  TlDiffEntry *entry;

  if (id == TL_NONE)
    return FALSE;
  if (id == self->entries->len)
    g_array_append_vals (self->entries, &(TlDiffEntry){ id }, 1);
  entry = &g_array_index (self->entries, TlDiffEntry, id);
  entry->present[run] = TRUE;
  entry->spans[run] = add_within_limit (entry->spans[run], total->count);
  entry->total[run] = add_within_limit (entry->total[run], total->time);
  return TRUE;
}

typedef struct {
  gint64 count;
  gint64 time;
} Sum;

typedef struct {
  const TlScope *scope;
  TlRange window;
  GCancellable *cancellable;
  Sum *sums;    /* by worker, then label */
  gsize stride; /* padded, so that workers share no cache line */
} Scan;

static void
sum_lane (gsize item, guint worker, gpointer data)
{
  const Scan *scan = data;
  const TlLane *lane = tl_scope_get_lane (scan->scope, item);
  TlSlice spans = tl_lane_find (lane, scan->window);
  Sum *sums = scan->sums + worker * scan->stride;

  for (TlSlice stride; tl_slice_take_stride (&spans, &stride, scan->cancellable);) {
    for (guint32 i = stride.first; i < stride.last; i++) {
      sums[lane->labels[i]].count++;
      sums[lane->labels[i]].time += tl_lane_get_clipped (lane, i, scan->window);
    }
  }
}

gboolean
tl_diff_add_spans (TlDiff *self, TlRun run, const TlScope *scope, TlRange window,
                   GCancellable *cancellable, GError **error)
{
  const TlView *view = scope->view;
  gsize stride = (gsize) view->n_labels + 8;
  g_autofree Sum *sums = g_new0 (Sum, stride * tl_parallel_get_n_workers ());

  self->wall[run] = tl_range_length (window);
  tl_parallel_for (scope->n_lanes, sum_lane, &(Scan){ scope, window, cancellable, sums, stride });

  for (guint32 label = 0; label < view->n_labels; label++) {
    TlTotal total = { tl_view_get_name (view, view->labels[label].name) };

    for (guint worker = 0; worker < tl_parallel_get_n_workers (); worker++) {
      total.count += sums[worker * stride + label].count;
      total.time += sums[worker * stride + label].time;
    }
    if (total.count > 0 && !add (self, run, &total, error))
      return FALSE;
  }
  return !g_cancellable_set_error_if_cancelled (cancellable, error);
}

gboolean
tl_diff_add_totals (TlDiff *self, TlRun run, const TlTrace *trace, GError **error)
{
  self->wall[run] = trace->wall_time;
  for (guint i = 0; i < trace->totals->len; i++)
    if (!add (self, run, &g_array_index (trace->totals, TlTotal, i), error))
      return FALSE;
  return TRUE;
}

gboolean
tl_diff_has_names (const TlDiff *self, TlRun run)
{
  for (guint i = 0; i < self->entries->len; i++)
    if (g_array_index (self->entries, TlDiffEntry, i).present[run])
      return TRUE;
  return FALSE;
}

static gint64
get_change (const gint64 *values)
{
  return values[TL_RUN_BEFORE] == TL_NO_INTEGER || values[TL_RUN_AFTER] == TL_NO_INTEGER
             ? TL_NO_INTEGER
             : values[TL_RUN_AFTER] - values[TL_RUN_BEFORE];
}

static int
compare_entries (gconstpointer a, gconstpointer b, gpointer names)
{
  const TlDiffEntry *x = a;
  const TlDiffEntry *y = b;
  gint64 x_size = ABS (x->total[TL_RUN_AFTER] - x->total[TL_RUN_BEFORE]);
  gint64 y_size = ABS (y->total[TL_RUN_AFTER] - y->total[TL_RUN_BEFORE]);

  if (x_size != y_size)
    return x_size > y_size ? -1 : 1;
  return strcmp (tl_interner_get (names, x->name), tl_interner_get (names, y->name));
}

void
tl_diff_sort (TlDiff *self)
{
  g_array_sort_with_data (self->entries, compare_entries, &self->names);
}

/* One division, so that a growth of exactly the limit that a user typed equals it. */
static double
get_percent (const gint64 *values)
{
  gint64 change = get_change (values);

  if (change == TL_NO_INTEGER)
    return NAN;
  if (values[TL_RUN_BEFORE] == 0)
    return change > 0 ? INFINITY : 0;
  return (double) change * 100 / (double) values[TL_RUN_BEFORE];
}

double
tl_diff_get_growth (const TlDiff *self)
{
  return get_percent (self->wall);
}

static const TlTableColumn columns[] = {
  { "name", N_ ("Name"), TL_CELL_TEXT },
  { "status", N_ ("Status"), TL_CELL_TEXT, .is_term = TRUE },
  { "total_before_ns", N_ ("Total Before"), TL_CELL_DURATION },
  { "total_after_ns", N_ ("Total After"), TL_CELL_DURATION },
  { "total_change_ns", N_ ("Change"), TL_CELL_DURATION, .is_change = TRUE },
  { "total_change", N_ ("Relative"), TL_CELL_FRACTION, .is_change = TRUE },
  { "spans_before", N_ ("Count Before"), TL_CELL_COUNT },
  { "spans_after", N_ ("Count After"), TL_CELL_COUNT },
  { "spans_change", N_ ("Change"), TL_CELL_COUNT, .is_change = TRUE },
  { "mean_before_ns", N_ ("Mean Before"), TL_CELL_DURATION },
  { "mean_after_ns", N_ ("Mean After"), TL_CELL_DURATION },
  { "mean_change_ns", N_ ("Change"), TL_CELL_DURATION, .is_change = TRUE },
};

static gint64
get_mean (const TlDiffEntry *entry, TlRun run)
{
  gint64 count = entry->spans[run];
  gint64 total = entry->total[run];

  return count > 0 ? total / count + (total % count >= count - total % count) : TL_NO_INTEGER;
}

TlTable *
tl_diff_tabulate (const TlDiff *self)
{
  TlTable *table = tl_table_new (columns, G_N_ELEMENTS (columns));
  /* Translators: these two mark a name that only one of two compared runs has. */
  const char *appeared = N_ ("new");
  const char *vanished = N_ ("vanished");

  for (guint i = 0; i < self->entries->len; i++) {
    const TlDiffEntry *entry = &g_array_index (self->entries, TlDiffEntry, i);
    const gint64 means[] = { get_mean (entry, TL_RUN_BEFORE), get_mean (entry, TL_RUN_AFTER) };
    double percent = get_percent (entry->total);
    TlCell cells[] = {
      { .text = tl_interner_get (&self->names, entry->name) },
      { .text = !entry->present[TL_RUN_BEFORE]  ? appeared
                : !entry->present[TL_RUN_AFTER] ? vanished
                                                : NULL },
      { .integer = entry->total[TL_RUN_BEFORE] },
      { .integer = entry->total[TL_RUN_AFTER] },
      { .integer = get_change (entry->total) },
      { .real = isfinite (percent) ? percent / 100 : NAN },
      { .integer = entry->spans[TL_RUN_BEFORE] },
      { .integer = entry->spans[TL_RUN_AFTER] },
      { .integer = get_change (entry->spans) },
      { .integer = means[TL_RUN_BEFORE] },
      { .integer = means[TL_RUN_AFTER] },
      { .integer = get_change (means) },
    };

    tl_table_append (table, cells);
  }
  return table;
}

char *
tl_diff_describe (const TlDiff *self)
{
  double growth = tl_diff_get_growth (self);
  TlShortText change;

  if (isnan (growth))
    return g_strdup (_ ("The wall time of one run is not known"));
  change = isinf (growth) ? tl_format_duration (get_change (self->wall))
                          : tl_format_percent (growth / 100);
  return g_strdup_printf (_ ("The wall time went from %s to %s (%s%s)"),
                          tl_format_duration (self->wall[TL_RUN_BEFORE]).text,
                          tl_format_duration (self->wall[TL_RUN_AFTER]).text, growth > 0 ? "+" : "",
                          change.text);
}
