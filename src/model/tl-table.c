#include "tl-table.h"

#include <math.h>

TlTable *
tl_table_new (const TlTableColumn *columns, guint n_columns)
{
  TlTable *self = g_atomic_rc_box_new0 (TlTable);

  self->columns = columns;
  self->n_columns = n_columns;
  self->cells = g_array_new (FALSE, FALSE, n_columns * sizeof (TlCell));
  self->keys = g_array_new (FALSE, FALSE, sizeof (guint32));
  self->strings = g_string_chunk_new (4096);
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
  g_string_chunk_free (self->strings);
}

void
tl_table_unref (TlTable *self)
{
  g_atomic_rc_box_release_full (self, finalize);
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

  g_array_append_vals (self->cells, cells, 1);
  g_array_append_vals (self->keys, &(guint32){ TL_NONE }, 1);
  row = get_row (self, self->n_rows++);
  for (guint i = 0; i < self->n_columns; i++)
    if (self->columns[i].type == TL_CELL_TEXT && row[i].text != NULL)
      row[i].text = g_string_chunk_insert (self->strings, row[i].text);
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
    return (a.real > b.real) - (a.real < b.real);
  default:
    return (a.integer > b.integer) - (a.integer < b.integer);
  }
}

char *
tl_table_format (const TlTable *self, guint row, guint column)
{
  TlCell cell = tl_table_get (self, row, column);

  if (tl_table_is_null (self, row, column))
    return g_strdup ("–");

  switch (self->columns[column].type) {
  case TL_CELL_TEXT:
    return tl_format_name (cell.text);
  case TL_CELL_COUNT:
    return g_strdup (tl_format_count (cell.integer).text);
  case TL_CELL_ID:
    return g_strdup_printf ("%" G_GINT64_FORMAT, cell.integer);
  case TL_CELL_DURATION:
    return g_strdup (tl_format_duration (cell.integer).text);
  case TL_CELL_TIME:
    return g_strdup (tl_format_exact_time (cell.integer - self->origin).text);
  case TL_CELL_FRACTION:
    return g_strdup (tl_format_percent (cell.real).text);
  }
  g_return_val_if_reached (NULL);
}
