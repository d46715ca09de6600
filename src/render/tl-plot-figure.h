/* A plot, or a mosaic, as a figure. */
#pragma once

#include "tl-figure-file.h"
#include "tl-sheet.h"

/* Narrower than a timeline, so that its text is still legible in a column of a paper. */
#define TL_DEFAULT_PLOT_WIDTH 640

typedef struct {
  TlPlotChoice choice;
  const TlTheme *theme;
  int width;
  int height; /* or 0 for what suits */
  double scale;
} TlPlotFigure;

/* Returns: the width that suits @choice */
int tl_plot_figure_suggest_width (const TlPlotChoice *choice);

/* Replaces @path only once the figure is whole. Blocks. */
gboolean tl_plot_figure_save (const TlPlotFigure *self, const char *path, GCancellable *cancellable,
                              GError **error);

/* Returns: (transfer full): @id as part of a file's name: short, and safe in a shell and on any
 * file system. Different ids may give the same. */
char *tl_make_file_stem (const char *id);
