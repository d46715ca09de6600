/* Many thin straight lines at once. On a bitmap they are drawn into one mask, which is much faster
 * than cairo strokes them. */
#pragma once

#include "tl-painter.h"

typedef struct _TlLines TlLines;

/* The lines must lie within @area. Returns: (transfer full) */
TlLines *tl_lines_new (TlPainter *painter, TlRect area);
void tl_lines_free (TlLines *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TlLines, tl_lines_free)

void tl_lines_add (TlLines *self, double x0, double y0, double x1, double y1);

/* Paints them in the current colour, moved right and down by @shift times their width. */
void tl_lines_paint (TlLines *self, int shift);
