#include "tl-axis.h"

#include <math.h>

#define TICK_LENGTH 4
#define LABEL_GAP 36
#define AMOUNT_SPACING 30
#define AMOUNT_WIDTH 72
#define TITLE_HEIGHT 26

double
tl_axis_round_step (double step)
{
  double power = pow (10, floor (log10 (step)));

  return power * (step <= power ? 1 : step <= 2 * power ? 2 : step <= 5 * power ? 5 : 10);
}

static gint64
round_time_step (double step)
{
  return step < 1e18 ? llround (tl_axis_round_step (MAX (step, 1))) : (gint64) 1e18;
}

GArray *
tl_axis_place_times (TlPainter *painter, TlRect rect, TlRange window, gint64 origin)
{
  GArray *ticks = g_array_new (FALSE, FALSE, sizeof (TlTick));
  double per_unit = (double) MAX (tl_range_length (window), 1) / MAX (rect.width, 1);
  gint64 from = window.from - origin;
  gint64 to = window.to - origin;
  gint64 step = round_time_step (per_unit * 60);
  double label_width =
      tl_fonts_measure (painter->fonts, TL_FONT_NORMAL, tl_format_time (to, to, step).text);

  step = round_time_step (per_unit * (label_width + LABEL_GAP));
  for (gint64 i = from / step + (from % step > 0); i <= to / step; i++) {
    TlTick tick = { rect.x + (double) (i * step - from) / per_unit,
                    tl_format_time (i * step, to, step) };

    g_array_append_val (ticks, tick);
  }
  return ticks;
}

void
tl_axis_paint (TlPainter *painter, TlRect rect, const GArray *ticks, gboolean below)
{
  double line = below ? rect.y : tl_rect_bottom (rect) - 1;
  double free_from = rect.x;

  tl_painter_fill (painter, (TlRect){ rect.x, line, rect.width, 1 }, painter->theme->axis);

  for (guint i = 0; i < ticks->len; i++) {
    const TlTick *tick = &g_array_index (ticks, TlTick, i);
    double width = tl_fonts_measure (painter->fonts, TL_FONT_NORMAL, tick->label.text);
    double left = MIN (MAX (tick->x - width / 2, rect.x), tl_rect_right (rect) - width);
    TlRect label = { left, rect.y + (below ? TICK_LENGTH : 0), width, rect.height - TICK_LENGTH };

    tl_painter_fill (painter,
                     (TlRect){ MIN (tick->x, tl_rect_right (rect) - 1),
                               below ? line : line - TICK_LENGTH, 1, TICK_LENGTH + 1 },
                     painter->theme->axis);
    if (left >= free_from) {
      tl_painter_text (painter, TL_FONT_NORMAL, painter->theme->dim_text, tick->label.text, label,
                       0);
      free_from = left + width + 6;
    }
  }
}

static TlShortText
format_amount (gint64 value, gint64 top, gint64 step, TlAmount amount)
{
  if (amount == TL_AMOUNT_DURATION)
    return tl_format_time (value, top, step);
  return top < 100000 ? tl_format_count (value) : tl_format_real ((double) value);
}

double
tl_axis_paint_amounts (TlPainter *painter, TlRect plot, double largest, TlAmount amount,
                       const char *title)
{
  const TlTheme *theme = painter->theme;
  double top = CLAMP (largest, 1, (double) TL_MAX_TIME);
  gint64 step = round_time_step (top * MIN (AMOUNT_SPACING / MAX (plot.height, 1), 0.5));

  /* Up to the next tick, if that wastes little. */
  if (ceil (top / (double) step) * (double) step < top * 1.2)
    top = ceil (top / (double) step) * (double) step;

  for (gint64 value = 0; (double) value <= top; value += step) {
    double y = tl_rect_bottom (plot) - plot.height * (double) value / top;

    tl_painter_fill (painter, (TlRect){ plot.x, y, plot.width, 1 },
                     value == 0 ? theme->axis : theme->grid);
    tl_painter_text (painter, TL_FONT_NORMAL, theme->dim_text,
                     format_amount (value, (gint64) top, step, amount).text,
                     (TlRect){ plot.x - AMOUNT_WIDTH, y, AMOUNT_WIDTH - 8, 0 }, 1);
  }
  tl_painter_text (painter, TL_FONT_BOLD, theme->text, title,
                   (TlRect){ plot.x, plot.y - TITLE_HEIGHT, plot.width, TITLE_HEIGHT }, 0);
  return top;
}

TlRect
tl_axis_get_plot (TlRect rect)
{
  return (TlRect){ rect.x + AMOUNT_WIDTH, rect.y + TITLE_HEIGHT,
                   MAX (rect.width - AMOUNT_WIDTH - 12, 1),
                   MAX (rect.height - TITLE_HEIGHT - TL_AXIS_HEIGHT - 2, 1) };
}
