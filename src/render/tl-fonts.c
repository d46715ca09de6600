#include "tl-fonts.h"

#include <math.h>

#include "tl-format.h"

#define MAX_GLYPHS 256
#define MAX_LAYOUTS 4096

/* How far ink may lie above and below the baseline. */
#define MAX_ASCENT 15
#define MAX_DESCENT 7

/* The table holds Latin-1 and then these. */
#define N_LATIN 0x100
#define ELLIPSIS N_LATIN
#define EN_DASH (N_LATIN + 1)
#define N_CHARACTERS (N_LATIN + 2)

typedef struct {
  gulong index; /* 0 if the font lacks it */
  double advance;
} Glyph;

typedef struct {
  PangoFontDescription *description;
  cairo_scaled_font_t *font;
  double baseline; /* below the middle of a capital */
  Glyph glyphs[N_CHARACTERS];
  GHashTable *layouts; /* text → PangoLayout */
} Face;

struct _TlFonts {
  PangoContext *context;
  double scale;
  Face faces[TL_N_FONTS];
};

/* Glyphs land on whole pixels, and look evenly spaced only if their advances are whole too. */
static double
snap (const TlFonts *self, double length)
{
  return self->scale > 0 ? round (length * self->scale) / self->scale : length;
}

static void
load_glyph (TlFonts *self, Face *face, guint position, gunichar character)
{
  cairo_glyph_t *glyphs = NULL;
  cairo_text_extents_t extents;
  char text[8];
  int n_glyphs = 0;

  cairo_scaled_font_text_to_glyphs (face->font, 0, 0, text, g_unichar_to_utf8 (character, text),
                                    &glyphs, &n_glyphs, NULL, NULL, NULL);
  if (n_glyphs == 1) {
    cairo_scaled_font_glyph_extents (face->font, glyphs, 1, &extents);
    face->glyphs[position] = (Glyph){ glyphs->index, snap (self, extents.x_advance) };
    if (character == 'H')
      face->baseline = extents.height / 2;
  }
  cairo_glyph_free (glyphs);
}

static void
load_face (TlFonts *self, Face *face, const char *family, double size, PangoWeight weight)
{
  g_autoptr (PangoFont) font = NULL;

  face->layouts = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_object_unref);
  face->description = pango_font_description_new ();
  pango_font_description_set_family (face->description, family);
  pango_font_description_set_weight (face->description, weight);
  pango_font_description_set_absolute_size (face->description, size * PANGO_SCALE);

  font = pango_context_load_font (self->context, face->description);
  if (font != NULL)
    face->font =
        cairo_scaled_font_reference (pango_cairo_font_get_scaled_font (PANGO_CAIRO_FONT (font)));
  if (face->font == NULL)
    return;

  for (gunichar c = ' '; c < N_LATIN; c++)
    if (g_unichar_isprint (c))
      load_glyph (self, face, c, c);
  load_glyph (self, face, ELLIPSIS, 0x2026);
  load_glyph (self, face, EN_DASH, 0x2013);
}

TlFonts *
tl_fonts_new (const char *family, double scale)
{
  TlFonts *self = g_new0 (TlFonts, 1);
  cairo_font_options_t *options = cairo_font_options_create ();

  self->scale = scale;
  self->context = pango_font_map_create_context (pango_cairo_font_map_get_default ());
  cairo_font_options_set_antialias (options, CAIRO_ANTIALIAS_GRAY);
  cairo_font_options_set_hint_metrics (options, CAIRO_HINT_METRICS_OFF);
  cairo_font_options_set_hint_style (options,
                                     scale > 0 ? CAIRO_HINT_STYLE_SLIGHT : CAIRO_HINT_STYLE_NONE);
  pango_cairo_context_set_font_options (self->context, options);
  pango_context_set_round_glyph_positions (self->context, scale > 0);
  cairo_font_options_destroy (options);

  load_face (self, &self->faces[TL_FONT_NORMAL], family, 12, PANGO_WEIGHT_NORMAL);
  load_face (self, &self->faces[TL_FONT_BOLD], family, 12, PANGO_WEIGHT_BOLD);
  load_face (self, &self->faces[TL_FONT_SMALL], family, 10, PANGO_WEIGHT_NORMAL);
  return self;
}

void
tl_fonts_free (TlFonts *self)
{
  for (Face *face = self->faces; face < self->faces + TL_N_FONTS; face++) {
    g_hash_table_unref (face->layouts);
    pango_font_description_free (face->description);
    cairo_scaled_font_destroy (face->font);
  }
  g_object_unref (self->context);
  g_free (self);
}

typedef struct {
  cairo_glyph_t glyphs[MAX_GLYPHS + 1];
  int n_glyphs;
  double width;
} Line;

static void
append_glyph (Line *line, const Glyph *glyph)
{
  line->glyphs[line->n_glyphs++] = (cairo_glyph_t){ glyph->index, line->width, 0 };
  line->width += glyph->advance;
}

