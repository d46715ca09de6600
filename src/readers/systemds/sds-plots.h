#pragma once

#include <tracelane/reader.h>

/* Adds the plots for which @runs, an array of SdsRun, have figures. */
void sds_add_plots (TlTrace *trace, const GPtrArray *runs);
