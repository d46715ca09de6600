/* The text around a plot: its title, its note and its legend. */
#include "tl-plot-layout.h"

#include <glib/gi18n-lib.h>

#define TITLE_HEIGHT 20
#define NOTE_HEIGHT 14
#define MAX_NOTE_LINES 3
#define MAX_NOTES 6
#define MAX_LINE_BYTES 250
#define MAX_LEGEND_LINES 4
#define KEY_WIDTH 20
#define KEY_GAP 5
#define ENTRY_GAP 14
#define MORE_WIDTH 90

static void
clear_caption (gpointer data)
{
  g_free (((TlCaption *) data)->text);
}

GArray *
tl_captions_new (void)
{
  GArray *captions = g_array_new (FALSE, FALSE, sizeof (TlCaption));

  g_array_set_clear_func (captions, clear_caption);
  return captions;
}

void
tl_captions_add (GArray *captions, TlCaption caption)
{
  if (caption.text != NULL)
    g_array_append_val (captions, caption);
}

void
tl_captions_paint (const GArray *captions, TlPainter *painter)
{
  for (guint i = 0; i < captions->len; i++) {
    const TlCaption *caption = &g_array_index (captions, TlCaption, i);
    TlRect rect = caption->rect;

    cairo_save (painter->cr);
    if (caption->upright) {
      cairo_translate (painter->cr, tl_painter_snap (painter, rect.x + rect.width / 2),
                       tl_painter_snap (painter, rect.y + rect.height / 2));
      cairo_transform (painter->cr, &(cairo_matrix_t){ .yx = -1, .xy = 1 });
      rect = (TlRect){ -rect.width / 2, 0, rect.width, 0 };
    }
    tl_painter_text (painter, caption->font,
                     caption->dim ? painter->theme->dim_text : painter->theme->text, caption->text,
                     rect, caption->align);
    cairo_restore (painter->cr);
  }
}

char *
tl_series_dup_name (const TlSeries *series)
{
  if (series->source != NULL && series->info.name != NULL)
    return g_strconcat (series->source, " · ", series->info.name, NULL);
  return g_strdup (series->source != NULL ? series->source : series->info.name);
}

typedef struct {
  TlFonts *fonts;
  TlRect rect;
  GArray *captions;
  GArray *keys;
  double x; /* where the next thing goes */
  double y;
  guint n_legend_lines;
  double least_width; /* of an entry's text */
} Heading;

gsize
tl_plot_fit_words (TlFonts *fonts, TlFont font, const char *text, double width)
{
  gsize length = strcspn (text, " ");

  while (text[length] != '\0') {
    gsize longer = length + 1 + strcspn (text + length + 1, " ");
    g_autofree char *line = g_strndup (text, longer);

    if (longer > MAX_LINE_BYTES || tl_fonts_measure (fonts, font, line) > width)
      break;
    length = longer;
  }
  return length;
}

static void
add_paragraph (Heading *self, const char *text)
{
  for (guint line = 1; text != NULL && *text != '\0'; line++) {
    gsize length = line < MAX_NOTE_LINES
                       ? tl_plot_fit_words (self->fonts, TL_FONT_SMALL, text, self->rect.width)
                       : strlen (text);

    tl_captions_add (self->captions,
                     (TlCaption){ g_strndup (text, length),
                                  TL_FONT_SMALL,
                                  { self->rect.x, self->y, self->rect.width, NOTE_HEIGHT },
                                  .dim = TRUE });
    self->y += NOTE_HEIGHT;
    text += length + (text[length] != '\0');
  }
}

/* Returns: FALSE if the legend is full */
static gboolean
add_entry (Heading *self, guint series, const char *text, gboolean is_last)
{
  double width = MIN (tl_fonts_measure (self->fonts, TL_FONT_NORMAL, text),
                      self->rect.width - KEY_WIDTH - KEY_GAP);
  double spare = self->n_legend_lines == MAX_LEGEND_LINES && !is_last && self->least_width == 0
                     ? MORE_WIDTH
                     : 0;
  TlPlotKey key = { series };

  if (self->n_legend_lines == 0 ||
      self->x + KEY_WIDTH + KEY_GAP + MAX (width, self->least_width) + spare >
          tl_rect_right (self->rect)) {
    if (self->n_legend_lines == MAX_LEGEND_LINES)
      return FALSE;
    self->y += TL_PLOT_LINE_HEIGHT + (self->n_legend_lines++ == 0 ? 4 : 1);
    self->x = self->rect.x;
  }

  key.rect = (TlRect){ self->x, self->y - TL_PLOT_LINE_HEIGHT, KEY_WIDTH, TL_PLOT_LINE_HEIGHT };
  g_array_append_val (self->keys, key);
  self->x += KEY_WIDTH + KEY_GAP;
  tl_captions_add (self->captions, (TlCaption){ g_strdup (text),
                                                TL_FONT_NORMAL,
                                                { self->x, key.rect.y, width, key.rect.height } });
  self->x += MAX (width, self->least_width) + ENTRY_GAP;
  return TRUE;
}

