/* Retimed views, against a plain loop over the recorded ones. */
#include <math.h>

#include "tl-retime.h"
#include "tl-view-builder.h"

#define N_ROWS 6
#define N_SPANS 200

static const TlClockSkew skews[] = { { 70, 1e-3 }, { 0, 0 }, { -5000, -0.02 } };

static gint64
correct (guint32 clock, gint64 recorded)
{
  return llrint ((double) (recorded - skews[clock].offset) / (1 + skews[clock].drift));
}

static void
add_spans (TlViewBuilder *builder, GRand *rand, guint32 row, int longest, gboolean has_values)
{
  TlKindInfo kind = { sizeof kind, "work", TRUE };
  guint32 label =
      tl_view_builder_intern_label (builder, "a", 1, tl_view_builder_add_kind (builder, &kind));
  gint64 end = 0;

  for (guint i = 0; i < N_SPANS; i++) {
    gint64 start = end + g_rand_int_range (rand, 0, 50);
    double value = i;
    TlSpanBatch batch = {
      sizeof batch, row, 0, 1, &start, &end, &label, has_values ? &value : NULL
    };

    end = start + g_rand_int_range (rand, 0, longest + 1);
    g_assert_true (tl_view_builder_add_spans (builder, &batch, NULL));
  }
}

static TlView *
build_base (GRand *rand)
{
  g_autoptr (TlViewBuilder) builder =
      tl_view_builder_new (&(TlViewInfo){ sizeof (TlViewInfo), "base", "Base" }, NULL);
  TlViewBuilder *counters = tl_view_builder_get_counters (builder);
  TlRowInfo curve = { sizeof curve, "memory", TL_NONE };

  for (gsize i = 0; i < G_N_ELEMENTS (skews); i++)
    tl_view_builder_add_clock (builder, "clock");
  for (guint32 i = 0; i < N_ROWS; i++) {
    /* Rows are added out of order, so that their clocks must follow them. */
    TlRowInfo row = { sizeof row, "row", TL_NONE, N_ROWS - i, i % G_N_ELEMENTS (skews) };

    add_spans (builder, rand, tl_view_builder_add_row (builder, &row), 100, FALSE);
    add_spans (tl_view_builder_get_marks (builder), rand, i, 0, FALSE);
  }
  add_spans (counters, rand, tl_view_builder_add_row (counters, &curve), 100, TRUE);
  for (guint32 i = 0; i < 70000; i++) {
    TlLink link = { i % N_ROWS, i / 7 % N_ROWS, i, i + 3, i + 1, i + 9, 8, i };

    g_assert_true (tl_view_builder_add_links (builder, &link, 1, sizeof link, NULL));
  }
  return tl_view_builder_finish (builder, NULL);
}

static TlView *
build_on (TlView *base, GRand *rand)
{
  TlViewInfo info = { sizeof info, "calls", "Calls", .base = "base" };
  g_autoptr (TlViewBuilder) builder = tl_view_builder_new (&info, base);

  for (guint32 row = 0; row < N_ROWS; row++)
    add_spans (builder, rand, row, 30, FALSE);
  return tl_view_builder_finish (builder, NULL);
}

/* @rows: (nullable): the view that gives the rows' clocks; without it, all go by the first */
static void
assert_spans (const TlView *copy, const TlView *view, const TlView *rows)
{
  g_assert_true (copy->recorded == view);
  g_assert_cmpuint (copy->n_lanes, ==, view->n_lanes);
  for (guint32 i = 0; i < view->n_lanes; i++) {
    const TlLane *from = &view->lanes[i];
    const TlLane *to = &copy->lanes[i];
    guint32 clock = rows != NULL ? rows->rows[from->row].clock : 0;

    g_assert_true (to->labels == from->labels && to->values == from->values);
    for (guint32 j = 0; j < from->n_spans; j++) {
      g_assert_cmpint (to->starts[j], ==, correct (clock, from->starts[j]));
      g_assert_cmpint (to->ends[j], ==, correct (clock, from->ends[j]));
    }
    g_assert_cmpint (copy->extent.from, <=, to->starts[0]);
    g_assert_cmpint (copy->extent.to, >=, to->ends[to->n_spans - 1]);
  }
}

