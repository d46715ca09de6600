/* What two logs are compared by. */
#pragma once

#include <tracelane/reader.h>

/* Adds each heavy hitter, and the elapsed time of all @runs, which are SdsRun. */
void sds_add_totals (TlTrace *trace, const GPtrArray *runs);
