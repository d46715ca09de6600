/* The plots of several files, joined by id. */
#pragma once

#include "tl-trace.h"

/* Checks that @other, a file to overlay, can be compared with @first. */
gboolean tl_overlay_check (const TlTrace *first, const TlTrace *other, GError **error);

/* Returns: (transfer full): for each of @traces, the least of its path that tells it apart */
GStrv tl_overlay_name_files (const GPtrArray *traces);

/* Lists the plots of one trace or more, each group together. Plots that share an id but differ in
 * type or units stay apart, and the later gets “@” and its file's number after its id.
 * Returns: (transfer full): TlPlot */
GPtrArray *tl_overlay_plots (const GPtrArray *traces);

/* Returns: (transfer none) (nullable) */
TlPlot *tl_plots_find (const GPtrArray *plots, const char *id);
