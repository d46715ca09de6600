#include "tl-axis.h"

#include <math.h>

#define TICK_LENGTH 4
#define LABEL_GAP 36
#define AMOUNT_SPACING 30
#define AMOUNT_WIDTH 72
#define TITLE_HEIGHT 26
#define OVERHANG 22
#define MAX_PLAIN_SECONDS 100000
#define MAX_TICKS 1000

static gint64
round_time_step (double step)
{
  return step < 1e18 ? llround (tl_round_step (MAX (step, 1))) : (gint64) 1e18;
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
  if (amount == TL_AMOUNT_DURATION && value > 0 && (double) top >= MAX_PLAIN_SECONDS * 1e9)
    return tl_short_text ("%ss", tl_format_real ((double) value / 1e9).text);
  if (amount == TL_AMOUNT_DURATION && value > 0)
    return tl_format_time (value, top, step);
  return top < 100000 ? tl_format_count (value) : tl_format_real ((double) value);
}

double
tl_axis_paint_amounts (TlPainter *painter, TlRect plot, double largest, TlAmount amount,
                       const char *title)
{
  g_autoptr (GArray) ticks = g_array_new (FALSE, FALSE, sizeof (TlTick));
  double top = CLAMP (largest, 1, (double) TL_MAX_TIME);
  gint64 step = round_time_step (top * MIN (AMOUNT_SPACING / MAX (plot.height, 1), 0.5));

  /* Up to the next tick, if that wastes little. */
  if (ceil (top / (double) step) * (double) step < top * 1.2)
    top = ceil (top / (double) step) * (double) step;

  for (gint64 value = 0; (double) value <= top; value += step) {
    TlTick tick = { tl_rect_bottom (plot) - plot.height * (double) value / top + 0.5,
                    format_amount (value, (gint64) top, step, amount) };

    g_array_append_val (ticks, tick);
  }
  tl_axis_paint_grid (painter, plot, ticks, FALSE);
  tl_axis_paint_upright (painter, plot.x, ticks, AMOUNT_WIDTH - 2 * TICK_LENGTH, FALSE);
  tl_axis_paint_title (painter, (TlRect){ plot.x, plot.y - TITLE_HEIGHT, plot.width, TITLE_HEIGHT },
                       AMOUNT_WIDTH - TICK_LENGTH, title);
  return top;
}

void
tl_axis_paint_title (TlPainter *painter, TlRect rect, double spare, const char *title)
{
  double lacking = tl_fonts_measure (painter->fonts, TL_FONT_BOLD, title) - rect.width;

  rect.x -= CLAMP (lacking, 0, spare);
  rect.width += CLAMP (lacking, 0, spare);
  tl_painter_text (painter, lacking > spare ? TL_FONT_SMALL : TL_FONT_BOLD, painter->theme->text,
                   title, rect, 0);
}

TlRect
tl_axis_get_plot (TlRect rect)
{
  return (TlRect){ rect.x + AMOUNT_WIDTH, rect.y + TITLE_HEIGHT,
                   MAX (rect.width - AMOUNT_WIDTH - 12, 1),
                   MAX (rect.height - TITLE_HEIGHT - TL_AXIS_HEIGHT - 2, 1) };
}

/* Values */

static void
add_tick (GArray *ticks, const TlScale *scale, double value, TlShortText label)
{
  TlTick tick = { tl_scale_place (scale, value), label };

  if (tick.x >= MIN (scale->from, scale->to) - 0.01 &&
      tick.x <= MAX (scale->from, scale->to) + 0.01)
    g_array_append_val (ticks, tick);
}

