/* Paints chosen panes, or plots, as a figure, with the same painters as the window. */
#pragma once

#include "tl-figure-file.h"
#include "tl-figure-settings.h"
#include "tl-sheet.h"

typedef struct {
  GArray *scenes;     /* TlScene: a timeline for each, on one time axis */
  TlRange extent;     /* of that axis; the first scene's, unless set before it is added */
  GStrv runs;         /* (nullable): the paths of two runs, if the scenes compare those */
  guint charted;      /* the scene that the other panes show */
  TlPlotChoice plots; /* (owned): shown if there are no scenes */
  TlFigureSettings settings;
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

/* The same, into memory. @n_pixels: the width, or 0 for that of the file.
 * Returns: (transfer full) */
GBytes *tl_figure_make_png (TlFigure *self, int n_pixels, GCancellable *cancellable,
                            GError **error);
