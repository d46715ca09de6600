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
  guint32 ink = tl_colour_get_ink (n_spans > 1 ? painter->theme->neutral
                                               : tl_palette_get_span (palette, span));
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

/* Returns: FALSE, having painted nothing, if the vectors would be too many */
static gboolean
paint_pixels (const TlTimeline *timeline, TlPainter *painter, const TlBands *bands,
              double pixel_width, GArray *labels)
{
  const TlScene *scene = &timeline->scene;
  TlRect area = timeline->lanes;
  guint n_pixels = CLAMP (ceil (area.width / pixel_width), 1, MAX_PIXELS);
  double width = area.width / n_pixels;
  TlGrid grid = tl_grid_new (scene->window, scene->scope->view->extent.from, n_pixels);
  g_autoptr (TlRaster) raster = tl_raster_new (scene->palette->shading, &grid);
  g_autoptr (TlStrips) strips = tl_strips_new (painter, scene->palette, area.x, width, n_pixels);
  g_autoptr (GArray) wide = g_array_new (FALSE, FALSE, sizeof (TlWideSpan));

  g_array_set_size (labels, 0);
  for (guint i = 0; i < bands->bands->len && !g_cancellable_is_cancelled (painter->cancellable);
       i++) {
    const TlBand *band = &g_array_index (bands->bands, TlBand, i);
    const guint32 *lanes = tl_bands_get_lanes (bands, band);
    TlPixel *pixels;

    g_array_set_size (wide, 0);
    if (band->merged)
      pixels =
          tl_raster_draw_merged (raster, lanes, band->lanes.last - band->lanes.first, band->n_rows);
    else
      pixels = tl_raster_draw_lane (raster, lanes[0], wide, MAX (MIN_DIVIDED_WIDTH / width, 3));
    if (width <= 1)
      divide_spans (pixels, wide, scene->palette->shading, MAX ((int) (0.5 / width), 1));
    fade_open_end (pixels, wide, &scene->scope->view->lanes[lanes[0]], FADE_WIDTH / width);
    tl_strips_add (strips, pixels, band->y, band->height);
    if (tl_strips_count_shapes (strips) > MAX_VECTOR_SHAPES && n_pixels > 1)
      return FALSE;

    for (guint j = 0; j < wide->len; j++) {
      const TlWideSpan *span = &g_array_index (wide, TlWideSpan, j);

      add_label (labels, (TlSegment){ lanes[0], { span->index, span->index + 1 } },
                 (TlRect){ area.x + (span->left + 1) * width, band->y,
                           (span->right - span->left - 1) * width, band->height });
    }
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