static void
add_even_ticks (GArray *ticks, const TlScale *scale, double spacing)
{
  const TlAxisInfo *axis = scale->axis;
  double low = tl_axis_info_unwarp (axis, scale->low);
  double high = tl_axis_info_unwarp (axis, scale->high);
  double rough = (high - low) * MIN (spacing / fabs (scale->to - scale->from), 0.5);
  double step = axis->bytes ? exp2 (ceil (log2 (rough))) : tl_round_step (rough);
  double first;
  int digits;

  if (axis->integer || axis->bytes)
    step = MAX (step, 1);
  if (!(step > 0 && isfinite (step)))
    return;
  first = ceil (low / step - 1e-9);
  digits = (int) CLAMP (log10 (MAX (fabs (low), fabs (high)) / step) + 2, 1, 15);

  for (int i = 0; i < MAX_TICKS && (first + i) * step <= high + step * 1e-9; i++) {
    double value = (first + i) * step;

    add_tick (ticks, scale, value,
              axis->bytes && digits <= 4 ? tl_format_binary_bytes (value)
                                         : tl_format_number (value, digits));
  }
}

/* 10⁻⁶ */
static TlShortText
format_power (int power)
{
  static const char *const raised[] = { "⁰", "¹", "²", "³", "⁴", "⁵", "⁶", "⁷", "⁸", "⁹" };
  TlShortText digits = tl_short_text ("%d", power);
  TlShortText result = { "10" };

  for (const char *at = digits.text; *at != '\0'; at++)
    g_strlcat (result.text, *at == '-' ? "⁻" : raised[*at - '0'], sizeof result.text);
  return result;
}

/* Powers of ten, then 2 and 5 between them if there is room. The rest get a tick alone. */
static void
add_decade_ticks (GArray *ticks, const TlScale *scale, double spacing)
{
  double per_decade = fabs (scale->to - scale->from) / (scale->high - scale->low);
  int step = (int) MIN (ceil (spacing * 0.7 / per_decade), 1000);
  gboolean as_powers = scale->low < -4.5 || scale->high > 6.5;
  gboolean label_between = !as_powers && per_decade * log10 (2) >= spacing * 0.8;

  for (int power = (int) floor (scale->low); power <= scale->high + 1e-9; power++) {
    for (int digit = 1; digit <= (per_decade >= 40 ? 9 : 1); digit++) {
      double value = digit * pow (10, power);
      gboolean labelled =
          digit == 1 ? power % step == 0 : label_between && (digit == 2 || digit == 5);

      if (labelled || per_decade >= 4)
        add_tick (ticks, scale, value,
                  !labelled   ? (TlShortText){ "" }
                  : as_powers ? format_power (power)
                              : tl_format_number (value, 3));
    }
  }
}

static void
add_binary_ticks (GArray *ticks, const TlScale *scale, double spacing)
{
  double per_octave = fabs (scale->to - scale->from) / (scale->high - scale->low) * log10 (2);
  int step = (int) MIN (ceil (spacing / per_octave), 1000);

  /* Counted from 1 KiB, which then has a label whatever the step. */
  for (int power = (int) floor (scale->low / log10 (2)); power * log10 (2) <= scale->high + 1e-9;
       power++) {
    if ((power - 10) % step == 0)
      add_tick (ticks, scale, exp2 (power), tl_format_binary_bytes (exp2 (power)));
    else if (per_octave >= 4)
      add_tick (ticks, scale, exp2 (power), (TlShortText){ "" });
  }
}

static guint
count_labels (const GArray *ticks)
{
  guint count = 0;

  for (guint i = 0; i < ticks->len; i++)
    count += g_array_index (ticks, TlTick, i).label.text[0] != '\0';
  return count;
}

static void
add_ticks (GArray *ticks, const TlScale *scale, double spacing)
{
  if (scale->axis->log && scale->axis->bytes)
    add_binary_ticks (ticks, scale, spacing);
  else if (scale->axis->log)
    add_decade_ticks (ticks, scale, spacing);

  /* Within a power or so, a log axis is nearly linear. */
  if (!scale->axis->log || (count_labels (ticks) < 3 && scale->high - scale->low < 1)) {
    g_array_set_size (ticks, 0);
    add_even_ticks (ticks, scale, spacing);
  }
}

double
tl_axis_measure_labels (TlFonts *fonts, const GArray *ticks)
{
  double widest = 0;

  for (guint i = 0; i < ticks->len; i++)
    widest = fmax (widest, tl_fonts_measure (fonts, TL_FONT_NORMAL,
                                             g_array_index (ticks, TlTick, i).label.text));
  return widest;
}

