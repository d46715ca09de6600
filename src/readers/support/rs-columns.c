#include "rs-columns.h"

TlTable *
rs_begin_table (TlTrace *trace, const char *id, const char *title, const RsColumnSpec *columns,
                gsize n_columns)
{
  TlTable *table = tl_trace_add_table (trace, &(TlTableInfo){ sizeof (TlTableInfo), id, title });

  for (gsize i = 0; i < n_columns; i++) {
    TlTableColumnInfo info = { sizeof info, columns[i].id, columns[i].title, columns[i].type };

    tl_table_add_column (table, &info);
  }
  return table;
}

TlCell
rs_make_quotient_cell (double quotient)
{
  char text[G_ASCII_DTOSTR_BUF_SIZE];

  g_ascii_formatd (text, sizeof text, "%.7g", quotient);
  return (TlCell){ .real = g_ascii_strtod (text, NULL) };
}
