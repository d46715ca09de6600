/* The view builder: lanes, labels, rows and limits. */

#include "tl-view-builder.h"

#define N_ROWS 3
#define MAX_SPANS 300

typedef struct {
  guint32 row;
  guint32 level;
  gint64 start;
  gint64 end;
} Span;

/* Returns: (transfer full): a builder with N_ROWS rows and one kind */
static TlViewBuilder *
new_builder (TlMeasure measure)
{
  TlViewInfo info = { .size = sizeof info, .id = "test", .title = "Test", .measure = measure };
  TlViewBuilder *builder = tl_view_builder_new (&info, NULL);

  for (guint i = 0; i < N_ROWS; i++)
    tl_view_builder_add_row (builder, &(TlRowInfo){ sizeof (TlRowInfo), "row", TL_NONE, i });
  tl_view_builder_add_kind (builder, &(TlKindInfo){ sizeof (TlKindInfo), "kind" });
  return builder;
}

static gboolean
add_span (TlViewBuilder *builder, Span span, const char *name, const double *value, GError **error)
{
  guint32 label = tl_view_builder_intern_label (builder, name, strlen (name), 0);
  TlSpanBatch batch = {
    sizeof batch, span.row, span.level, 1, &span.start, &span.end, &label, value
  };

  return tl_view_builder_add_spans (builder, &batch, error);
}

/* Each span's label and value are its index in @spans. */
static void
check_lane (const TlLane *lane, const Span *spans, gboolean *seen)
{
  g_assert_cmpuint (lane->n_spans, >, 0);
  for (guint32 i = 0; i < lane->n_spans; i++) {
    guint32 id = lane->labels[i];

    g_assert_false (seen[id]);
    seen[id] = TRUE;
    g_assert_cmpuint (lane->row, ==, spans[id].row);
    g_assert_cmpint (lane->starts[i], ==, spans[id].start);
    g_assert_cmpint (lane->ends[i], ==, spans[id].end);
    g_assert_cmpfloat (lane->values[i], ==, id);
    if (spans[id].level != TL_LEVEL_ANY)
      g_assert_cmpuint (lane->level, >=, spans[id].level);
    if (i > 0)
      g_assert_cmpint (lane->ends[i - 1], <=, lane->starts[i]);
  }
}

static void
check_packing (guint32 seed)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (seed);
  g_autoptr (TlViewBuilder) builder = new_builder (TL_MEASURE_VALUE);
  g_autoptr (TlView) view = NULL;
  guint n_spans = g_rand_int_range (random, 0, MAX_SPANS);
  int range = 1 << g_rand_int_range (random, 1, 14);
  gboolean seen[MAX_SPANS] = { FALSE };
  Span spans[MAX_SPANS];

  for (guint i = 0; i < n_spans; i++) {
    gboolean any_level = seed % 3 == 0 || (seed % 3 == 1 && g_rand_boolean (random));
    g_autofree char *name = g_strdup_printf ("%u", i);

    spans[i].row = g_rand_int_range (random, 0, N_ROWS);
    spans[i].level = any_level ? TL_LEVEL_ANY : (guint32) g_rand_int_range (random, 0, 4);
    spans[i].start = g_rand_int_range (random, -range, range);
    spans[i].end = spans[i].start + g_rand_int_range (random, 0, g_rand_boolean (random) ? 3 : 200);
    g_assert_true (add_span (builder, spans[i], name, &(double){ i }, NULL));
  }

  view = tl_view_builder_finish (builder, NULL);
  g_assert_cmpuint (view->n_spans, ==, n_spans);
  for (guint32 i = 0; i < view->n_lanes; i++) {
    check_lane (&view->lanes[i], spans, seen);
    if (i > 0 && view->lanes[i].row == view->lanes[i - 1].row)
      g_assert_cmpuint (view->lanes[i].level, >, view->lanes[i - 1].level);
  }
  for (guint i = 0; i < n_spans; i++)
    g_assert_true (seen[i]);
}

static void
test_packing (void)
{
  for (guint32 seed = 0; seed < 600; seed++)
    check_packing (seed);
}

static void
test_nesting (void)
{
  static const Span spans[] = {
    { 0, TL_LEVEL_ANY, 2, 3 },
    { 0, TL_LEVEL_ANY, 0, 5 },
    { 0, TL_LEVEL_ANY, 0, 9 },
    { 0, TL_LEVEL_ANY, 9, 12 },
  };
  g_autoptr (TlViewBuilder) builder = new_builder (TL_MEASURE_NONE);
  g_autoptr (TlView) view = NULL;

  for (gsize i = 0; i < G_N_ELEMENTS (spans); i++)
    g_assert_true (add_span (builder, spans[i], "a", NULL, NULL));
  view = tl_view_builder_finish (builder, NULL);

  g_assert_cmpuint (view->n_levels, ==, 3);
  g_assert_cmpuint (view->lanes[0].n_spans, ==, 2);
  g_assert_cmpint (view->lanes[0].ends[0], ==, 9);
  g_assert_cmpint (view->lanes[1].ends[0], ==, 5);
  g_assert_cmpint (view->lanes[2].ends[0], ==, 3);
  g_assert_true (tl_range_equal (view->extent, (TlRange){ 0, 12 }));
}

