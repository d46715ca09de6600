#include "tl-painter.h"

#include <math.h>

const TlTheme *
tl_theme_get (gboolean dark)
{
  static const TlTheme light_theme = {
    .background = 0xffffff,
    .band = 0xf1f1f4,
    .grid = 0xe8e8ec,
    .axis = 0xb4b4bc,
    .text = 0x26262c,
    .dim_text = 0x66666f,
    .accent = 0x3584e4,
    .neutral = 0xb0b3bc,
  };
  static const TlTheme dark_theme = {
    .dark = TRUE,
    .background = 0x1e1e1e,
    .band = 0x2d2d31,
    .grid = 0x323236,
    .axis = 0x5e5e66,
    .text = 0xececf0,
    .dim_text = 0xa6a6b0,
    .accent = 0x78aeed,
    .neutral = 0x686b74,
  };

  return dark ? &dark_theme : &light_theme;
}

const TlTheme *
tl_theme_get_grey (gboolean dark)
{
  static const TlTheme themes[] = {
    { FALSE, 0xffffff, 0xf2f2f2, 0xe8e8e8, 0xb4b4b4, 0x1a1a1a, 0x555555, 0x606060, 0xb3b3b3 },
    { TRUE, 0x1e1e1e, 0x2d2d2d, 0x323232, 0x5e5e5e, 0xececec, 0xa6a6a6, 0xb8b8b8, 0x6b6b6b },
  };

  return &themes[dark != FALSE];
}

const TlTheme *
tl_theme_get_high_contrast (gboolean dark)
{
  static const TlTheme themes[] = {
    { FALSE, 0xffffff, 0xe4e4e4, 0xb8b8b8, 0x404040, 0x000000, 0x202020, 0x0b4fa8, 0x858585, TRUE },
    { TRUE, 0x000000, 0x2a2a2a, 0x585858, 0xc8c8c8, 0xffffff, 0xe8e8e8, 0x99c9ff, 0x858585, TRUE },
  };

  return &themes[dark != FALSE];
}

double
tl_painter_snap (const TlPainter *self, double length)
{
  /* In vectors, quarters are fine enough for print, and short to write. */
  double scale = self->scale > 0 ? self->scale : 4;

  return round (length * scale) / scale;
}

void
tl_painter_set_colour (TlPainter *self, guint32 colour, double alpha)
{
  cairo_set_source_rgba (self->cr, (colour >> 16 & 255) / 255.0, (colour >> 8 & 255) / 255.0,
                         (colour & 255) / 255.0, alpha);
}

void
tl_painter_fill (TlPainter *self, TlRect rect, guint32 colour)
{
  double thinnest = self->scale > 0 ? 1 / self->scale : 0.5;
  double x = tl_painter_snap (self, rect.x);
  double y = tl_painter_snap (self, rect.y);
  double width = tl_painter_snap (self, tl_rect_right (rect)) - x;
  double height = tl_painter_snap (self, tl_rect_bottom (rect)) - y;

  tl_painter_set_colour (self, colour, 1);
  cairo_rectangle (self->cr, x, y, MAX (width, thinnest), MAX (height, thinnest));
  cairo_fill (self->cr);
  if (colour & TL_PATTERNS && width >= TL_MIN_PATTERN_WIDTH) {
    cairo_rectangle (self->cr, x, y, width, MAX (height, thinnest));
    tl_painter_hatch (self, colour);
  }
}

void
tl_painter_back_text (TlPainter *self, TlFont font, guint32 colour, const char *text, TlRect rect)
{
  double height = MIN (rect.height, font == TL_FONT_SMALL ? 11 : 14);

  if (colour & TL_PATTERNS && *text != '\0')
    tl_painter_fill (self,
                     (TlRect){ rect.x - 1, rect.y + (rect.height - height) / 2,
                               MIN (tl_fonts_measure (self->fonts, font, text), rect.width) + 2,
                               height },
                     colour & ~TL_PATTERNS);
}

void
tl_painter_clip (TlPainter *self, TlRect rect)
{
  double y = tl_painter_snap (self, rect.y);

  cairo_save (self->cr);
  cairo_rectangle (self->cr, rect.x, y, rect.width,
                   tl_painter_snap (self, tl_rect_bottom (rect)) - y);
  cairo_clip (self->cr);
}

void
tl_painter_text (TlPainter *self, TlFont font, guint32 colour, const char *text, TlRect rect,
                 double align)
{
  tl_painter_set_colour (self, colour, 1);
  tl_fonts_draw (self->fonts, self->cr, font, text, rect.x, rect.y + rect.height / 2, rect.width,
                 align);
}

void
tl_painter_row_name (TlPainter *self, TlFont font, guint32 colour, const char *name, TlRect rect,
                     double align)
{
  g_autofree char *text = tl_fonts_keep_end (self->fonts, font, name, rect.width);

  tl_painter_text (self, font, colour, text, rect, align);
}
