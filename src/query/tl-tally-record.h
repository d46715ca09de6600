/* The record of a tally. */
#pragma once

#include "tl-record.h"
#include "tl-tally.h"

/* On loading, @self is empty, and has room for the keys that it had. */
static inline void
tl_tally_record (TlTally *self, TlRecord *record)
{
  tl_record_count (record, &self->n_used);
  tl_record_bytes (record, self->used, self->n_used * sizeof *self->used);
  for (guint32 i = 0; i < self->n_used; i++)
    TL_RECORD (record, self->times[self->used[i]]);
}
