#include "tl-timeline-private.h"

#include <math.h>

#include "tl-describe.h"
#include "tl-strips.h"

#define MIN_DIVIDED_WIDTH 4
#define MIN_LABEL_WIDTH 28
#define MIN_CUT_LABEL_WIDTH 44
#define MIN_LABEL_HEIGHT 9
#define LABEL_PADDING 3
#define FADE_WIDTH 32

/* These keep a vector figure to a size that opens at once, whatever the trace. */
#define FINEST_VECTOR_PIXEL 0.25
#define MAX_VECTOR_SHAPES 40000
#define MAX_VECTOR_PIXELS 4000000

/* The widest image that cairo makes. */
#define MAX_PIXELS 32767

#define BATCH_PIXELS (4 * MAX_PIXELS)

typedef struct {
  TlSegment segment;
  TlRect rect;
} Label;

static void
add_label (GArray *labels, TlSegment segment, TlRect rect)
{
  if (rect.width >= MIN_LABEL_WIDTH && rect.height >= MIN_LABEL_HEIGHT)
    g_array_append_vals (labels, &(Label){ segment, rect }, 1);
}

static void
paint_label (const TlTimeline *timeline, TlPainter *painter, const Label *label)
{
  const TlPalette *palette = timeline->scene.palette;
  const TlView *view = timeline->scene.scope->view;
  TlSpanRef span = { label->segment.lane, label->segment.spans.first };
  guint32 n_spans = label->segment.spans.last - label->segment.spans.first;
  const char *text = tl_view_get_name (view, tl_view_get_span_label (view, span).name);
  TlFont font = tl_font_for_height (label->rect.height);
  guint32 colour = n_spans > 1 ? painter->theme->neutral : tl_palette_get_span (palette, span);
  guint32 ink = tl_colour_get_ink (colour);
  TlRect room = tl_rect_inset (label->rect, LABEL_PADDING, 0);
  TlShortText made;

  /* In a low lane, an underscore would fall below the span. */
  room.y -= room.height < 16 ? 0.75 : 0;

  if (n_spans > 1) {
    made = tl_format_noun (view->info.span_noun, n_spans);
    text = made.text;
  } else if (view->info.measure != TL_MEASURE_NONE) {
    made = tl_describe_measure (view, tl_lane_get_measure (&view->lanes[span.lane], span.index));
    text = made.text;
  }
  /* Part of a number would be another number, and a letter or two of a name say nothing. */
  if ((text == made.text || label->rect.width < MIN_CUT_LABEL_WIDTH) &&
      tl_fonts_measure (painter->fonts, font, text) > label->rect.width - 2 * LABEL_PADDING)
    return;
  if (n_spans == 1 && tl_shading_get_key (palette->shading, span) & TL_KEY_DIMMED)
    ink = tl_colour_mix (painter->theme->background, painter->theme->dim_text, 170);

  tl_painter_back_text (painter, font, colour, text, tl_rect_inset (label->rect, LABEL_PADDING, 0));
  tl_painter_text (painter, font, ink, text, room, 0);
}

/* Neighbours of one colour would read as one span, so a wide span starts with a gap. */
static void
divide_spans (TlPixel *pixels, const GArray *wide, const TlShading *shading, int gap)
{
  for (guint i = 0; i < wide->len; i++) {
    int x = (int) ceil (g_array_index (wide, TlWideSpan, i).left);

    if (x > 1 && pixels[x - 2].cover > 0 && pixels[x - 1].cover > 0.75F &&
        (shading->gradient || pixels[x - 1].key == pixels[x].key) &&
        (shading->gradient || pixels[x - 2].key == pixels[x].key))
      memset (&pixels[x], 0, gap * sizeof (TlPixel));
  }
}

