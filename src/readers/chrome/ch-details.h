/* Keeps the args of events compactly, in the trace's columns, and gives them back by span id. */
#pragma once

#include "ch-args.h"

typedef struct _ChDetails ChDetails;

/* @trace must outlive the result. Returns: (transfer full): to free with g_free() */
ChDetails *ch_details_new (TlTrace *trace);

/* Returns: a new id, which is one more than the last, or 0 on an error */
guint32 ch_details_add (ChDetails *self, const ChArgs *args, GError **error);

/* Makes the args of the closing event @end_id follow those of the span @id. */
gboolean ch_details_join (ChDetails *self, guint32 id, guint32 end_id, GError **error);

/* Returns: (transfer full) (nullable): keys and values in turn */
GStrv ch_details_describe (const TlTrace *trace, guint32 id);
