/* Makes the rows of a trace, in Paraver's order, and groups them by application, node and task. */
#pragma once

#include "prv-header.h"
#include "prv-row-names.h"

/* Adds the rows to @builder, and keeps each one's task number in @trace. */
gboolean prv_add_rows (TlTrace *trace, TlViewBuilder *builder, const PrvHeader *header,
                       const PrvRowNames *names, GError **error);

/* Each node with a task is a clock, whatever a filter leaves out.
 * Returns: (transfer full): guint32: those nodes, in order */
GArray *prv_list_clocks (const PrvHeader *header);

/* Returns: the place of the task's node in @clocks, or 0 if the trace declares no nodes */
guint32 prv_find_clock (GArray *clocks, const PrvTask *task);
