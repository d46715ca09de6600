/* The colours of a shading's keys and a view's kinds, on one theme. Frozen. */
#pragma once

#include "tl-colours.h"
#include "tl-shading.h"

#define TL_GRADIENT_STEPS 32

typedef struct {
  TlShading *shading;
  const TlTheme *theme;
  gboolean patterned; /* some keys have a pattern */
  guint32 *keys;
  guint32 *kinds;
  guint32 *kind_ranks;                    /* by kind: its place in the legend */
  guint32 gradient[2][TL_GRADIENT_STEPS]; /* plain, and dimmed */
} TlPalette;

/* @colours: (nullable). Returns: (transfer full) */
TlPalette *tl_palette_new (TlShading *shading, const TlTheme *theme, const TlColours *colours);
TlPalette *tl_palette_ref (TlPalette *self);
void tl_palette_unref (TlPalette *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TlPalette, tl_palette_unref)

/* @value matters only on a gradient. */
static inline guint32
tl_palette_get (const TlPalette *self, guint32 key, double value)
{
  const TlShading *shading = self->shading;
  double step;

  if (!shading->gradient)
    return self->keys[key];
  step = shading->high > shading->low
             ? (value - shading->low) / (shading->high - shading->low) * TL_GRADIENT_STEPS
             : TL_GRADIENT_STEPS / 2.0;
  return self
      ->gradient[key & TL_KEY_DIMMED][step > 0 ? (int) MIN (step, TL_GRADIENT_STEPS - 1) : 0];
}

guint32 tl_palette_get_span (const TlPalette *self, TlSpanRef span);

/* Returns: the colour of a plot's series; they repeat after TL_N_COLOURS */
guint32 tl_palette_get_hue (guint position);

/* Returns: a heat map's colour, from dark at 0 to bright at 1 */
guint32 tl_palette_get_heat (double share);

/* Paints the gradient across @rect, from low to high. */
void tl_palette_paint_scale (const TlPalette *self, TlPainter *painter, TlRect rect);
