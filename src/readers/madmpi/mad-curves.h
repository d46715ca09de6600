/* The plots of time and bandwidth against size. */
#pragma once

#include <tracelane/reader.h>

#include "mad-results.h"

/* Adds those that mean something for the benchmark's family. */
void mad_add_curves (TlTrace *trace, const MadBenchmark *benchmark);

/* Adds only the time at all sizes. */
void mad_add_time_curve (TlTrace *trace, const MadBenchmark *benchmark, gboolean in_mosaic);
