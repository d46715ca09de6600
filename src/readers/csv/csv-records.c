#include "csv.h"

/* As many as a spreadsheet has columns. */
#define MAX_CELLS 16384

static char
take_char (CsvScanner *self)
{
  char c = *self->at++;

  self->next_line += c == '\n' || (c == '\r' && *self->at != '\n');
  return c;
}

static void
append_char (GString *cell, char c)
{
  /* One byte too many is enough for the builder to refuse a name. */
  if (cell->len <= TL_MAX_NAME_LENGTH)
    g_string_append_c (cell, c);
}

static char *
scan_cell (CsvScanner *self)
{
  GString *cell = g_string_new (NULL);

  self->at += strspn (self->at, " ");
  if (*self->at == '"') {
    /* Within quotes, two of them stand for one. */
    for (self->at++; *self->at != '\0' && (*self->at != '"' || *++self->at == '"');)
      append_char (cell, take_char (self));
    self->quote_left_open = *self->at == '\0' && self->at[-1] != '"';
  }
  while (*self->at != self->separator && strchr ("\r\n", *self->at) == NULL)
    append_char (cell, take_char (self));
  return g_strstrip (g_string_free (cell, FALSE));
}

GPtrArray *
csv_scan_record (CsvScanner *self)
{
  while (*self->at != '\0') {
    g_autoptr (GPtrArray) cells = g_ptr_array_new_with_free_func (g_free);

    self->line = self->next_line;
    do {
      g_autofree char *cell = scan_cell (self);

      if (cells->len < MAX_CELLS)
        g_ptr_array_add (cells, g_steal_pointer (&cell));
    } while (*self->at != '\0' && take_char (self) == self->separator);

    while (cells->len > 0 && *(char *) g_ptr_array_index (cells, cells->len - 1) == '\0')
      g_ptr_array_remove_index (cells, cells->len - 1);
    if (cells->len > 0)
      return g_steal_pointer (&cells);
  }
  return NULL;
}
