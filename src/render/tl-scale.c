#include "tl-scale.h"

#include <glib/gi18n-lib.h>
#include <langinfo.h>
#include <math.h>

#define ROOM 0.04
#define MAX_POWER 307

/* In lengths of the axis. Cairo's coordinates overflow not far beyond. */
#define FURTHEST 100

/* Gives a length to an axis that has none, by moving the ends that are free. */
static void
widen (TlScale *self, gboolean low_is_fixed, gboolean high_is_fixed)
{
  double size = MAX (fabs (self->low), fabs (self->high));
  double amount = self->axis->log || size < 1e-290 ? 1 : size / 4;

  if (self->high - self->low > MAX (size * 1e-12, 1e-290))
    return;
  if (self->axis->integer)
    amount = MAX (amount, 1);
  if (low_is_fixed || (!high_is_fixed && !self->axis->log && self->low == 0)) {
    self->high = self->low + amount;
  } else {
    self->low = self->high - amount;
    self->high += high_is_fixed ? 0 : amount;
  }
}

TlScale
tl_scale_fit (const TlAxisInfo *axis, TlBounds bounds, TlFit fit)
{
  gboolean has_min = axis->has_min && fit != TL_FIT_TIGHT;
  gboolean has_max = axis->has_max && fit != TL_FIT_TIGHT;
  TlBounds shown = tl_bounds_are_empty (bounds) ? (TlBounds){ axis->log != 0, 10 } : bounds;
  TlScale self = { axis, tl_axis_info_warp (axis, has_min ? axis->min : shown.low),
                   tl_axis_info_warp (axis, has_max ? axis->max : shown.high), 0, 1 };
  double room;

  widen (&self, has_min, has_max);
  room = fit == TL_FIT_ROOMY ? (self.high - self.low) * ROOM : 0;
  if (!has_min)
    self.low = axis->log       ? MAX (self.low - room, MIN (self.low, -MAX_POWER))
               : self.low >= 0 ? MAX (self.low - room, 0)
                               : self.low - room;
  if (!has_max)
    self.high = axis->log        ? MIN (self.high + room, MAX (self.high, MAX_POWER))
                : self.high <= 0 ? MIN (self.high + room, 0)
                                 : self.high + room;
  return self;
}

double
tl_scale_place (const TlScale *self, double value)
{
  double share =
      self->axis->log && value <= 0
          ? -FURTHEST
          : (tl_axis_info_warp (self->axis, value) - self->low) / (self->high - self->low);

  return self->from + CLAMP (share, -FURTHEST, FURTHEST) * (self->to - self->from);
}

TlShortText
tl_format_number (double value, int digits)
{
  double size = fabs (value);
  TlShortText plain;
  const char *fraction;

  if (size == 0)
    return tl_short_text ("0");
  if (!(size >= 1e-4 && size < 1e12))
    return tl_short_text ("%.*g", digits, value);

  plain = size >= pow (10, digits - 1) ? tl_short_text ("%.0f", value)
                                       : tl_short_text ("%.*g", digits, value);
  if (size < 1000)
    return plain;
  fraction = strstr (plain.text, nl_langinfo (RADIXCHAR));
  return tl_short_text ("%s%s", tl_format_count (g_ascii_strtoll (plain.text, NULL, 10)).text,
                        fraction != NULL ? fraction : "");
}

TlShortText
tl_format_binary_bytes (double bytes)
{
  static const char *const units[] = { "B", "KiB", "MiB", "GiB", "TiB", "PiB", "EiB" };
  guint unit = 0;

  for (; fabs (bytes) >= 1024 && unit + 1 < G_N_ELEMENTS (units); unit++)
    bytes /= 1024;
  return tl_short_text ("%.4g %s", bytes, units[unit]);
}

char *
tl_axis_info_describe (const TlAxisInfo *axis, double value)
{
  TlShortText number = tl_format_number (value, axis->bytes ? 12 : 7);

  if (axis->bytes && fabs (value) >= 1024)
    return g_strdup_printf ("%s (%s B)", tl_format_binary_bytes (value).text, number.text);
  if (axis->bytes || axis->unit != NULL)
    return g_strdup_printf ("%s %s", number.text, axis->bytes ? "B" : axis->unit);
  return g_strdup (number.text);
}

char *
tl_axis_info_dup_title (const TlAxisInfo *axis)
{
  if (axis->title == NULL || axis->unit == NULL || axis->bytes)
    return g_strdup (axis->title != NULL || axis->bytes ? axis->title : axis->unit);
  /* Translators: the title of an axis and its unit, such as Latency (µs) */
  return g_strdup_printf (_ ("%s (%s)"), axis->title, axis->unit);
}
