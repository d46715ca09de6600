#include "tl-palette.h"

/* Ten hues that stand apart on white and on near-black, then a lighter ten. */
static const guint32 colours[TL_N_COLOURS] = {
  0x4c8bd9, 0xf29a38, 0x4fae6b, 0xd9574f, 0xa678d1, 0x3db5b8, 0xe3c23c,
  0xe07fb0, 0x9c7357, 0x8a9a3b, 0x9cc3f0, 0xf7c890, 0x9fd8a8, 0xf0a59e,
  0xd0b6ea, 0x96dcdc, 0xb59a1f, 0xb5487f, 0xcdb09a, 0x5560b0,
};

/* From light to dark, so that it also reads in grey and with any colour vision. */
static const guint32 gradient_stops[] = { 0xf6dd4a, 0x7fcb5e, 0x27a184, 0x2f709e, 0x523a94 };

#define MIN_CONTRAST 28

static guint32
dim (const TlTheme *theme, guint32 colour)
{
  return tl_colour_mix (theme->background, tl_colour_mix (colour, theme->neutral, 170),
                        theme->dark ? 72 : 64);
}

/* A trace's colours were chosen for another background: white on ours would be invisible. */
static guint32
make_visible (const TlTheme *theme, guint32 colour)
{
  int contrast = (int) tl_colour_get_luma (colour) - (int) tl_colour_get_luma (theme->background);

  return ABS (contrast) < MIN_CONTRAST ? tl_colour_mix (colour, theme->text, 48) : colour;
}

static void
colour_kinds (TlPalette *self, gboolean own_colours)
{
  const TlIndex *index = self->shading->index;

  self->kinds = g_new0 (guint32, index->view->n_kinds);
  self->kind_ranks = g_new0 (guint32, index->view->n_kinds);
  for (guint32 rank = 0; rank < index->kinds.n_used; rank++) {
    guint32 id = index->kinds.used[rank];
    const TlKindInfo *kind = &index->view->kinds[id];

    self->kind_ranks[id] = rank;
    self->kinds[id] = own_colours && kind->has_colour
                          ? make_visible (self->theme, kind->colour & 0xffffff)
                          : colours[self->shading->kind_colours[id]];
  }
}

TlPalette *
tl_palette_new (TlShading *shading, const TlTheme *theme, gboolean own_colours)
{
  TlPalette *self = g_atomic_rc_box_new0 (TlPalette);
  gboolean by_kind = shading->colour_by == TL_COLOUR_BY_KIND;

  self->shading = tl_shading_ref (shading);
  self->theme = theme;
  colour_kinds (self, own_colours);

  self->keys = g_new (guint32, shading->n_keys);
  for (guint32 key = 0; key < shading->n_keys; key++) {
    guint32 colour = by_kind && key / 2 < shading->index->view->n_kinds ? self->kinds[key / 2]
                                                                        : colours[key / 2];

    self->keys[key] = key & TL_KEY_DIMMED ? dim (theme, colour) : colour;
  }

  for (guint step = 0; step < TL_GRADIENT_STEPS; step++) {
    guint along = step * (G_N_ELEMENTS (gradient_stops) - 1) * 255 / (TL_GRADIENT_STEPS - 1);

    self->gradient[0][step] =
        tl_colour_mix (gradient_stops[along / 256], gradient_stops[along / 256 + 1], along % 256);
    self->gradient[1][step] = dim (theme, self->gradient[0][step]);
  }
  return self;
}

TlPalette *
tl_palette_ref (TlPalette *self)
{
  return g_atomic_rc_box_acquire (self);
}

static void
finalize (gpointer data)
{
  TlPalette *self = data;

  tl_shading_unref (self->shading);
  g_free (self->keys);
  g_free (self->kinds);
  g_free (self->kind_ranks);
}

void
tl_palette_unref (TlPalette *self)
{
  g_atomic_rc_box_release_full (self, finalize);
}

guint32
tl_palette_get_span (const TlPalette *self, TlSpanRef span)
{
  const TlLane *lane = &self->shading->index->view->lanes[span.lane];

  return tl_palette_get (self, tl_shading_get_key (self->shading, span),
                         tl_lane_get_measure (lane, span.index));
}

guint32
tl_palette_get_hue (guint position)
{
  return colours[position % TL_N_COLOURS];
}

guint32
tl_palette_get_heat (double share)
{
  guint last = G_N_ELEMENTS (gradient_stops) - 1;
  double place = (1 - CLAMP (share, 0, 1)) * last;
  guint stop = MIN ((guint) place, last - 1);

  return tl_colour_mix (gradient_stops[stop], gradient_stops[stop + 1],
                        (guint) ((place - stop) * 256));
}

/* Each step runs to the end, under the next, so that vectors show no seams. */
void
tl_palette_paint_scale (const TlPalette *self, TlPainter *painter, TlRect rect)
{
  for (int step = 0; step < TL_GRADIENT_STEPS; step++) {
    double left = rect.width * step / TL_GRADIENT_STEPS;

    tl_painter_fill (painter, (TlRect){ rect.x + left, rect.y, rect.width - left, rect.height },
                     self->gradient[0][step]);
  }
}
