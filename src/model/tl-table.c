#include "tl-table.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#include "tl-view.h"

TlTable *
tl_table_new (const TlTableColumn *columns, guint n_columns)
{
  TlTable *self = g_atomic_rc_box_new0 (TlTable);

  self->columns = columns;
  self->n_columns = n_columns;
  self->cells = g_array_new (FALSE, FALSE, sizeof (TlCell));
  self->keys = g_array_new (FALSE, FALSE, sizeof (guint32));
  self->strings = g_string_chunk_new (4096);
  return self;
}

TlTable *
tl_table_new_named (const char *id, const char *title)
{
  TlTable *self = tl_table_new (NULL, 0);

  self->id = tl_keep_text (self->strings, id);
  self->title = tl_keep_text (self->strings, title);
  self->own_columns = g_array_new (FALSE, FALSE, sizeof (TlTableColumn));
  return self;
}

TlTable *
tl_table_ref (TlTable *self)
{
  return g_atomic_rc_box_acquire (self);
}

static void
finalize (gpointer data)
{
  TlTable *self = data;

  g_array_unref (self->cells);
  g_array_unref (self->keys);
  g_clear_pointer (&self->own_columns, g_array_unref);
  g_string_chunk_free (self->strings);
}

void
tl_table_unref (TlTable *self)
{
  g_atomic_rc_box_release_full (self, finalize);
}

static gboolean
has_column (const TlTable *self, const char *id)
{
  for (guint i = 0; i < self->n_columns; i++)
    if (g_str_equal (self->columns[i].id, id))
      return TRUE;
  return FALSE;
}

void
tl_table_append_column (TlTable *self, TlTableColumn column)
{
  const char *id = column.id;

  g_return_if_fail (self->own_columns != NULL && self->n_rows == 0);
  g_return_if_fail (id != NULL && column.title != NULL && column.type <= TL_CELL_REAL);

  column.id = tl_keep_text (self->strings, id);
  column.title = tl_keep_text (self->strings, column.title);
  for (guint suffix = 2; has_column (self, column.id); suffix++) {
    g_autofree char *numbered = g_strdup_printf ("%s-%u", id, suffix);

    column.id = tl_keep_text (self->strings, numbered);
  }
  g_array_append_val (self->own_columns, column);
  self->columns = &g_array_index (self->own_columns, TlTableColumn, 0);
  self->n_columns++;
}

void
tl_table_add_column (TlTable *self, const TlTableColumnInfo *info)
{
  tl_table_append_column (self, (TlTableColumn){ info->id, info->title, info->type });
}

char *
tl_table_dup_heading (const TlTable *self, guint column)
{
  const char *title = self->columns[column].title;

  return tl_format_printable (self->own_columns != NULL ? title : _ (title));
}

static TlCell *
get_row (const TlTable *self, guint row)
{
  return &g_array_index (self->cells, TlCell, (gsize) row * self->n_columns);
}

void
tl_table_append (TlTable *self, const TlCell *cells)
{
  TlCell *row;

  g_return_if_fail (self->n_columns > 0);

  g_array_append_vals (self->cells, cells, self->n_columns);
  g_array_append_vals (self->keys, &(guint32){ TL_NONE }, 1);
  row = get_row (self, self->n_rows++);
  for (guint i = 0; i < self->n_columns; i++)
    if (self->columns[i].type == TL_CELL_TEXT && row[i].text != NULL)
      row[i].text = tl_keep_text (self->strings, row[i].text);
}

void
tl_table_set_key (TlTable *self, guint32 key)
{
  g_array_index (self->keys, guint32, self->n_rows - 1) = key;
}

guint32
tl_table_get_key (const TlTable *self, guint row)
{
  return g_array_index (self->keys, guint32, row);
}

TlCell
tl_table_get (const TlTable *self, guint row, guint column)
{
  return get_row (self, row)[column];
}

gboolean
tl_table_is_null (const TlTable *self, guint row, guint column)
{
  TlCell cell = tl_table_get (self, row, column);

  switch (self->columns[column].type) {
  case TL_CELL_TEXT:
    return cell.text == NULL;
  case TL_CELL_FRACTION:
    return isnan (cell.real);
  case TL_CELL_REAL:
    return !isfinite (cell.real);
  default:
    return cell.integer == TL_NO_INTEGER;
  }
}

int
tl_table_compare (const TlTable *self, guint row_a, guint row_b, guint column)
{
  TlCell a = tl_table_get (self, row_a, column);
  TlCell b = tl_table_get (self, row_b, column);
  gboolean a_null = tl_table_is_null (self, row_a, column);
  gboolean b_null = tl_table_is_null (self, row_b, column);

  if (a_null || b_null)
    return b_null - a_null;

  switch (self->columns[column].type) {
  case TL_CELL_TEXT:
    return strverscmp (a.text, b.text);
  case TL_CELL_FRACTION:
  case TL_CELL_REAL:
    return (a.real > b.real) - (a.real < b.real);
  default:
    return (a.integer > b.integer) - (a.integer < b.integer);
  }
}

static const char *
get_sign (const TlTableColumn *column, TlCell cell)
{
  return column->is_change && (column->type == TL_CELL_FRACTION ? cell.real > 0 : cell.integer > 0)
             ? "+"
             : "";
}

char *
tl_table_format (const TlTable *self, guint row, guint column)
{
  TlCell cell = tl_table_get (self, row, column);
  const char *sign = get_sign (&self->columns[column], cell);

  if (tl_table_is_null (self, row, column))
    return g_strdup ("–");

  switch (self->columns[column].type) {
  case TL_CELL_TEXT:
    return tl_format_name (self->columns[column].is_term ? _ (cell.text) : cell.text);
  case TL_CELL_COUNT:
    return g_strconcat (sign, tl_format_count (cell.integer).text, NULL);
  case TL_CELL_ID:
    return g_strdup_printf ("%" G_GINT64_FORMAT, cell.integer);
  case TL_CELL_DURATION:
    return g_strconcat (sign, tl_format_duration (cell.integer).text, NULL);
  case TL_CELL_TIME:
    return g_strdup (tl_format_exact_time (cell.integer - self->origin).text);
  case TL_CELL_FRACTION:
    return g_strconcat (sign, tl_format_percent (cell.real).text, NULL);
  case TL_CELL_REAL:
    return g_strdup (tl_short_text ("%.15g", cell.real).text);
  }
  g_return_val_if_reached (NULL);
}

gboolean
tl_table_row_has_words (const TlTable *self, guint row, const char *const *words)
{
  g_autoptr (GString) text = g_string_new (NULL);
  g_autofree char *folded = NULL;

  for (guint column = 0; column < self->n_columns; column++) {
    g_autofree char *cell = tl_table_format (self, row, column);

    g_string_append_printf (text, "%s ", cell);
    /* Nobody types the separators in 1,024. */
    if (self->columns[column].type == TL_CELL_COUNT && !tl_table_is_null (self, row, column))
      g_string_append_printf (text, "%" G_GINT64_FORMAT " ",
                              tl_table_get (self, row, column).integer);
  }
  folded = g_utf8_casefold (text->str, -1);
  for (guint i = 0; words[i] != NULL; i++)
    if (strstr (folded, words[i]) == NULL)
      return FALSE;
  return TRUE;
}
