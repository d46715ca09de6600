#include "sample.h"
#include "tl-histogram.h"
#include "tl-summary.h"
#include "tl-view-builder.h"

/* The expected figures lie in one array: all, then the groups, rows, kinds and names. */
typedef struct {
  const Sample *sample;
  guint rows;
  guint kinds;
  guint names;
  TlFigures *figures;
  guint32 *counts; /* of rows, at the moment being looked at */
  GArray *owners;  /* positions in those two */
} Expected;

static void
own (Expected *self, guint position)
{
  g_array_append_val (self->owners, position);
}

static void
own_row (Expected *self, guint32 row)
{
  const TlView *view = self->sample->view;

  own (self, 0);
  own (self, self->rows + row);
  for (guint32 group = view->rows[row].group; group != TL_NONE; group = view->groups[group].parent)
    own (self, 1 + group);
}

static void
own_label (Expected *self, TlSpanRef span)
{
  own (self, self->kinds + tl_view_get_span_label (self->sample->view, span).kind);
  own (self, self->names + tl_view_get_span_label (self->sample->view, span).name);
}

static void
add_span (Expected *self, TlSpanRef span)
{
  TlRange range = tl_view_get_span_range (self->sample->view, span);
  gint64 length = tl_range_length (range);

  g_array_set_size (self->owners, 0);
  own_row (self, self->sample->view->lanes[span.lane].row);
  own_label (self, span);
  for (guint i = 0; i < self->owners->len && is_in_window (range, self->sample->window); i++) {
    TlFigures *figures = &self->figures[g_array_index (self->owners, guint, i)];

    figures->shortest = figures->spans++ == 0 ? length : MIN (figures->shortest, length);
    figures->longest = MAX (figures->longest, length);
    figures->total += get_overlap (range, self->sample->window);
    figures->full += length;
  }
}

/* Returns: the span that runs just after @time, if any. @next is by lane, and only moves on. */
static TlSpanRef
find_running (const TlView *view, guint32 lane, guint32 *next, gint64 time)
{
  const TlLane *spans = &view->lanes[lane];

  while (next[lane] < spans->n_spans && spans->ends[next[lane]] <= time)
    next[lane]++;
  return next[lane] < spans->n_spans && spans->starts[next[lane]] <= time
             ? (TlSpanRef){ lane, next[lane] }
             : TL_NO_SPAN;
}

/* Counts the row towards the owners from @first on. */
static void
count_owners (Expected *self, guint first)
{
  for (guint i = first; i < self->owners->len; i++) {
    guint owner = g_array_index (self->owners, guint, i);

    self->counts[owner]++;
    self->figures[owner].peak = MAX (self->figures[owner].peak, self->counts[owner]);
  }
}

static void
add_innermost (Expected *self, guint32 row, guint32 *next, TlRange moment)
{
  const TlView *view = self->sample->view;
  guint first = self->owners->len;
  TlSpanRef span = TL_NO_SPAN;

  for (guint32 i = view->rows[row].n_lanes; i-- > 0 && span.lane == TL_NONE;)
    if (!self->sample->hidden_levels[view->lanes[view->rows[row].first_lane + i].level])
      span = find_running (view, view->rows[row].first_lane + i, next, moment.from);
  if (span.lane == TL_NONE)
    return;

  own_label (self, span);
  count_owners (self, first);
  own_row (self, row);
  for (guint i = first; i < self->owners->len; i++)
    self->figures[g_array_index (self->owners, guint, i)].self += tl_range_length (moment);
}

static void
add_busy (Expected *self, const TlView *base, guint32 row, guint32 *next, TlRange moment)
{
  guint first = self->owners->len;

  for (guint32 i = 0; i < base->rows[row].n_lanes && self->owners->len == first; i++) {
    TlSpanRef span = find_running (base, base->rows[row].first_lane + i, next, moment.from);

    if (span.lane != TL_NONE && base->kinds[tl_view_get_span_label (base, span).kind].useful)
      own_row (self, row);
  }
  count_owners (self, first);
  for (guint i = first; i < self->owners->len; i++)
    self->figures[g_array_index (self->owners, guint, i)].busy += tl_range_length (moment);
}

/* Returns: the first start or end after @time, or @limit if that is earlier */
static gint64
find_change (const TlView *view, guint32 *next, gint64 time, gint64 limit)
{
  for (guint32 i = 0; i < view->n_lanes; i++) {
    const TlLane *lane = &view->lanes[i];
    gboolean running = find_running (view, i, next, time).lane != TL_NONE;

    if (next[i] < lane->n_spans)
      limit = MIN (limit, running ? lane->ends[next[i]] : lane->starts[next[i]]);
  }
  return limit;
}