GArray *
tl_axis_place_values (TlFonts *fonts, const TlScale *scale, gboolean across)
{
  GArray *ticks = g_array_new (FALSE, FALSE, sizeof (TlTick));
  double spacing = CLAMP (fabs (scale->to - scale->from) / 12, across ? 44 : 24, 90);
  double needed;

  add_ticks (ticks, scale, spacing);
  needed = tl_axis_measure_labels (fonts, ticks) + 14;
  if (scale->axis->log && !scale->axis->bytes)
    needed /= 0.8;
  if (across && needed > spacing) {
    g_array_set_size (ticks, 0);
    add_ticks (ticks, scale, needed);
  }
  return ticks;
}

void
tl_axis_paint_grid (TlPainter *painter, TlRect frame, const GArray *ticks, gboolean across)
{
  for (guint i = 0; i < ticks->len; i++) {
    const TlTick *tick = &g_array_index (ticks, TlTick, i);

    if (tick->label.text[0] != '\0')
      tl_painter_fill (painter,
                       across ? (TlRect){ tick->x - 0.5, frame.y, 1, frame.height }
                              : (TlRect){ frame.x, tick->x - 0.5, frame.width, 1 },
                       g_str_equal (tick->label.text, "0") ? painter->theme->axis
                                                           : painter->theme->grid);
  }
}

static double
get_tick_length (const TlTick *tick)
{
  return tick->label.text[0] != '\0' ? TICK_LENGTH : TICK_LENGTH / 2.0;
}

void
tl_axis_paint_upright (TlPainter *painter, double x, const GArray *ticks, double width,
                       gboolean on_right)
{
  for (guint i = 0; i < ticks->len; i++) {
    const TlTick *tick = &g_array_index (ticks, TlTick, i);
    double length = get_tick_length (tick);

    tl_painter_fill (painter, (TlRect){ on_right ? x : x - length, tick->x - 0.5, length, 1 },
                     painter->theme->dim_text);
    tl_painter_text (
        painter, TL_FONT_NORMAL, tick->room > 0 ? painter->theme->text : painter->theme->dim_text,
        tick->label.text,
        (TlRect){ on_right ? x + TICK_LENGTH + 3 : x - TICK_LENGTH - 3 - width, tick->x, width, 0 },
        !on_right);
  }
}

void
tl_axis_paint_frame (TlPainter *painter, TlRect frame, const GArray *across, const GArray *up,
                     double label_width)
{
  const TlTheme *theme = painter->theme;
  double bottom = tl_rect_bottom (frame);
  double free_from = -G_MAXDOUBLE;

  tl_painter_fill (painter, (TlRect){ frame.x - 0.5, frame.y, 1, frame.height }, theme->dim_text);
  tl_painter_fill (painter, (TlRect){ frame.x - 0.5, bottom - 0.5, frame.width + 1, 1 },
                   theme->dim_text);
  tl_axis_paint_upright (painter, frame.x, up, label_width, FALSE);

  for (guint i = 0; i < across->len; i++) {
    const TlTick *tick = &g_array_index (across, TlTick, i);
    double width = tick->room > 0
                       ? tick->room - 4
                       : tl_fonts_measure (painter->fonts, TL_FONT_NORMAL, tick->label.text);
    double left = MIN (tick->x - width / 2, tl_rect_right (frame) + OVERHANG - width);

    tl_painter_fill (painter, (TlRect){ tick->x - 0.5, bottom, 1, get_tick_length (tick) },
                     theme->dim_text);
    if (tick->label.text[0] != '\0' && left >= free_from) {
      tl_painter_text (
          painter, TL_FONT_NORMAL, tick->room > 0 ? theme->text : theme->dim_text, tick->label.text,
          (TlRect){ left, bottom + TICK_LENGTH, width, TL_AXIS_HEIGHT - TICK_LENGTH }, 0.5);
      free_from = left + width + 3;
    }
  }
}
