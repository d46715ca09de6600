#include "tl-picture.h"

#include <math.h>

GdkTexture *
tl_picture_paint (TlPainter *painter, int width, int height, TlPaintFunc paint, gpointer data)
{
  int pixels_across = (int) (width * painter->scale);
  int pixels_down = (int) (height * painter->scale);
  cairo_surface_t *surface =
      cairo_image_surface_create (CAIRO_FORMAT_ARGB32, pixels_across, pixels_down);
  gsize stride = cairo_image_surface_get_stride (surface);
  g_autoptr (GBytes) pixels =
      g_bytes_new_with_free_func (cairo_image_surface_get_data (surface), stride * pixels_down,
                                  (GDestroyNotify) cairo_surface_destroy, surface);

  if (cairo_surface_status (surface) != CAIRO_STATUS_SUCCESS || width <= 0 || height <= 0)
    return NULL;

  cairo_surface_set_device_scale (surface, painter->scale, painter->scale);
  painter->cr = cairo_create (surface);
  tl_painter_set_colour (painter, painter->theme->background, 1);
  cairo_paint (painter->cr);
  paint (data, painter, (TlRect){ 0, 0, width, height });
  g_clear_pointer (&painter->cr, cairo_destroy);
  cairo_surface_flush (surface);

  return gdk_memory_texture_new (pixels_across, pixels_down, GDK_MEMORY_DEFAULT, pixels, stride);
}

static graphene_rect_t
snap (TlRect rect)
{
  double x = round (rect.x);
  double y = round (rect.y);

  return GRAPHENE_RECT_INIT (x, y, MAX (round (tl_rect_right (rect)) - x, 1),
                             MAX (round (tl_rect_bottom (rect)) - y, 1));
}

void
tl_snapshot_fill (GtkSnapshot *snapshot, TlRect rect, guint32 colour, float alpha)
{
  GdkRGBA rgba = tl_colour_to_rgba (colour, alpha);
  graphene_rect_t bounds = snap (rect);

  gtk_snapshot_append_color (snapshot, &rgba, &bounds);
}

void
tl_snapshot_outline (GtkSnapshot *snapshot, TlRect rect, guint32 colour, float width)
{
  GdkRGBA rgba = tl_colour_to_rgba (colour, 1);
  graphene_rect_t bounds = snap (rect);
  GskRoundedRect outline;

  gsk_rounded_rect_init_from_rect (&outline, graphene_rect_inset (&bounds, -width, -width), 0);
  gtk_snapshot_append_border (snapshot, &outline, (float[]){ width, width, width, width },
                              (GdkRGBA[]){ rgba, rgba, rgba, rgba });
}
