#include "tl-raster.h"

#include <math.h>

/* A node that crosses a pixel's edge is spread over both pixels if it is no wider than this. */
#define MAX_SPREAD 0.5

/* What an instant weighs, in pixels; less than this is also a rounding error. */
#define TRACE_AMOUNT 1e-6

/* More than a pixel can hold, so that a highlighted key beats any dimmed one. */
#define HIGHLIGHT_BONUS 4.0F

typedef struct {
  guint32 ballot; /* the pixel that the votes are for */
  float votes;
} Votes;

struct _TlRaster {
  const TlShading *shading;
  TlGrid grid;
  TlPixel *pixels;
  TlPixel *merged;
  float *leads; /* while merging: how far each pixel's key is ahead */
  Votes *votes; /* by key */
  guint32 ballot;

  /* The lane being drawn. */
  const TlTree *tree;
  const TlShade *shades;
  TlLaneKeys keys;
  GArray *wide;
  double min_width;
  TlPixel *pixel; /* the last one that got any time */
  float best_votes;
};

TlGrid
tl_grid_new (TlRange window, gint64 origin, guint n_pixels)
{
  double scale = n_pixels / (double) MAX (tl_range_length (window), 1);
  double start = (double) (window.from - origin) * scale;

  return (TlGrid){ window, n_pixels, scale, start - round (start) };
}

TlRaster *
tl_raster_new (const TlShading *shading, const TlGrid *grid)
{
  TlRaster *self = g_new0 (TlRaster, 1);

  g_assert (grid->n_pixels > 0);

  self->shading = shading;
  self->grid = *grid;
  self->pixels = g_new (TlPixel, grid->n_pixels);
  self->merged = g_new (TlPixel, grid->n_pixels);
  self->leads = g_new (float, grid->n_pixels);
  self->votes = g_new0 (Votes, shading->n_keys);
  return self;
}

void
tl_raster_free (TlRaster *self)
{
  g_free (self->pixels);
  g_free (self->merged);
  g_free (self->leads);
  g_free (self->votes);
  g_free (self);
}

/* Until the lane is done, a pixel's value is a weighted sum. */
static inline void
add_to_pixel (TlRaster *self, int x, guint32 key, float cover, float votes, float value)
{
  TlPixel *pixel = &self->pixels[x];
  Votes *tally = &self->votes[key];

  if (pixel != self->pixel) {
    self->pixel = pixel;
    self->best_votes = -1;
    self->ballot++;
  }

  votes += tally->ballot == self->ballot ? tally->votes : key & TL_KEY_DIMMED ? 0 : HIGHLIGHT_BONUS;
  *tally = (Votes){ self->ballot, votes };
  pixel->key = votes > self->best_votes ? key : pixel->key;
  self->best_votes = MAX (votes, self->best_votes);

  cover += (float) TRACE_AMOUNT;
  pixel->cover += cover;
  pixel->value += cover * value;
}

/* Spreads @cover and @votes evenly from @left to @right, which are within the grid. */
static inline void
add (TlRaster *self, double left, double right, guint32 key, float cover, float votes, float value)
{
  int first = MIN ((int) left, (int) self->grid.n_pixels - 1);
  int last = (int) (right - TRACE_AMOUNT);
  float share;

  if (last <= first) {
    add_to_pixel (self, first, key, cover, votes, value);
    return;
  }

  share = (float) ((first + 1 - left) / (right - left));
  add_to_pixel (self, first, key, cover * share, votes * share, value);
  for (int x = first + 1; x < last; x++)
    self->pixels[x] = (TlPixel){ key, 1, value };
  share = (float) ((right - last) / (right - left));
  add_to_pixel (self, last, key, cover * share, votes * share, value);
}

static inline double
get_x (const TlGrid *grid, gint64 time)
{
  double x = tl_grid_get_x (grid, time);

  x = x > 0 ? x : 0;
  return x < grid->n_pixels ? x : grid->n_pixels;
}

static void
draw_spans (TlRaster *self, TlSlice slice)
{
  const TlLaneKeys keys = self->keys;
  const TlGrid grid = self->grid;
  const TlLane *lane = keys.lane;
  gboolean gradient = self->shading->gradient;

  for (guint32 i = slice.first; i < slice.last; i++) {
    double left = get_x (&grid, lane->starts[i]);
    double right = get_x (&grid, lane->ends[i]);
    float width = (float) (right - left);

    add (self, left, right, tl_lane_keys_get (&keys, i), width, width,
         gradient ? (float) tl_lane_get_measure (lane, i) : 0);
    if (width >= self->min_width)
      g_array_append_vals (self->wide, &(TlWideSpan){ i, left, right }, 1);
  }
}

