#include "rs-decimal.h"

/* Any larger exponent overflows or gives zero. */
#define MAX_EXPONENT 100000

/* So many fit in 64 bits without a sign. */
#define MAX_PLAIN_DIGITS 19

static inline const char *
skip_digits (const char *at, const char *end)
{
  while (at < end && *at >= '0' && *at <= '9')
    at++;
  return at;
}

static inline const char *
skip_sign (const char *at, const char *end)
{
  return at < end && (*at == '-' || *at == '+') ? at + 1 : at;
}

static gboolean
parse_exponent (const char *at, const char *end, gint64 *exponent)
{
  const char *digits = skip_sign (at + 1, end);

  if ((*at != 'e' && *at != 'E') || digits == end || skip_digits (digits, end) != end)
    return FALSE;
  for (; digits < end; digits++)
    *exponent = MIN (*exponent * 10 + (*digits - '0'), MAX_EXPONENT);
  if (at[1] == '-')
    *exponent = -*exponent;
  return TRUE;
}

static gboolean
parse_any (const char *text, gsize length, int power, gint64 *result)
{
  const char *end = text + length;
  const char *at = skip_sign (text, end);
  const char *point = skip_digits (at, end);
  const char *fraction = point < end && *point == '.' ? point + 1 : point;
  const char *digits_end = skip_digits (fraction, end);
  gint64 exponent = 0;
  gint64 value = 0;
  gint64 n_wanted; /* digits before the point of the result */

  if ((point == at && digits_end == fraction) ||
      (digits_end < end && !parse_exponent (digits_end, end, &exponent)))
    return FALSE;

  for (n_wanted = (point - at) + exponent + power; n_wanted > 0; n_wanted--) {
    if (at == point)
      at = fraction;
    if (value > TL_MAX_TIME / 10)
      return FALSE;
    value = value * 10 + (at < digits_end ? *at++ - '0' : 0);
  }
  if (at == point)
    at = fraction;
  value += n_wanted == 0 && at < digits_end && *at >= '5';

  *result = *text == '-' ? -value : value;
  return value <= TL_MAX_TIME;
}

/* Nearly every number is digits and perhaps a point, and needs no rounding. That takes one pass. */
gboolean
rs_decimal_parse (const char *text, gsize length, int power, gint64 *result)
{
  const char *end = text + length;
  const char *at = text;
  guint64 value = 0;
  int n_missing = power;

  for (; at < end && *at >= '0' && *at <= '9'; at++)
    value = value * 10 + (*at - '0');
  if (at == text || at - text + power > MAX_PLAIN_DIGITS)
    return parse_any (text, length, power, result);
  if (at < end && *at == '.')
    for (at++; at < end && n_missing > 0 && *at >= '0' && *at <= '9'; at++, n_missing--)
      value = value * 10 + (*at - '0');
  if (at < end)
    return parse_any (text, length, power, result);

  for (; n_missing > 0; n_missing--)
    value *= 10;
  *result = (gint64) value;
  return value <= TL_MAX_TIME;
}
