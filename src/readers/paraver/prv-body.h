/* Reads the body on all cores. Workers take chunks from the source in turn, parse them side by
 * side, and hand in their records in file order, so the result does not depend on the chunks. */
#pragma once

#include "prv-event-store.h"
#include "prv-parser.h"

/* Fits a core's cache together with what is made of it. */
#define PRV_CHUNK_SIZE (512 * 1024)

typedef struct {
  PrvTally tally;
  PrvStateStore *states;
  PrvEventStore *events;
  GPtrArray *cuts;     /* the text of cutter lines */
  gboolean seems_torn; /* the last line has no newline, and lies before the declared end */

  /*< private >*/
  const PrvHeader *header;
  const PrvFilter *filter;
  TlViewBuilder *builder;
  TlColumn *waiting_messages; /* TlLink: these wait until a cutter's shift is known */
} PrvBody;

/* Messages go to @builder, which has its rows. All arguments must outlive the body, and @filter may
 * be NULL.
 * Returns: (transfer full) */
PrvBody *prv_body_new (TlTrace *trace, TlViewBuilder *builder, const PrvHeader *header,
                       const PrvFilter *filter);
void prv_body_free (PrvBody *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PrvBody, prv_body_free)

/* Reads the rest of @source. */
gboolean prv_body_read (PrvBody *self, PrvSource *source, gsize chunk_size, GError **error);

/* Completes the kept columns, and the messages with @shift taken from their times. */
gboolean prv_body_finish (PrvBody *self, gint64 shift, GError **error);
