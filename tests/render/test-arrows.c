#include "stage.h"
#include "tl-lines.h"

/* The receive is asked for at 150, before the data arrives at 400. */
static const TlLink message = { 0, 2, 100, 150, 200, 400, .bytes = 1, .tag = 7 };

/* A nanosecond is a pixel. */
static TlScene
make_scene (guint32 n_rows, TlLink link)
{
  TlViewBuilder *builder = stage_begin (n_rows, 0, LANES_WIDTH);

  stage_add_link (builder, link);
  return stage_finish (builder);
}

/* The x of @expected count from the left of the lanes. */
static void
assert_arrow (const TlScene *scene, double scroll, TlArrow expected)
{
  g_autoptr (TlTimeline) timeline = stage_show (scene, 200, scroll);
  const TlArrow *arrow;

  g_assert_cmpuint (timeline->arrows->len, ==, 1);
  arrow = &g_array_index (timeline->arrows, TlArrow, 0);
  g_assert_cmpint (arrow->has_head, ==, expected.has_head);
  g_assert_cmpfloat_with_epsilon (arrow->x0 - LANES_X, expected.x0, 1e-6);
  g_assert_cmpfloat_with_epsilon (arrow->y0, expected.y0, 1e-6);
  g_assert_cmpfloat_with_epsilon (arrow->x1 - LANES_X, expected.x1, 1e-6);
  g_assert_cmpfloat_with_epsilon (arrow->y1, expected.y1, 1e-6);
}

static guint
count_arrows (const TlScene *scene, double room, double scroll)
{
  g_autoptr (TlTimeline) timeline = stage_show (scene, room, scroll);

  return timeline->arrows->len;
}

static void
test_ends (void)
{
  g_auto (TlScene) scene = make_scene (3, message);

  assert_arrow (&scene, 0, (TlArrow){ NULL, TRUE, 100, stage_get_y (0), 400, stage_get_y (2) });
  scene.link_times = TL_LINKS_PHYSICAL;
  assert_arrow (&scene, 0, (TlArrow){ NULL, TRUE, 200, stage_get_y (0), 400, stage_get_y (2) });
  scene.link_times = TL_LINKS_NONE;
  g_assert_cmpuint (count_arrows (&scene, 200, 0), ==, 0);
}

static void
test_clipping (void)
{
  g_auto (TlScene) scene = make_scene (3, message);

  scene.window = (TlRange){ 0, 250 };
  assert_arrow (&scene, 0, (TlArrow){ NULL, FALSE, 400, stage_get_y (0), 1000, stage_get_y (1) });
  scene.window = (TlRange){ 250, 500 };
  assert_arrow (&scene, 0, (TlArrow){ NULL, TRUE, 0, stage_get_y (1), 600, stage_get_y (2) });
  scene.window = (TlRange){ 0, 150 };
  scene.link_times = TL_LINKS_PHYSICAL;
  g_assert_cmpuint (count_arrows (&scene, 200, 0), ==, 0);
}

/* Scrolled by three rows, R2 lies just where the pinned row is. */
static void
test_under_pins (void)
{
  g_auto (TlScene) from_below = make_scene (20, (TlLink){ 4, 2, 100, 500, 100, 500 });
  g_auto (TlScene) from_pin = make_scene (20, (TlLink){ 19, 2, 100, 500, 100, 500 });
  double edge = TL_RULER_HEIGHT + ROW_HEIGHT;

  from_below.pinned = stage_flag (20, 19);
  from_pin.pinned = stage_flag (20, 19);
  assert_arrow (&from_below, 3 * ROW_HEIGHT,
                (TlArrow){ NULL, FALSE, 100, stage_get_y (2), 400, edge });
  assert_arrow (&from_pin, 3 * ROW_HEIGHT,
                (TlArrow){ NULL, FALSE, 100, stage_get_y (0), 500, edge });
}

