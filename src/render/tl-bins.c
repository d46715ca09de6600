#include "tl-bins.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#include "tl-axis.h"
#include "tl-describe.h"

#define TICK_SPACING 90
#define MIN_DIVIDED_DECADE 220

static void
add_tick (GArray *ticks, const TlView *view, const TlHistogram *histogram, double x, double value)
{
  TlTick tick = { x, histogram->of_durations
                         ? tl_format_exact_time (llround (MIN (value, (double) TL_MAX_TIME)))
                         : tl_describe_measure (view, value) };

  g_array_append_val (ticks, tick);
}

void
tl_bins_paint_axis (const TlHistogram *histogram, const TlView *view, TlPainter *painter,
                    TlRect rect)
{
  g_autoptr (GArray) ticks = g_array_new (FALSE, FALSE, sizeof (TlTick));
  double low = histogram->edges[0];
  double high = histogram->edges[histogram->n_bins];

  if (high == low) {
    add_tick (ticks, view, histogram, rect.x + rect.width / 2, low);
  } else if (histogram->logarithmic) {
    double per_decade = rect.width / log10 (high / low);
    double value = tl_round_step (low);

    while (value <= high) {
      if (per_decade > MIN_DIVIDED_DECADE || fabs (log10 (value) - round (log10 (value))) < 0.01)
        add_tick (ticks, view, histogram, rect.x + per_decade * log10 (value / low), value);
      value = tl_round_step (value * 1.01);
    }
  } else {
    double step = MAX (tl_round_step ((high - low) * TICK_SPACING / rect.width),
                       histogram->of_durations ? 1 : G_MINDOUBLE);
    double first = ceil (low / step) * step;

    for (int i = 0; i < rect.width && first + i * step <= high; i++)
      add_tick (ticks, view, histogram,
                rect.x + rect.width * (first + i * step - low) / (high - low), first + i * step);
  }
  tl_axis_paint (painter, rect, ticks, TRUE);
}

char *
tl_bins_describe (const TlHistogram *histogram, const TlView *view, guint bin, TlBin contents)
{
  double low;
  double high;

  tl_histogram_get_bounds (histogram, bin, &low, &high);
  return g_strdup_printf (_ ("%s – %s\n%s, taking %s\nClick to highlight them"),
                          tl_describe_measure (view, low).text,
                          tl_describe_measure (view, high).text,
                          tl_format_noun (view->info.span_noun, contents.spans).text,
                          tl_format_duration (contents.time).text);
}
