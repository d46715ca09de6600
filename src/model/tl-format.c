#include "tl-format.h"

#include <glib/gi18n-lib.h>
#include <langinfo.h>
#include <math.h>

#define MAX_BRIEF_CHARS 200

typedef struct {
  const char *symbol;
  gint64 nanoseconds;
} Unit;

static const Unit units[] = {
  { "ns", 1 },
  { "µs", 1000 },
  { "ms", 1000000 },
  { "s", 1000000000 },
};

TlShortText
tl_short_text (const char *format, ...)
{
  TlShortText result;
  const char *end;
  va_list args;

  va_start (args, format);
  g_vsnprintf (result.text, sizeof result.text, format, args);
  va_end (args);

  /* Text that was too long may have been cut inside a character. */
  g_utf8_validate (result.text, -1, &end);
  result.text[end - result.text] = '\0';
  return result;
}

TlShortText
tl_format_count (gint64 count)
{
  const char *separator = nl_langinfo (THOUSEP);
  TlShortText result = { "" };
  char digits[24];
  int length = g_snprintf (digits, sizeof digits, "%" G_GINT64_FORMAT, count);

  /* The C locale has none, and a count of nine digits is unreadable without. */
  if (*separator == '\0' || !g_utf8_validate (separator, -1, NULL))
    separator = g_str_equal (nl_langinfo (RADIXCHAR), ".") ? "," : " ";

  for (int i = 0; i < length; i++) {
    if (i > 0 && digits[i - 1] != '-' && (length - i) % 3 == 0)
      g_strlcat (result.text, separator, sizeof result.text);
    g_strlcat (result.text, (char[]){ digits[i], '\0' }, sizeof result.text);
  }
  return result;
}

TlShortText
tl_format_noun (TlNoun noun, guint64 count)
{
  TlShortText number = tl_format_count ((gint64) count);

#define COUNTED(one, many) \
  tl_short_text (g_dngettext (GETTEXT_PACKAGE, one, many, count), number.text)
  switch (noun) {
  case TL_NOUN_ROW:
    return COUNTED ("%s row", "%s rows");
  case TL_NOUN_GROUP:
    return COUNTED ("%s group", "%s groups");
  case TL_NOUN_TASK:
    return COUNTED ("%s task", "%s tasks");
  case TL_NOUN_WORKER:
    return COUNTED ("%s worker", "%s workers");
  case TL_NOUN_EXECUTOR:
    return COUNTED ("%s executor", "%s executors");
  case TL_NOUN_BURST:
    return COUNTED ("%s burst", "%s bursts");
  case TL_NOUN_CALL:
    return COUNTED ("%s call", "%s calls");
  case TL_NOUN_THREAD:
    return COUNTED ("%s thread", "%s threads");
  case TL_NOUN_PROCESS:
    return COUNTED ("%s process", "%s processes");
  case TL_NOUN_PROCESSOR:
    return COUNTED ("%s processor", "%s processors");
  default:
    return COUNTED ("%s span", "%s spans");
  }
#undef COUNTED
}

const char *
tl_noun_get_title (TlNoun noun)
{
  static const char *const titles[] = {
    [TL_NOUN_SPAN] = N_ ("Spans"),           [TL_NOUN_ROW] = N_ ("Rows"),
    [TL_NOUN_GROUP] = N_ ("Groups"),         [TL_NOUN_TASK] = N_ ("Tasks"),
    [TL_NOUN_WORKER] = N_ ("Workers"),       [TL_NOUN_EXECUTOR] = N_ ("Executors"),
    [TL_NOUN_BURST] = N_ ("Bursts"),         [TL_NOUN_CALL] = N_ ("Calls"),
    [TL_NOUN_THREAD] = N_ ("Threads"),       [TL_NOUN_PROCESS] = N_ ("Processes"),
    [TL_NOUN_PROCESSOR] = N_ ("Processors"),
  };

  return _ (titles[noun < G_N_ELEMENTS (titles) ? noun : TL_NOUN_SPAN]);
}

static const Unit *
choose_unit (gint64 nanoseconds)
{
  const Unit *unit = &units[G_N_ELEMENTS (units) - 1];

  while (unit > units && ABS (nanoseconds) < unit->nanoseconds)
    unit--;
  return unit;
}

static int
count_decimals (double value)
{
  return fabs (value) < 9.995 ? 2 : fabs (value) < 99.95 ? 1 : 0;
}

TlShortText
tl_format_duration (gint64 nanoseconds)
{
  /* 999.7 µs rounds to 1.00 ms, not to 1000 µs. */
  const Unit *unit = choose_unit ((gint64) MIN (fabs ((double) nanoseconds) * 1.0005, 1e18));
  double value = (double) nanoseconds / (double) unit->nanoseconds;

  return tl_short_text ("%.*f %s", unit == units ? 0 : count_decimals (value), value, unit->symbol);
}

TlShortText
tl_format_time (gint64 nanoseconds, gint64 largest, gint64 resolution)
{
  const Unit *unit = choose_unit (largest);
  const char *sign = nanoseconds < 0 ? "-" : "";
  gint64 last_digit = unit->nanoseconds;
  gint64 per_unit;
  gint64 digits;
  int decimals = 0;

  for (; last_digit > MAX (resolution, 1); last_digit /= 10)
    decimals++;
  per_unit = unit->nanoseconds / last_digit;
  digits = ABS (nanoseconds) / last_digit + (ABS (nanoseconds) % last_digit * 2 >= last_digit);

  if (decimals == 0)
    return tl_short_text ("%s%" G_GINT64_FORMAT " %s", sign, digits, unit->symbol);
  return tl_short_text ("%s%" G_GINT64_FORMAT "%s%0*d %s", sign, digits / per_unit,
                        nl_langinfo (RADIXCHAR), decimals, (int) (digits % per_unit), unit->symbol);
}

