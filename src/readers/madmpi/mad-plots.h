#pragma once

#include <tracelane/reader.h>

#include "mad-results.h"

/* Adds the plots of every benchmark. @overlaps is an array of MadOverlap. */
void mad_add_plots (TlTrace *trace, const MadResults *results, const GArray *overlaps);
