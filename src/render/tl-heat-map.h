/* Paints a TlMatrix as coloured cells, with the rows' names, a title and a scale. */
#pragma once

#include "tl-format.h"
#include "tl-matrix.h"
#include "tl-palette.h"

typedef struct {
  const TlMatrix *matrix;
  const gint64 *values; /* the matrix's counts or amounts */
  TlShortText (*format) (gint64 value);
  const char *title;
} TlHeatMap;

/* Returns: where the cells of a heat map in @rect lie. There is room for an axis below. */
TlRect tl_heat_map_get_plot (TlRect rect);

void tl_heat_map_paint (const TlHeatMap *self, TlPainter *painter, TlRect rect,
                        const TlPalette *palette);

/* Returns: FALSE unless the point is on a cell with a count */
gboolean tl_heat_map_pick (const TlMatrix *matrix, TlRect rect, double x, double y, guint *row,
                           guint *column, TlRect *cell);

/* Returns: (transfer full): the name of the view's row that @row stands for, or of its first and
 * last */
char *tl_heat_map_name_row (const TlMatrix *matrix, const TlView *view, guint row);
