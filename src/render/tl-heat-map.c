#include "tl-heat-map.h"

#include <math.h>

#include "tl-axis.h"

#define NAME_WIDTH 116
#define NAME_HEIGHT 12
#define SCALE_WIDTH 96
#define SCALE_HEIGHT 8
#define PADDING 6

TlRect
tl_heat_map_get_plot (TlRect rect)
{
  TlRect plot = tl_axis_get_plot (rect);
  double left = rect.x + MIN (NAME_WIDTH, floor (rect.width / 3));

  return (TlRect){ left, plot.y, MAX (tl_rect_right (plot) - left, 1), plot.height };
}

static TlRect
get_cell (const TlMatrix *matrix, TlRect plot, guint row, guint column)
{
  double width = plot.width / matrix->n_columns;
  double height = plot.height / matrix->n_rows;

  return (TlRect){ plot.x + column * width, plot.y + row * height, width, height };
}

static const char *
get_name (const TlMatrix *matrix, const TlView *view, guint32 member)
{
  return view->rows[g_array_index (matrix->members, guint32, member)].name;
}

char *
tl_heat_map_name_row (const TlMatrix *matrix, const TlView *view, guint row)
{
  TlSlice members = tl_matrix_get_members (matrix, row);
  g_autofree char *name = g_strjoin (
      " – ", get_name (matrix, view, members.first),
      members.last - members.first > 1 ? get_name (matrix, view, members.last - 1) : NULL, NULL);

  return tl_format_brief_name (name);
}

static void
paint_names (const TlMatrix *matrix, const TlView *view, TlPainter *painter, TlRect rect,
             TlRect plot)
{
  guint step = (guint) ceil (NAME_HEIGHT * matrix->n_rows / plot.height);

  for (guint row = 0; row < matrix->n_rows; row += step) {
    TlRect cell = get_cell (matrix, plot, row, 0);

    tl_painter_row_name (
        painter, TL_FONT_SMALL, painter->theme->dim_text,
        get_name (matrix, view, tl_matrix_get_members (matrix, row).first),
        (TlRect){ rect.x + PADDING, cell.y, plot.x - rect.x - 2 * PADDING, cell.height }, 1);
  }
}

static void
paint_heading (const TlHeatMap *self, TlPainter *painter, TlRect rect, double spare,
               const TlPalette *palette, gint64 largest)
{
  TlShortText top = self->format (largest);
  double top_width = tl_fonts_measure (painter->fonts, TL_FONT_NORMAL, top.text);
  double scale_width = MIN (SCALE_WIDTH, floor (rect.width / 6));
  double left = tl_rect_right (rect) - top_width - PADDING - scale_width;

  tl_axis_paint_title (painter,
                       (TlRect){ rect.x, rect.y, left - rect.x - 4 * PADDING, rect.height }, spare,
                       self->title);
  tl_painter_text (painter, TL_FONT_NORMAL, painter->theme->dim_text, "0",
                   (TlRect){ rect.x, rect.y, left - rect.x - PADDING, rect.height }, 1);
  tl_palette_paint_scale (
      palette, painter,
      (TlRect){ left, rect.y + (rect.height - SCALE_HEIGHT) / 2, scale_width, SCALE_HEIGHT });
  tl_painter_text (painter, TL_FONT_NORMAL, painter->theme->dim_text, top.text, rect, 1);
}

static void
paint_cell (const TlHeatMap *self, TlPainter *painter, TlRect cell, gint64 value, guint32 colour)
{
  double gap = MIN (cell.width, cell.height) >= 8 ? 0.5 : 0;
  TlShortText text;

  tl_painter_fill (painter, tl_rect_inset (cell, gap, gap), colour);
  if (cell.height < NAME_HEIGHT - 1)
    return;
  text = self->format (value);
  if (tl_fonts_measure (painter->fonts, TL_FONT_SMALL, text.text) <= cell.width - PADDING)
    tl_painter_text (painter, TL_FONT_SMALL, tl_colour_get_ink (colour), text.text, cell, 0.5);
}

void
tl_heat_map_paint (const TlHeatMap *self, TlPainter *painter, TlRect rect, const TlPalette *palette)
{
  const TlMatrix *matrix = self->matrix;
  TlRect plot = tl_heat_map_get_plot (rect);
  guint n_cells = matrix->n_rows * matrix->n_columns;
  gint64 largest = 1;

  for (guint i = 0; i < n_cells; i++)
    largest = MAX (largest, self->values[i]);
  paint_heading (self, painter, (TlRect){ plot.x, rect.y, plot.width, plot.y - rect.y },
                 plot.x - rect.x - PADDING, palette, largest);
  paint_names (matrix, palette->shading->index->view, painter, rect, plot);

  tl_painter_fill (painter, plot, painter->theme->band);
  for (guint i = 0; i < n_cells; i++)
    if (matrix->counts[i] > 0)
      paint_cell (self, painter,
                  get_cell (matrix, plot, i / matrix->n_columns, i % matrix->n_columns),
                  self->values[i],
                  palette->gradient[0][(int) ((double) self->values[i] / (double) largest *
                                              (TL_GRADIENT_STEPS - 1))]);
}

gboolean
tl_heat_map_pick (const TlMatrix *matrix, TlRect rect, double x, double y, guint *row,
                  guint *column, TlRect *cell)
{
  TlRect plot = tl_heat_map_get_plot (rect);

  if (matrix->n_rows == 0 || !tl_rect_contains (plot, x, y))
    return FALSE;
  *row = MIN ((guint) ((y - plot.y) / plot.height * matrix->n_rows), matrix->n_rows - 1);
  *column = MIN ((guint) ((x - plot.x) / plot.width * matrix->n_columns), matrix->n_columns - 1);
  *cell = get_cell (matrix, plot, *row, *column);
  return matrix->counts[*row * matrix->n_columns + *column] > 0;
}
