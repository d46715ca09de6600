#include "sds-text.h"

#include <math.h>

#define UNIX_EPOCH_DAY 719163

const char *
sds_skip_blanks (const char *text)
{
  return text + strspn (text, " \t");
}

double
sds_parse_number (const char *text)
{
  const char *mark = NULL;
  char plain[G_ASCII_DTOSTR_BUF_SIZE];
  gsize length = 0;

  if (strlen (text) >= sizeof plain || !g_ascii_isdigit (text[*text == '-']))
    return NAN;
  for (const char *at = text; *at != '\0'; at++)
    if (*at == '.' || *at == ',')
      mark = at;
    else if (g_ascii_isalpha (*at))
      return NAN;

  for (const char *at = text; *at != '\0'; at++)
    if (at == mark)
      plain[length++] = '.';
    else if (at == text || g_ascii_isdigit (*at))
      plain[length++] = *at;
  plain[length] = '\0';
  return g_ascii_strtod (plain, NULL);
}

/* Reads three numbers of a date and three of a time, with one mark between each two. */
static gboolean
read_date_fields (const char **text, int fields[6])
{
  static const char *const marks[] = { "/-", "/-", " T", ":", ":" };
  const char *at = *text;

  for (guint i = 0; i < 6; i++) {
    gsize n_digits = strspn (at, "0123456789");

    if (n_digits == 0 || n_digits > 4)
      return FALSE;
    fields[i] = (int) g_ascii_strtoll (at, NULL, 10);
    at += n_digits;
    if (i < G_N_ELEMENTS (marks) && (*at == '\0' || strchr (marks[i], *at++) == NULL))
      return FALSE;
  }
  *text = at;
  return TRUE;
}

static gint64
make_time (int year, int month, int day, const int clock[3])
{
  GDate date;
  gint64 days;

  if (year < 100)
    year += 2000;
  /* The model's times end in 2116. */
  if (year < 1971 || year > 2110 || month > 12 || day > 31 ||
      !g_date_valid_dmy (day, month, year) || clock[0] > 23 || clock[1] > 59 || clock[2] > 60)
    return SDS_NO_TIME;

  g_date_clear (&date, 1);
  g_date_set_dmy (&date, day, month, year);
  days = (gint64) g_date_get_julian (&date) - UNIX_EPOCH_DAY;
  return (((days * 24 + clock[0]) * 60 + clock[1]) * 60 + clock[2]) * SDS_SECOND;
}

gint64
sds_parse_run_time (const char *text)
{
  int fields[6];

  if (!read_date_fields (&text, fields))
    return SDS_NO_TIME;
  return make_time (fields[2], fields[0], fields[1], fields + 3);
}

static const char *
find_level (const char *at)
{
  static const char *const levels[] = { "TRACE", "DEBUG", "INFO", "WARN", "ERROR", "FATAL" };

  for (guint i = 0; i < G_N_ELEMENTS (levels); i++)
    if (g_str_has_prefix (at, levels[i]))
      return levels[i];
  return NULL;
}

gboolean
sds_parse_record (const char *line, SdsRecord *record)
{
  const char *at = sds_skip_blanks (line);
  const char *colon;
  int fields[6];

  if (!read_date_fields (&at, fields))
    return FALSE;
  record->time = make_time (fields[0], fields[1], fields[2], fields + 3);
  record->resolution = SDS_SECOND;
  if (record->time == SDS_NO_TIME)
    return FALSE;

  /* Patterns other than the default often add milliseconds and the thread. */
  if (*at == '.' || *at == ',')
    for (at++; g_ascii_isdigit (*at) && record->resolution > 1; at++) {
      record->resolution /= 10;
      record->time += (*at - '0') * record->resolution;
    }
  at = sds_skip_blanks (at);
  if (*at == '[' && strchr (at, ']') != NULL)
    at = sds_skip_blanks (strchr (at, ']') + 1);

  record->level = find_level (at);
  colon = strstr (at, ": ");
  record->message = colon != NULL ? colon + 2 : at;
  return record->level != NULL;
}
