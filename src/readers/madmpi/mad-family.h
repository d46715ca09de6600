/* What a benchmark's name says of it, and the words that its plots share. */
#pragma once

#include <tracelane/reader.h>

#include "mad-results.h"

typedef enum {
  MAD_SIZE_BYTES,
  MAD_SIZE_REQUESTS,
  MAD_SIZE_ELEMENTS, /* of a vector that is computed on */
} MadSizeMeaning;

MadSizeMeaning mad_family_get_size_meaning (const MadBenchmark *benchmark);

/* Returns: a logarithmic axis without limits */
TlAxisInfo mad_family_make_size_axis (const MadBenchmark *benchmark);

/* Returns: (transfer full) (nullable): such as “8 chunks”; NULL for MAD_NO_PARAM */
char *mad_family_describe_param (const MadBenchmark *benchmark, gint64 param);

/* Adds a plot whose id is the benchmark's followed by the id in @info, and whose title and group
 * name the benchmark too. Returns: (transfer none) */
TlPlot *mad_family_add_plot (TlTrace *trace, const MadBenchmark *benchmark, TlPlotInfo info);
