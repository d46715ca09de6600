/* The columns that a heading line names, and the rows under it. */
#pragma once

#include "mad-results.h"

#define MAD_MAX_COLUMNS 64

typedef struct {
  guint n_columns; /* 0 before the first heading */
  int roles[MAD_MAX_COLUMNS];
} MadLayout;

typedef enum {
  MAD_ROW_READ,
  MAD_ROW_DAMAGED, /* it starts like a row, but does not fit the heading */
  MAD_ROW_FOREIGN,
} MadRowResult;

/* Takes @comment, without its “#”, if it is a heading. New names go to @other_headings. */
gboolean mad_layout_read_heading (MadLayout *self, const char *comment, GPtrArray *other_headings);

gboolean mad_layout_has_figure (const MadLayout *self, MadFigure figure);

/* @param stays as it is unless the row has that column. */
MadRowResult mad_layout_read_row (const MadLayout *self, const char *text, MadRow *row,
                                  gint64 *param);
