/* Starts a table from a list of its columns. */
#pragma once

#include <tracelane/reader.h>

typedef struct {
  const char *id;
  const char *title;
  TlCellType type;
} TlColumnSpec;

/* Returns: (transfer none): as tl_trace_add_table() does */
TlTable *tl_begin_table (TlTrace *trace, const char *id, const char *title,
                         const TlColumnSpec *columns, gsize n_columns);
