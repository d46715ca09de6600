/* Shorthands for filling a table. */
#pragma once

#include <tracelane/reader.h>

typedef struct {
  const char *id;
  const char *title;
  TlCellType type;
} RsColumnSpec;

/* Returns: (transfer none): as tl_trace_add_table() does */
TlTable *rs_begin_table (TlTrace *trace, const char *id, const char *title,
                         const RsColumnSpec *columns, gsize n_columns);

/* Returns: a cell with @quotient, less the digits that say nothing about figures from a log */
TlCell rs_make_quotient_cell (double quotient);
