/* Runs a painter into a picture with a pixel for each of the screen's. Safe from any thread. */
#pragma once

#include <gtk/gtk.h>

#include "tl-painter.h"

typedef void (*TlPaintFunc) (gpointer data, TlPainter *painter, TlRect rect);

/* @painter has all but its cairo context. The picture is @width by @height of a widget's pixels,
 * and @zoom of those are a unit of the painter's. Returns: (transfer full) (nullable) */
GskRenderNode *tl_picture_paint (TlPainter *painter, int width, int height, double zoom,
                                 TlPaintFunc paint, gpointer data);

static inline GdkRGBA
tl_colour_to_rgba (guint32 colour, float alpha)
{
  return (GdkRGBA){ (float) (colour >> 16 & 255) / 255, (float) (colour >> 8 & 255) / 255,
                    (float) (colour & 255) / 255, alpha };
}

/* What follows the pointer is drawn over the picture with these, so that it needs no repainting. */
void tl_snapshot_fill (GtkSnapshot *snapshot, TlRect rect, guint32 colour, float alpha);
void tl_snapshot_outline (GtkSnapshot *snapshot, TlRect rect, guint32 colour, float width);
