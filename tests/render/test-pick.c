#include "stage.h"

static void
assert_tooltip (const TlTimeline *timeline, double x, double y, const char *expected)
{
  g_autofree char *text = tl_timeline_describe (timeline, x, y);

  g_assert_cmpstr (text, ==, expected);
}

/* A microsecond is a pixel. */
static TlScene
make_scene (void)
{
  TlViewBuilder *builder = stage_begin (2, 0, 1000000);

  stage_add_span (builder, 0, 0, (TlRange){ 100000, 350000 }, "solve\n", KIND_WORK);
  stage_add_span (builder, 0, 0, (TlRange){ 400000, 900000 }, "", KIND_WAIT);
  stage_add_span (builder, 1, 0, (TlRange){ 500000, 500001 }, "first", KIND_WORK);
  stage_add_span (builder, 1, 0, (TlRange){ 500001, 500101 }, "second", KIND_WORK);
  stage_add_span (builder, 1, 0, (TlRange){ 500101, 500102 }, "third", KIND_WORK);
  return stage_finish (builder);
}

static void
test_spans (void)
{
  g_auto (TlScene) scene = make_scene ();
  g_autoptr (TlTimeline) timeline = stage_show (&scene, 200, 0);
  const char *solve = "solve\\n\nKind: work\nRow: R0\nStart: 100 µs\nEnd: 350 µs\nDuration: 250 µs";

  assert_tooltip (timeline, LANES_X + 200, stage_get_y (0), solve);
  assert_tooltip (timeline, LANES_X + 352, stage_get_y (0), solve);
  assert_tooltip (timeline, LANES_X + 354, stage_get_y (0), NULL);
  assert_tooltip (timeline, LANES_X + 200, stage_get_y (2), NULL);
  assert_tooltip (timeline, LANES_X + 500, stage_get_y (0),
                  "(unnamed)\nKind: wait\nRow: R0\nStart: 400 µs\nEnd: 900 µs\nDuration: 500 µs");
  assert_tooltip (timeline, LANES_X + 500, stage_get_y (1),
                  "second\nKind: work\nRow: R1\nStart: 500.001 µs\nEnd: 500.101 µs\n"
                  "Duration: 100 ns\nThe longest of 3 spans here");
}

static void
test_load (void)
{
  g_auto (TlScene) scene = make_scene ();
  g_autoptr (TlTimeline) timeline = stage_show (&scene, 200, 0);

  assert_tooltip (timeline, 10, stage_get_y (0), "R0\nBusy for 25.0 % of the window");
  assert_tooltip (
      timeline, LANES_X + LANES_WIDTH + 20, stage_get_y (0),
      "R0\nBusy for 25.0 % of the window\nwait: 500 µs (50.0 %)\nwork: 250 µs (25.0 %)");
}

/* A share of no time is not 0 %. */
static void
test_instant_window (void)
{
  g_auto (TlScene) scene = make_scene ();
  g_autoptr (TlTimeline) timeline = NULL;

  scene.window = (TlRange){ 200000, 200000 };
  timeline = stage_show (&scene, 200, 0);
  assert_tooltip (timeline, 10, stage_get_y (0), "R0");
}

static void
test_nanoseconds (void)
{
  g_auto (TlScene) scene = make_scene ();
  g_autoptr (TlTimeline) timeline = NULL;
  const struct {
    double x;
    TlSlice spans;
  } cases[] = { { 100, { 0, 0 } }, { 260, { 0, 1 } }, { 490, { 0, 1 } }, { 510, { 1, 2 } } };

  scene.window = (TlRange){ 499999, 500003 };
  timeline = stage_show (&scene, 200, 0);
  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++) {
    TlPick pick = tl_timeline_pick (timeline, LANES_X + cases[i].x, stage_get_y (1));

    g_assert_cmpuint (pick.spans.first, ==, cases[i].spans.first);
    g_assert_cmpuint (pick.spans.last, ==, cases[i].spans.last);
  }
}

static void
test_scrolled (void)
{
  g_auto (TlScene) scene = stage_finish (stage_begin (20, 0, 1000));
  g_autoptr (TlTimeline) timeline = NULL;

  scene.pinned = stage_flag (20, 19);
  timeline = stage_show (&scene, 200, 5 * ROW_HEIGHT);
  g_assert_cmpuint (tl_timeline_pick (timeline, LANES_X, stage_get_y (0)).row, ==, 19);
  g_assert_cmpuint (tl_timeline_pick (timeline, LANES_X, stage_get_y (1)).row, ==, 5);
  g_assert_null (tl_timeline_pick (timeline, LANES_X, TL_RULER_HEIGHT - 1).track);
}

static void
test_long_names (void)
{
  TlViewBuilder *builder = stage_begin (1, 0, 1000);
  g_autofree char *name = g_strnfill (5000, 'x');
  guint32 kind = tl_view_builder_add_kind (builder, &(TlKindInfo){ sizeof (TlKindInfo), name + 1 });
  g_autofree char *of_span = g_strdup_printf (
      "%.200s…\nKind: %.200s…\nRow: R0\nStart: 0 ns\nEnd: 1 µs\nDuration: 1 µs", name, name);
  g_autofree char *of_load = g_strdup_printf ("R0\n%.200s…: 1.00 µs (100.0 %%)", name);
  g_auto (TlScene) scene = { NULL };
  g_autoptr (TlTimeline) timeline = NULL;

  stage_add_span (builder, 0, 0, (TlRange){ 0, 1000 }, name, kind);
  scene = stage_finish (builder);
  timeline = stage_show (&scene, 200, 0);
  assert_tooltip (timeline, LANES_X + 500, stage_get_y (0), of_span);
  assert_tooltip (timeline, LANES_X + LANES_WIDTH + 20, stage_get_y (0), of_load);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/pick/spans", test_spans);
  g_test_add_func ("/pick/load", test_load);
  g_test_add_func ("/pick/instant-window", test_instant_window);
  g_test_add_func ("/pick/nanoseconds", test_nanoseconds);
  g_test_add_func ("/pick/scrolled", test_scrolled);
  g_test_add_func ("/pick/long-names", test_long_names);
  return g_test_run ();
}