/* A span that never ended fades out. Only the last of a lane can be one. */
static void
fade_open_end (TlPixel *pixels, const GArray *wide, const TlLane *lane, double length)
{
  const TlWideSpan *span = wide->len > 0 ? &g_array_index (wide, TlWideSpan, wide->len - 1) : NULL;

  if (span == NULL || !tl_lane_is_open_ended (lane, span->index))
    return;
  length = MIN (length, (span->right - span->left) / 2);
  for (int x = (int) (span->right - length); x < span->right; x++)
    pixels[x].cover = (float) MIN ((span->right - x) / length, 1);
}

/* Bands whose pixels are worked out together, on all cores. */
typedef struct {
  const TlBands *bands;
  const TlShading *shading;
  GCancellable *cancellable;
  TlGrid grid;
  double pixel_width;
  TlRaster **rasters; /* by worker; each makes its own, so that no two share a cache line */
  guint first_band;
  TlPixel *pixels; /* these two are by band, from that one */
  GPtrArray *wide;
} Batch;

static void
batch_init (Batch *self, guint n_bands)
{
  self->rasters = g_new0 (TlRaster *, tl_parallel_get_n_workers ());
  self->pixels = g_new (TlPixel, (gsize) n_bands * self->grid.n_pixels);
  self->wide = g_ptr_array_new_with_free_func ((GDestroyNotify) g_array_unref);

  while (self->wide->len < n_bands)
    g_ptr_array_add (self->wide, g_array_new (FALSE, FALSE, sizeof (TlWideSpan)));
}

static void
batch_clear (Batch *self)
{
  for (guint i = 0; i < tl_parallel_get_n_workers (); i++)
    g_clear_pointer (&self->rasters[i], tl_raster_free);
  g_free (self->rasters);
  g_ptr_array_unref (self->wide);
  g_free (self->pixels);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Batch, batch_clear)

static void
draw_band (gsize item, guint worker, gpointer data)
{
  const Batch *self = data;
  const TlBand *band = &g_array_index (self->bands->bands, TlBand, self->first_band + item);
  const guint32 *lanes = tl_bands_get_lanes (self->bands, band);
  TlRaster *raster = self->rasters[worker];
  GArray *wide = g_array_set_size (g_ptr_array_index (self->wide, item), 0);
  double width = self->pixel_width;
  TlPixel *pixels;

  if (g_cancellable_is_cancelled (self->cancellable))
    return;
  if (raster == NULL)
    raster = self->rasters[worker] = tl_raster_new (self->shading, &self->grid);
  if (band->merged)
    pixels =
        tl_raster_draw_merged (raster, lanes, band->lanes.last - band->lanes.first, band->n_rows);
  else
    pixels = tl_raster_draw_lane (raster, lanes[0], wide, MAX (MIN_DIVIDED_WIDTH / width, 3));
  if (width <= 1)
    divide_spans (pixels, wide, self->shading, MAX ((int) (0.5 / width), 1));
  fade_open_end (pixels, wide, &self->shading->index->view->lanes[lanes[0]], FADE_WIDTH / width);
  memcpy (self->pixels + item * self->grid.n_pixels, pixels,
          self->grid.n_pixels * sizeof (TlPixel));
}

static void
add_band (const Batch *batch, guint item, double x, TlStrips *strips, GArray *labels)
{
  const TlBand *band = &g_array_index (batch->bands->bands, TlBand, batch->first_band + item);
  const GArray *wide = g_ptr_array_index (batch->wide, item);
  double width = batch->pixel_width;

  tl_strips_add (strips, batch->pixels + (gsize) item * batch->grid.n_pixels, band->y,
                 band->height);
  for (guint i = 0; i < wide->len; i++) {
    const TlWideSpan *span = &g_array_index (wide, TlWideSpan, i);

    add_label (
        labels,
        (TlSegment){ *tl_bands_get_lanes (batch->bands, band), { span->index, span->index + 1 } },
        (TlRect){ x + (span->left + 1) * width, band->y, (span->right - span->left - 1) * width,
                  band->height });
  }
}

