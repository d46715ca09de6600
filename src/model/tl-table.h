/* A table of typed cells: what the window sorts, and the command line prints in any form.
 * Cells, and the functions that fill a table, are in tracelane/plots.h. */
#pragma once

#include "tl-format.h"
#include "tracelane/plots.h"

typedef struct {
  const char *id;    /* for JSON and CSV */
  const char *title; /* for people; translated when shown */
  TlCellType type;
  gboolean is_change; /* people see a plus sign on a gain */
  gboolean is_term;   /* its text is ours, marked with N_(): translated for people, not in CSV */
} TlTableColumn;

struct _TlTable {
  const char *id; /* (nullable), as is the title: only a reader's tables have them */
  const char *title;
  guint n_columns;
  guint n_rows;
  const TlTableColumn *columns;
  gint64 origin;

  /*< private >*/
  GArray *cells;
  GArray *keys;
  GArray *own_columns;
  GStringChunk *strings;
};

/* @columns must be static. Returns: (transfer full) */
TlTable *tl_table_new (const TlTableColumn *columns, guint n_columns);

/* Returns: (transfer full): a table for tl_table_add_column() */
TlTable *tl_table_new_named (const char *id, const char *title);

/* Like tl_table_add_column(), with all that a column of our own can say. */
void tl_table_append_column (TlTable *self, TlTableColumn column);

TlTable *tl_table_ref (TlTable *self);
void tl_table_unref (TlTable *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TlTable, tl_table_unref)

/* Returns: (transfer full): a column's heading, translated and on one line */
char *tl_table_dup_heading (const TlTable *self, guint column);

/* Notes what the last row is about, such as a kind's id, for whoever shows the table. */
void tl_table_set_key (TlTable *self, guint32 key);

/* Returns: the row's key, or TL_NONE */
guint32 tl_table_get_key (const TlTable *self, guint row);

TlCell tl_table_get (const TlTable *self, guint row, guint column);
gboolean tl_table_is_null (const TlTable *self, guint row, guint column);

/* Orders two rows by one column; numbers within text count as numbers. */
int tl_table_compare (const TlTable *self, guint row_a, guint row_b, guint column);

/* Returns: (transfer full): the cell as people read it, on one line */
char *tl_table_format (const TlTable *self, guint row, guint column);

/* Returns: whether each of @words, which are case-folded, is in some cell as people read it */
gboolean tl_table_row_has_words (const TlTable *self, guint row, const char *const *words);

/* @rows: (nullable): guint: the rows to write, in order; NULL for all. Returns: (transfer full) */
char *tl_table_to_csv (const TlTable *self, const GArray *rows);
