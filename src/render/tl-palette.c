#include "tl-palette.h"

/* Ten hues that stand apart on white and on near-black, then a lighter ten. */
static const guint32 hues[TL_N_COLOURS] = {
  0x4c8bd9, 0xf29a38, 0x4fae6b, 0xd9574f, 0xa678d1, 0x3db5b8, 0xe3c23c,
  0xe07fb0, 0x9c7357, 0x8a9a3b, 0x9cc3f0, 0xf7c890, 0x9fd8a8, 0xf0a59e,
  0xd0b6ea, 0x96dcdc, 0xb59a1f, 0xb5487f, 0xcdb09a, 0x5560b0,
};

/* Okabe and Ito's seven hues, then Paul Tol's wine, indigo and olive, then a lighter ten. */
static const guint32 safe_hues[TL_N_COLOURS] = {
  0x0072b2, 0xe69f00, 0x009e73, 0xf0e442, 0x56b4e9, 0xd55e00, 0xcc79a7,
  0x882255, 0x332288, 0x999933, 0x99c7e0, 0xf5d999, 0x99d8c7, 0xf8f2a8,
  0xcfe9f9, 0xeebf99, 0xebc9dc, 0xb87a99, 0x857ab8, 0xd6d6ad,
};

#define CROSSED (TL_PATTERN_RISING | TL_PATTERN_FALLING)

/* Neighbours differ in tone as well, since a narrow span has no room for its pattern. */
static const guint32 greys[TL_N_COLOURS] = {
  0xc4c4c4,
  0x404040,
  0x969696 | TL_PATTERN_RISING,
  0xe0e0e0 | CROSSED,
  0x686868 | TL_PATTERN_FALLING,
  0xe0e0e0 | TL_PATTERN_LEVEL,
  0x808080,
  0xe0e0e0 | TL_PATTERN_FALLING,
  0x404040 | CROSSED,
  0x969696 | TL_PATTERN_LEVEL,
  0xe0e0e0 | TL_PATTERN_RISING,
  0x404040 | TL_PATTERN_RISING,
  0x969696 | CROSSED,
  0x404040 | TL_PATTERN_LEVEL,
  0xb0b0b0 | TL_PATTERN_FALLING,
  0x101010,
  0xe0e0e0 | TL_PATTERN_RISING | TL_PATTERN_LEVEL,
  0x686868 | TL_PATTERN_FALLING | TL_PATTERN_LEVEL,
  0xb0b0b0 | TL_PATTERNS,
  0x404040 | TL_PATTERNS,
};

/* From light to dark, so that it also reads in grey and with any colour vision. */
static const guint32 gradient_stops[] = { 0xf6dd4a, 0x7fcb5e, 0x27a184, 0x2f709e, 0x523a94 };

#define MIN_CONTRAST 28
#define MIN_HIGH_CONTRAST 96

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

  if (theme->high_contrast && ABS (contrast) < MIN_HIGH_CONTRAST)
    return tl_colour_mix (colour, theme->text, MIN_HIGH_CONTRAST - ABS (contrast));
  return ABS (contrast) < MIN_CONTRAST ? tl_colour_mix (colour, theme->text, 48) : colour;
}

/* On a dark theme, greys are turned over, so that each keeps its distance from the background. */
static guint32
adapt_grey (const TlTheme *theme, guint32 grey)
{
  return theme->dark ? (grey & TL_PATTERNS) | tl_colour_mix (0xffffff, 0x282828, grey & 255) : grey;
}

static guint32
get_colour (const TlPalette *self, TlScheme scheme, guint32 rank)
{
  if (scheme == TL_SCHEME_GREY)
    return adapt_grey (self->theme, greys[rank % TL_N_COLOURS]);
  if (scheme == TL_SCHEME_COLOUR_BLIND)
    return make_visible (self->theme, safe_hues[rank % TL_N_COLOURS]);
  return hues[rank % TL_N_COLOURS];
}

static void
colour_kinds (TlPalette *self, const TlColours *colours)
{
  const TlIndex *index = self->shading->index;
  TlScheme scheme = tl_colours_get_scheme (colours);

  self->kinds = g_new0 (guint32, index->view->n_kinds);
  self->kind_ranks = g_new0 (guint32, index->view->n_kinds);
  for (guint32 rank = 0; rank < index->kinds.n_used; rank++) {
    guint32 id = index->kinds.used[rank];
    const TlKindInfo *kind = &index->view->kinds[id];
    guint32 chosen = tl_colours_find (colours, kind->name);

    self->kind_ranks[id] = rank;
    self->kinds[id] = chosen != TL_NONE ? chosen
                      : scheme == TL_SCHEME_TRACE && kind->has_colour
                          ? make_visible (self->theme, kind->colour & 0xffffff)
                          : get_colour (self, scheme, self->shading->kind_colours[id]);
  }
}

TlPalette *
tl_palette_new (TlShading *shading, const TlTheme *theme, const TlColours *colours)
{
  TlPalette *self = g_atomic_rc_box_new0 (TlPalette);
  TlScheme scheme = tl_colours_get_scheme (colours);
  gboolean by_kind = shading->colour_by == TL_COLOUR_BY_KIND;

  self->shading = tl_shading_ref (shading);
  self->theme = theme = tl_colours_adapt_theme (colours, theme);
  colour_kinds (self, colours);

  self->keys = g_new (guint32, shading->n_keys);
  for (guint32 key = 0; key < shading->n_keys; key++) {
    guint32 colour = by_kind && key / 2 < shading->index->view->n_kinds
                         ? self->kinds[key / 2]
                         : get_colour (self, scheme, key / 2);

    self->keys[key] = key & TL_KEY_DIMMED ? dim (theme, colour) : colour;
    self->patterned |= !shading->gradient && self->keys[key] & TL_PATTERNS;
  }

  for (guint step = 0; step < TL_GRADIENT_STEPS; step++) {
    guint along = step * (G_N_ELEMENTS (gradient_stops) - 1) * 255 / (TL_GRADIENT_STEPS - 1);

    self->gradient[0][step] =
        scheme == TL_SCHEME_GREY
            ? adapt_grey (theme,
                          tl_colour_mix (0xdcdcdc, 0x181818, step * 256 / (TL_GRADIENT_STEPS - 1)))
            : tl_colour_mix (gradient_stops[along / 256], gradient_stops[along / 256 + 1],
                             along % 256);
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
  return hues[position % TL_N_COLOURS];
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