/* Returns: FALSE, having painted nothing, if the vectors would be too many */
static gboolean
paint_pixels (const TlTimeline *timeline, TlPainter *painter, const TlBands *bands,
              double pixel_width, GArray *labels)
{
  const TlScene *scene = &timeline->scene;
  TlRect area = timeline->lanes;
  guint n_pixels = CLAMP (ceil (area.width / pixel_width), 1, MAX_PIXELS);
  guint batch_size = MIN (bands->bands->len, BATCH_PIXELS / n_pixels);
  g_autoptr (TlStrips) strips =
      tl_strips_new (painter, scene->palette, area.x, area.width / n_pixels, n_pixels);
  g_auto (Batch) batch = { bands, scene->palette->shading, painter->cancellable,
                           tl_grid_new (scene->window, scene->scope->view->extent.from, n_pixels),
                           area.width / n_pixels };

  batch_init (&batch, batch_size);
  g_array_set_size (labels, 0);
  for (; batch.first_band < bands->bands->len; batch.first_band += batch_size) {
    guint n_bands = MIN (batch_size, bands->bands->len - batch.first_band);

    tl_parallel_for (n_bands, draw_band, &batch);
    if (g_cancellable_is_cancelled (painter->cancellable))
      return TRUE;
    for (guint i = 0; i < n_bands; i++)
      add_band (&batch, i, area.x, strips, labels);
    if (tl_strips_count_shapes (strips) > MAX_VECTOR_SHAPES && n_pixels > 1)
      return FALSE;
  }
  tl_strips_finish (strips);
  return TRUE;
}

static void
paint_segments (const TlTimeline *timeline, TlPainter *painter, const TlBand *band, guint32 lane,
                GArray *labels)
{
  const TlScene *scene = &timeline->scene;
  TlSlice slice = tl_segments_on_lane (scene->segments, lane);

  for (guint32 i = slice.first; i < slice.last; i++) {
    TlSegment segment = g_array_index (scene->segments, TlSegment, i);
    TlRange range = tl_segment_get_range (&segment, scene->scope->view);
    double left = tl_timeline_get_x (timeline, MAX (range.from, scene->window.from));
    double right = tl_timeline_get_x (timeline, MIN (range.to, scene->window.to));
    TlRect rect = { MIN (left, tl_rect_right (timeline->lanes) - 1), band->y,
                    MAX (right - left - (right - left >= MIN_DIVIDED_WIDTH), 1), band->height };
    gboolean is_cluster = segment.spans.last - segment.spans.first > 1;

    /* Segments found for an earlier window are shown until the new ones arrive. */
    if (range.to < scene->window.from || range.from > scene->window.to)
      continue;
    tl_painter_fill (painter, rect,
                     is_cluster ? painter->theme->neutral
                                : tl_palette_get_span (scene->palette,
                                                       (TlSpanRef){ lane, segment.spans.first }));
    if (!band->merged)
      add_label (labels, segment, rect);
  }
}

void
tl_paint_lanes (const TlTimeline *timeline, TlPainter *painter, const TlBands *bands,
                guint coarseness)
{
  g_autoptr (GArray) labels = g_array_new (FALSE, FALSE, sizeof (Label));

  if (timeline->scene.segments != NULL) {
    for (guint i = 0; i < bands->bands->len; i++) {
      const TlBand *band = &g_array_index (bands->bands, TlBand, i);

      for (guint32 j = band->lanes.first; j < band->lanes.last; j++)
        paint_segments (timeline, painter, band, g_array_index (bands->lanes, guint32, j), labels);
    }
  } else if (painter->scale > 0) {
    paint_pixels (timeline, painter, bands, coarseness / painter->scale, labels);
  } else {
    double pixel_width = FINEST_VECTOR_PIXEL;

    while ((pixel_width < 1 &&
            bands->lanes->len * timeline->lanes.width / pixel_width > MAX_VECTOR_PIXELS) ||
           !paint_pixels (timeline, painter, bands, pixel_width, labels))
      pixel_width *= 2;
  }

  for (guint i = 0; i < labels->len; i++)
    paint_label (timeline, painter, &g_array_index (labels, Label, i));
}