static void
test_labels (void)
{
  g_autoptr (TlViewBuilder) builder = new_builder (TL_MEASURE_NONE);
  g_autoptr (TlView) view = NULL;

  tl_view_builder_add_kind (builder, &(TlKindInfo){ sizeof (TlKindInfo), "other" });
  for (guint round = 0; round < 2; round++) {
    g_assert_cmpuint (tl_view_builder_intern_label (builder, "solver", 5, 0), ==, 0);
    g_assert_cmpuint (tl_view_builder_intern_label (builder, "solve", 5, 1), ==, 1);
    g_assert_cmpuint (tl_view_builder_intern_label (builder, "caf\xe9", 4, 1), ==, 2);
  }
  view = tl_view_builder_finish (builder, NULL);

  g_assert_cmpuint (view->labels[0].name, ==, view->labels[1].name);
  g_assert_cmpuint (view->labels[1].kind, ==, 1);
  g_assert_cmpstr (tl_view_get_name (view, view->labels[2].name), ==, "caf\uFFFD");
}

static void
test_row_order (void)
{
  g_autoptr (TlViewBuilder) builder = new_builder (TL_MEASURE_NONE);
  TlRowInfo info = { sizeof info, "first", TL_NONE, -1 };
  TlLink link = { .from_row = tl_view_builder_add_row (builder, &info), .to_row = 0 };
  g_autoptr (TlView) view = NULL;

  g_assert_true (tl_view_builder_add_links (builder, &link, 1, sizeof link, NULL));
  view = tl_view_builder_finish (builder, NULL);
  g_assert_cmpstr (view->rows[0].name, ==, "first");
  g_assert_cmpuint (view->links[0].from_row, ==, 0);
  g_assert_cmpuint (view->links[0].to_row, ==, 1);
}

static void
assert_past_limit (Span span, const char *name)
{
  g_autoptr (TlViewBuilder) builder = new_builder (TL_MEASURE_NONE);
  g_autoptr (GError) error = NULL;

  g_assert_false (add_span (builder, span, name, NULL, &error));
  g_assert_error (error, TL_ERROR, TL_ERROR_LIMIT);
}

static void
test_span_limits (void)
{
  g_autofree char *long_name = g_strnfill (TL_MAX_NAME_LENGTH + 1, 'n');

  assert_past_limit ((Span){ 0, TL_MAX_LEVELS, 0, 1 }, "a");
  assert_past_limit ((Span){ 0, 0, 2, 1 }, "a");
  assert_past_limit ((Span){ 0, 0, 0, TL_MAX_TIME + 1 }, "a");
  assert_past_limit ((Span){ 0, 0, -TL_MAX_TIME - 1, 0 }, "a");
  assert_past_limit ((Span){ 0, 0, 0, 1 }, long_name);
}

static void
test_after_refusal (void)
{
  g_autoptr (TlViewBuilder) builder = new_builder (TL_MEASURE_NONE);
  g_autoptr (TlView) view = NULL;

  g_assert_false (add_span (builder, (Span){ 0, 0, 2, 1 }, "a", NULL, NULL));
  g_assert_true (add_span (builder, (Span){ 1, 0, 1, 2 }, "a", NULL, NULL));
  view = tl_view_builder_finish (builder, NULL);
  g_assert_cmpuint (view->n_lanes, ==, 1);
  g_assert_cmpuint (view->lanes[0].row, ==, 1);
}

static void
test_unnamed_kind (void)
{
  g_autoptr (TlViewBuilder) builder = new_builder (TL_MEASURE_NONE);
  guint32 kind = tl_view_builder_add_kind (builder, &(TlKindInfo){ sizeof (TlKindInfo) });
  g_autoptr (TlView) view = tl_view_builder_finish (builder, NULL);

  g_assert_cmpstr (view->kinds[kind].name, ==, "");
}

static void
assert_pile_refused (guint n_spans, gint64 end, const char *pattern)
{
  g_autoptr (TlViewBuilder) builder = new_builder (TL_MEASURE_NONE);
  g_autoptr (GError) error = NULL;

  for (guint i = 0; i < n_spans; i++)
    g_assert_true (add_span (builder, (Span){ 0, TL_LEVEL_ANY, 0, end }, "a", NULL, NULL));
  g_assert_null (tl_view_builder_finish (builder, &error));
  g_assert_error (error, TL_ERROR, TL_ERROR_LIMIT);
  g_assert_true (g_pattern_match_simple (pattern, error->message));
}

static void
test_view_limits (void)
{
  assert_pile_refused (TL_MAX_LEVELS + 1, 1, "*levels deep*");
  assert_pile_refused (3, TL_MAX_TIME, "*292 years*");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/builder/packing", test_packing);
  g_test_add_func ("/builder/nesting", test_nesting);
  g_test_add_func ("/builder/labels", test_labels);
  g_test_add_func ("/builder/row-order", test_row_order);
  g_test_add_func ("/builder/span-limits", test_span_limits);
  g_test_add_func ("/builder/after-refusal", test_after_refusal);
  g_test_add_func ("/builder/unnamed-kind", test_unnamed_kind);
  g_test_add_func ("/builder/view-limits", test_view_limits);
  return g_test_run ();
}
