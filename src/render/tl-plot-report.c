#include "tl-plot-report.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#include "tl-figure-file.h"
#include "tl-output.h"
#include "tl-plot-layout.h"

/* A4, in points. */
#define PAGE_WIDTH 595
#define PAGE_HEIGHT 842

/* The page is laid out in smaller units, in which the fonts have a size that suits paper. */
#define UNIT 0.8
#define MARGIN 60
#define WIDTH (PAGE_WIDTH / UNIT - 2 * MARGIN)
#define BOTTOM (PAGE_HEIGHT / UNIT - MARGIN - 16)

#define TITLE_SCALE 1.6
#define LINE_HEIGHT 17
#define ROW_HEIGHT 19
#define GAP 20
#define CELL_PADDING 9
#define MAX_COLUMN_WIDTH 190
#define SUMMARY_PLOT_HEIGHT 290
#define MAX_TABLE_ROWS 2000

typedef struct {
  const TlTrace *figures;
  TlPainter *painter;
  guint page;
  double y;
} Report;

static void
paint_footer (Report *self)
{
  g_autofree char *base = g_filename_display_basename (self->figures->path);
  g_autofree char *name = tl_format_printable (base);
  TlPainter *painter = self->painter;
  TlRect rect = { MARGIN, BOTTOM + GAP, WIDTH - MARGIN, LINE_HEIGHT };

  tl_painter_text (painter, TL_FONT_SMALL, painter->theme->dim_text, name, rect, 0);
  rect.width = WIDTH;
  tl_painter_text (painter, TL_FONT_SMALL, painter->theme->dim_text,
                   tl_format_count (self->page).text, rect, 1);
}

static void
turn_page (Report *self)
{
  paint_footer (self);
  cairo_show_page (self->painter->cr);
  self->page++;
  self->y = MARGIN;
}

/* Returns: the next @height of the page, or of a new one if this has no room */
static TlRect
take (Report *self, double height)
{
  if (self->y + height > BOTTOM + 0.5)
    turn_page (self);
  self->y += height;
  return (TlRect){ MARGIN, self->y - height, WIDTH, height };
}

static void
paint_title (Report *self, const char *title)
{
  TlPainter *painter = self->painter;
  TlRect rect = take (self, TITLE_SCALE * LINE_HEIGHT + GAP);

  cairo_save (painter->cr);
  cairo_translate (painter->cr, rect.x, rect.y);
  cairo_scale (painter->cr, TITLE_SCALE, TITLE_SCALE);
  tl_painter_text (painter, TL_FONT_BOLD, painter->theme->text, title,
                   (TlRect){ 0, 0, WIDTH / TITLE_SCALE, LINE_HEIGHT }, 0);
  cairo_restore (painter->cr);
  tl_painter_fill (painter, (TlRect){ rect.x, tl_rect_bottom (rect) - 0.75 * GAP, WIDTH, 1 },
                   painter->theme->axis);
}

static void
paint_paragraph (Report *self, const char *text)
{
  TlPainter *painter = self->painter;

  while (*text != '\0') {
    gsize length = tl_plot_fit_words (painter->fonts, TL_FONT_NORMAL, text, WIDTH);
    g_autofree char *line = g_strndup (text, length);

    tl_painter_text (painter, TL_FONT_NORMAL, painter->theme->text, line, take (self, LINE_HEIGHT),
                     0);
    text += length + (text[length] != '\0');
  }
  self->y += LINE_HEIGHT / 2.0;
}

/* Row 0 is the heading. Returns: (transfer full) */
static char *
format_cell (const TlTable *table, guint row, guint column)
{
  return row == 0 ? tl_table_dup_heading (table, column) : tl_table_format (table, row - 1, column);
}

/* Returns: (transfer full): widths that fill the page, and 0 for an empty column */
static double *
measure_columns (const TlTable *table, guint n_rows, TlFonts *fonts)
{
  double *widths = g_new0 (double, table->n_columns);
  double total = 0;

  for (guint column = 0; column < table->n_columns; column++) {
    gboolean empty = TRUE;

    for (guint row = 0; row <= n_rows; row++) {
      g_autofree char *text = format_cell (table, row, column);
      double width = tl_fonts_measure (fonts, row == 0 ? TL_FONT_BOLD : TL_FONT_NORMAL, text);

      widths[column] = fmax (widths[column], fmin (width, MAX_COLUMN_WIDTH) + 2 * CELL_PADDING);
      empty &= row == 0 || tl_table_is_null (table, row - 1, column);
    }
    widths[column] = empty ? 0 : widths[column];
    total += widths[column];
  }
  for (guint column = 0; column < table->n_columns; column++)
    widths[column] *= WIDTH / total;
  return widths;
}

