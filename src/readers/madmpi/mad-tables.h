#pragma once

#include <tracelane/reader.h>

#include "mad-results.h"

/* @overlaps is an array of MadOverlap. */
void mad_add_tables (TlTrace *trace, const MadResults *results, const GArray *overlaps);