/* Looks at every row afresh in each stretch of time in which nothing changes. */
static void
add_moments (Expected *self)
{
  const Sample *sample = self->sample;
  const TlView *base = sample->view->base != NULL ? sample->view->base : sample->view;
  g_autofree guint32 *next = g_new0 (guint32, sample->view->n_lanes + 1);
  g_autofree guint32 *base_next = g_new0 (guint32, base->n_lanes + 1);

  for (TlRange moment = sample->window; moment.from < sample->window.to; moment.from = moment.to) {
    moment.to = find_change (sample->view, next, moment.from, sample->window.to);
    moment.to = find_change (base, base_next, moment.from, moment.to);
    g_array_set_size (self->owners, 0);
    for (guint32 i = 0; i < sample->scope->n_rows; i++) {
      add_innermost (self, sample->scope->rows[i], next, moment);
      add_busy (self, base, sample->scope->rows[i], base_next, moment);
    }
    for (guint i = 0; i < self->owners->len; i++)
      self->counts[g_array_index (self->owners, guint, i)] = 0;
  }
}

static void
assert_figures (const TlFigures *actual, const TlFigures *expected, guint count)
{
  for (guint i = 0; i < count; i++) {
    g_assert_cmpint (actual[i].spans, ==, expected[i].spans);
    g_assert_cmpint (actual[i].total, ==, expected[i].total);
    g_assert_cmpint (actual[i].self, ==, expected[i].self);
    g_assert_cmpint (actual[i].full, ==, expected[i].full);
    g_assert_cmpint (actual[i].shortest, ==, expected[i].shortest);
    g_assert_cmpint (actual[i].longest, ==, expected[i].longest);
    g_assert_cmpint (actual[i].peak, ==, expected[i].peak);
    g_assert_cmpint (actual[i].busy, ==, expected[i].busy);
  }
}

static TlCell
get_cell (const TlTable *table, guint row, const char *id)
{
  guint column = 0;

  while (!g_str_equal (table->columns[column].id, id))
    column++;
  return tl_table_get (table, row, column);
}

static void
assert_row_table (const TlSummary *summary, const TlFigures *rows)
{
  g_autoptr (TlTable) table = tl_summary_make_table (summary, TL_SUMMARY_ROWS);
  double length = (double) tl_range_length (summary->window);

  g_assert_cmpuint (table->n_rows, ==, summary->scope->n_rows);
  for (guint i = 0; i < table->n_rows; i++) {
    const TlFigures *row = &rows[summary->scope->rows[i]];

    g_assert_cmpint (get_cell (table, i, "mean_ns").integer, ==,
                     row->spans > 0 ? (2 * row->full + row->spans) / (2 * row->spans)
                                    : TL_NO_INTEGER);
    if (length > 0)
      g_assert_cmpfloat_with_epsilon (get_cell (table, i, "utilisation").real,
                                      (double) row->busy / length, 1e-12);
  }
}

static void
check_summary (const Sample *sample)
{
  const TlView *view = sample->view;
  guint rows = 1 + view->n_groups;
  guint names = rows + view->n_rows + view->n_kinds;
  g_autoptr (TlSummary) summary = tl_summary_new (sample->scope, sample->window, NULL);
  g_autoptr (GArray) spans = sample_list_spans (sample);
  g_autoptr (GArray) owners = g_array_new (FALSE, FALSE, sizeof (guint));
  g_autofree TlFigures *figures = g_new0 (TlFigures, names + view->names.n_keys);
  g_autofree guint32 *counts = g_new0 (guint32, names + view->names.n_keys);
  Expected expected = { sample, rows, rows + view->n_rows, names, figures, counts, owners };

  for (guint i = 0; i < spans->len; i++)
    add_span (&expected, SPAN_AT (spans, i));
  add_moments (&expected);

  assert_figures (&summary->all, figures, 1);
  assert_figures (summary->groups, figures + 1, view->n_groups);
  assert_figures (summary->rows, figures + rows, view->n_rows);
  assert_figures (summary->kinds, figures + expected.kinds, view->n_kinds);
  assert_figures (summary->names, figures + names, view->names.n_keys);
  assert_row_table (summary, figures + rows);
}

