/* Finds the statistics blocks among the lines of a log. */
#pragma once

#include "rs-lines.h"
#include "sds-run.h"

typedef struct _SdsBlocks SdsBlocks;

/* Returns: (transfer full) */
SdsBlocks *sds_blocks_new (void);
void sds_blocks_free (SdsBlocks *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SdsBlocks, sds_blocks_free)

/* Opens a block if @text ends in a title. */
gboolean sds_blocks_read_title (SdsBlocks *self, const char *text, guint64 number);

/* Takes a line that is neither a title nor from a logger. */
void sds_blocks_read (SdsBlocks *self, const RsLine *line);

/* Checks that the figures so far are few enough to hold. */
gboolean sds_blocks_check_limit (const SdsBlocks *self, GError **error);

/* Ends the open block, if there is one. */
void sds_blocks_close (SdsBlocks *self);

/* Returns: (transfer none): an SdsRun for each block that has been closed or is open */
const GPtrArray *sds_blocks_get_runs (const SdsBlocks *self);

/* Returns: the line of the first title that no figures follow, or 0 */
unsigned long sds_blocks_get_bare_title (const SdsBlocks *self);

void sds_blocks_warn (const SdsBlocks *self, TlTrace *trace);
