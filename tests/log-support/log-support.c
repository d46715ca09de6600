#include "log-support.h"

#include <glib/gstdio.h>

TlTrace *
try_load_log (const char *text, gsize size, GError **error)
{
  g_autofree char *path = NULL;
  int fd = g_file_open_tmp ("tracelane-XXXXXX", &path, NULL);
  TlTrace *trace;

  g_assert_cmpint (write (fd, text, size), ==, size);
  g_close (fd, NULL);
  trace = tl_load_trace (path, NULL, &(TlInputContext){ NULL }, error);
  g_unlink (path);
  return trace;
}

TlTrace *
load_log (const char *text)
{
  g_autoptr (GError) error = NULL;
  TlTrace *trace = try_load_log (text, strlen (text), &error);

  g_assert_no_error (error);
  return trace;
}

static void
assert_has_part (const char *text, const char *part)
{
  if (strstr (text, part) == NULL)
    g_error ("“%s” lacks “%s”", text, part);
}

void
assert_log_refused (const char *text, const char *part)
{
  g_autoptr (GError) error = NULL;

  g_assert_null (try_load_log (text, strlen (text), &error));
  g_assert_error (error, TL_ERROR, TL_ERROR_INVALID);
  assert_has_part (error->message, part);
}

static void
append_cell (GString *text, const TlTable *table, guint row, const char *id)
{
  guint column = 0;
  TlCell cell;

  while (column < table->n_columns && !g_str_equal (table->columns[column].id, id))
    column++;
  g_assert_cmpuint (column, <, table->n_columns);

  cell = tl_table_get (table, row, column);
  if (tl_table_is_null (table, row, column))
    g_string_append_c (text, '-');
  else if (table->columns[column].type == TL_CELL_TEXT)
    g_string_append (text, cell.text);
  else if (table->columns[column].type == TL_CELL_REAL)
    g_string_append_printf (text, "%.10g", cell.real);
  else
    g_string_append_printf (text, "%" G_GINT64_FORMAT, cell.integer);
}

void
assert_table (const TlTrace *trace, const char *id, const char *columns, const char *expected)
{
  const TlTable *table = tl_trace_find_table (trace, id);
  g_auto (GStrv) ids = g_strsplit (columns, " ", -1);
  g_autoptr (GString) text = g_string_new (NULL);

  g_assert_nonnull (table);
  for (guint row = 0; row < table->n_rows; row++)
    for (guint i = 0; ids[i] != NULL; i++) {
      append_cell (text, table, row, ids[i]);
      g_string_append_c (text, ids[i + 1] != NULL ? '|' : '\n');
    }
  g_assert_cmpstr (text->str, ==, expected);
}

const TlPlot *
get_plot (const TlTrace *trace, const char *id)
{
  for (guint i = 0; i < trace->plots->len; i++) {
    const TlPlot *plot = g_ptr_array_index (trace->plots, i);

    if (g_str_equal (plot->info.id, id))
      return plot;
  }
  g_error ("There is no plot “%s”", id);
}

void
assert_plot_ids (const TlTrace *trace, const char *expected)
{
  g_autoptr (GString) ids = g_string_new (NULL);

  for (guint i = 0; i < trace->plots->len; i++)
    g_string_append_printf (ids, "%s%s", i > 0 ? " " : "",
                            ((const TlPlot *) g_ptr_array_index (trace->plots, i))->info.id);
  g_assert_cmpstr (ids->str, ==, expected);
}

static void
append_point (GString *text, const TlSeriesInfo *series, gsize i)
{
  if (series->labels != NULL)
    g_string_append_printf (text, " %s,%g", series->labels[i], series->y[i]);
  else
    g_string_append_printf (text, " %g,%g", series->x[i], series->y[i]);
  if (series->low != NULL)
    g_string_append_printf (text, "[%g,%g]", series->low[i], series->high[i]);
  if (series->values != NULL)
    g_string_append_printf (text, "=%g", series->values[i]);
}

void
assert_series (const TlTrace *trace, const char *id, const char *expected)
{
  const TlPlot *plot = get_plot (trace, id);
  g_autoptr (GString) text = g_string_new (NULL);

  for (guint s = 0; s < plot->series->len; s++) {
    const TlSeriesInfo *series = &tl_plot_get_series (plot, s)->info;

    g_string_append_printf (text, "%s:", series->name != NULL ? series->name : "");
    for (gsize i = 0; i < series->n_points; i++)
      append_point (text, series, i);
    g_string_append_c (text, '\n');
  }
  g_assert_cmpstr (text->str, ==, expected);
}

void
assert_warnings (const TlTrace *trace, ...)
{
  guint count = 0;
  va_list parts;

  va_start (parts, trace);
  for (const char *part; (part = va_arg (parts, const char *)) != NULL; count++)
    assert_has_part (count < trace->warnings->len ? trace->warnings->pdata[count] : "", part);
  va_end (parts);
  if (count < trace->warnings->len)
    g_error ("Unexpected warning: %s", (const char *) trace->warnings->pdata[count]);
}
