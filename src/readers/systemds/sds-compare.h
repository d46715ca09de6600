/* Plots named figures, such as the times of instructions, for one run or for several. */
#pragma once

#include <tracelane/reader.h>

#include "sds-run.h"

typedef struct _SdsEntries SdsEntries;

/* Copies @label and @hint (nullable). */
void sds_entries_add (SdsEntries *self, const char *label, double value, const char *hint);

typedef void (*SdsCollectFunc) (const SdsRun *run, SdsEntries *entries);

typedef struct {
  TlPlotInfo info; /* all but its type and x; if it is ranked, the smallest may be left out */
  SdsCollectFunc collect;

} SdsComparison;

/* Adds bars, side by side for a few runs; for more, lines from run to run. It adds nothing unless
 * some figure is above 0. */
void sds_compare (TlTrace *trace, const SdsComparison *comparison, SdsRun *const *runs,
                  guint n_runs);
