#include "stage.h"
#include "tl-chart.h"
#include "tl-heat-map.h"

static const TlRect area = { 0, 0, 800, 400 };

/* @across and @down are shares of a heat map's plot. Free the result's text. */
static TlChartPick
pick_at (const TlScene *scene, TlPane pane, double across, double down)
{
  const TlChart *chart = tl_chart_get (pane);
  gpointer result =
      chart->query (scene->scope, scene->window, &(TlChartSettings){ TL_DEFAULT_RANKS }, NULL);
  TlRect plot = tl_heat_map_get_plot (area);
  TlChartPick pick = TL_NO_CHART_PICK;

  chart->pick (result, scene->scope->view, area, plot.x + plot.width * across,
               plot.y + plot.height * down, &pick);
  chart->free (result);
  return pick;
}

static void
assert_tooltip (const TlScene *scene, TlPane pane, double across, double down, const char *expected)
{
  g_autofree char *text = pick_at (scene, pane, across, down).text;

  g_assert_cmpstr (text, ==, expected);
}

static void
test_messages (void)
{
  TlViewBuilder *builder = stage_begin (3, 0, 1000);
  g_auto (TlScene) scene = { NULL };

  stage_add_link (builder, (TlLink){ 0, 2, 10, 20, 10, 20, .bytes = 1000 });
  stage_add_link (builder, (TlLink){ 0, 2, 510, 520, 510, 520, .bytes = 500 });
  scene = stage_finish (builder);

  /* R1 takes no part, so the matrix is two by two. */
  assert_tooltip (&scene, TL_PANE_MESSAGES, 0.55, 0.45,
                  "From: R0\nTo: R2\nMessages: 2\nSize in all: 1.5 kB");
  assert_tooltip (&scene, TL_PANE_MESSAGES, 0.45, 0.55, NULL);
  scene.window.from = 100;
  assert_tooltip (&scene, TL_PANE_MESSAGES, 0.55, 0.45,
                  "From: R0\nTo: R2\nMessages: 1\nSize in all: 500 B");
  scene.window.from = 600;
  assert_tooltip (&scene, TL_PANE_MESSAGES, 0.55, 0.45, NULL);
}

static void
test_spread (void)
{
  TlViewBuilder *builder = stage_begin (2, 0, 1000);
  g_auto (TlScene) scene = { NULL };
  TlChartPick pick;

  stage_add_span (builder, 0, 0, (TlRange){ 0, 580 }, "a", KIND_WORK);
  stage_add_span (builder, 1, 0, (TlRange){ 0, 100 }, "b", KIND_WORK);
  stage_add_span (builder, 1, 0, (TlRange){ 200, 305 }, "c", KIND_WORK);
  scene = stage_finish (builder);

  pick = pick_at (&scene, TL_PANE_SPREAD, 0.01, 0.75);
  g_assert_cmpstr (pick.text, ==,
                   "R1\n100 ns – 110 ns\n2 spans, taking 205 ns\nClick to highlight them");
  g_assert_cmpuint (pick.highlight.row, ==, 1);
  g_assert_cmpfloat (pick.highlight.low, ==, 100);
  g_assert_cmpfloat_with_epsilon (pick.highlight.high, 110, 1e-9);
  g_free (pick.text);
  assert_tooltip (&scene, TL_PANE_SPREAD, 0.01, 0.25, NULL);
}

static void
test_equal_rows_merge_equally (void)
{
  TlViewBuilder *builder = stage_begin (200, 0, 1000);
  g_auto (TlScene) scene = { NULL };
  g_autoptr (TlMatrix) matrix = NULL;

  for (guint32 row = 0; row < 200; row++)
    stage_add_span (builder, row, 0, (TlRange){ 0, 300 }, "a", KIND_WORK);
  scene = stage_finish (builder);
  matrix = tl_matrix_new_for_bins (scene.scope, scene.window, NULL);

  g_assert_cmpuint (matrix->n_rows, ==, 100);
  for (guint row = 0; row < matrix->n_rows; row++)
    g_assert_cmpint (matrix->amounts[row], ==, 600);
  assert_tooltip (&scene, TL_PANE_SPREAD, 0.5, 0.999,
                  "R198 – R199\n300 ns – 300 ns\n2 spans, taking 600 ns\nClick to highlight them");
}

/* The area has 36 places, and the last says how many curves are left out. */
static void
test_counters_left_out (void)
{
  TlViewBuilder *builder = stage_begin (1, 0, 1000);
  TlViewBuilder *counters = tl_view_builder_get_counters (builder);
  guint32 kind = tl_view_builder_add_kind (counters, &(TlKindInfo){ sizeof (TlKindInfo), "" });
  guint32 label = tl_view_builder_intern_label (counters, "", 0, kind);
  const TlRange step = { 0, 1000 };
  g_auto (TlScene) scene = { NULL };

  for (guint32 i = 0; i < 40; i++) {
    double value = i;
    TlSpanBatch batch = { sizeof batch, i, 0, 1, &step.from, &step.to, &label, &value };

    tl_view_builder_add_row (counters, &(TlRowInfo){ sizeof (TlRowInfo), "queue", TL_NONE, i });
    g_assert_true (tl_view_builder_add_spans (counters, &batch, NULL));
  }
  scene = stage_finish (builder);
  assert_tooltip (&scene, TL_PANE_COUNTERS, 0.9, 0.88, "queue\n34 since 0 ns");
  assert_tooltip (&scene, TL_PANE_COUNTERS, 0.9, 0.97, NULL);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/charts/messages", test_messages);
  g_test_add_func ("/charts/spread", test_spread);
  g_test_add_func ("/charts/equal-rows-merge-equally", test_equal_rows_merge_equally);
  g_test_add_func ("/charts/counters-left-out", test_counters_left_out);
  return g_test_run ();
}
