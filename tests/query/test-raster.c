#include <math.h>

#include "sample.h"
#include "tl-raster.h"

/* In pixels: a span this near an edge may count as on either side of it. */
#define NEAR 1e-5
#define MAX_COVER_ERROR (0.25 + 1e-4)
#define MIN_WIDE 3

/* What a stretch of a lane truly holds. Amounts are in pixels. */
typedef struct {
  guint n_spans;
  guint n_highlighted;
  guint n_of_key;
  double cover;
  double weighted;
  double rival; /* the most that any other key of the same class has */
} Truth;

typedef struct {
  const TlShading *shading;
  TlGrid grid;
  guint32 lane;
  TlSlice spans; /* those in the window that are not yet far behind */
} Picture;

static double
locate (const TlGrid *grid, gint64 time)
{
  return CLAMP (tl_grid_get_x (grid, time), 0, grid->n_pixels);
}

static Truth
look (const Picture *self, double from, double to, guint32 key)
{
  const TlLane *lane = &self->shading->index->view->lanes[self->lane];
  g_autofree double *by_key = g_new0 (double, self->shading->n_keys);
  Truth truth = { 0 };

  for (guint32 i = self->spans.first;
       i < self->spans.last && locate (&self->grid, lane->starts[i]) <= to; i++) {
    double width = MIN (locate (&self->grid, lane->ends[i]), to) -
                   MAX (locate (&self->grid, lane->starts[i]), from);
    guint32 own = tl_shading_get_key (self->shading, (TlSpanRef){ self->lane, i });

    if (width < 0)
      continue;
    truth.n_spans++;
    truth.n_highlighted += !(own & TL_KEY_DIMMED);
    truth.n_of_key += own == key;
    truth.cover += width;
    truth.weighted += width * tl_lane_get_measure (lane, i);
    by_key[own] += width;
    if (own != key && (own & TL_KEY_DIMMED) == (key & TL_KEY_DIMMED))
      truth.rival = MAX (truth.rival, by_key[own]);
  }
  return truth;
}

static void
check_pixel (const Picture *picture, guint x, TlPixel pixel)
{
  Truth exact = look (picture, x, x + 1, pixel.key);
  Truth inner = look (picture, x + NEAR, x + 1 - NEAR, pixel.key);
  Truth around = look (picture, x - 1.0, x + 2, pixel.key);
  gboolean is_alone = around.n_spans == inner.n_spans && around.cover == inner.cover;

  g_assert_cmpfloat_with_epsilon (pixel.cover, exact.cover, MAX_COVER_ERROR);
  if (pixel.cover == 0) {
    g_assert_cmpuint (inner.n_spans, ==, 0);
    return;
  }

  g_assert_cmpuint (look (picture, x - NEAR, x + 1 + NEAR, 0).n_spans, >, 0);
  g_assert_cmpuint (around.n_of_key, >, 0);
  if (inner.n_highlighted > 0)
    g_assert_false (pixel.key & TL_KEY_DIMMED);
  if (!picture->shading->gradient)
    g_assert_cmpfloat (exact.rival - (is_alone ? 0 : MAX_COVER_ERROR), <=,
                       2.001 * ((is_alone ? exact : around).cover - exact.rival) + 1e-12);

  /* With nothing next door, nothing can have been moved. */
  if (is_alone && exact.cover > 1e-10) {
    double mean = exact.weighted / exact.cover;

    g_assert_cmpfloat_with_epsilon (pixel.cover, exact.cover, exact.cover * 0.01);
    if (picture->shading->gradient)
      g_assert_cmpfloat_with_epsilon (pixel.value, mean, (fabs (mean) + 100) * 0.01);
  }
}

static void
check_spans (const Picture *picture, const TlPixel *pixels, const GArray *wide)
{
  const TlLane *lane = &picture->shading->index->view->lanes[picture->lane];
  int last = (int) picture->grid.n_pixels - 1;
  guint n_wide = 0;

  for (guint32 i = picture->spans.first; i < picture->spans.last; i++) {
    double left = locate (&picture->grid, lane->starts[i]);

    g_assert_true (pixels[CLAMP ((int) (left - NEAR), 0, last)].cover > 0 ||
                   pixels[MIN ((int) (left + NEAR), last)].cover > 0);
    if (locate (&picture->grid, lane->ends[i]) - left >= MIN_WIDE) {
      g_assert_cmpuint (n_wide, <, wide->len);
      g_assert_cmpuint (g_array_index (wide, TlWideSpan, n_wide++).index, ==, i);
    }
  }
  g_assert_cmpuint (wide->len, ==, n_wide);
}

static TlGrid
choose_grid (const Sample *sample)
{
  return tl_grid_new (sample->window, sample->view->extent.from,
                      1 + sample_below (sample->rand, 4 << sample_below (sample->rand, 7)));
}

