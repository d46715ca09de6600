/* What a plot draws, in the units of its axes: points, bars, bins and cells. */
#pragma once

#include "tl-plot.h"

/* Empty while low is above high. */
typedef struct {
  double low;
  double high;
} TlBounds;

typedef struct {
  guint series;
  gsize point; /* in its series; for a histogram, the bin */
  double x;    /* for a bar, the middle of its place: the first label's runs from 0 to 1 */
  double y;
  TlBounds range;     /* around y, or empty */
  TlBounds box[2];    /* along x and y; empty for a point */
  double value;       /* of a cell */
  gboolean is_joined; /* to the point before it */
} TlShape;

typedef struct {
  guint first; /* among the shapes */
  guint n_shapes;
  guint style; /* which colour and marker */
  guint panel;
} TlSeriesShapes;

typedef struct {
  TlPlot *plot;
  GArray *shapes; /* TlShape, series by series */
  TlSeriesShapes *series;
  GPtrArray *labels; /* of the bars' places */
  guint n_slots;     /* bars, or bins, that share one place */
  guint n_panels;
  TlBounds x;
  TlBounds y;
  TlBounds colour;
  gboolean has_ranges;

  gsize n_not_positive; /* points left out by a log axis */
  gsize n_infinite;
  gsize n_beyond;     /* the limits of y */
  gsize n_uncoloured; /* cells that a log colour scale cannot show */
} TlPlotShapes;

/* Returns: (transfer full) */
TlPlotShapes *tl_plot_shapes_new (TlPlot *plot);
void tl_plot_shapes_free (TlPlotShapes *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TlPlotShapes, tl_plot_shapes_free)

/* Returns: (transfer full) (nullable): sentences on the points that are not drawn */
char *tl_plot_shapes_explain (const TlPlotShapes *self);

static inline gboolean
tl_bounds_are_empty (TlBounds bounds)
{
  return !(bounds.low <= bounds.high);
}

static inline const TlShape *
tl_plot_shapes_get (const TlPlotShapes *self, guint position)
{
  return &g_array_index (self->shapes, TlShape, position);
}
