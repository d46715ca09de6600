/* Paints rows of coloured pixels: on a bitmap as a stretched image, and in vectors as one path per
 * colour, which is short to write. */
#pragma once

#include "tl-palette.h"
#include "tl-raster.h"

typedef struct _TlStrips TlStrips;

/* Each strip has @n_pixels, of @pixel_width from @x on. Returns: (transfer full) */
TlStrips *tl_strips_new (TlPainter *painter, const TlPalette *palette, double x, double pixel_width,
                         guint n_pixels);
void tl_strips_free (TlStrips *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TlStrips, tl_strips_free)

void tl_strips_add (TlStrips *self, const TlPixel *pixels, double y, double height);

/* Returns: how many shapes the vector strips so far will take */
guint tl_strips_count_shapes (const TlStrips *self);

/* Paints the vector strips and any patterns, which wait for this. */
void tl_strips_finish (TlStrips *self);
