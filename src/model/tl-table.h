/* A table of typed cells: what the window sorts, and the command line prints in any form. */
#pragma once

#include "tl-format.h"

typedef enum {
  TL_CELL_TEXT,
  TL_CELL_COUNT,
  TL_CELL_ID,       /* an integer that is no amount, so its digits are not grouped */
  TL_CELL_DURATION, /* integer nanoseconds */
  TL_CELL_TIME,     /* integer nanoseconds on the file's clock, shown from the table's origin */
  TL_CELL_FRACTION, /* real, shown as a percentage */
} TlCellType;

/* An integer cell with nothing to say. For text that is NULL, and for a real NAN. */
#define TL_NO_INTEGER G_MININT64

typedef union {
  const char *text;
  gint64 integer;
  double real;
} TlCell;

typedef struct {
  const char *id;    /* for JSON and CSV */
  const char *title; /* for people; translated when shown */
  TlCellType type;
} TlTableColumn;

typedef struct {
  guint n_columns;
  guint n_rows;
  const TlTableColumn *columns;
  gint64 origin;

  /*< private >*/
  GArray *cells;
  GArray *keys;
  GStringChunk *strings;
} TlTable;

/* @columns must be static. Returns: (transfer full) */
TlTable *tl_table_new (const TlTableColumn *columns, guint n_columns);
TlTable *tl_table_ref (TlTable *self);
void tl_table_unref (TlTable *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TlTable, tl_table_unref)

/* Copies one cell per column, text included. */
void tl_table_append (TlTable *self, const TlCell *cells);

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
