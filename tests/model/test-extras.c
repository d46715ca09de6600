/* The optional parts of a view: span ids, open ends, dependencies, marks and counters. */

#include "tl-view-builder.h"

/* Its rows are added in the reverse of their order. */
static TlViewBuilder *
new_builder (void)
{
  TlViewInfo info = { sizeof info, "test", "Test", .has_dependencies = TRUE,
                      .colour_by_name = TRUE };
  TlViewBuilder *builder = tl_view_builder_new (&info, NULL);

  tl_view_builder_add_row (builder, &(TlRowInfo){ sizeof (TlRowInfo), "last", TL_NONE, 9 });
  tl_view_builder_add_row (builder, &(TlRowInfo){ sizeof (TlRowInfo), "middle", TL_NONE, 5 });
  return builder;
}

/* @batch gives all but the times and the label. */
static void
add_span (TlViewBuilder *builder, gint64 start, gint64 end, TlSpanBatch batch)
{
  guint32 kind = tl_view_builder_add_kind (builder, &(TlKindInfo){ sizeof (TlKindInfo), "kind" });
  guint32 label = tl_view_builder_intern_label (builder, "name", 4, kind);

  batch.size = batch.size != 0 ? batch.size : sizeof batch;
  batch.n_spans = 1;
  batch.starts = &start;
  batch.ends = &end;
  batch.labels = &label;
  g_assert_true (tl_view_builder_add_spans (builder, &batch, NULL));
}

/* Each span's id and openness follow from its start, so that none can swap unseen. */
static void
check_tags (guint32 level)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (level);
  g_autoptr (TlViewBuilder) builder = new_builder ();
  g_autoptr (TlView) view = NULL;

  for (guint i = 0; i < 500; i++) {
    guint32 start = i < 3 ? 3 * i : (guint32) g_rand_int_range (random, 0, 2000);
    guint32 id = TL_MAX_SPAN_ID - start;

    add_span (builder, start, start + g_rand_int_range (random, 0, 90),
              (TlSpanBatch){ .level = level,
                             .ids = start % 3 != 0 ? &id : NULL,
                             .open_ended = start % 5 == 1 });
  }
  view = tl_view_builder_finish (builder, NULL);

  g_assert_cmpuint (view->n_spans, ==, 500);
  for (const TlLane *lane = view->lanes; lane < view->lanes + view->n_lanes; lane++) {
    for (guint32 i = 0; i < lane->n_spans; i++) {
      gint64 start = lane->starts[i];

      g_assert_cmpuint (tl_lane_get_id (lane, i), ==, start % 3 != 0 ? TL_MAX_SPAN_ID - start : 0);
      g_assert_cmpint (tl_lane_is_open_ended (lane, i), ==, start % 5 == 1);
    }
  }
}

static void
test_tags (void)
{
  check_tags (0);
  check_tags (TL_LEVEL_ANY);
}

static void
test_older_batch (void)
{
  g_autoptr (TlViewBuilder) builder = new_builder ();
  g_autoptr (TlView) view = NULL;

  add_span (builder, 0, 1,
            (TlSpanBatch){ G_STRUCT_OFFSET (TlSpanBatch, ids), .ids = &(guint32){ 7 },
                           .open_ended = TRUE });
  view = tl_view_builder_finish (builder, NULL);
  g_assert_null (view->lanes[0].tags);
}

static void
test_dependencies (void)
{
  g_autoptr (TlViewBuilder) builder = new_builder ();
  g_autoptr (TlView) view = NULL;
  TlLink link = { .from_row = 0, .to_row = 1, .tag = 4, .from_span = 7, .to_span = 8 };

  g_assert_true (tl_view_builder_add_links (builder, &link, 1, sizeof link, NULL));
  g_assert_true (
      tl_view_builder_add_links (builder, &link, 1, G_STRUCT_OFFSET (TlLink, from_span), NULL));
  view = tl_view_builder_finish (builder, NULL);

  g_assert_true (view->info.has_dependencies);
  g_assert_true (view->info.colour_by_name);
  g_assert_cmpuint (view->n_links, ==, 2);
  g_assert_cmpstr (view->rows[view->links[0].from_row].name, ==, "last");
  g_assert_cmpuint (view->links[0].from_span, ==, 7);
  g_assert_cmpuint (view->links[0].to_span, ==, 8);
  g_assert_cmpint (view->links[1].tag, ==, 4);
  g_assert_cmpuint (view->links[1].from_span, ==, 0);
}

