/* The hatching that tells greys apart. It is tied to the page, so neighbouring shapes line up. */
#include "tl-painter.h"

#include <math.h>

#define PERIOD 6.0
#define LINE_WIDTH 0.8
#define STRENGTH 170

static void
add_line (cairo_t *cr, double x, double y, double dx, double dy)
{
  cairo_move_to (cr, x, y);
  cairo_rel_line_to (cr, dx, dy);
}

/* Draws enough lines to cover the clip. */
static void
stroke_lines (cairo_t *cr, guint32 colour)
{
  guint32 ink = tl_colour_mix (colour, tl_colour_get_luma (colour) > 140 ? 0 : 0xffffff, STRENGTH);
  double left;
  double top;
  double right;
  double bottom;
  int across;
  int down;

  cairo_clip_extents (cr, &left, &top, &right, &bottom);
  left = (floor (left / PERIOD) - 1) * PERIOD;
  top = (floor (top / PERIOD) - 1) * PERIOD;
  across = (int) ceil ((right - left) / PERIOD) + 1;
  down = (int) ceil ((bottom - top) / PERIOD) + 1;

  for (int i = 0; i < across + down; i++) {
    if (colour & TL_PATTERN_RISING)
      add_line (cr, left + i * PERIOD, top, -down * PERIOD, down * PERIOD);
    if (colour & TL_PATTERN_FALLING)
      add_line (cr, left + (i - down) * PERIOD, top, down * PERIOD, down * PERIOD);
    if (colour & TL_PATTERN_LEVEL && i < down)
      add_line (cr, left, top + i * PERIOD + 0.5, across * PERIOD, 0);
  }
  cairo_set_source_rgb (cr, (ink >> 16 & 255) / 255.0, (ink >> 8 & 255) / 255.0,
                        (ink & 255) / 255.0);
  cairo_set_line_width (cr, LINE_WIDTH);
  cairo_stroke (cr);
}

/* On a bitmap, repeating one tile is much quicker than stroking through a clip. */
static void
fill_with_tiles (TlPainter *self, guint32 colour)
{
  int size = MAX ((int) round (PERIOD * self->scale), 2);
  cairo_surface_t *tile = cairo_image_surface_create (CAIRO_FORMAT_ARGB32, size, size);
  cairo_t *cr = cairo_create (tile);

  cairo_scale (cr, size / PERIOD, size / PERIOD);
  stroke_lines (cr, colour);
  cairo_destroy (cr);

  cairo_scale (self->cr, 1 / self->scale, 1 / self->scale);
  cairo_set_source_surface (self->cr, tile, 0, 0);
  cairo_pattern_set_extend (cairo_get_source (self->cr), CAIRO_EXTEND_REPEAT);
  cairo_pattern_set_filter (cairo_get_source (self->cr), CAIRO_FILTER_NEAREST);
  cairo_fill (self->cr);
  cairo_surface_destroy (tile);
}

void
tl_painter_hatch (TlPainter *self, guint32 colour)
{
  cairo_save (self->cr);
  if (self->scale > 0) {
    fill_with_tiles (self, colour);
  } else {
    cairo_clip (self->cr);
    stroke_lines (self->cr, colour);
  }
  cairo_restore (self->cr);
}
