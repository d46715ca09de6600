/* The figures of a summary that depend on what runs at the same time. */
#pragma once

#include "tl-summary.h"

/* Fills in every peak, and the self time of rows, kinds and names. */
void tl_sweep (TlSummary *summary, GCancellable *cancellable);
