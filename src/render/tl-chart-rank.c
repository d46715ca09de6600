/* The longest spans of the window, as bars. */
#include "tl-chart-private.h"

#include "tl-rank.h"

#define MIN_PLACES 8
#define MIN_NAMED_WIDTH 12
#define NUMBER_WIDTH 30
#define PADDING 4

static gpointer
query (TlScope *scope, TlRange window, const TlChartSettings *settings, GCancellable *cancellable)
{
  return tl_rank_spans (scope, window, tl_lane_find, settings->n_ranks);
}

static gboolean
share_one_name (const GArray *ranked, const TlView *view)
{
  guint i = 1;

  while (i < ranked->len &&
         tl_view_get_span_label (view, g_array_index (ranked, TlSpanRef, i)).name ==
             tl_view_get_span_label (view, g_array_index (ranked, TlSpanRef, 0)).name)
    i++;
  return ranked->len > 1 && i == ranked->len;
}

/* Where all bars have one name, their rows tell more. Returns: (transfer full) */
static char *
get_label (const TlView *view, TlSpanRef span, gboolean one_name)
{
  if (one_name)
    return tl_format_name (view->rows[view->lanes[span.lane].row].name);
  return tl_format_name (tl_view_get_name (view, tl_view_get_span_label (view, span).name));
}

static gboolean
labels_fit (const GArray *ranked, TlPainter *painter, const TlView *view, gboolean one_name,
            double width)
{
  for (guint i = 0; i < ranked->len; i++) {
    g_autofree char *label = get_label (view, g_array_index (ranked, TlSpanRef, i), one_name);

    if (tl_fonts_measure (painter->fonts, TL_FONT_SMALL, label) > width - PADDING)
      return FALSE;
  }
  return TRUE;
}

/* Writes upwards: within the bar, or above it if there is more room there. */
static void
paint_upright (TlPainter *painter, const char *label, gboolean is_row, TlRect column, TlRect bar,
               guint32 colour)
{
  double needed = tl_fonts_measure (painter->fonts, TL_FONT_SMALL, label) + 2 * PADDING;
  gboolean inside = bar.height >= MIN (needed, column.height / 2);
  guint32 ink = inside ? tl_colour_get_ink (colour) : painter->theme->text;
  TlRect room = { PADDING, 0, (inside ? bar.height : column.height - bar.height) - 2 * PADDING, 0 };

  cairo_save (painter->cr);
  cairo_translate (painter->cr, round (bar.x + bar.width / 2),
                   round (inside ? tl_rect_bottom (bar) : bar.y));
  cairo_transform (painter->cr, &(cairo_matrix_t){ .yx = -1, .xy = 1 });
  if (inside)
    tl_painter_back_text (painter, TL_FONT_SMALL, colour, label,
                          tl_rect_inset (room, 0, 1 - bar.width / 2));
  if (is_row)
    tl_painter_row_name (painter, TL_FONT_SMALL, ink, label, room, 0);
  else
    tl_painter_text (painter, TL_FONT_SMALL, ink, label, room, 0);
  cairo_restore (painter->cr);
}

static void
paint (gconstpointer result, TlPainter *painter, TlRect rect, const TlPalette *palette)
{
  const GArray *ranked = result;
  const TlView *view = palette->shading->index->view;
  guint n_places = MAX (ranked->len, MIN_PLACES);
  double width = tl_chart_get_column (rect, n_places, 0).width;
  guint number_step = (guint) tl_round_step (MAX (NUMBER_WIDTH / width, 1));
  gboolean one_name = share_one_name (ranked, view);
  gboolean names_below = labels_fit (ranked, painter, view, one_name, width);
  double top;

  if (ranked->len == 0) {
    tl_chart_paint_empty (painter, rect);
    return;
  }
  top =
      tl_axis_paint_amounts (painter, tl_axis_get_plot (rect),
                             (double) tl_range_length (tl_view_get_span_range (
                                 view, g_array_index (ranked, TlSpanRef, 0))),
                             TL_AMOUNT_DURATION,
                             tl_short_text (_ ("Longest in the window: %s"),
                                            tl_format_noun (view->info.span_noun, ranked->len).text)
                                 .text);

  for (guint i = 0; i < ranked->len; i++) {
    TlSpanRef span = g_array_index (ranked, TlSpanRef, i);
    g_autofree char *label = get_label (view, span, one_name);
    guint32 colour = tl_palette_get_span (palette, span);
    TlRect column = tl_chart_get_column (rect, n_places, i);
    TlRect bar = tl_chart_paint_bar (
        painter, column, width < 3 ? 0 : width * 0.2,
        (double) tl_range_length (tl_view_get_span_range (view, span)) / top, colour);
    TlRect below = { column.x - NUMBER_WIDTH, tl_rect_bottom (column) + 2, width + 2 * NUMBER_WIDTH,
                     TL_AXIS_HEIGHT - 4 };

    if (names_below || i == 0 || (i + 1) % number_step == 0)
      tl_painter_text (painter, TL_FONT_SMALL, painter->theme->dim_text,
                       names_below ? label : tl_short_text ("%u", i + 1).text, below, 0.5);
    if (!names_below && bar.width >= MIN_NAMED_WIDTH)
      paint_upright (painter, label, one_name, column, bar, colour);
  }
}

static void
pick (gconstpointer result, const TlView *view, TlRect rect, double x, double y, TlChartPick *found)
{
  const GArray *ranked = result;
  guint n_places = MAX (ranked->len, MIN_PLACES);
  guint32 place = tl_chart_pick_column (rect, n_places, x, y);

  if (place < ranked->len) {
    found->rect = tl_chart_get_column (rect, n_places, place);
    found->span = g_array_index (ranked, TlSpanRef, place);
    found->text = tl_describe_span_briefly (view, found->span);
  }
}

static TlChartCells
divide (gconstpointer result, TlRect rect)
{
  const GArray *ranked = result;

  return (TlChartCells){ tl_axis_get_plot (rect), MAX (ranked->len, MIN_PLACES), 1 };
}

const TlChart tl_rank_chart = { query, (GDestroyNotify) g_array_unref, paint, pick, divide };
