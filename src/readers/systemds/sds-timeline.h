/* The views of a log that has timestamps: its runs, and the instructions that it traces. */
#pragma once

#include <tracelane/reader.h>

#include "sds-text.h"

typedef struct _SdsTimeline SdsTimeline;

/* @trace must outlive it. Returns: (transfer full) */
SdsTimeline *sds_timeline_new (TlTrace *trace);
void sds_timeline_free (SdsTimeline *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SdsTimeline, sds_timeline_free)

/* Takes @text if it says that a run begins or ends. @n_blocks have been opened before it. */
gboolean sds_timeline_read_boundary (SdsTimeline *self, const char *text, guint n_blocks);

gboolean sds_timeline_read_record (SdsTimeline *self, const SdsRecord *record, GError **error);

/* Whether there is nothing to make a view of. */
gboolean sds_timeline_is_empty (const SdsTimeline *self);

/* Adds the views to the trace, and says how coarse they are. */
gboolean sds_timeline_finish (SdsTimeline *self, guint n_blocks, GError **error);