TlShortText
tl_format_exact_time (gint64 nanoseconds)
{
  gint64 resolution = 1;

  while (resolution < 1000000000 && nanoseconds % (resolution * 10) == 0)
    resolution *= 10;
  return tl_format_time (nanoseconds, nanoseconds, resolution);
}

TlShortText
tl_format_real (double value)
{
  static const char *const prefixes[] = { "", " k", " M", " G", " T", " P", " E" };
  guint prefix = 0;

  for (; fabs (value) >= 999.5 && prefix + 1 < G_N_ELEMENTS (prefixes); prefix++)
    value /= 1000;
  return tl_short_text ("%.3g%s", value, prefixes[prefix]);
}

TlShortText
tl_format_exact_real (double value)
{
  static const char *const formats[] = { "%.15g", "%.16g", "%.17g" };
  TlShortText result;

  for (gsize i = 0; i < G_N_ELEMENTS (formats); i++) {
    g_ascii_formatd (result.text, sizeof result.text, formats[i], value);
    if (g_ascii_strtod (result.text, NULL) == value)
      break;
  }
  return result;
}

double
tl_round_step (double step)
{
  double power = pow (10, floor (log10 (step)));

  return power * (step <= power ? 1 : step <= 2 * power ? 2 : step <= 5 * power ? 5 : 10);
}

TlShortText
tl_format_bytes (gint64 bytes)
{
  return tl_short_text (ABS (bytes) < 1000 ? "%s B" : "%sB", tl_format_real ((double) bytes).text);
}

TlShortText
tl_format_percent (double fraction)
{
  /* Translators: a percentage, such as 87.5 % */
  return tl_short_text (_ ("%.1f %%"), fraction * 100);
}

static gint64
parse_unit (const char *symbol)
{
  static const Unit other_units[] = { { "us", 1000 }, { "μs", 1000 }, { "min", 60000000000 } };

  for (gsize i = 0; i < G_N_ELEMENTS (units); i++)
    if (g_str_equal (symbol, units[i].symbol))
      return units[i].nanoseconds;
  for (gsize i = 0; i < G_N_ELEMENTS (other_units); i++)
    if (g_str_equal (symbol, other_units[i].symbol))
      return other_units[i].nanoseconds;
  return 0;
}

gboolean
tl_parse_time (const char *text, gint64 *nanoseconds, GError **error)
{
  static const char digits[] = "0123456789";
  const char *point = text + strspn (text, digits);
  const char *fraction = point + (*point == '.');
  const char *end = fraction + strspn (fraction, digits);
  gint64 unit = g_str_equal (text, "0") ? 1 : parse_unit (end + strspn (end, " "));
  guint64 whole = g_ascii_strtoull (text, NULL, 10);
  gint64 tenths = 0;

  if (unit == 0 || (point == text && end == fraction) || whole >= (guint64) (TL_MAX_TIME / unit)) {
    g_set_error (error, TL_ERROR, TL_ERROR_USAGE,
                 _ ("“%s” is not a time such as 1.5ms, 200us or 40ns"), text);
    return FALSE;
  }

  /* From the last digit up, in tenths of a nanosecond, so that nothing overflows. */
  while (end > fraction)
    tenths = tenths / 10 + (*--end - '0') * unit;
  *nanoseconds = (gint64) whole * unit + (tenths + 5) / 10;
  return TRUE;
}

/* Marks that turn the direction of text could make one name pass for another. */
static gboolean
is_direction_mark (gunichar c)
{
  return (c >= 0x202a && c <= 0x202e) || (c >= 0x2066 && c <= 0x2069);
}

char *
tl_format_printable (const char *text)
{
  g_autofree char *valid = g_utf8_make_valid (text, -1);
  GString *result = g_string_sized_new (strlen (valid));

  for (const char *at = valid; *at != '\0'; at = g_utf8_next_char (at)) {
    gunichar c = g_utf8_get_char (at);

    if (c == '\n')
      g_string_append (result, "\\n");
    else if (c == '\t')
      g_string_append (result, "\\t");
    else if (g_unichar_iscntrl (c))
      g_string_append_printf (result, "\\x%02x", c);
    else if (is_direction_mark (c) || c == 0x2028 || c == 0x2029)
      g_string_append_printf (result, "\\u%04x", c);
    else
      g_string_append_unichar (result, c);
  }
  return g_string_free (result, FALSE);
}

char *
tl_format_name (const char *name)
{
  return tl_format_printable (*name == '\0'                      ? _ ("(unnamed)")
                              : name[strspn (name, " ")] == '\0' ? _ ("(blank)")
                                                                 : name);
}

char *
tl_format_brief_name (const char *name)
{
  g_autofree char *text = tl_format_name (name);

  if (g_utf8_strlen (text, -1) <= MAX_BRIEF_CHARS)
    return g_steal_pointer (&text);
  *g_utf8_offset_to_pointer (text, MAX_BRIEF_CHARS) = '\0';
  return g_strconcat (text, "…", NULL);
}

gboolean
tl_find_id (const char *const *ids, const char *id, guint *position)
{
  for (guint i = 0; ids[i] != NULL; i++) {
    if (g_str_equal (ids[i], id)) {
      *position = i;
      return TRUE;
    }
  }
  return FALSE;
}
