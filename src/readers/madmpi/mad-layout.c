#include "mad-layout.h"

#include <math.h>

#define BLANKS " \t"

/* Whole numbers up to here are exact as doubles. */
#define MAX_WHOLE 9e15

/* A column's role is a MadFigure or one of these. */
enum {
  ROLE_SIZE = -1,
  ROLE_PARAM = -2,
  ROLE_IGNORED = -3,
};

static const struct {
  const char *heading;
  int role;
} known_columns[] = {
  { "size", ROLE_SIZE },
  { "param", ROLE_PARAM },
  { "latency", MAD_MIN },
  { "min", MAD_MIN },
  { "median", MAD_MEDIAN },
  { "d1", MAD_D1 },
  { "d9", MAD_D9 },
  { "q1", MAD_Q1 },
  { "q3", MAD_Q3 },
  { "avg", MAD_AVERAGE },
  { "max", MAD_MAX },
  { "10^6 B/s", MAD_DECIMAL_RATE },
  { "MB/s", MAD_BINARY_RATE },
};

/* A unit may follow the name, as in “size (Bytes)”. */
static gboolean
is_heading_for (const char *heading, const char *name)
{
  gsize length = strlen (name);
  const char *rest;

  if (g_ascii_strncasecmp (heading, name, length) != 0)
    return FALSE;
  rest = heading + length;
  rest += strspn (rest, BLANKS);
  return *rest == '\0' || *rest == '(';
}

static int
find_role (const char *heading, GPtrArray *other_headings)
{
  guint other;

  for (guint i = 0; i < G_N_ELEMENTS (known_columns); i++)
    if (is_heading_for (heading, known_columns[i].heading))
      return known_columns[i].role;

  if (g_ptr_array_find_with_equal_func (other_headings, heading, g_str_equal, &other))
    return MAD_N_KNOWN_FIGURES + other;
  if (MAD_N_KNOWN_FIGURES + other_headings->len == MAD_N_FIGURES)
    return ROLE_IGNORED;
  g_ptr_array_add (other_headings, g_strdup (heading));
  return MAD_N_KNOWN_FIGURES + other_headings->len - 1;
}

gboolean
mad_layout_read_heading (MadLayout *self, const char *comment, GPtrArray *other_headings)
{
  g_auto (GStrv) headings = g_strsplit (comment, "|", MAD_MAX_COLUMNS);
  gboolean has_size = FALSE;

  for (guint i = 0; headings[i] != NULL; i++)
    has_size |= is_heading_for (g_strstrip (headings[i]), "size");
  if (!has_size || headings[1] == NULL)
    return FALSE;

  self->n_columns = 0;
  for (guint i = 0; headings[i] != NULL; i++)
    if (*headings[i] != '\0')
      self->roles[self->n_columns++] = find_role (headings[i], other_headings);
  return TRUE;
}

gboolean
mad_layout_has_figure (const MadLayout *self, MadFigure figure)
{
  for (guint i = 0; i < self->n_columns; i++)
    if (self->roles[i] == (int) figure)
      return TRUE;
  return FALSE;
}

/* Nothing is ever grouped, so a comma can only be a decimal mark. */
static gboolean
parse_number (const char *text, gsize length, double *value)
{
  char field[G_ASCII_DTOSTR_BUF_SIZE] = "";
  char *end;

  if (length >= sizeof field)
    return FALSE;
  memcpy (field, text, length);
  *value = g_ascii_strtod (g_strdelimit (field, ",", '.'), &end);
  if (!isfinite (*value))
    *value = NAN;
  return *end == '\0';
}

static gboolean
to_whole (double value, gint64 *whole)
{
  if (!(fabs (value) < MAX_WHOLE) || value != floor (value))
    return FALSE;
  *whole = (gint64) value;
  return TRUE;
}

MadRowResult
mad_layout_read_row (const MadLayout *self, const char *text, MadRow *row, gint64 *param)
{
  double values[MAD_MAX_COLUMNS];
  guint n_values = 0;

  while (*text != '\0' && n_values < MAD_MAX_COLUMNS) {
    gsize length = strcspn (text, BLANKS);

    if (!parse_number (text, length, &values[n_values]))
      break;
    n_values++;
    text += length + strspn (text + length, BLANKS);
  }

  /* A launcher's message may start with a number, but not with two. */
  if (n_values < 2)
    return MAD_ROW_FOREIGN;
  if (*text != '\0' || n_values != self->n_columns)
    return MAD_ROW_DAMAGED;

  for (guint i = 0; i < MAD_N_FIGURES; i++)
    row->figures[i] = NAN;
  for (guint i = 0; i < n_values; i++) {
    int role = self->roles[i];

    if (role >= 0)
      row->figures[role] = values[i];
    else if (role != ROLE_IGNORED && !to_whole (values[i], role == ROLE_SIZE ? &row->size : param))
      return MAD_ROW_DAMAGED;
  }
  return row->size >= 0 ? MAD_ROW_READ : MAD_ROW_DAMAGED;
}
