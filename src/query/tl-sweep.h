/* The figures of a summary that depend on what runs at the same time. */
#pragma once

#include "tl-summary.h"

/* Fills in the peaks of all but rows, and the self time of rows, kinds and names. */
void tl_sweep (TlSummary *summary, GCancellable *cancellable);