static void
check_lanes (const Sample *sample)
{
  g_autoptr (TlShading) shading = sample_shade (sample);
  TlGrid grid = choose_grid (sample);
  g_autoptr (TlRaster) raster = tl_raster_new (shading, &grid);

  for (guint32 id = 0; id < sample->view->n_lanes; id++) {
    const TlLane *lane = &sample->view->lanes[id];
    g_autoptr (GArray) wide = g_array_new (FALSE, FALSE, sizeof (TlWideSpan));
    const TlPixel *pixels = tl_raster_draw_lane (raster, id, wide, MIN_WIDE);
    Picture picture = { shading, grid, id, tl_lane_find (lane, sample->window) };

    check_spans (&picture, pixels, wide);
    for (guint x = 0; x < grid.n_pixels; x++) {
      while (picture.spans.first < picture.spans.last &&
             locate (&grid, lane->ends[picture.spans.first]) < x - 1.0)
        picture.spans.first++;
      check_pixel (&picture, x, pixels[x]);
    }
  }
}

static void
check_merged_pixel (const TlShading *shading, const GArray *parts, guint n_rows, TlPixel merged)
{
  double cover = 0;
  double weighted = 0;
  double size = 0;

  for (guint i = 0; i < parts->len; i++) {
    TlPixel part = g_array_index (parts, TlPixel, i);
    double lead = 0;

    cover += part.cover;
    weighted += (double) part.cover * part.value;
    size = MAX (size, fabsf (part.value));
    for (guint j = 0; j < parts->len; j++) {
      TlPixel other = g_array_index (parts, TlPixel, j);

      lead += other.key == part.key ? other.cover : -1.001 * other.cover;
    }
    if (part.cover > 0 && !(part.key & TL_KEY_DIMMED))
      g_assert_false (merged.key & TL_KEY_DIMMED);
    if (lead > 0 && (part.key & TL_KEY_DIMMED) == (merged.key & TL_KEY_DIMMED))
      g_assert_cmpuint (merged.key, ==, part.key);
  }

  g_assert_cmpint (merged.cover > 0, ==, cover > 0);
  g_assert_cmpfloat (merged.cover, >=, MIN (cover / n_rows, 1) - 1e-4);
  g_assert_cmpfloat (merged.cover, <=, cover / n_rows + MAX_COVER_ERROR * parts->len / n_rows);
  if (shading->gradient && cover > 0)
    g_assert_cmpfloat_with_epsilon (merged.value, weighted / cover, (size + 1) * 0.15);
}

static void
check_merged (const Sample *sample)
{
  const TlScope *scope = sample->scope;
  g_autoptr (TlShading) shading = sample_shade (sample);
  TlGrid grid = choose_grid (sample);
  g_autoptr (TlRaster) raster = tl_raster_new (shading, &grid);
  g_autoptr (GArray) lanes = g_array_new (FALSE, FALSE, sizeof (TlPixel));
  guint n_rows = MAX (scope->n_lanes, 1);
  const TlPixel *merged;

  for (guint32 i = 0; i < scope->n_lanes; i++)
    g_array_append_vals (lanes, tl_raster_draw_lane (raster, scope->lanes[i], NULL, 0),
                         grid.n_pixels);
  merged = tl_raster_draw_merged (raster, scope->lanes, scope->n_lanes, n_rows);

  for (guint x = 0; x < grid.n_pixels; x++) {
    g_autoptr (GArray) parts = g_array_new (FALSE, FALSE, sizeof (TlPixel));

    for (guint i = x; i < lanes->len; i += grid.n_pixels)
      g_array_append_val (parts, g_array_index (lanes, TlPixel, i));
    check_merged_pixel (shading, parts, n_rows, merged[x]);
  }
}

/* Pixels are a power of two long, so that the arithmetic is exact. The pan is no whole number of
 * them, but the picture must move by one all the same. */
static void
check_panning (const Sample *sample)
{
  const guint n_pixels = 64;
  gint64 pixel = (gint64) 1 << g_bit_storage (tl_range_length (sample->window) / n_pixels);
  gint64 origin = sample->view->extent.from;
  gint64 from = origin + (sample->window.from - origin) / pixel * pixel;
  guint shift = sample_below (sample->rand, 20);
  gint64 panned = from + shift * pixel + pixel / 4;
  TlGrid first = tl_grid_new ((TlRange){ from, from + n_pixels * pixel }, origin, n_pixels);
  TlGrid second = tl_grid_new ((TlRange){ panned, panned + n_pixels * pixel }, origin, n_pixels);
  g_autoptr (TlShading) shading = sample_shade (sample);
  g_autoptr (TlRaster) first_raster = tl_raster_new (shading, &first);
  g_autoptr (TlRaster) second_raster = tl_raster_new (shading, &second);

  for (guint32 lane = 0; lane < sample->view->n_lanes; lane++) {
    const TlPixel *before = tl_raster_draw_lane (first_raster, lane, NULL, 0);
    const TlPixel *after = tl_raster_draw_lane (second_raster, lane, NULL, 0);

    for (guint x = 2; x + shift + 2 < n_pixels; x++) {
      g_assert_cmpuint (after[x].key, ==, before[x + shift].key);
      g_assert_cmpfloat_with_epsilon (after[x].cover, before[x + shift].cover, 1e-5);
      g_assert_cmpfloat_with_epsilon (after[x].value, before[x + shift].value,
                                      (fabsf (after[x].value) + 1000) * 1e-5);
    }
  }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  sample_add_test ("/raster/lanes", check_lanes);
  sample_add_test ("/raster/merged", check_merged);
  sample_add_test ("/raster/panning", check_panning);
  return g_test_run ();
}
