/* The width and the file name that suit the figure of a plot or a mosaic. */
#pragma once

#include "tl-figure-file.h"
#include "tl-sheet.h"

/* Returns: the width that suits @choice */
int tl_plot_figure_suggest_width (const TlPlotChoice *choice);

/* Returns: (transfer full): @id as part of a file's name: short, and safe in a shell and on any
 * file system. Different ids may give the same. */
char *tl_make_file_stem (const char *id);