static void
assert_links (const TlView *copy, const TlView *view)
{
  g_assert_cmpuint (copy->n_links, ==, view->n_links);
  for (guint32 i = 0; i < view->n_links; i++) {
    TlLink link = view->links[i];
    guint32 sender = view->rows[link.from_row].clock;
    guint32 receiver = view->rows[link.to_row].clock;

    link.logical_send = correct (sender, link.logical_send);
    link.physical_send = correct (sender, link.physical_send);
    link.logical_receive = correct (receiver, link.logical_receive);
    link.physical_receive = correct (receiver, link.physical_receive);
    g_assert_cmpmem (&copy->links[i], sizeof link, &link, sizeof link);
  }
}

static void
test_view (void)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (1);
  TlView *view = build_base (rand);
  g_autoptr (TlView) copy = tl_view_retime (view, skews, NULL, NULL, NULL);

  /* The copy keeps it alive. */
  tl_view_unref (view);
  g_assert_true (tl_view_get_recorded (copy) == view);
  assert_spans (copy, view, view);
  assert_spans (copy->marks, view->marks, view);
  assert_spans (copy->counters, view->counters, NULL);
  assert_links (copy, view);
}

static void
test_base (void)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (2);
  g_autoptr (TlView) base = build_base (rand);
  g_autoptr (TlView) first = build_on (base, rand);
  g_autoptr (TlView) second = build_on (base, rand);
  g_autoptr (TlView) copy = tl_view_retime (first, skews, NULL, NULL, NULL);
  g_autoptr (TlView) sibling = tl_view_retime (second, skews, copy, NULL, NULL);
  g_autoptr (TlView) base_copy = tl_view_retime (base, skews, sibling, NULL, NULL);

  assert_spans (copy, first, base);
  assert_spans (sibling, second, base);
  assert_spans (copy->base, base, base);
  assert_links (sibling, second);
  g_assert_true (sibling->base == copy->base && base_copy == copy->base);
  g_assert_true (tl_range_equal (copy->extent, base_copy->extent));
}

static void
test_since_1970 (void)
{
  const gint64 now = G_GINT64_CONSTANT (1790000000000000000);
  const TlClockSkew skew = { 5, 1.0 / 1024 };

  for (gint64 i = 0; i < 100; i++)
    g_assert_cmpint (tl_clock_skew_correct (&skew, now + now / 1024 + 5 + i), ==, now + i);
  g_assert_cmpint (tl_clock_skew_correct (&(TlClockSkew){ -now, -0.4 }, TL_MAX_TIME), ==,
                   TL_MAX_TIME);
}

/* Also across each power of two, where the arithmetic may change. */
static void
test_order (void)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (4);

  for (guint round = 0; round < 6000; round++) {
    TlClockSkew skew = { 0, g_rand_double_range (rand, -0.5, 0.5) / (round % 7 == 0 ? 1 : 1e4) };
    gint64 power = G_GINT64_CONSTANT (1) << round / 2 % 61;
    gint64 middle = round % 2 == 0 ? power : -power;

    for (gint64 time = middle - 5; time < middle + 5; time++) {
      gint64 corrected = tl_clock_skew_correct (&skew, time);

      g_assert_cmpint (corrected, <=, tl_clock_skew_correct (&skew, time + 1));
      g_assert_cmpfloat (fabsl (corrected - time / (1.0L + skew.drift)), <, 0.6);
    }
  }
}

static void
test_cancel (void)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (3);
  g_autoptr (TlView) view = build_base (rand);
  g_autoptr (GCancellable) cancellable = g_cancellable_new ();
  g_autoptr (GError) error = NULL;

  g_cancellable_cancel (cancellable);
  g_assert_null (tl_view_retime (view, skews, NULL, cancellable, &error));
  g_assert_error (error, G_IO_ERROR, G_IO_ERROR_CANCELLED);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/retime/view", test_view);
  g_test_add_func ("/retime/base", test_base);
  g_test_add_func ("/retime/since-1970", test_since_1970);
  g_test_add_func ("/retime/order", test_order);
  g_test_add_func ("/retime/cancel", test_cancel);
  return g_test_run ();
}
