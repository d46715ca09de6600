/* Views that measure Running bursts and hardware counters, for a gradient. */
#pragma once

#include "prv-pcf.h"
#include "prv-timeline.h"

gboolean prv_build_useful_duration (const PrvBuild *build, const PrvPcf *pcf, GError **error);

/* These two show the parts of Running bursts that lie between two readings of the counters. */
gboolean prv_build_useful_instructions (const PrvBuild *build, const PrvPcf *pcf, GError **error);
gboolean prv_build_ipc (const PrvBuild *build, const PrvPcf *pcf, GError **error);

/* Paraver's “Avg Next Evt Val” of the counter @type, per second. */
gboolean prv_build_rate (const PrvBuild *build, const PrvPcf *pcf, guint32 type, GError **error);
