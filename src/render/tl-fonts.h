/* Sets single lines of plain text. A frame can have a thousand labels, so Latin text is set from a
 * table of glyphs, and only the rest is shaped by Pango. */
#pragma once

#include <pango/pangocairo.h>

typedef enum {
  TL_FONT_NORMAL,
  TL_FONT_BOLD,
  TL_FONT_SMALL,
  TL_N_FONTS,
} TlFont;

typedef struct _TlFonts TlFonts;

/* Only the calling thread may use the result.
 * @scale: device pixels per unit, or 0 for vectors. Returns: (transfer full) */
TlFonts *tl_fonts_new (const char *family, double scale);
void tl_fonts_free (TlFonts *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TlFonts, tl_fonts_free)

double tl_fonts_measure (TlFonts *self, TlFont font, const char *text);

/* Cuts the start off @text until it fits @width, for names that differ at the end, as rows' do.
 * Returns: (transfer full) */
char *tl_fonts_keep_end (TlFonts *self, TlFont font, const char *text, double width);

/* Draws in the current colour, within @width from @x and centred on @y. Text that is too long ends
 * in an ellipsis. @align runs from 0 (left) to 1 (right). */
void tl_fonts_draw (TlFonts *self, cairo_t *cr, TlFont font, const char *text, double x, double y,
                    double width, double align);