static void
draw_nodes (TlRaster *self, guint level, TlSlice nodes, TlSlice visible)
{
  const TlTree *tree = self->tree;
  const TlNode *level_nodes = tl_tree_get_level (tree, level);
  const TlShade *level_shades = self->shades + tree->level_starts[level];
  const TlGrid grid = self->grid;
  guint shift = TL_LEAF_SHIFT + level * TL_FAN_SHIFT;

  nodes.first = MAX (nodes.first, (guint64) visible.first >> shift);
  nodes.last = MIN (nodes.last, ((guint64) (visible.last - 1) >> shift) + 1);

  for (guint32 i = nodes.first; i < nodes.last; i++) {
    const TlNode *node = &level_nodes[i];
    double left = get_x (&grid, node->start);
    double right = get_x (&grid, node->end);
    gboolean inside = node->start >= grid.window.from && node->end <= grid.window.to;

    if (inside && (right - left <= MAX_SPREAD || (int) left == (int) right)) {
      TlShade shade = level_shades[i];
      float cover = (float) ((double) node->time * grid.scale);

      if (self->shading->gradient)
        add (self, left, right, shade.key, cover, cover, shade.amount);
      else
        add (self, left, right, shade.key, cover, shade.amount * (float) grid.scale, 0);
    } else if (level > 0) {
      draw_nodes (self, level - 1, tl_tree_get_children (tree, level, i), visible);
    } else {
      TlSlice spans = tl_tree_get_children (tree, 0, i);

      draw_spans (self,
                  (TlSlice){ MAX (spans.first, visible.first), MIN (spans.last, visible.last) });
    }
  }
}

static void
finish_pixels (const TlRaster *self, TlPixel *pixels, float n_rows)
{
  for (guint x = 0; x < self->grid.n_pixels; x++) {
    if (self->shading->gradient && pixels[x].cover > 0)
      pixels[x].value /= pixels[x].cover;
    pixels[x].cover = MIN (pixels[x].cover / n_rows, 1);
  }
}

static void
sum_lane (TlRaster *self, guint32 lane, GArray *wide, double min_width)
{
  TlSlice visible;

  self->tree = &self->shading->index->trees[lane];
  self->shades = tl_shading_get_shades (self->shading, lane);
  self->keys = tl_shading_get_lane_keys (self->shading, lane);
  self->wide = wide;
  self->min_width = wide != NULL ? min_width : G_MAXDOUBLE;
  self->pixel = NULL;
  memset (self->pixels, 0, self->grid.n_pixels * sizeof (TlPixel));

  visible = tl_lane_find (self->tree->lane, self->grid.window);
  if (visible.first < visible.last)
    draw_nodes (self, self->tree->depth - 1, (TlSlice){ 0, 1 }, visible);
}

TlPixel *
tl_raster_draw_lane (TlRaster *self, guint32 lane, GArray *wide, double min_width)
{
  sum_lane (self, lane, wide, min_width);
  finish_pixels (self, self->pixels, 1);
  return self->pixels;
}

/* Boyer and Moore's majority vote, with weights. */
static inline void
merge_pixel (TlPixel *merged, float *lead, TlPixel pixel)
{
  gboolean same_class = !((merged->key ^ pixel.key) & TL_KEY_DIMMED);

  if (merged->cover == 0 || (!same_class && merged->key & TL_KEY_DIMMED)) {
    merged->key = pixel.key;
    *lead = pixel.cover;
  } else if (same_class) {
    *lead += merged->key == pixel.key ? pixel.cover : -pixel.cover;
    merged->key = *lead < 0 ? pixel.key : merged->key;
    *lead = fabsf (*lead);
  }
  merged->cover += pixel.cover;
  merged->value += pixel.value;
}

TlPixel *
tl_raster_draw_merged (TlRaster *self, const guint32 *lanes, guint n_lanes, guint n_rows)
{
  if (n_lanes == 1 && n_rows == 1)
    return tl_raster_draw_lane (self, lanes[0], NULL, 0);

  memset (self->merged, 0, self->grid.n_pixels * sizeof (TlPixel));
  for (guint i = 0; i < n_lanes; i++) {
    sum_lane (self, lanes[i], NULL, 0);
    for (guint x = 0; x < self->grid.n_pixels; x++)
      if (self->pixels[x].cover > 0)
        merge_pixel (&self->merged[x], &self->leads[x], self->pixels[x]);
  }
  finish_pixels (self, self->merged, (float) n_rows);
  return self->merged;
}
