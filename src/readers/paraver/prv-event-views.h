/* Views of the values of events. */
#pragma once

#include "prv-event-types.h"
#include "prv-timeline.h"

/* Paraver's “Last Evt Val”, or if @stacked its “Stacked Val” with each depth on a level. */
gboolean prv_build_event_view (const PrvBuild *build, const PrvPcf *pcf, const PrvEventType *type,
                               gboolean stacked, GError **error);

/* The last value of all the types of MPI calls. */
gboolean prv_build_mpi_view (const PrvBuild *build, const PrvPcf *pcf, GError **error);
