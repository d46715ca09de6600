/* The base of the painted panes. It keeps its picture until told that it is out of date.
 * Places are in the painter's units, which large text makes larger than the widget's pixels. */
#pragma once

#include "tl-picture.h"
#include "tl-session-widget.h"

#define TL_TYPE_CANVAS (tl_canvas_get_type ())
G_DECLARE_DERIVABLE_TYPE (TlCanvas, tl_canvas, TL, CANVAS, TlSessionWidget)

/* These are called only while the session has a trace. All but the first are optional. */
struct _TlCanvasClass {
  TlSessionWidgetClass parent_class;

  void (*paint) (TlCanvas *self, TlPainter *painter, TlRect rect);
  void (*overlay) (TlCanvas *self, GtkSnapshot *snapshot);

  /* The pointer has moved; when it has left, to -1, -1. */
  void (*point) (TlCanvas *self, double x, double y);

  /* Returns: (transfer full) (nullable): plain text for a tooltip */
  char *(*describe) (TlCanvas *self, double x, double y);

  /* The font or the zoom has changed. This alone may be called without a trace. */
  void (*restyle) (TlCanvas *self);
};

void tl_canvas_invalidate (TlCanvas *self);

/* Shows @picture, which it takes over, in place of its own until that is next painted. */
void tl_canvas_take_picture (TlCanvas *self, GskRenderNode *picture);

/* Returns: (transfer none) */
TlFonts *tl_canvas_get_fonts (TlCanvas *self);
const char *tl_canvas_get_font_family (TlCanvas *self);

/* Returns: the widget's pixels to a unit */
double tl_canvas_get_zoom (TlCanvas *self);

/* Returns: the screen's pixels to a unit */
double tl_canvas_get_scale (TlCanvas *self);

/* Turns a place or a distance that a gesture gives into units. @y: (optional) */
void tl_canvas_to_units (gpointer self, double *x, double *y);

/* Opens @popover, a child of the canvas, at @rect. */
void tl_canvas_pop_up (TlCanvas *self, GtkWidget *popover, TlRect rect);

TlRect tl_canvas_get_rect (TlCanvas *self);

/* Gets where the pointer is: -1, -1 if not over the canvas. */
void tl_canvas_get_pointer (TlCanvas *self, double *x, double *y);
