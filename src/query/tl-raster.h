/* What each pixel of a lane shows. It walks down the lane's tree only as far as a pixel can tell,
 * so it costs the pixels, not the spans.
 *
 * A pixel has cover exactly when a span lies in it. Its cover is off by at most a quarter, and only
 * by time moved to or from a neighbour. Its key is that of a span in it or in a neighbour: a
 * highlighted one if it has any, and the one with over two thirds of its time if there is such a
 * key, give or take what is moved. */
#pragma once

#include "tl-shading.h"

/* Pixels laid over a window. Their edges are tied to the trace's clock, not to the window, so
 * that panning moves the picture without changing it. */
typedef struct {
  TlRange window;
  guint n_pixels;
  double scale;  /* pixels per nanosecond */
  double offset; /* where the window starts: within half a pixel of 0 */
} TlGrid;

typedef struct {
  guint32 key;
  float cover; /* the share of the pixel's time that spans take; above 0 even for an instant */
  float value; /* on a gradient: their time-weighted mean */
} TlPixel;

/* A span wide enough to be told from its neighbours; its edges are clipped to the grid. */
typedef struct {
  guint32 index;
  double left;
  double right;
} TlWideSpan;

typedef struct _TlRaster TlRaster;

TlGrid tl_grid_new (TlRange window, gint64 origin, guint n_pixels);

static inline double
tl_grid_get_x (const TlGrid *self, gint64 time)
{
  return (double) (time - self->window.from) * self->scale + self->offset;
}

/* @shading must outlive it. One thread at a time may use each. Returns: (transfer full) */
TlRaster *tl_raster_new (const TlShading *shading, const TlGrid *grid);
void tl_raster_free (TlRaster *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TlRaster, tl_raster_free)

/* @wide: (nullable): gets a TlWideSpan for each span of at least @min_width pixels, which
 * must be more than 1.
 * Returns: (transfer none): the pixels, until the next call */
TlPixel *tl_raster_draw_lane (TlRaster *self, guint32 lane, GArray *wide, double min_width);

/* Several lanes in one: their mean cover over @n_rows, and the key that most of their time has.
 * Returns: (transfer none): the pixels, until the next call */
TlPixel *tl_raster_draw_merged (TlRaster *self, const guint32 *lanes, guint n_lanes, guint n_rows);
