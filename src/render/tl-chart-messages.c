/* Who sends how much to whom. */
#include "tl-chart-private.h"

#include "tl-heat-map.h"

#define LABEL_GAP 10

typedef struct {
  TlMatrix *matrix;
  gboolean in_bytes;
} Traffic;

static gpointer
query (TlScope *scope, TlRange window, const TlChartSettings *settings, GCancellable *cancellable)
{
  Traffic traffic = { tl_matrix_new_for_links (scope, window, cancellable), settings->in_bytes };

  return traffic.matrix != NULL ? g_memdup2 (&traffic, sizeof traffic) : NULL;
}

static void
traffic_free (gpointer data)
{
  tl_matrix_free (((Traffic *) data)->matrix);
  g_free (data);
}

static void
paint_receivers (const TlMatrix *matrix, const TlView *view, TlPainter *painter, TlRect rect)
{
  double free_from = rect.x;

  for (guint column = 0; column < matrix->n_columns; column++) {
    const char *name = view->rows[g_array_index (matrix->members, guint32,
                                                 tl_matrix_get_members (matrix, column).first)]
                           .name;
    double width = tl_fonts_measure (painter->fonts, TL_FONT_SMALL, name);
    double middle = rect.x + rect.width * (column + 0.5) / matrix->n_columns;
    double left = column == 0 ? MAX (middle - width / 2, rect.x) : middle - width / 2;

    if (left >= free_from && left + width <= tl_rect_right (rect)) {
      tl_painter_fill (painter, (TlRect){ middle, rect.y, 1, 4 }, painter->theme->axis);
      tl_painter_text (painter, TL_FONT_SMALL, painter->theme->dim_text, name,
                       (TlRect){ left, rect.y + 2, width, rect.height }, 0);
      free_from = left + width + LABEL_GAP;
    }
  }
}

static void
paint (gconstpointer result, TlPainter *painter, TlRect rect, const TlPalette *palette)
{
  const Traffic *traffic = result;
  const TlMatrix *matrix = traffic->matrix;
  TlRect plot = tl_heat_map_get_plot (rect);
  TlHeatMap map = traffic->in_bytes
                      ? (TlHeatMap){ matrix, matrix->amounts, tl_format_bytes,
                                     _ ("Bytes by sender (down) and receiver (across)") }
                      : (TlHeatMap){ matrix, matrix->counts, tl_format_count,
                                     _ ("Messages by sender (down) and receiver (across)") };

  if (matrix->n_rows == 0) {
    tl_painter_text (painter, TL_FONT_NORMAL, painter->theme->dim_text,
                     _ ("No messages in this window"), rect, 0.5);
    return;
  }
  tl_heat_map_paint (&map, painter, rect, palette);
  paint_receivers (matrix, palette->shading->index->view, painter,
                   (TlRect){ plot.x, tl_rect_bottom (plot), plot.width, TL_AXIS_HEIGHT });
}

static void
pick (gconstpointer result, const TlView *view, TlRect rect, double x, double y, TlChartPick *found)
{
  const TlMatrix *matrix = ((const Traffic *) result)->matrix;
  g_autofree char *sender = NULL;
  g_autofree char *receiver = NULL;
  TlRect cell;
  guint row;
  guint column;

  if (!tl_heat_map_pick (matrix, rect, x, y, &row, &column, &cell))
    return;
  sender = tl_heat_map_name_row (matrix, view, row);
  receiver = tl_heat_map_name_row (matrix, view, column);
  found->rect = cell;
  found->text =
      g_strdup_printf (_ ("From: %s\nTo: %s\nMessages: %s\nSize in all: %s"), sender, receiver,
                       tl_format_count (matrix->counts[row * matrix->n_columns + column]).text,
                       tl_format_bytes (matrix->amounts[row * matrix->n_columns + column]).text);
}

static TlChartCells
divide (gconstpointer result, TlRect rect)
{
  const TlMatrix *matrix = ((const Traffic *) result)->matrix;

  return (TlChartCells){ tl_heat_map_get_plot (rect), matrix->n_columns, matrix->n_rows };
}

const TlChart tl_messages_chart = { query, traffic_free, paint, pick, divide };
