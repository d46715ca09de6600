/* Paints chosen panes as a figure, with the same painters as the window. */
#pragma once

#include "tl-chart.h"
#include "tl-figure-file.h"

#define TL_DEFAULT_FIGURE_WIDTH 1000
#define TL_DEFAULT_FIGURE_SCALE 2
#define TL_MIN_FIGURE_SIZE 200
#define TL_MAX_FIGURE_SIZE 8000
#define TL_MAX_FIGURE_SCALE 4

#define TL_DEFAULT_PANES \
  (1U << TL_PANE_TIMELINE | 1U << TL_PANE_OVERVIEW | 1U << TL_PANE_LOAD | 1U << TL_PANE_RANK)

typedef struct {
  GArray *scenes; /* TlScene: a timeline for each, on one time axis */
  guint charted;  /* the scene that the other panes show */
  guint panes;    /* a bit for each TlPane */
  int width;      /* in pixels, or in points for SVG and PDF */
  int height;     /* or 0 for what suits the panes */
  double scale;   /* how many pixels a PNG has to each of those */
  TlDetail detail;
  guint limit; /* of segments */
  TlChartSettings charts;
} TlFigure;

/* Returns: (transfer full): a figure with the default settings and no scenes */
TlFigure *tl_figure_new (void);
void tl_figure_free (TlFigure *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TlFigure, tl_figure_free)

/* Copies @scene, less its segments. The first scene's palette gives the figure its theme. */
void tl_figure_add_scene (TlFigure *self, const TlScene *scene);

/* Runs the queries and replaces @path only once the figure is whole. Blocks. */
gboolean tl_figure_save (TlFigure *self, const char *path, GCancellable *cancellable,
                         GError **error);
