/* Keeps what is known of each task in the trace's columns, and tells it by span id. */
#pragma once

#include "dg-log.h"

/* Notes that the next span id of @view, counting from 1, is of @task. */
gboolean dg_details_add_span (TlTrace *trace, const char *view, gint64 task, GError **error);

gboolean dg_details_keep_tasks (TlTrace *trace, const DgLog *log, GError **error);

/* For TlReader.describe_span(). Returns: (transfer full) (nullable) */
GStrv dg_details_describe (const TlTrace *trace, const char *view, guint32 id);
