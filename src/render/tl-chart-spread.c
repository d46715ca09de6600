/* A histogram for each row, as a heat map: upright stripes mean that the rows do alike. */
#include "tl-chart-private.h"

#include "tl-bins.h"
#include "tl-heat-map.h"

static gpointer
query (TlScope *scope, TlRange window, const TlChartSettings *settings, GCancellable *cancellable)
{
  return tl_matrix_new_for_bins (scope, window, cancellable);
}

static void
paint (gconstpointer result, TlPainter *painter, TlRect rect, const TlPalette *palette)
{
  const TlMatrix *matrix = result;
  const TlView *view = palette->shading->index->view;
  TlShortText title =
      tl_short_text (_ ("Time by row and %s"),
                     view->info.measure != TL_MEASURE_NONE ? view->info.title : _ ("duration"));
  TlRect plot = tl_heat_map_get_plot (rect);

  if (matrix->n_rows == 0) {
    tl_chart_paint_empty (painter, rect);
    return;
  }
  tl_heat_map_paint (&(TlHeatMap){ matrix, matrix->amounts, tl_format_duration, title.text },
                     painter, rect, palette);
  tl_bins_paint_axis (matrix->histogram, view, painter,
                      (TlRect){ plot.x, tl_rect_bottom (plot), plot.width, TL_AXIS_HEIGHT });
}

static void
pick (gconstpointer result, const TlView *view, TlRect rect, double x, double y, TlChartPick *found)
{
  const TlMatrix *matrix = result;
  g_autofree char *name = NULL;
  g_autofree char *contents = NULL;
  TlSlice members;
  TlRect cell;
  guint row;
  guint bin;

  if (!tl_heat_map_pick (matrix, rect, x, y, &row, &bin, &cell))
    return;
  members = tl_matrix_get_members (matrix, row);
  name = tl_heat_map_name_row (matrix, view, row);
  contents = tl_bins_describe (matrix->histogram, view, bin,
                               (TlBin){ matrix->counts[row * matrix->n_columns + bin],
                                        matrix->amounts[row * matrix->n_columns + bin] });

  found->rect = cell;
  found->text = g_strjoin ("\n", name, contents, NULL);
  found->highlight.row = g_array_index (matrix->members, guint32, members.first);
  found->highlight.more_rows =
      g_array_index (matrix->members, guint32, members.last - 1) - found->highlight.row;
  tl_histogram_get_bounds (matrix->histogram, bin, &found->highlight.low, &found->highlight.high);
}

static TlChartCells
divide (gconstpointer result, TlRect rect)
{
  const TlMatrix *matrix = result;

  return (TlChartCells){ tl_heat_map_get_plot (rect), matrix->n_columns, matrix->n_rows };
}

const TlChart tl_spread_chart = { query, (GDestroyNotify) tl_matrix_free, paint, pick, divide };
