/* Says what the colours of a scene mean. */
#pragma once

#include "tl-scene.h"

#define TL_LEGEND_LINE_HEIGHT 20

typedef enum {
  TL_LEGEND_CAPTION,
  TL_LEGEND_SWATCH,
  TL_LEGEND_SCALE, /* the gradient, between two captions */
} TlLegendType;

typedef struct {
  TlLegendType type;
  TlRect rect; /* from the legend's corner */
  char *text;
  guint32 colour;
  guint32 kind; /* or TL_NONE */
  guint32 name; /* or TL_NONE */
} TlLegendEntry;

typedef enum {
  TL_LEGEND_WITH_LOAD = 1 << 0, /* explain the load pane too, where its colours differ */
  TL_LEGEND_IN_WINDOW = 1 << 1, /* leave out the kinds that take no time in the scene's window */
} TlLegendFlags;

/* Sets the entries in up to @max_lines of @width, and counts those that do not fit.
 * Returns: (transfer full): TlLegendEntry */
GArray *tl_legend_new (const TlScene *scene, TlFonts *fonts, double width, guint max_lines,
                       TlLegendFlags flags);

double tl_legend_get_height (const GArray *legend);
void tl_legend_paint (const GArray *legend, const TlScene *scene, TlPainter *painter, double x,
                      double y);