static void
test_marks (void)
{
  TlViewBuilder *builder = new_builder ();
  TlViewBuilder *marks_builder = tl_view_builder_get_marks (builder);
  guint32 late_row =
      tl_view_builder_add_row (builder, &(TlRowInfo){ sizeof (TlRowInfo), "first", TL_NONE });
  g_autoptr (TlView) marks = NULL;
  TlView *view;

  add_span (builder, 10, 20, (TlSpanBatch){ .row = 0 });
  add_span (marks_builder, 90, 90, (TlSpanBatch){ .row = late_row, .ids = &(guint32){ 1 } });
  add_span (marks_builder, 5, 5, (TlSpanBatch){ .row = late_row, .ids = &(guint32){ 2 } });
  add_span (marks_builder, 5, 5, (TlSpanBatch){ .row = late_row, .ids = &(guint32){ 3 } });
  view = tl_view_builder_finish (builder, NULL);
  g_assert_true (tl_range_equal (view->extent, (TlRange){ 10, 20 }));
  g_assert_cmpuint (view->n_spans, ==, 1);
  g_assert_null (view->counters);

  /* They are a view of their own, which may outlive the one that they belong to. */
  marks = tl_view_ref (view->marks);
  tl_view_builder_free (builder);
  tl_view_unref (view);
  g_assert_cmpuint (marks->n_rows, ==, 3);
  g_assert_cmpstr (marks->rows[0].name, ==, "first");
  g_assert_cmpstr (marks->rows[2].name, ==, "last");
  g_assert_cmpuint (marks->n_lanes, ==, 1);
  g_assert_cmpuint (marks->lanes[0].row, ==, 0);
  g_assert_cmpuint (tl_lane_get_id (&marks->lanes[0], 0), ==, 2);
  g_assert_cmpuint (tl_lane_get_id (&marks->lanes[0], 2), ==, 1);
}

static void
test_counters (void)
{
  g_autoptr (TlViewBuilder) builder = new_builder ();
  TlViewBuilder *counters = tl_view_builder_get_counters (builder);
  g_autoptr (TlView) view = NULL;

  g_assert_true (tl_view_builder_get_counters (builder) == counters);
  tl_view_builder_add_row (counters, &(TlRowInfo){ sizeof (TlRowInfo), "memory", TL_NONE });
  add_span (builder, 10, 20, (TlSpanBatch){ .row = 0 });
  add_span (counters, 15, 90, (TlSpanBatch){ .values = &(double){ -2.5 } });
  add_span (counters, 0, 15, (TlSpanBatch){ .values = &(double){ 4 } });
  view = tl_view_builder_finish (builder, NULL);

  g_assert_true (tl_range_equal (view->extent, (TlRange){ 10, 20 }));
  g_assert_cmpuint (view->counters->n_rows, ==, 1);
  g_assert_cmpuint (view->counters->n_lanes, ==, 1);
  g_assert_cmpfloat (view->counters->lanes[0].values[0], ==, 4);
  g_assert_cmpfloat (view->counters->lanes[0].values[1], ==, -2.5);
}

static void
test_error_in_marks (void)
{
  g_autoptr (TlViewBuilder) builder = new_builder ();
  g_autoptr (GError) error = NULL;

  tl_view_builder_set_extent (tl_view_builder_get_marks (builder), 0, G_MAXINT64);
  g_assert_null (tl_view_builder_finish (builder, &error));
  g_assert_error (error, TL_ERROR, TL_ERROR_LIMIT);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/extras/tags", test_tags);
  g_test_add_func ("/extras/older-batch", test_older_batch);
  g_test_add_func ("/extras/dependencies", test_dependencies);
  g_test_add_func ("/extras/marks", test_marks);
  g_test_add_func ("/extras/counters", test_counters);
  g_test_add_func ("/extras/error-in-marks", test_error_in_marks);
  return g_test_run ();
}
