#include "tl-picture.h"

#include <math.h>

GskRenderNode *
tl_picture_paint (TlPainter *painter, int width, int height, double zoom, TlPaintFunc paint,
                  gpointer data)
{
  double density = painter->scale / zoom;
  cairo_surface_t *surface = cairo_image_surface_create (
      CAIRO_FORMAT_RGB24, (int) (width * density), (int) (height * density));
  GskRenderNode *node;
  cairo_t *cr;

  if (cairo_surface_status (surface) != CAIRO_STATUS_SUCCESS || width <= 0 || height <= 0) {
    cairo_surface_destroy (surface);
    return NULL;
  }

  cairo_surface_set_device_scale (surface, painter->scale, painter->scale);
  painter->cr = cairo_create (surface);
  tl_painter_set_colour (painter, painter->theme->background, 1);
  cairo_paint (painter->cr);
  paint (data, painter, (TlRect){ 0, 0, width / zoom, height / zoom });
  g_clear_pointer (&painter->cr, cairo_destroy);
  cairo_surface_set_device_scale (surface, density, density);
  /* Without a GPU, GTK converts a texture pixel by pixel on every frame, but only copies this. */
  node = gsk_cairo_node_new (&GRAPHENE_RECT_INIT (0, 0, width, height));
  cr = gsk_cairo_node_get_draw_context (node);
  cairo_set_source_surface (cr, surface, 0, 0);
  cairo_paint (cr);
  cairo_destroy (cr);
  cairo_surface_destroy (surface);
  return node;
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
