/* Reads the rows of a heavy hitter table, in its old form or its current one. */
#pragma once

#include "sds-run.h"

typedef enum {
  SDS_ROW_TAKEN,
  SDS_ROW_DAMAGED, /* it has the next rank, but lacks the rest or a part of it */
  SDS_ROW_FOREIGN,
} SdsRowResult;

typedef struct _SdsHitters SdsHitters;

/* Returns: (transfer full) */
SdsHitters *sds_hitters_new (void);
void sds_hitters_free (SdsHitters *self);

/* Whether @text, without its indent, names the table's columns. */
gboolean sds_hitters_is_heading_row (const char *text);

/* Whether it has read a row, or the dash of a table that has none. */
gboolean sds_hitters_has_rows (const SdsHitters *self);

/* @line has its indent. */
SdsRowResult sds_hitters_read (SdsHitters *self, const char *line, gboolean unterminated);

/* Moves the rows that were read to @run, and is then ready for another table. */
void sds_hitters_finish (SdsHitters *self, SdsRun *run, GStringChunk *strings);
