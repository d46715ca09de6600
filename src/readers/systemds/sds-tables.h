#pragma once

#include <tracelane/reader.h>

/* Adds the tables of @runs, an array of SdsRun. */
void sds_add_tables (TlTrace *trace, const GPtrArray *runs);