static guint
find_bin (const TlHistogram *histogram, double measure)
{
  for (guint bin = 0; bin < histogram->n_bins; bin++) {
    double low;
    double high;

    tl_histogram_get_bounds (histogram, bin, &low, &high);
    if (measure >= low && measure < high)
      return bin;
  }
  g_assert_not_reached ();
}

static void
check_histogram (const Sample *sample)
{
  gsize n_row_bins = (gsize) sample->scope->n_rows * TL_MAX_BINS;
  g_autofree TlBin *row_bins = g_new (TlBin, n_row_bins);
  g_autofree TlBin *expected_rows = g_new0 (TlBin, n_row_bins + 1);
  g_autofree TlHistogram *histogram =
      tl_histogram_new (sample->scope, sample->window, row_bins, NULL);
  g_autoptr (GArray) spans = sample_list_spans (sample);
  TlBin expected[TL_MAX_BINS] = { { 0 } };

  for (guint i = 0; i < spans->len; i++) {
    TlRange range = tl_view_get_span_range (sample->view, SPAN_AT (spans, i));
    const TlLane *lane = &sample->view->lanes[SPAN_AT (spans, i).lane];

    if (is_in_window (range, sample->window)) {
      guint bin = find_bin (histogram, tl_lane_get_measure (lane, SPAN_AT (spans, i).index));
      TlBin *of_row = &expected_rows[sample->scope->positions[lane->row] * TL_MAX_BINS + bin];

      expected[bin].spans++;
      expected[bin].time += get_overlap (range, sample->window);
      of_row->spans++;
      of_row->time += get_overlap (range, sample->window);
    }
  }

  g_assert_cmpmem (histogram->bins, sizeof expected, expected, sizeof expected);
  g_assert_cmpmem (row_bins, n_row_bins * sizeof (TlBin), expected_rows,
                   n_row_bins * sizeof (TlBin));
  if (histogram->n_bins > 0)
    g_assert_true (expected[0].spans > 0 && expected[histogram->n_bins - 1].spans > 0);
}

static void
check_cancelled (const Sample *sample)
{
  g_autoptr (GCancellable) cancellable = g_cancellable_new ();

  g_cancellable_cancel (cancellable);
  g_assert_null (tl_summary_new (sample->scope, sample->window, cancellable));
  g_assert_null (tl_histogram_new (sample->scope, sample->window, NULL, cancellable));
  g_assert_null (tl_shading_new (sample->index, TL_COLOUR_BY_NAME, NULL, cancellable, NULL));
}

/* Nearly all spans lie in a sliver of the window, and half of them are instants at one time, so
 * the sweep has to divide a stretch again and again. */
static void
test_crowded (void)
{
  g_autoptr (TlViewBuilder) builder =
      tl_view_builder_new (&(TlViewInfo){ sizeof (TlViewInfo), "crowd", "Crowd" }, NULL);
  guint32 kind = tl_view_builder_add_kind (builder, &(TlKindInfo){ sizeof (TlKindInfo), "", TRUE });
  guint32 labels[] = { tl_view_builder_intern_label (builder, "a", 1, kind),
                       tl_view_builder_intern_label (builder, "b", 1, kind) };
  guint8 shown[8] = { FALSE };
  g_autoptr (TlView) view = NULL;
  g_autoptr (TlIndex) index = NULL;
  g_autoptr (TlScope) scope = NULL;

  tl_view_builder_set_extent (builder, 0, G_MAXINT32);
  for (guint32 row = 0; row < 3; row++) {
    tl_view_builder_add_row (builder, &(TlRowInfo){ sizeof (TlRowInfo), "", TL_NONE });
    for (gint64 i = -10000; i < 10000; i++) {
      gint64 start = 1000 + MAX (i, 0) * (5 + row);
      gint64 end = start + (i < 0 ? 0 : i % 12);
      TlSpanBatch batch = { sizeof batch, row, i & 1, 1, &start, &end, &labels[i % 3 == 0] };

      g_assert_true (tl_view_builder_add_spans (builder, &batch, NULL));
    }
  }
  view = tl_view_builder_finish (builder, NULL);
  index = tl_index_new (view, NULL, NULL, NULL);
  scope = tl_scope_new (index, NULL, NULL);
  check_summary (&(Sample){ NULL, view, index, scope, shown, shown, view->extent });
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  sample_add_test ("/summary/figures", check_summary);
  g_test_add_func ("/summary/crowded", test_crowded);
  sample_add_test ("/summary/histogram", check_histogram);
  sample_add_test ("/summary/cancelled", check_cancelled);
  return g_test_run ();
}
