/* What every pane paints with, on the screen and in figures alike. Colours are 0xRRGGBB,
 * with any of TL_PATTERN_… on top. */
#pragma once

#include <gio/gio.h>

#include "tl-fonts.h"

/* Lines that are drawn over a fill. Mixing colours drops them. */
#define TL_PATTERN_RISING (1U << 24)
#define TL_PATTERN_FALLING (1U << 25)
#define TL_PATTERN_LEVEL (1U << 26)
#define TL_PATTERNS (TL_PATTERN_RISING | TL_PATTERN_FALLING | TL_PATTERN_LEVEL)

/* A narrower shape shows too little of a pattern to be worth it. */
#define TL_MIN_PATTERN_WIDTH 3

typedef struct {
  double x;
  double y;
  double width;
  double height;
} TlRect;

typedef struct {
  gboolean dark;
  guint32 background;
  guint32 band; /* behind headings, and the empty part of a bar */
  guint32 grid;
  guint32 axis;
  guint32 text;
  guint32 dim_text;
  guint32 accent;
  guint32 neutral; /* clusters, and kinds lumped together */
  gboolean high_contrast;
} TlTheme;

/* Returns: (transfer none) */
const TlTheme *tl_theme_get (gboolean dark);
const TlTheme *tl_theme_get_grey (gboolean dark);
const TlTheme *tl_theme_get_high_contrast (gboolean dark);

typedef struct {
  cairo_t *cr;
  TlFonts *fonts;
  const TlTheme *theme;
  double scale;              /* device pixels per unit, or 0 for vectors */
  gboolean may_draft;        /* a pane with too much to show in one frame may leave out detail, */
  gboolean drafted;          /* and then sets this */
  GCancellable *cancellable; /* (nullable) */
} TlPainter;

/* Returns: @length rounded to whole device pixels */
double tl_painter_snap (const TlPainter *self, double length);

void tl_painter_set_colour (TlPainter *self, guint32 colour, double alpha);

/* Fills whole device pixels, and at least one each way. */
void tl_painter_fill (TlPainter *self, TlRect rect, guint32 colour);

/* Draws the pattern of @colour, which must have one, within the current path, and clears that. */
void tl_painter_hatch (TlPainter *self, guint32 colour);

/* Wipes the pattern of @colour from under @text, as it would be set from the left of @rect. */
void tl_painter_back_text (TlPainter *self, TlFont font, guint32 colour, const char *text,
                           TlRect rect);

/* Saves the state; undo with cairo_restore(). */
void tl_painter_clip (TlPainter *self, TlRect rect);

/* One line, centred on the height of @rect. @align runs from 0 (left) to 1 (right). */
void tl_painter_text (TlPainter *self, TlFont font, guint32 colour, const char *text, TlRect rect,
                      double align);

/* The same, but text that is too long loses its start, since rows are numbered at the end. */
void tl_painter_row_name (TlPainter *self, TlFont font, guint32 colour, const char *name,
                          TlRect rect, double align);

/* Returns: @a, moved towards @b by @amount out of 256 */
static inline guint32
tl_colour_mix (guint32 a, guint32 b, guint amount)
{
  guint32 red_blue = (a & 0xff00ff) * (256 - amount) + (b & 0xff00ff) * amount;
  guint32 green = (a & 0xff00) * (256 - amount) + (b & 0xff00) * amount;

  return (red_blue >> 8 & 0xff00ff) | (green >> 8 & 0xff00);
}

/* Returns: how bright @colour looks, from 0 to 255 */
static inline guint
tl_colour_get_luma (guint32 colour)
{
  return ((colour >> 16 & 255) * 77 + (colour >> 8 & 255) * 150 + (colour & 255) * 29) >> 8;
}

/* Returns: a colour for text on @background */
static inline guint32
tl_colour_get_ink (guint32 background)
{
  return tl_colour_get_luma (background) > 140 ? 0x14141a : 0xffffff;
}

static inline double
tl_rect_right (TlRect rect)
{
  return rect.x + rect.width;
}

static inline double
tl_rect_bottom (TlRect rect)
{
  return rect.y + rect.height;
}

static inline gboolean
tl_rect_contains (TlRect rect, double x, double y)
{
  return x >= rect.x && x < tl_rect_right (rect) && y >= rect.y && y < tl_rect_bottom (rect);
}

static inline TlRect
tl_rect_inset (TlRect rect, double x, double y)
{
  return (TlRect){ rect.x + x, rect.y + y, rect.width - 2 * x, rect.height - 2 * y };
}

static inline TlRect
tl_rect_scale (TlRect rect, double factor)
{
  return (TlRect){ rect.x * factor, rect.y * factor, rect.width * factor, rect.height * factor };
}
