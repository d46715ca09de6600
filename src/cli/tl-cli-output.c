#include "tl-cli-output.h"

#include <glib/gi18n.h>
#include <stdio.h>

#define MAX_PADDED_WIDTH 48

static int
get_width (const char *text)
{
  int width = 0;

  for (; *text != '\0'; text = g_utf8_next_char (text)) {
    gunichar c = g_utf8_get_char (text);

    width += g_unichar_iszerowidth (c) ? 0 : g_unichar_iswide (c) ? 2 : 1;
  }
  return width;
}

/* Adds a column to @lines, the first of which is the heading. */
static void
append_column (GPtrArray *lines, const TlTable *table, guint column, const char *title)
{
  g_autoptr (GPtrArray) cells = g_ptr_array_new_with_free_func (g_free);
  gboolean is_text = table->columns[column].type == TL_CELL_TEXT;
  gboolean all_null = column > 0;
  int width = get_width (title);

  g_ptr_array_add (cells, g_strdup (title));
  for (guint row = 0; row + 1 < lines->len; row++) {
    char *cell = tl_table_format (table, row, column);

    g_ptr_array_add (cells, cell);
    width = MAX (width, MIN (get_width (cell), MAX_PADDED_WIDTH));
    all_null &= tl_table_is_null (table, row, column);
  }

  for (guint i = 0; i < lines->len && !all_null; i++) {
    const char *cell = g_ptr_array_index (cells, i);
    int padding = MAX (width - get_width (cell), 0);

    g_string_append_printf (g_ptr_array_index (lines, i), "%*s%s%*s  ", is_text ? 0 : padding, "",
                            cell, is_text ? padding : 0, "");
  }
}

void
tl_print_table (const TlTable *table, const char *heading, guint max_rows)
{
  g_autoptr (GPtrArray) lines = g_ptr_array_new ();
  guint n_rows = MIN (table->n_rows, max_rows);

  if (n_rows == 0)
    return;
  while (lines->len <= n_rows)
    g_ptr_array_add (lines, g_string_new (NULL));
  for (guint i = 0; i < table->n_columns; i++) {
    g_autofree char *title = tl_table_dup_heading (table, i);

    append_column (lines, table, i, i == 0 && heading != NULL ? heading : title);
  }

  putchar ('\n');
  for (guint i = 0; i < lines->len; i++) {
    g_autofree char *line = g_string_free (g_ptr_array_index (lines, i), FALSE);

    puts (g_strchomp (line));
  }
  tl_print_remainder (table->n_rows - n_rows);
}

void
tl_print_remainder (guint64 n_rows)
{
  if (n_rows > 0)
    puts (tl_short_text (_ ("… and %s more"), tl_format_count ((gint64) n_rows).text).text);
}

void
tl_print_csv (const TlTable *table)
{
  g_autofree char *csv = tl_table_to_csv (table, NULL);

  fputs (csv, stdout);
}

void
tl_print_fact (const char *title, const char *value)
{
  g_autofree char *line = g_strdup_printf (_ ("%s: %s"), title, value);
  g_autofree char *printable = tl_format_printable (line);

  puts (printable);
}

/* Returns: the length of the string that starts at @text, with its quotes */
static gsize
print_json_string (const char *text)
{
  const char *at = text + 1;
  gboolean escaped = FALSE;

  putchar ('"');
  for (; escaped || *at != '"'; at = g_utf8_next_char (at)) {
    /* json-glib leaves some controls raw: U+001F, which is not JSON, and some that steer terminals.
     */
    if (g_unichar_iscntrl (g_utf8_get_char (at)))
      printf ("\\u%04x", g_utf8_get_char (at));
    else
      fwrite (at, 1, g_utf8_next_char (at) - at, stdout);
    escaped = !escaped && *at == '\\';
  }
  putchar ('"');
  return at + 1 - text;
}

/* json-glib writes 0.1 as 0.10000000000000001. Returns: the length of the number at @text */
static gsize
print_json_number (const char *text)
{
  gsize length = strspn (text, "0123456789.eE+-");

  if (length > 16 && memchr (text, '.', length) != NULL)
    fputs (tl_format_exact_real (g_ascii_strtod (text, NULL)).text, stdout);
  else
    fwrite (text, 1, length, stdout);
  return length;
}

void
tl_print_json (JsonObject *object)
{
  g_autoptr (JsonNode) root = json_node_new (JSON_NODE_OBJECT);
  g_autofree char *text = NULL;

  json_node_take_object (root, object);
  text = json_to_string (root, TRUE);

  for (const char *at = text; *at != '\0';) {
    if (*at == '"')
      at += print_json_string (at);
    else if (g_ascii_isdigit (*at))
      at += print_json_number (at);
    else
      putchar (*at++);
  }
  putchar ('\n');
}

JsonArray *
tl_json_from_table (const TlTable *table)
{
  JsonArray *array = json_array_sized_new (table->n_rows);

  for (guint row = 0; row < table->n_rows; row++) {
    JsonObject *object = json_object_new ();

    for (guint i = 0; i < table->n_columns; i++) {
      const TlTableColumn *column = &table->columns[i];
      TlCell cell = tl_table_get (table, row, i);

      if (tl_table_is_null (table, row, i))
        json_object_set_null_member (object, column->id);
      else if (column->type == TL_CELL_TEXT)
        json_object_set_string_member (object, column->id, cell.text);
      else if (column->type == TL_CELL_FRACTION || column->type == TL_CELL_REAL)
        json_object_set_double_member (object, column->id, cell.real);
      else
        json_object_set_int_member (object, column->id, cell.integer);
    }
    json_array_add_object_element (array, object);
  }
  return array;
}

JsonArray *
tl_json_from_strings (const GPtrArray *strings)
{
  JsonArray *array = json_array_sized_new (strings->len);

  for (guint i = 0; i < strings->len; i++)
    json_array_add_string_element (array, g_ptr_array_index (strings, i));
  return array;
}
