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
  PrvBytes points;
  gint64 last_time;
  gsize n_events;
  GPtrArray *runs; /* those that have events */

  /*< private >*/
  GHashTable *by_type; /* all runs so far, which later blocks use again */
  PrvRun *by_text[1 << PRV_RUN_CACHE_BITS];
} PrvEventBlock;

void prv_event_block_init (PrvEventBlock *self);
void prv_event_block_clear (PrvEventBlock *self);

/* Empties the block for the next chunk. */
void prv_event_block_reset (PrvEventBlock *self);

/* Finds or makes the run of @type, which the file spells with the @length bytes at @text.
 * Returns: (transfer none) */
PrvRun *prv_event_block_ensure_run (PrvEventBlock *self, guint32 type, const char *text,
                                    gsize length);

/* Replaces @packed with the block's bytes. */
void prv_event_block_pack (const PrvEventBlock *self, PrvBytes *packed);

/* Nearly all types have 8 digits, and are known by their text without being converted.
 * Returns: (transfer none) (nullable): the run of the 8 digits and colon at @text */
PRV_INLINE PrvRun *
prv_event_block_recognise_run (const PrvEventBlock *self, const char *text)
{
  guint64 word = prv_load_word (text);
  PrvRun *run = self->by_text[prv_hash (word, PRV_RUN_CACHE_BITS)];

  return run != NULL && run->text == word && text[8] == ':' ? run : NULL;
}

PRV_INLINE void
prv_event_block_add_event (PrvEventBlock *self, PrvRun *run, gsize number, gint64 value)
{
  guint8 *at = prv_bytes_reserve (&run->bytes, 2 * PRV_VARINT_SIZE);
  gsize step = number - run->last_number;

  if (G_UNLIKELY (run->n_events++ == 0))
    g_ptr_array_add (self->runs, run);
  run->last_number = number;
  run->n_zeros += value == 0;
  prv_bytes_extend (&run->bytes, prv_put_varint (prv_put_varint (at, step), value));
}

/* Ends a line, whose @n_events events were numbered on from the block's n_events. */
PRV_INLINE void
prv_event_block_add_point (PrvEventBlock *self, guint32 row, gint64 time, gsize n_events)
{
  guint8 *at = prv_bytes_reserve (&self->points, 3 * PRV_VARINT_SIZE);

  at = prv_put_varint (at, row);
  at = prv_put_signed_varint (at, time - self->last_time);
  prv_bytes_extend (&self->points, prv_put_varint (at, n_events));
  self->last_time = time;
  self->n_events += n_events;
}
