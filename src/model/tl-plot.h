/* A plot as its reader described it. The reader's side is in tracelane/plots.h. */
#pragma once

#include "tracelane/plots.h"

/* The id that stands for all plots together, which no plot has. */
#define TL_MOSAIC_ID "mosaic"

/* An array that the reader left out is NULL; the accessors below stand in for it. */
typedef struct {
  TlSeriesInfo info;
  const char *source; /* (nullable): in an overlay, the file that it came from */
  guint file;         /* and its number, from 0 */
} TlSeries;

struct _TlPlot {
  TlPlotInfo info; /* its axes are never NULL */
  GArray *series;  /* TlSeries */

  /*< private >*/
  TlAxisInfo axes[3];
  GStringChunk *strings;
  GPtrArray *arrays;
};

/* Returns: (transfer full): a plot without series */
TlPlot *tl_plot_new (const TlPlotInfo *info);
TlPlot *tl_plot_ref (TlPlot *self);
void tl_plot_unref (TlPlot *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TlPlot, tl_plot_unref)

/* Copies every series of @other, marked as coming from @source. */
void tl_plot_add_source (TlPlot *self, const TlPlot *other, const char *source, guint file);

/* Returns: (transfer none) */
const TlSeries *tl_plot_get_series (const TlPlot *self, guint position);

/* Returns: (transfer none): “lines”, “heat-map” and so on */
const char *tl_plot_type_get_id (TlPlotType type);

/* To and from the numbers that are evenly spaced along an axis: on a log axis, powers of ten. */
double tl_axis_info_warp (const TlAxisInfo *self, double value);
double tl_axis_info_unwarp (const TlAxisInfo *self, double warped);

/* Returns: an element of one of a series' arrays, or NAN if it has no such array */
double tl_series_number (const double *array, gsize point);

/* Returns: (transfer none) (nullable) */
const char *tl_series_text (const char *const *array, gsize point);
