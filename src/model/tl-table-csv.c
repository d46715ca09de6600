/* A table as comma-separated values, the same in any locale. */
#include "tl-table.h"

/* A spreadsheet takes text that starts with one of these for a formula, even in quotes. */
static void
append_text (GString *csv, const char *text)
{
  g_autofree char *printable = tl_format_printable (text);
  g_autoptr (GString) cell = g_string_new (printable);
  char first = printable[strspn (printable, " ")];

  if (first != '\0' && strchr ("=+-@", first) != NULL)
    g_string_prepend_c (cell, '\'');
  g_string_replace (cell, "\"", "\"\"", 0);
  g_string_append_printf (csv, strpbrk (cell->str, ",;\"") != NULL ? "\"%s\"" : "%s", cell->str);
}

static void
append_cell (GString *csv, TlCell cell, TlCellType type)
{
  char number[G_ASCII_DTOSTR_BUF_SIZE];

  if (type == TL_CELL_TEXT)
    append_text (csv, cell.text);
  else if (type == TL_CELL_FRACTION)
    g_string_append (csv, g_ascii_formatd (number, sizeof number, "%.6f", cell.real));
  else if (type == TL_CELL_REAL)
    g_string_append (csv, tl_format_exact_real (cell.real).text);
  else
    g_string_append_printf (csv, "%" G_GINT64_FORMAT, cell.integer);
}

char *
tl_table_to_csv (const TlTable *self, const GArray *rows)
{
  GString *csv = g_string_new (NULL);

  for (guint column = 0; column < self->n_columns; column++) {
    append_text (csv, self->columns[column].id);
    g_string_append_c (csv, column + 1 < self->n_columns ? ',' : '\n');
  }

  for (guint i = 0; i < (rows != NULL ? rows->len : self->n_rows); i++) {
    guint row = rows != NULL ? g_array_index (rows, guint, i) : i;

    for (guint column = 0; column < self->n_columns; column++) {
      if (!tl_table_is_null (self, row, column))
        append_cell (csv, tl_table_get (self, row, column), self->columns[column].type);
      g_string_append_c (csv, column + 1 < self->n_columns ? ',' : '\n');
    }
  }
  return g_string_free (csv, FALSE);
}
