/* Keeps the blocks of events, and counts what each type holds. */
#pragma once

#include "prv-event-block.h"

#define PRV_MAX_EVENT_TYPES (1 << 18)

/* The most that PrvTypeCensus.variety can be. */
#define PRV_MAX_VARIETY 1024

typedef struct {
  guint32 type;
  guint64 n_events;
  guint64 n_zeros;
  guint variety; /* of the first few thousand values, how many hash to different numbers */
} PrvTypeCensus;

typedef struct _PrvEventStore PrvEventStore;

/* @trace must outlive the store. Returns: (transfer full) */
PrvEventStore *prv_event_store_new (TlTrace *trace);
void prv_event_store_free (PrvEventStore *self);

/* Adds the next block of the file, whose bytes are @packed. */
gboolean prv_event_store_add (PrvEventStore *self, const PrvEventBlock *block,
                              const PrvBytes *packed, GError **error);

gboolean prv_event_store_finish (PrvEventStore *self, GError **error);

/* Returns: (transfer full): a PrvTypeCensus for each type, by number */
GArray *prv_event_store_take_census (const PrvEventStore *self);
