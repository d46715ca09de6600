#include "stage.h"

/* Two groups of two rows. R1 has two lanes; R2 is the busiest, then R1, R0 and R3. */
static TlScene
make_scene (void)
{
  TlViewBuilder *builder = stage_begin (4, 2, 1000);

  stage_add_span (builder, 0, 0, (TlRange){ 0, 100 }, "a", KIND_WORK);
  stage_add_span (builder, 1, 0, (TlRange){ 0, 200 }, "b", KIND_WORK);
  stage_add_span (builder, 1, 1, (TlRange){ 0, 200 }, "c", KIND_WORK);
  stage_add_span (builder, 2, 0, (TlRange){ 700, 1000 }, "d", KIND_WORK);
  stage_add_span (builder, 3, 0, (TlRange){ 0, 1000 }, "e", KIND_WAIT);
  return stage_finish (builder);
}

/* In @expected a heading is “G0:”, a collapsed group “G0+”, and merged rows are “R0…R1”. */
static void
assert_tracks (const TlScene *scene, double room, double lane_height, const char *expected)
{
  const TlView *view = scene->scope->view;
  g_autoptr (GString) text = g_string_new (NULL);
  g_auto (TlLayout) layout = { NULL };

  tl_layout_init (&layout, scene, room, lane_height, 1);
  for (guint i = 0; i < layout.tracks->len; i++) {
    const TlTrack *track = tl_layout_get_track (&layout, i);

    if (i > 0)
      g_string_append (text, i == layout.n_pinned ? " | " : " ");
    if (track->group != TL_NONE)
      g_string_append_printf (text, "%s%c", view->groups[track->group].name,
                              track->type == TL_TRACK_HEADING ? ':' : '+');
    else
      g_string_append (text, view->rows[layout.order[track->rows.first]].name);
    if (track->type == TL_TRACK_MERGED)
      g_string_append_printf (text, "…%s", view->rows[layout.order[track->rows.last - 1]].name);
  }
  g_assert_cmpstr (text->str, ==, expected);
  if (lane_height == TL_LANES_FIT)
    g_assert_cmpfloat_with_epsilon (layout.height, room, 1e-9);
}

static void
test_stack (void)
{
  g_auto (TlScene) scene = make_scene ();
  g_auto (TlLayout) layout = { NULL };
  const double tops[] = { 0, 22, 51, 105, 127, 156 };

  assert_tracks (&scene, 500, LANE_HEIGHT, "G0: R0 R1 G1: R2 R3");
  tl_layout_init (&layout, &scene, 500, LANE_HEIGHT, 1);
  for (guint i = 0; i < G_N_ELEMENTS (tops); i++) {
    g_assert_cmpfloat (tl_layout_get_track (&layout, i)->y, ==, tops[i]);
    g_assert_cmpuint (tl_layout_find (&layout, tops[i]), ==, i);
  }
  g_assert_cmpfloat (layout.height, ==, 185);
  g_assert_cmpuint (tl_layout_find (&layout, 185), ==, G_N_ELEMENTS (tops));
}

static void
test_fit (void)
{
  g_auto (TlScene) scene = make_scene ();

  assert_tracks (&scene, 200, TL_LANES_FIT, "G0: R0 R1 G1: R2 R3");
  assert_tracks (&scene, 60, TL_LANES_FIT, "R0 R1 R2 R3");
  assert_tracks (&scene, 8, TL_LANES_FIT, "R0…R0 R1…R1 R2…R2 R3…R3");
  assert_tracks (&scene, 2, TL_LANES_FIT, "R0…R1 R2…R3");
}

static void
test_collapse (void)
{
  g_auto (TlScene) scene = make_scene ();

  scene.collapsed = stage_flag (2, 0);
  assert_tracks (&scene, 500, LANE_HEIGHT, "G0+ G1: R2 R3");
}

static void
test_pins (void)
{
  g_auto (TlScene) scene = make_scene ();

  scene.pinned = stage_flag (4, 3);
  assert_tracks (&scene, 500, LANE_HEIGHT, "R3 | G0: R0 R1 G1: R2");
  /* With too little room left for the rest, the pinned row scrolls too. */
  assert_tracks (&scene, 40, LANE_HEIGHT, "R3 G0: R0 R1 G1: R2");
}

static void
test_sort_by_load (void)
{
  g_auto (TlScene) scene = make_scene ();

  scene.by_load = TRUE;
  assert_tracks (&scene, 500, LANE_HEIGHT, "R2 R1 R0 R3");
  scene.window = (TlRange){ 0, 500 };
  assert_tracks (&scene, 500, LANE_HEIGHT, "R1 R0 R2 R3");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/layout/stack", test_stack);
  g_test_add_func ("/layout/fit", test_fit);
  g_test_add_func ("/layout/collapse", test_collapse);
  g_test_add_func ("/layout/pins", test_pins);
  g_test_add_func ("/layout/sort-by-load", test_sort_by_load);
  return g_test_run ();
}
