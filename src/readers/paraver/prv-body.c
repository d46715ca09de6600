#include "prv-body.h"

#define MESSAGE_BATCH 1024

typedef struct {
  PrvBody *body;
  gsize chunk_size;

  GMutex source_lock;
  PrvSource *source;
  guint64 n_taken;

  GMutex turn_lock;
  GCond turn_changed;
  guint64 n_handed_in;

  GError *error; /* atomic: the first */
} Crew;

typedef struct {
  guint64 number;
  PrvBytes text;
  gboolean has_newline;
  PrvParser *parser;
  PrvBytes packed_events;
} Chunk;

PrvBody *
prv_body_new (TlTrace *trace, TlViewBuilder *builder, const PrvHeader *header,
              const PrvFilter *filter)
{
  PrvBody *self = g_new (PrvBody, 1);

  *self = (PrvBody){
    .tally = PRV_EMPTY_TALLY,
    .states = prv_state_store_new (trace, builder, header->n_rows),
    .events = prv_event_store_new (trace),
    .cuts = g_ptr_array_new_with_free_func (g_free),
    .header = header,
    .filter = filter,
    .builder = builder,
    .waiting_messages = tl_view_builder_new_scratch (builder),
  };
  return self;
}

void
prv_body_free (PrvBody *self)
{
  prv_state_store_free (self->states);
  prv_event_store_free (self->events);
  g_ptr_array_unref (self->cuts);
  tl_column_free (self->waiting_messages);
  g_free (self);
}

static gboolean
add_messages (PrvBody *self, const PrvBytes *messages, GError **error)
{
  if (messages->size == 0)
    return TRUE;
  if (self->filter != NULL && self->filter->shifts)
    return tl_column_append (self->waiting_messages, messages->data, messages->size, error);
  return tl_view_builder_add_links (self->builder, (const TlLink *) messages->data,
                                    messages->size / sizeof (TlLink), sizeof (TlLink), error);
}

static gboolean
add_chunk (PrvBody *self, const Chunk *chunk, GError **error)
{
  const PrvParser *parser = chunk->parser;
  const PrvTally *tally = &parser->tally;

  if (!chunk->has_newline &&
      (tally->n_records > 0 || tally->faults.counts[PRV_FAULT_MISSING_FIELD] > 0 ||
       tally->faults.counts[PRV_FAULT_BROKEN_PAIR] > 0))
    self->seems_torn = MAX (tally->latest, tally->latest_message) < self->header->duration;

  prv_tally_merge (&self->tally, tally);
  for (guint i = 0; i < parser->cuts->len; i++)
    g_ptr_array_add (self->cuts, g_strdup (g_ptr_array_index (parser->cuts, i)));
  return prv_state_store_add (self->states, (const PrvState *) parser->states.data,
                              parser->states.size / sizeof (PrvState), error) &&
         add_messages (self, &parser->messages, error) &&
         prv_event_store_add (self->events, &parser->events, &chunk->packed_events, error);
}

static gboolean
has_failed (Crew *crew)
{
  return g_atomic_pointer_get (&crew->error) != NULL;
}

/* Takes over @error. */
static void
fail (Crew *crew, GError *error)
{
  if (!g_atomic_pointer_compare_and_exchange (&crew->error, NULL, error))
    g_error_free (error);
}

static gboolean
take_chunk (Crew *crew, Chunk *chunk)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&crew->source_lock);
  GError *error = NULL;

  if (has_failed (crew))
    return FALSE;
  if (!prv_source_read_chunk (crew->source, &chunk->text, crew->chunk_size, &error)) {
    fail (crew, error);
    return FALSE;
  }
  if (chunk->text.size == 0)
    return FALSE;

  chunk->number = crew->n_taken++;
  chunk->has_newline = chunk->text.data[chunk->text.size - 1] == '\n';
  return TRUE;
}

static void
hand_in_chunk (Crew *crew, const Chunk *chunk)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&crew->turn_lock);
  GError *error = NULL;

  while (crew->n_handed_in != chunk->number)
    g_cond_wait (&crew->turn_changed, &crew->turn_lock);
  if (!has_failed (crew) && !add_chunk (crew->body, chunk, &error))
    fail (crew, error);
  crew->n_handed_in++;
  g_cond_broadcast (&crew->turn_changed);
}

static void
work (gsize item, guint worker, gpointer data)
{
  Crew *crew = data;
  g_autoptr (PrvParser) parser = prv_parser_new (crew->body->header, crew->body->filter);
  Chunk chunk = { .parser = parser };

  while (take_chunk (crew, &chunk)) {
    prv_parser_parse (parser, &chunk.text);
    prv_event_block_pack (&parser->events, &chunk.packed_events);
    hand_in_chunk (crew, &chunk);
  }
  prv_bytes_clear (&chunk.text);
  prv_bytes_clear (&chunk.packed_events);
}

gboolean
prv_body_read (PrvBody *self, PrvSource *source, gsize chunk_size, GError **error)
{
  Crew crew = { .body = self, .chunk_size = chunk_size, .source = source };

  self->tally.n_lines = source->n_lines;
  g_mutex_init (&crew.source_lock);
  g_mutex_init (&crew.turn_lock);
  g_cond_init (&crew.turn_changed);
  tl_parallel_for (tl_parallel_get_n_workers (), work, &crew);
  g_mutex_clear (&crew.source_lock);
  g_mutex_clear (&crew.turn_lock);
  g_cond_clear (&crew.turn_changed);

  if (crew.error != NULL)
    g_propagate_error (error, crew.error);
  return crew.error == NULL;
}

gboolean
prv_body_finish (PrvBody *self, gint64 shift, GError **error)
{
  gsize size;
  const TlLink *waiting = tl_column_get_data (self->waiting_messages, &size);

  for (gsize first = 0; first < size / sizeof *waiting; first += MESSAGE_BATCH) {
    gsize n_links = MIN (size / sizeof *waiting - first, MESSAGE_BATCH);
    g_autofree TlLink *links = g_memdup2 (waiting + first, n_links * sizeof *links);

    for (gsize i = 0; i < n_links; i++) {
      links[i].logical_send -= shift;
      links[i].physical_send -= shift;
      links[i].logical_receive -= shift;
      links[i].physical_receive -= shift;
    }
    if (!tl_view_builder_add_links (self->builder, links, n_links, sizeof *links, error))
      return FALSE;
  }
  return prv_state_store_finish (self->states, error) &&
         prv_event_store_finish (self->events, error);
}