static void
paint_row (Report *self, const TlTable *table, guint row, const double *widths)
{
  TlPainter *painter = self->painter;
  TlRect rect = take (self, ROW_HEIGHT);

  if (row % 2 == 0)
    tl_painter_fill (painter, rect, painter->theme->band);
  for (guint column = 0; column < table->n_columns; column++) {
    g_autofree char *text = format_cell (table, row, column);

    rect.width = widths[column];
    if (rect.width > 0)
      tl_painter_text (painter, row == 0 ? TL_FONT_BOLD : TL_FONT_NORMAL, painter->theme->text,
                       text, tl_rect_inset (rect, CELL_PADDING - 1, 0),
                       table->columns[column].type != TL_CELL_TEXT);
    rect.x += rect.width;
  }
}

static void
paint_table (Report *self, const TlTable *table)
{
  guint n_rows = MIN (table->n_rows, MAX_TABLE_ROWS);
  g_autofree double *widths = measure_columns (table, n_rows, self->painter->fonts);

  self->y += GAP / 2.0;
  for (guint row = 1; row <= n_rows; row++) {
    gboolean is_full = self->y + (row == 1 ? 2 : 1) * ROW_HEIGHT > BOTTOM;

    if (is_full)
      turn_page (self);
    if (is_full || row == 1)
      paint_row (self, table, 0, widths);
    paint_row (self, table, row, widths);
  }
  if (n_rows < table->n_rows)
    paint_paragraph (
        self,
        tl_short_text (_ ("… and %s more"), tl_format_count (table->n_rows - n_rows).text).text);
  self->y += GAP;
}

static void
paint_plot (Report *self, TlPlot *plot, double height)
{
  g_autoptr (TlPlotLayout) layout = tl_plot_layout_new (
      tl_plot_shapes_new (plot), self->painter->fonts, take (self, height), FALSE);

  tl_plot_paint (layout, self->painter);
  self->y += GAP;
}

static gboolean
has_points (const TlPlot *plot)
{
  for (guint i = 0; i < plot->series->len; i++)
    if (tl_plot_get_series (plot, i)->info.n_points > 0)
      return TRUE;
  return FALSE;
}

static void
paint_summary (Report *self)
{
  const TlTrace *figures = self->figures;

  for (guint i = 0; i < figures->facts->len; i++) {
    paint_title (self, g_array_index (figures->facts, TlFact, i).title);
    paint_paragraph (self, g_array_index (figures->facts, TlFact, i).value);
  }
  for (guint i = 0; i < figures->warnings->len; i++)
    paint_paragraph (self, g_ptr_array_index (figures->warnings, i));
  if (figures->tables->len > 0 && ((TlTable *) g_ptr_array_index (figures->tables, 0))->n_rows > 0)
    paint_table (self, g_ptr_array_index (figures->tables, 0));
  for (guint i = 0; i < figures->plots->len; i++) {
    TlPlot *plot = g_ptr_array_index (figures->plots, i);

    if (plot->info.group == NULL && has_points (plot))
      paint_plot (self, plot, SUMMARY_PLOT_HEIGHT);
  }
}

static void
paint_group (Report *self, TlPlot *const *plots, guint n_plots)
{
  double height;

  turn_page (self);
  paint_title (self, plots[0]->info.group);
  height = fmax ((BOTTOM - self->y + GAP) / n_plots - GAP, SUMMARY_PLOT_HEIGHT);
  for (guint i = 0; i < n_plots; i++)
    paint_plot (self, plots[i], floor (height));
}

static int
measure (gpointer data, TlPainter *painter, GError **error)
{
  return PAGE_HEIGHT;
}

static void
paint (gpointer data, TlPainter *painter)
{
  Report self = { data, painter, 1, MARGIN };
  TlPlot *const *plots = (TlPlot *const *) self.figures->plots->pdata;
  guint n_plots = self.figures->plots->len;
  guint end;

  cairo_scale (painter->cr, UNIT, UNIT);
  paint_summary (&self);
  for (guint i = 0; i < n_plots && !g_cancellable_is_cancelled (painter->cancellable); i = end) {
    end = i + 1;
    while (end < n_plots && g_strcmp0 (plots[end]->info.group, plots[i]->info.group) == 0)
      end++;
    if (plots[i]->info.group != NULL)
      paint_group (&self, plots + i, end - i);
  }
  paint_footer (&self);
}

gboolean
tl_plot_report_check_path (const char *path, const char *trace_path, GError **error)
{
  const char *dot = strrchr (path, '.');

  if (dot != NULL && g_ascii_strcasecmp (dot, ".pdf") == 0)
    return tl_check_spares_trace (path, trace_path, error);
  g_set_error_literal (error, TL_ERROR, TL_ERROR_USAGE, _ ("A report’s name must end in .pdf"));
  return FALSE;
}

gboolean
tl_plot_report_save (const TlTrace *figures, const char *path, GCancellable *cancellable,
                     GError **error)
{
  TlFigureFile file = {
    .width = PAGE_WIDTH,
    .scale = 1,
    .theme = tl_theme_get (FALSE),
    .measure = measure,
    .paint = paint,
    .data = (gpointer) figures,
  };

  return tl_plot_report_check_path (path, figures->path, error) &&
         tl_figure_file_save (&file, path, cancellable, error);
}
