#include "tl-lines.h"

#include <math.h>

#define VECTOR_WIDTH 0.7

/* Pixels of the mask around the area, for the soft edges of the lines. */
#define BORDER 4

struct _TlLines {
  TlPainter *painter;
  double x; /* of the mask's corner */
  double y;
  int width;             /* of a line, in pixels */
  cairo_surface_t *mask; /* on a bitmap */
  GArray *points;        /* otherwise: four doubles a line */
};

TlLines *
tl_lines_new (TlPainter *painter, TlRect area)
{
  TlLines *self = g_new (TlLines, 1);
  double scale = painter->scale;

  *self = (TlLines){ painter, .points = g_array_new (FALSE, FALSE, sizeof (double)) };
  if (scale > 0) {
    self->x = tl_painter_snap (painter, area.x) - BORDER / scale;
    self->y = tl_painter_snap (painter, area.y) - BORDER / scale;
    self->width = CLAMP ((int) round (scale * VECTOR_WIDTH), 1, BORDER - 1);
    self->mask =
        cairo_image_surface_create (CAIRO_FORMAT_A8, (int) (area.width * scale) + 3 * BORDER,
                                    (int) (area.height * scale) + 3 * BORDER);
    cairo_surface_set_device_scale (self->mask, scale, scale);
  }
  return self;
}

void
tl_lines_free (TlLines *self)
{
  cairo_surface_destroy (self->mask);
  g_array_unref (self->points);
  g_free (self);
}

/* Wu's method: a step for each pixel along the longer axis, shared between the pixels across it. */
static void
draw_line (guint8 *pixels, gssize along, gssize across, const double *from, const double *to,
           int width)
{
  double slope = (to[1] - from[1]) / MAX (to[0] - from[0], 1);

  for (gssize step = (gssize) from[0]; step <= (gssize) to[0]; step++) {
    double edge =
        from[1] + slope * (CLAMP ((double) step + 0.5, from[0], to[0]) - from[0]) - width / 2.0;
    guint8 *pixel = pixels + step * along + (gssize) edge * across;
    guint8 beyond = (guint8) ((edge - (double) (gssize) edge) * 255);

    *pixel = MAX (*pixel, 255 - beyond);
    for (int i = 1; i < width; i++)
      pixel[i * across] = 255;
    pixel[width * across] = MAX (pixel[width * across], beyond);
  }
}

void
tl_lines_add (TlLines *self, double x0, double y0, double x1, double y1)
{
  double scale = self->painter->scale;
  guint8 *pixels = self->mask != NULL ? cairo_image_surface_get_data (self->mask) : NULL;
  gboolean steep = fabs (y1 - y0) > fabs (x1 - x0);
  gssize stride;
  double ends[2][2];
  gboolean backwards;

  if (pixels == NULL) {
    g_array_append_vals (self->points, (double[]){ x0, y0, x1, y1 }, 4);
    return;
  }

  stride = cairo_image_surface_get_stride (self->mask);
  ends[0][steep] = (x0 - self->x) * scale;
  ends[0][!steep] = (y0 - self->y) * scale;
  ends[1][steep] = (x1 - self->x) * scale;
  ends[1][!steep] = (y1 - self->y) * scale;
  backwards = ends[1][0] < ends[0][0];
  draw_line (pixels, steep ? stride : 1, steep ? 1 : stride, ends[backwards], ends[!backwards],
             self->width);
}

void
tl_lines_paint (TlLines *self, int shift)
{
  cairo_t *cr = self->painter->cr;
  double distance =
      shift * (self->mask != NULL ? self->width / self->painter->scale : VECTOR_WIDTH);

  if (self->mask != NULL) {
    cairo_surface_mark_dirty (self->mask);
    cairo_mask_surface (cr, self->mask, self->x + distance, self->y + distance);
    return;
  }

  for (guint i = 0; i < self->points->len; i += 4) {
    const double *points = &g_array_index (self->points, double, i);

    cairo_move_to (cr, points[0] + distance, points[1] + distance);
    cairo_line_to (cr, points[2] + distance, points[3] + distance);
  }
  cairo_set_line_width (cr, VECTOR_WIDTH);
  cairo_stroke (cr);
}