/* Returns: (transfer full) (nullable): NULL for a series that needs no entry */
static char *
name_entry (const TlPlotShapes *shapes, guint position, gboolean one_name)
{
  const TlPlotInfo *info = &shapes->plot->info;
  const TlSeries *series = tl_plot_get_series (shapes->plot, position);

  if (info->type == TL_PLOT_HEAT_MAP)
    return series->info.reference ? g_strdup (series->info.name) : NULL;
  if (info->stacked)
    return g_strdup (series->info.name);
  return one_name && series->source != NULL ? g_strdup (series->source)
                                            : tl_series_dup_name (series);
}

static gboolean
has_one_name (const TlPlot *plot)
{
  for (guint i = 1; i < plot->series->len; i++)
    if (g_strcmp0 (tl_plot_get_series (plot, i)->info.name,
                   tl_plot_get_series (plot, 0)->info.name) != 0)
      return FALSE;
  return TRUE;
}

/* A legend of several lines is set in columns, if it still fits. */
static void
align_entries (Heading *self, const GPtrArray *names)
{
  double around = KEY_WIDTH + KEY_GAP + ENTRY_GAP;
  double widest = 0;
  double total = 0;
  guint count = 0;

  for (guint i = 0; i < names->len; i++) {
    const char *name = g_ptr_array_index (names, i);
    double width = name != NULL ? tl_fonts_measure (self->fonts, TL_FONT_NORMAL, name) : 0;

    widest = MAX (widest, width);
    total += name != NULL ? width + around : 0;
    count += name != NULL;
  }
  if (total > self->rect.width &&
      count < MAX_LEGEND_LINES * (guint) (self->rect.width / (widest + around)))
    self->least_width = widest;
}

static void
add_legend (Heading *self, const TlPlotShapes *shapes)
{
  const TlPlot *plot = shapes->plot;
  g_autoptr (GHashTable) seen = g_hash_table_new (g_str_hash, g_str_equal);
  g_autoptr (GPtrArray) names = g_ptr_array_new_with_free_func (g_free);
  gboolean repeats_names = plot->info.stacked || plot->info.type == TL_PLOT_HEAT_MAP;
  gboolean one_name = has_one_name (plot);
  guint n_left_out = 0;

  for (guint i = 0; i < plot->series->len; i++) {
    char *name = shapes->series[i].n_shapes > 0 ? name_entry (shapes, i, one_name) : NULL;

    if (name != NULL && repeats_names && g_hash_table_contains (seen, name))
      g_clear_pointer (&name, g_free);
    if (name != NULL && repeats_names)
      g_hash_table_add (seen, name);
    g_ptr_array_add (names, name);
  }

  align_entries (self, names);
  for (guint i = 0; i < names->len; i++) {
    const char *name = g_ptr_array_index (names, i);

    if (name != NULL)
      n_left_out += n_left_out > 0 || !add_entry (self, i, name, i + 1 == names->len);
  }

  if (n_left_out > 0)
    tl_captions_add (
        self->captions,
        (TlCaption){ g_strdup_printf (_ ("… and %s more"), tl_format_count (n_left_out).text),
                     TL_FONT_NORMAL,
                     { self->x, self->y - TL_PLOT_LINE_HEIGHT, tl_rect_right (self->rect) - self->x,
                       TL_PLOT_LINE_HEIGHT },
                     .dim = TRUE });
  else if (shapes->has_ranges && plot->info.range_title != NULL)
    add_entry (self, TL_NONE, plot->info.range_title, TRUE);
}

double
tl_plot_set_heading (const TlPlotShapes *shapes, TlFonts *fonts, TlRect rect, gboolean brief,
                     GArray *captions, GArray *keys)
{
  const TlPlotInfo *info = &shapes->plot->info;
  Heading self = { fonts, rect, captions, keys, rect.x, rect.y + TITLE_HEIGHT };
  g_auto (GStrv) notes =
      g_strsplit (info->note != NULL && !brief ? info->note : "", "\n", MAX_NOTES);
  g_autofree char *left_out = tl_plot_shapes_explain (shapes);

  tl_captions_add (captions, (TlCaption){ g_strdup (info->title),
                                          TL_FONT_BOLD,
                                          { rect.x, rect.y, rect.width, TITLE_HEIGHT } });
  for (guint i = 0; notes[i] != NULL; i++)
    add_paragraph (&self, notes[i]);
  add_paragraph (&self, left_out);
  add_legend (&self, shapes);
  return self.y - rect.y;
}
