#include <math.h>

#include "sample.h"
#include "tl-zoom.h"

static const TlRange extents[] = {
  { 0, 0 },
  { 7, 8 },
  { -500, 500 },
  { TL_MAX_TIME - 1000, TL_MAX_TIME },
  { -TL_MAX_TIME, TL_MAX_TIME },
};

static void
assert_range (TlRange range, gint64 from, gint64 to)
{
  g_assert_cmpint (range.from, ==, from);
  g_assert_cmpint (range.to, ==, to);
}

static void
assert_within (TlRange extent, TlRange window)
{
  g_assert_cmpint (window.from, >=, extent.from);
  g_assert_cmpint (window.to, <=, extent.to);
  g_assert_cmpint (tl_range_length (window), >=, MIN (tl_range_length (extent), 1));
}

static void
test_worked (void)
{
  TlRange extent = { -1000, 1000 };
  TlRange window = { 100, 300 };

  assert_range (tl_zoom_scale (extent, window, 0.25, 0.5), 125, 225);
  assert_range (tl_zoom_scale (extent, window, 1, 2), -100, 300);
  assert_range (tl_zoom_scale (extent, (TlRange){ 5, 6 }, 0, 1.1), 5, 7);
  assert_range (tl_zoom_pan (extent, window, -0.5), 0, 200);
  assert_range (tl_zoom_pan (extent, window, 50), 800, 1000);
  assert_range (tl_zoom_pan (extent, (TlRange){ 5, 6 }, 0.1), 6, 7);
  assert_range (tl_zoom_clamp (extent, (TlRange){ 900, 1200 }), 700, 1000);
  assert_range (tl_zoom_frame (extent, window), 84, 316);
  g_assert_cmpint (tl_zoom_get_time (window, 0.25), ==, 150);
}

static void
check_window (TlRange extent, TlRange window)
{
  static const double amounts[] = { 0, 1e-300, 0.5, 0.999, 1, 1.001, 2, 1e300, INFINITY };
  TlRange framed = tl_zoom_frame (extent, window);

  assert_within (extent, window);
  assert_range (tl_zoom_clamp (extent, window), window.from, window.to);
  assert_range (tl_zoom_scale (extent, window, 0.3, 1), window.from, window.to);
  assert_within (extent, framed);
  assert_within (framed, window);
  g_assert_cmpint (tl_zoom_get_time (window, -1), ==, window.from);
  g_assert_cmpint (tl_zoom_get_time (window, 1), ==, window.to);

  for (gsize i = 0; i < G_N_ELEMENTS (amounts); i++) {
    for (int sign = -1; sign <= 1; sign += 2) {
      TlRange panned = tl_zoom_pan (extent, window, sign * amounts[i]);

      assert_within (extent, panned);
      assert_within (extent, tl_zoom_scale (extent, window, sign > 0, amounts[i]));
      g_assert_cmpint (tl_range_length (panned), ==, tl_range_length (window));
      g_assert_cmpint (sign * COMPARE (panned.from, window.from), >=, 0);
    }
  }
}

static void
test_extremes (void)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (1);

  for (gsize i = 0; i < G_N_ELEMENTS (extents); i++) {
    TlRange extent = extents[i];

    assert_range (tl_zoom_clamp (extent, (TlRange){ G_MININT64, G_MAXINT64 }), extent.from,
                  extent.to);
    check_window (extent, extent);
    for (guint j = 0; j < 500; j++) {
      gint64 from = extent.from + sample_below (rand, tl_range_length (extent) + 1);
      gint64 length = sample_below (rand, (gint64) 1 << sample_below (rand, 62));

      check_window (extent, tl_zoom_clamp (extent, (TlRange){ from, from + length }));
    }
  }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/zoom/worked", test_worked);
  g_test_add_func ("/zoom/extremes", test_extremes);
  return g_test_run ();
}
