/* A page of plots: one that fills it, or a mosaic. Frozen. */
#pragma once

#include "tl-plot-layout.h"

#define TL_MAX_MOSAIC_PLOTS 60
#define TL_MAX_SHEET_HEIGHT 8000

/* What a sheet shows. Copies share the plots. */
typedef struct {
  GPtrArray *plots; /* (nullable): TlPlot, each group together */
  TlPlot *chosen;   /* (nullable): one of those, or NULL for their mosaic */
} TlPlotChoice;

/* Returns: a copy, for tl_plot_choice_clear() */
TlPlotChoice tl_plot_choice_copy (const TlPlotChoice *self);
void tl_plot_choice_clear (TlPlotChoice *self);

typedef struct {
  GPtrArray *tiles; /* TlPlotLayout */
  GArray *captions; /* TlCaption: the mosaic's headings */
  double height;
  double least_height; /* below which labels are lost */
} TlSheet;

/* @height: or 0 for what suits. Returns: (transfer full) */
TlSheet *tl_sheet_new (const TlPlotChoice *choice, TlFonts *fonts, double width, double height);
void tl_sheet_free (TlSheet *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TlSheet, tl_sheet_free)

void tl_sheet_paint (const TlSheet *self, TlPainter *painter);

/* Returns: (transfer none) (nullable): the plot at a point */
const TlPlotLayout *tl_sheet_pick (const TlSheet *self, double x, double y);
