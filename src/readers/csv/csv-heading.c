#include "csv.h"

#define MAX_TITLE_LINES 100

const char *const csv_column_names[] = { "row", "name", "kind", "start", "end", "duration" };

/* A time may be headed “Start”, “start_us” or “Start time (ms)”. */
static gboolean
is_heading_of (const char *cell, CsvColumn column, gint64 *unit)
{
  g_autofree char *valid = NULL;
  g_autofree char *lower = NULL;
  g_auto (GStrv) words = NULL;

  if (g_ascii_strncasecmp (cell, csv_column_names[column], strlen (csv_column_names[column])) != 0)
    return FALSE;
  valid = g_utf8_make_valid (cell, -1);
  lower = g_utf8_casefold (valid, -1);
  words = g_strsplit_set (lower, " _-/()[]\r\n", -1);
  if (!g_str_equal (words[0], csv_column_names[column]))
    return FALSE;

  *unit = 0;
  for (char **word = words + 1; *word != NULL; word++) {
    if (**word == '\0' || (column >= CSV_START && g_str_equal (*word, "time")))
      continue;
    if (column < CSV_START || *unit != 0 || (*unit = csv_find_unit (*word)) == 0)
      return FALSE;
  }
  return TRUE;
}

/* Returns: how many of the columns @cells name */
static guint
read_heading (CsvHeading *self, const GPtrArray *cells)
{
  guint n_named = 0;
  gint64 unit;

  self->n_cells = cells->len;
  for (guint i = 0; i < cells->len; i++) {
    for (CsvColumn column = 0; column < CSV_N_COLUMNS; column++) {
      if (is_heading_of (cells->pdata[i], column, &unit)) {
        n_named += self->counts[column]++ == 0;
        self->positions[column] = i;
        self->units[column] = unit;
      }
    }
  }
  return n_named;
}

guint
csv_heading_find (const char *text, CsvHeading *heading)
{
  guint most = 0;

  if (g_str_has_prefix (text, "\ufeff"))
    text += strlen ("\ufeff");

  for (const char *separator = ",;\t"; *separator != '\0'; separator++) {
    CsvScanner scanner = { text, *separator, .next_line = 1 };

    while (scanner.line <= MAX_TITLE_LINES && *scanner.at != '\0') {
      g_autoptr (GPtrArray) cells = csv_scan_record (&scanner);
      CsvHeading candidate = { scanner };
      guint n_named = cells != NULL ? read_heading (&candidate, cells) : 0;

      if (n_named > most) {
        most = n_named;
        *heading = candidate;
      }
    }
  }
  return most;
}

gboolean
csv_heading_check (const CsvHeading *self, GError **error)
{
  CsvColumn last_time =
      self->counts[CSV_END] == 0 && self->counts[CSV_DURATION] > 0 ? CSV_DURATION : CSV_END;

  for (CsvColumn column = 0; column < CSV_N_COLUMNS; column++) {
    gboolean needed =
        column == CSV_ROW || column == CSV_NAME || column == CSV_START || column == last_time;

    if (self->counts[column] > 1 || (needed && self->counts[column] == 0)) {
      g_set_error (
          error, TL_ERROR, TL_ERROR_INVALID,
          _ ("The heading needs exactly one column “%s”. The columns are row, name, start, end or duration, and optionally kind; times are in ns, us, ms, s, min or h"),
          csv_column_names[column]);
      return FALSE;
    }
  }
  return TRUE;
}

const char *
csv_heading_get_cell (const CsvHeading *self, const GPtrArray *cells, CsvColumn column)
{
  guint position = self->positions[column];

  return self->counts[column] > 0 && position < cells->len ? cells->pdata[position] : "";
}
