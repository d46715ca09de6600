/* The profile and the spread are held to the summary and the histogram, which plain scans check. */
#include "sample.h"
#include "tl-matrix.h"
#include "tl-profile.h"
#include "tl-summary.h"
#include "tl-view-builder.h"

static gint64
get_time (const TlTable *table, guint row, guint column)
{
  return tl_table_is_null (table, row, column) ? 0 : tl_table_get (table, row, column).integer;
}

static void
check_column (const TlTable *table, guint column, const TlSummary *summary)
{
  const TlView *view = summary->scope->view;
  guint n_rows = summary->scope->n_rows;
  gint64 sum = 0;
  gint64 most = 0;
  guint n_used = 0;
  gboolean matched = g_str_equal (table->columns[column].id, "others");

  for (guint row = 0; row < n_rows; row++) {
    sum += get_time (table, row, column);
    most = MAX (most, get_time (table, row, column));
    n_used += get_time (table, row, column) > 0;
  }
  g_assert_cmpfloat_with_epsilon ((double) get_time (table, n_rows, column),
                                  (double) sum / MAX (n_used, 1), 0.51 + (double) sum * 1e-14);
  g_assert_cmpint (get_time (table, n_rows + 1, column), ==, most);

  for (guint32 kind = 0; kind < view->n_kinds; kind++)
    matched |= g_str_equal (view->kinds[kind].name, table->columns[column].title) &&
               summary->kinds[kind].self == sum;
  g_assert_true (matched);
}

static void
check_profile (const Sample *sample)
{
  g_autoptr (TlSummary) summary = tl_summary_new (sample->scope, sample->window, NULL);
  g_auto (TlProfile) profile = { NULL };

  g_assert_true (tl_profile_init (&profile, sample->scope, sample->window, NULL));
  g_assert_cmpuint (profile.times->n_rows, ==, sample->scope->n_rows + 2);

  for (guint row = 0; row < sample->scope->n_rows; row++) {
    gint64 self = summary->rows[tl_table_get_key (profile.times, row)].self;
    gint64 sum = 0;

    for (guint column = 2; column < profile.times->n_columns; column++)
      sum += get_time (profile.times, row, column);
    g_assert_cmpint (sum, ==, self);
    g_assert_cmpint (get_time (profile.times, row, 1), ==, tl_range_length (sample->window) - self);
    if (self < tl_range_length (sample->window))
      g_assert_cmpfloat_with_epsilon (tl_table_get (profile.shares, row, 1).real,
                                      1 - (double) self / (double) tl_range_length (sample->window),
                                      1e-9);
  }
  for (guint column = 2; column < profile.times->n_columns; column++)
    check_column (profile.times, column, summary);
}

/* A row with more spans than are taken at once, and with many instants at one time. */
static void
test_crowded_row (void)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (1);
  g_autoptr (TlViewBuilder) builder =
      tl_view_builder_new (&(TlViewInfo){ sizeof (TlViewInfo), "crowded", "Crowded" }, NULL);
  g_autoptr (TlView) view = NULL;
  g_autoptr (TlIndex) index = NULL;
  g_autoptr (TlScope) scope = NULL;

  tl_view_builder_add_row (builder, &(TlRowInfo){ sizeof (TlRowInfo), "row", TL_NONE });
  tl_view_builder_add_kind (builder, &(TlKindInfo){ sizeof (TlKindInfo), "odd" });
  tl_view_builder_add_kind (builder, &(TlKindInfo){ sizeof (TlKindInfo), "even" });
  for (guint i = 0; i < 8 * TL_CANCEL_STRIDE; i++) {
    gboolean is_instant = i % 4 == 0;
    gint64 start = is_instant ? 1000 : sample_below (rand, 10000000);
    gint64 end = start + (is_instant ? 0 : sample_below (rand, 500));
    guint32 label = tl_view_builder_intern_label (builder, "", 0, i % 2);
    TlSpanBatch batch = { sizeof batch, 0, TL_LEVEL_ANY, 1, &start, &end, &label };

    g_assert_true (tl_view_builder_add_spans (builder, &batch, NULL));
  }
  view = tl_view_builder_finish (builder, NULL);
  index = tl_index_new (view, NULL, NULL, NULL);
  scope = tl_scope_new (index, NULL, NULL);
  check_profile (&(Sample){ .scope = scope, .window = view->extent });
}

static void
check_spread (const Sample *sample)
{
  g_autoptr (TlSummary) summary = tl_summary_new (sample->scope, sample->window, NULL);
  g_autoptr (TlMatrix) matrix = tl_matrix_new_for_bins (sample->scope, sample->window, NULL);
  TlBin bins[TL_MAX_BINS] = { { 0 } };

  for (guint row = 0; row < matrix->n_rows; row++) {
    TlSlice members = tl_matrix_get_members (matrix, row);
    gint64 spans = 0;

    for (guint bin = 0; bin < matrix->n_columns; bin++) {
      spans += matrix->counts[row * matrix->n_columns + bin];
      bins[bin].spans += matrix->counts[row * matrix->n_columns + bin];
      bins[bin].time += matrix->amounts[row * matrix->n_columns + bin];
    }
    for (guint32 member = members.first; member < members.last; member++)
      spans -= summary->rows[g_array_index (matrix->members, guint32, member)].spans;
    g_assert_cmpint (spans, ==, 0);
  }
  g_assert_cmpmem (bins, sizeof bins, matrix->histogram->bins, sizeof bins);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  sample_add_test ("/profile/self-time", check_profile);
  g_test_add_func ("/profile/crowded-row", test_crowded_row);
  sample_add_test ("/profile/spread", check_spread);
  return g_test_run ();
}