static void
test_tooltip (void)
{
  g_auto (TlScene) scene = make_scene (3, message);
  g_autoptr (TlTimeline) timeline = stage_show (&scene, 200, 0);
  g_autofree char *text = tl_timeline_describe (timeline, LANES_X + 250, stage_get_y (1) + 2);

  g_assert_cmpstr (text, ==,
                   "Message\nFrom: R0\nTo: R2\nSize: 1 byte\nTag: 7\nSent: 100 ns\nDelay: 300 ns");
  g_assert_null (tl_timeline_pick (timeline, LANES_X + 250, stage_get_y (1) + 4).arrow);
}

/* Each pair of rows talks only in the first millionth of the trace. */
static void
test_sample_of_a_burst (void)
{
  TlViewBuilder *builder = stage_begin (100, 0, 1000000000);
  g_auto (TlScene) scene = { NULL };

  for (guint32 i = 0; i < 1000; i++)
    stage_add_link (builder, (TlLink){ i % 100, (i % 100) ^ 1, i + 1, i + 2, i + 1, i + 2 });
  scene = stage_finish (builder);
  g_assert_cmpuint (count_arrows (&scene, 100 * ROW_HEIGHT, 0), >, 50);
}

/* Every row has a link at the end, but in the window only two of them talk. */
static void
test_sample_of_few_rows (void)
{
  TlViewBuilder *builder = stage_begin (1200, 0, 2000);
  g_auto (TlScene) scene = { NULL };

  for (guint32 i = 0; i < 1200; i++)
    stage_add_link (builder, (TlLink){ i, i, 2000, 2000, 2000, 2000 });
  for (guint32 i = 0; i < 500; i++)
    stage_add_link (builder, (TlLink){ 1, 2, i, i + 1, i, i + 1 });
  scene = stage_finish (builder);
  scene.window.to = 1000;
  g_assert_cmpuint (count_arrows (&scene, 1200 * ROW_HEIGHT, 0), ==, 120);
}

/* In @expected, a line of text is a row of pixels: “#” is full, “+” is half and “.” is empty. */
static void
assert_line (double x0, double y0, double x1, double y1, const char *expected)
{
  const int size = 4;
  cairo_surface_t *image = cairo_image_surface_create (CAIRO_FORMAT_A8, size, size);
  TlPainter painter = { cairo_create (image), .scale = 1 };
  g_autoptr (TlLines) lines = tl_lines_new (&painter, (TlRect){ 0, 0, size, size });
  g_autoptr (GString) picture = g_string_new (NULL);

  tl_lines_add (lines, x0, y0, x1, y1);
  tl_lines_paint (lines, 0);
  cairo_surface_flush (image);
  for (int y = 0; y < size; y++) {
    const guint8 *row =
        cairo_image_surface_get_data (image) + y * cairo_image_surface_get_stride (image);

    for (int x = 0; x < size; x++)
      g_string_append_c (picture, ".+#"[(row[x] + 64) / 128]);
    g_string_append_c (picture, '\n');
  }
  g_assert_cmpstr (picture->str, ==, expected);
  cairo_destroy (painter.cr);
  cairo_surface_destroy (image);
}

static void
test_pixels (void)
{
  assert_line (0.5, 1.5, 2.5, 1.5, "....\n###.\n....\n....\n");
  assert_line (2, 3.5, 2, 1.5, "....\n.++.\n.++.\n.++.\n");
  assert_line (4, 0, 0, 4, "...#\n..#.\n.#..\n#...\n");
  assert_line (2.5, 2.5, 2.5, 2.5, "....\n....\n..#.\n....\n");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/arrows/ends", test_ends);
  g_test_add_func ("/arrows/clipping", test_clipping);
  g_test_add_func ("/arrows/under-pins", test_under_pins);
  g_test_add_func ("/arrows/tooltip", test_tooltip);
  g_test_add_func ("/arrows/sample-of-a-burst", test_sample_of_a_burst);
  g_test_add_func ("/arrows/sample-of-few-rows", test_sample_of_few_rows);
  g_test_add_func ("/arrows/pixels", test_pixels);
  return g_test_run ();
}
