/* A plot fitted to a rectangle. Frozen, so one thread may point at it while another paints it. */
#pragma once

#include "tl-axis.h"

#define TL_PLOT_LINE_HEIGHT 16

typedef struct {
  char *text;
  TlFont font;
  TlRect rect; /* before it is turned */
  double align;
  gboolean dim;
  gboolean upright; /* turned about the middle of @rect, to read upwards */
} TlCaption;

/* An entry of the legend. Its text is among the captions. */
typedef struct {
  guint series; /* or TL_NONE, for the ranges */
  TlRect rect;
} TlPlotKey;

/* A frame with axes. Only a heat map has several. */
typedef struct {
  TlRect rect;
  TlScale x; /* runs downwards where bars lie down, and y then runs across */
  TlScale y;
  GArray *across; /* TlTick */
  GArray *up;     /* TlTick */
} TlPlotPanel;

typedef struct {
  TlPlotShapes *shapes;
  const TlPlotInfo *info;
  TlRect rect;
  GArray *captions;   /* TlCaption */
  GArray *keys;       /* TlPlotKey */
  GArray *panels;     /* TlPlotPanel; none if there is nothing to draw, or no room */
  double label_width; /* on the left of each panel */
  TlRect colour_bar;
  TlScale colour;
  GArray *colour_ticks; /* (nullable): TlTick */
} TlPlotLayout;

/* Takes over @shapes. A @brief plot has no note. Returns: (transfer full) */
TlPlotLayout *tl_plot_layout_new (TlPlotShapes *shapes, TlFonts *fonts, TlRect rect,
                                  gboolean brief);
void tl_plot_layout_free (TlPlotLayout *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TlPlotLayout, tl_plot_layout_free)

/* Returns: the height that suits a plot of @width. With @least, that below which it loses labels.
 */
double tl_plot_measure (const TlPlotShapes *shapes, TlFonts *fonts, double width, gboolean brief,
                        gboolean least);

/* Returns: (transfer none): the panel that @series is drawn in */
const TlPlotPanel *tl_plot_layout_get_panel (const TlPlotLayout *self, guint series);

/* Returns: where @shape lies: its box within the panel, or for a point a rectangle of no size */
TlRect tl_plot_layout_place (const TlPlotLayout *self, const TlShape *shape);

/* tl-plot-heading.c: sets title, note and legend from the top of @rect, in @captions and @keys.
 * Returns: their height */
double tl_plot_set_heading (const TlPlotShapes *shapes, TlFonts *fonts, TlRect rect, gboolean brief,
                            GArray *captions, GArray *keys);

/* Returns: the length of the words that fit on a line, and at least of the first */
gsize tl_plot_fit_words (TlFonts *fonts, TlFont font, const char *text, double width);

/* Returns: (transfer full): TlCaption */
GArray *tl_captions_new (void);

/* Takes over the text of @caption, and does nothing if that is NULL. */
void tl_captions_add (GArray *captions, TlCaption caption);
void tl_captions_paint (const GArray *captions, TlPainter *painter);

/* Returns: (transfer full) (nullable): a series' name, with its file's in an overlay */
char *tl_series_dup_name (const TlSeries *series);

/* tl-plot-paint.c */
void tl_plot_paint (const TlPlotLayout *self, TlPainter *painter);

/* tl-plot-pick.c. Returns: (transfer none) (nullable): the shape at a point, or a point near it */
const TlShape *tl_plot_pick (const TlPlotLayout *self, double x, double y);

/* Returns: (transfer full): lines of plain text */
char *tl_plot_describe (const TlPlotLayout *self, const TlShape *shape);
