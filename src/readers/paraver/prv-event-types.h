/* Judges how each event type is best read. A trace does not say: in Paraver, .cfg files do. */
#pragma once

#include "prv-event-store.h"
#include "prv-header.h"
#include "prv-pcf.h"

/* How much a type's view tells an analyst, most first. */
typedef enum {
  PRV_INTEREST_MAIN, /* what its writer is known for */
  PRV_INTEREST_CODE, /* which function or task runs */
  PRV_INTEREST_NAMED,
  PRV_INTEREST_UNNAMED,
  PRV_INTEREST_DETAIL, /* source lines, callers, and parts of the MPI view */
  PRV_INTEREST_BOOKKEEPING,
  PRV_INTEREST_NONE, /* raw counters, and types that are always 0 */
} PrvInterest;

typedef struct {
  guint32 number;
  PrvInterest interest;
  gboolean is_counter;  /* counts since the last reading */
  gboolean is_quantity; /* values are amounts, not names */
  gboolean is_stacked;
  gboolean has_values; /* other than 0 */
  guint64 weight;      /* ranks types of equal interest */
} PrvEventType;

PrvEventType prv_event_type_judge (const PrvTypeCensus *census, const PrvHeader *header,
                                   const PrvPcf *pcf);

/* Returns: (transfer none) (nullable): the kept verdict on a type that the trace has */
const PrvEventType *prv_event_type_find (const TlTrace *trace, guint32 number);

/* Returns: (transfer full): the name of a type, or for lack of one its number */
char *prv_event_type_dup_name (const PrvPcf *pcf, guint32 number);