/* Returns: FALSE if the table lacks a character */
static gboolean
set_line (const Face *face, const char *text, double width, Line *line)
{
  const Glyph *ellipsis = &face->glyphs[ELLIPSIS];

  line->n_glyphs = 0;
  line->width = 0;
  for (; *text != '\0' && line->width <= width && line->n_glyphs < MAX_GLYPHS;
       text = g_utf8_next_char (text)) {
    gunichar c = (guchar) *text < 0x80 ? (guchar) *text : g_utf8_get_char (text);
    guint position = c < N_LATIN ? c : c == 0x2013 ? EN_DASH : c == 0x2026 ? ELLIPSIS : 0;

    if (face->glyphs[position].index == 0)
      return FALSE;
    append_glyph (line, &face->glyphs[position]);
  }

  if (*text != '\0' || line->width > width) {
    while (line->n_glyphs > 0 && line->width + ellipsis->advance > width)
      line->width = line->glyphs[--line->n_glyphs].x;
    if (line->n_glyphs > 0)
      append_glyph (line, ellipsis);
  }
  return TRUE;
}

static PangoLayout *
get_layout (TlFonts *self, Face *face, const char *text, double width)
{
  PangoLayout *layout = g_hash_table_lookup (face->layouts, text);

  if (layout == NULL) {
    g_autofree char *printable = tl_format_printable (text);

    if (g_hash_table_size (face->layouts) == MAX_LAYOUTS)
      g_hash_table_remove_all (face->layouts);
    layout = pango_layout_new (self->context);
    pango_layout_set_font_description (layout, face->description);
    pango_layout_set_auto_dir (layout, FALSE);
    pango_layout_set_ellipsize (layout, PANGO_ELLIPSIZE_END);
    pango_layout_set_text (layout, printable,
                           (int) (g_utf8_offset_to_pointer (
                                      printable, MIN (g_utf8_strlen (printable, -1), MAX_GLYPHS)) -
                                  printable));
    g_hash_table_insert (face->layouts, g_strdup (text), layout);
  }
  pango_layout_set_width (layout, width < G_MAXSHORT ? pango_units_from_double (width) : -1);
  return layout;
}

static double
get_layout_width (PangoLayout *layout)
{
  int width;

  pango_layout_get_size (layout, &width, NULL);
  return pango_units_to_double (width);
}

double
tl_fonts_measure (TlFonts *self, TlFont font, const char *text)
{
  Face *face = &self->faces[font];
  Line line;

  return ceil (set_line (face, text, G_MAXDOUBLE, &line)
                   ? line.width
                   : get_layout_width (get_layout (self, face, text, G_MAXDOUBLE)));
}

char *
tl_fonts_keep_end (TlFonts *self, TlFont font, const char *text, double width)
{
  glong too_many = MIN (g_utf8_strlen (text, -1), MAX_GLYPHS - 1);
  const char *end = text + strlen (text);
  glong fitting = 0;

  if (tl_fonts_measure (self, font, text) <= width)
    return g_strdup (text);
  while (fitting + 1 < too_many) {
    glong middle = (fitting + too_many) / 2;
    g_autofree char *cut = g_strconcat ("…", g_utf8_offset_to_pointer (end, -middle), NULL);

    if (tl_fonts_measure (self, font, cut) <= width)
      fitting = middle;
    else
      too_many = middle;
  }
  return g_strconcat ("…", g_utf8_offset_to_pointer (end, -fitting), NULL);
}

/* Accents can be piled on a letter without end, so they are cut off at the height of a line. */
static void
show_layout (cairo_t *cr, PangoLayout *layout, double x, double y)
{
  PangoLayoutLine *line = pango_layout_get_line_readonly (layout, 0);
  PangoRectangle ink;

  pango_layout_line_get_pixel_extents (line, &ink, NULL);
  cairo_save (cr);
  if (ink.y < -MAX_ASCENT || ink.y + ink.height > MAX_DESCENT) {
    cairo_rectangle (cr, x + ink.x, y - MAX_ASCENT, ink.width, MAX_ASCENT + MAX_DESCENT);
    cairo_clip (cr);
  }
  cairo_move_to (cr, x, y);
  pango_cairo_show_layout_line (cr, line);
  cairo_new_path (cr);
  cairo_restore (cr);
}

void
tl_fonts_draw (TlFonts *self, cairo_t *cr, TlFont font, const char *text, double x, double y,
               double width, double align)
{
  Face *face = &self->faces[font];
  Line line;

  y = snap (self, y + face->baseline);
  if (width <= 0)
    return;

  if (!set_line (face, text, width, &line)) {
    PangoLayout *layout = get_layout (self, face, text, width);

    show_layout (cr, layout, snap (self, x + (width - get_layout_width (layout)) * align), y);
  } else if (line.n_glyphs > 0) {
    x = snap (self, x + (width - line.width) * align);
    for (int i = 0; i < line.n_glyphs; i++) {
      line.glyphs[i].x += x;
      line.glyphs[i].y = y;
    }
    cairo_set_scaled_font (cr, face->font);
    cairo_show_glyphs (cr, line.glyphs, line.n_glyphs);
  }
}
