#include "csv.h"

gint64
csv_find_unit (const char *name)
{
  static const struct {
    gint64 nanoseconds;
    const char *names[6];
  } units[] = {
    { 1, { "ns", "nsec", "nanoseconds" } },
    { 1000, { "us", "\u00b5s", "\u03bcs", "usec", "microseconds" } },
    { 1000000, { "ms", "msec", "milliseconds" } },
    { 1000000000, { "s", "sec", "seconds" } },
    { 60000000000, { "min", "minutes" } },
    { 3600000000000, { "h", "hours" } },
  };

  for (guint i = 0; i < G_N_ELEMENTS (units); i++)
    if (g_strv_contains (units[i].names, name))
      return units[i].nanoseconds;
  return 0;
}

/* The parts are the sign, the whole number, the fraction, the exponent and the unit. */
#define TIME_PATTERN(decimal_mark, group_mark) \
  "^([-+]?)(?=" decimal_mark "?\\d)([1-9]\\d{0,2}(?:[" group_mark "'’\\h]\\d{3})+|\\d*)" \
  "(?:" decimal_mark "(\\d*))?([eE][-+]?\\d+|)\\h*(\\pL*)$"

GRegex *
csv_notation_new (char decimal_mark)
{
  return g_regex_new (decimal_mark == ',' ? TIME_PATTERN (",", ".") : TIME_PATTERN ("\\.", ","),
                      G_REGEX_OPTIMIZE, 0, NULL);
}

GStrv
csv_split_time (const GRegex *notation, const char *text)
{
  g_autoptr (GMatchInfo) match = NULL;

  if (!g_utf8_validate (text, -1, NULL) || !g_regex_match (notation, text, 0, &match))
    return NULL;
  return g_match_info_fetch_all (match);
}

/* The whole number stays an integer where it can, since a double would round a Unix time. */
gboolean
csv_scale_time (GStrv parts, gint64 unit, gint64 *time)
{
  g_autoptr (GString) digits = g_string_new ("0");
  g_autofree char *rest_text = NULL;
  gboolean has_exponent = *parts[4] != '\0';
  guint64 whole;
  double rest;

  for (const char *c = parts[2]; *c != '\0'; c++)
    if (g_ascii_isdigit (*c))
      g_string_append_c (digits, *c);
  whole = has_exponent ? 0 : g_ascii_strtoull (digits->str, NULL, 10);
  rest_text = g_strconcat (has_exponent ? digits->str : "0", ".", parts[3], parts[4], NULL);
  rest = g_ascii_strtod (rest_text, NULL) * unit + 0.5;
  if (whole >= (guint64) (TL_MAX_TIME / unit) || rest >= (double) TL_MAX_TIME)
    return FALSE;

  *time = ((gint64) whole * unit + (gint64) rest) * (*parts[1] == '-' ? -1 : 1);
  return TRUE;
}
