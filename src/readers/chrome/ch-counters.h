/* Counters: each member of the args of a “C” event is a sample of one series. */
#pragma once

#include "ch-recording.h"

gboolean ch_counters_collect (ChRecording *recording, const ChEvent *event, GError **error);

/* Adds each series to the counters of @view, as a step curve that lasts to the end of the trace. */
gboolean ch_counters_add (ChRecording *recording, TlViewBuilder *view, GError **error);
