/* Makes the rows of a trace, in Paraver's order, and groups them by application, node and task. */
#pragma once

#include "prv-header.h"
#include "prv-row-names.h"

/* Adds the rows to @builder, and keeps each one's task number in @trace. */
gboolean prv_add_rows (TlTrace *trace, TlViewBuilder *builder, const PrvHeader *header,
                       const PrvRowNames *names, GError **error);
