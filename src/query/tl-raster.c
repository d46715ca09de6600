#include "tl-raster.h"

#include <math.h>

/* How much cover a node may move across a pixel's edge by being spread evenly over both sides. */
#define MAX_SPREAD_ERROR 0.125

/* In pixels. A span that passes an edge by less than this does so by a rounding error. */
#define EDGE_TOLERANCE 1e-6

/* In pixels: enough to show, but nothing beside a nanosecond, however wide the window. */
#define INSTANT_COVER 1e-24F

/* Votes are integers, so that the briefest spans still count on top of the bonus. That is more than
 * a pixel can hold, so a highlighted key beats any dimmed one. */
#define VOTES_PER_PIXEL 0x1p58
#define HIGHLIGHT_BONUS (G_GINT64_CONSTANT (1) << 61)

typedef struct {
  gint64 ballot; /* the pixel that the votes are for */
  gint64 votes;
} Votes;

/* The vote on one pixel's key. */
typedef struct {
  gint64 ballot;
  gint64 most_votes;
  guint32 leader;
} Election;

struct _TlRaster {
  const TlShading *shading;
  TlGrid grid;
  TlPixel *pixels;
  TlPixel *merged;
  float *leads; /* while merging: how far each pixel's key is ahead */
  Votes *votes; /* by key */

  /* The lane being drawn. */
  const TlTree *tree;
  const TlShade *shades;
  TlLaneKeys keys;
  GArray *wide;
  double min_width;
  TlPixel *pixel; /* the last one that got any time */
  Election election;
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

/* With masks, because which key comes next and whether it leads cannot be predicted. */
static inline void
vote (Election *election, Votes *by_key, guint32 key, gint64 votes)
{
  Votes *tally = &by_key[key];
  gint64 has_votes = -(gint64) (tally->ballot == election->ballot);
  gint64 bonus = (~key & TL_KEY_DIMMED) * HIGHLIGHT_BONUS;

  votes += (tally->votes & has_votes) | bonus;
  *tally = (Votes){ election->ballot, votes };
  election->leader ^= (election->leader ^ key) & -(guint32) (votes > election->most_votes);
  election->most_votes = MAX (votes, election->most_votes);
}

/* Until the lane is done, a pixel's value is a weighted sum. */
static inline void
add_to_pixel (TlRaster *self, int x, guint32 key, float cover, float votes, float value)
{
  TlPixel *pixel = &self->pixels[x];
  gint64 is_new = pixel != self->pixel;

  self->pixel = pixel;
  self->election.ballot += is_new;
  self->election.most_votes |= -is_new;
  vote (&self->election, self->votes, key, (gint64) (votes * (float) VOTES_PER_PIXEL));

  cover += INSTANT_COVER;
  *pixel = (TlPixel){ self->election.leader, pixel->cover + cover, pixel->value + cover * value };
}

/* Spreads @cover and @votes evenly from @left to @right, which are within the grid. */
static inline void
add (TlRaster *self, double left, double right, guint32 key, float cover, float votes, float value)
{
  int first = MIN ((int) left, (int) self->grid.n_pixels - 1);
  int last = (int) (right - EDGE_TOLERANCE);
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

/* Adds the spans that lie wholly in the pixel last drawn to, which needs no geometry.
 * Returns: the first span that does not */
static inline guint32
fill_pixel (TlRaster *self, TlSlice slice)
{
  const TlLaneKeys keys = self->keys;
  const TlLane lane = *keys.lane;
  const TlGrid *grid = &self->grid;
  double reach = ((double) (self->pixel - self->pixels + 1) - grid->offset) / grid->scale;
  gint64 edge = reach < (double) tl_range_length (grid->window) ? grid->window.from + (gint64) reach
                                                                : grid->window.to;
  double votes_per_time = grid->scale * VOTES_PER_PIXEL;
  gboolean gradient = self->shading->gradient;
  Election election = self->election;
  Votes *votes = self->votes;
  double weighted = 0;
  gint64 time = 0;
  guint32 i;

  for (i = slice.first; i < slice.last && lane.ends[i] < edge; i++) {
    gint64 duration = tl_lane_get_duration (&lane, i);

    vote (&election, votes, tl_lane_keys_get (&keys, i),
          (gint64) ((double) duration * votes_per_time));
    time += duration;
    if (gradient)
      weighted += (double) duration * tl_lane_get_measure (&lane, i);
  }

  self->election = election;
  self->pixel->key = election.leader;
  self->pixel->cover += (float) ((double) time * grid->scale);
  self->pixel->value += (float) (weighted * grid->scale);
  return i;
}

static void
draw_spans (TlRaster *self, TlSlice slice)
{
  const TlLane *lane = self->keys.lane;

  while (slice.first < slice.last) {
    guint32 i = slice.first++;
    double left = get_x (&self->grid, lane->starts[i]);
    double right = get_x (&self->grid, lane->ends[i]);
    float width = (float) (right - left);

    add (self, left, right, tl_lane_keys_get (&self->keys, i), width, width,
         self->shading->gradient ? (float) tl_lane_get_measure (lane, i) : 0);
    if (right - left >= self->min_width)
      g_array_append_vals (self->wide, &(TlWideSpan){ i, left, right }, 1);
    else if (width < 0.5F && right > 0)
      slice.first = fill_pixel (self, slice);
  }
}

/* Spreading errs most where all of a node's time lies on one side of the edge. */
static inline gboolean
can_spread (double left, double right, double cover)
{
  double width = right - left;

  return (int) left == (int) right ||
         (width <= 1 && cover * (width - cover) <= MAX_SPREAD_ERROR * width);
}

/* Whether the spans of a leaf are read depends on the zoom, which hides them from the processor's
 * own prefetching. */
static inline void
prefetch_leaf (const TlLane *lane, guint64 leaf)
{
  guint64 first = MIN (leaf << TL_LEAF_SHIFT, lane->n_spans - 1);
  guint64 middle = MIN (first + TL_LEAF_SPANS / 2, lane->n_spans - 1);

  __builtin_prefetch (&lane->starts[first]);
  __builtin_prefetch (&lane->starts[middle]);
  __builtin_prefetch (&lane->ends[first]);
  __builtin_prefetch (&lane->ends[middle]);
  __builtin_prefetch (&lane->labels[first]);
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
    double time = (double) node->time * grid.scale;
    gboolean inside = node->start >= grid.window.from && node->end <= grid.window.to && left > 0 &&
                      right < grid.n_pixels;

    if (inside && can_spread (left, right, time)) {
      TlShade shade = level_shades[i];
      float cover = (float) time;

      if (self->shading->gradient)
        add (self, left, right, shade.key, cover, cover, shade.amount);
      else
        add (self, left, right, shade.key, cover, shade.amount * (float) grid.scale, 0);
    } else if (level > 0) {
      draw_nodes (self, level - 1, tl_tree_get_children (tree, level, i), visible);
    } else {
      TlSlice spans = tl_tree_get_children (tree, 0, i);

      prefetch_leaf (tree->lane, (guint64) i + 2 * TL_FAN_OUT);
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
