#include "prv-event-block.h"

static void
free_run (gpointer data)
{
  PrvRun *run = data;

  prv_bytes_clear (&run->bytes);
  g_free (run);
}

void
prv_event_block_init (PrvEventBlock *self)
{
  *self = (PrvEventBlock){
    .runs = g_ptr_array_new (),
    .by_type = g_hash_table_new_full (NULL, NULL, NULL, free_run),
  };
}

void
prv_event_block_clear (PrvEventBlock *self)
{
  prv_bytes_clear (&self->points);
  g_ptr_array_unref (self->runs);
  g_hash_table_unref (self->by_type);
}

void
prv_event_block_reset (PrvEventBlock *self)
{
  for (guint i = 0; i < self->runs->len; i++) {
    PrvRun *run = g_ptr_array_index (self->runs, i);

    run->bytes.size = run->last_number = run->n_events = run->n_zeros = 0;
  }
  g_ptr_array_set_size (self->runs, 0);
  self->points.size = self->n_events = 0;
  self->last_time = 0;
}

PrvRun *
prv_event_block_ensure_run (PrvEventBlock *self, guint32 type, const char *text, gsize length)
{
  PrvRun *run = g_hash_table_lookup (self->by_type, GUINT_TO_POINTER (type));

  if (run == NULL) {
    run = g_new0 (PrvRun, 1);
    run->type = type;
    g_hash_table_insert (self->by_type, GUINT_TO_POINTER (type), run);
  }
  if (length == sizeof run->text) {
    run->text = prv_load_word (text);
    self->by_text[prv_hash (run->text, PRV_RUN_CACHE_BITS)] = run;
  }
  return run;
}

void
prv_event_block_drain (PrvEventBlock *self, gsize first, gsize count)
{
  for (gsize i = 0; i < count; i++) {
    PrvRun *run = self->queue[i].run;
    gint64 value = self->queue[i].value;
    guint8 *at = prv_bytes_reserve (&run->bytes, 2 * PRV_VARINT_SIZE);
    const guint8 *data = run->bytes.data;
    gsize step = first + i - run->last_number;

    if (G_UNLIKELY (run->n_events++ == 0))
      g_ptr_array_add (self->runs, run);
    run->last_number = first + i;
    run->n_zeros += value == 0;
    run->bytes.size = prv_put_varint (prv_put_small_varint (at, step), value) - data;
  }
}

static void
append_varint (PrvBytes *packed, guint64 value)
{
  prv_bytes_extend (packed, prv_put_varint (prv_bytes_reserve (packed, PRV_VARINT_SIZE), value));
}

static void
append_with_size (PrvBytes *packed, const PrvBytes *bytes)
{
  append_varint (packed, bytes->size);
  memcpy (prv_bytes_reserve (packed, bytes->size), bytes->data, bytes->size);
  packed->size += bytes->size;
}

void
prv_event_block_pack (PrvEventBlock *self, PrvBytes *packed)
{
  gsize n_queued = self->n_events % PRV_EVENT_QUEUE_LENGTH;

  prv_event_block_drain (self, self->n_events - n_queued, n_queued);
  packed->size = 0;
  if (self->n_events == 0)
    return;

  append_with_size (packed, &self->points);
  append_varint (packed, self->runs->len);
  for (guint i = 0; i < self->runs->len; i++) {
    const PrvRun *run = g_ptr_array_index (self->runs, i);

    append_varint (packed, run->type);
    append_with_size (packed, &run->bytes);
  }
}
