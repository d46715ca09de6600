/* Packs the events of one chunk into a block, in which each type can be decoded alone.
 *
 * The events of a block are numbered in file order. In variable-length integers, a block is:
 *
 *     size of the points; per line with events: row, change of time, number of events
 *     number of runs; per run: type, size; per event of that type: change of number, value
 *
 * Nothing in it is per thread, and a type costs nothing in a block that does not have it. */
#pragma once

#include "prv-bytes.h"

#define PRV_RUN_CACHE_BITS 11
#define PRV_EVENT_QUEUE_LENGTH 512

/* The events of one type. */
typedef struct {
  guint64 text; /* the type as the file spells it, if in 8 digits */
  PrvBytes bytes;
  gsize last_number;
  gsize n_events;
  gsize n_zeros;
  guint32 type;
} PrvRun;

typedef struct {
  PrvRun *run;
  gint64 value;
} PrvQueuedEvent;

typedef struct {
  PrvBytes points;
  gint64 last_time;
  gsize n_events;
  GPtrArray *runs; /* those that have events */

  /*< private >*/
  GHashTable *by_type; /* all runs so far, which later blocks use again */
  PrvRun *by_text[1 << PRV_RUN_CACHE_BITS];
  PrvQueuedEvent queue[PRV_EVENT_QUEUE_LENGTH];
} PrvEventBlock;

void prv_event_block_init (PrvEventBlock *self);
void prv_event_block_clear (PrvEventBlock *self);

/* Empties the block for the next chunk. */
void prv_event_block_reset (PrvEventBlock *self);

/* Finds or makes the run of @type, which the file spells with the @length bytes at @text.
 * Returns: (transfer none) */
PrvRun *prv_event_block_ensure_run (PrvEventBlock *self, guint32 type, const char *text,
                                    gsize length);

/* Moves @count queued events, numbered from @first, to their runs. */
void prv_event_block_drain (PrvEventBlock *self, gsize first, gsize count);

/* Completes the runs, once, and replaces @packed with the block's bytes. */
void prv_event_block_pack (PrvEventBlock *self, PrvBytes *packed);

/* Nearly all types have 8 digits, and are known by their text without being converted.
 * Returns: (transfer none) (nullable): the run of the 8 digits and colon at @text */
PRV_INLINE PrvRun *
prv_event_block_recognise_run (const PrvEventBlock *self, const char *text)
{
  guint64 word = prv_load_word (text);
  PrvRun *run = self->by_text[prv_hash (word, PRV_RUN_CACHE_BITS)];

  return run != NULL && run->text == word && text[8] == ':' ? run : NULL;
}

/* Sorting events into their runs a few hundred at a time is much faster than between fields. */
PRV_INLINE void
prv_event_block_add_event (PrvEventBlock *self, PrvRun *run, gsize number, gint64 value)
{
  self->queue[number % PRV_EVENT_QUEUE_LENGTH] = (PrvQueuedEvent){ run, value };
  if (G_UNLIKELY ((number + 1) % PRV_EVENT_QUEUE_LENGTH == 0))
    prv_event_block_drain (self, number + 1 - PRV_EVENT_QUEUE_LENGTH, PRV_EVENT_QUEUE_LENGTH);
}

/* Ends a line, whose @n_events events were numbered on from the block's n_events. */
PRV_INLINE void
prv_event_block_add_point (PrvEventBlock *self, guint32 row, gint64 time, gsize n_events)
{
  guint8 *at = prv_bytes_reserve (&self->points, 3 * PRV_VARINT_SIZE);

  at = prv_put_small_varint (at, row);
  at = prv_put_signed_varint (at, time - self->last_time);
  prv_bytes_extend (&self->points, prv_put_small_varint (at, n_events));
  self->last_time = time;
  self->n_events += n_events;
}
