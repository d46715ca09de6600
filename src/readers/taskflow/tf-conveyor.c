#include "tf-conveyor.h"

#define N_BATCHES 8

struct _TfConveyor {
  TlViewBuilder *builder;
  GThreadPool *pool; /* of one thread, which keeps the batches in order */
  GAsyncQueue *stored;
  guint n_under_way;
  guint current;
  TfBatch batches[N_BATCHES]; /* used in turn */
};

static gboolean
store (TfConveyor *self, const TfBatch *batch, GError **error)
{
  TlSpanBatch spans = {
    .size = sizeof spans,
    .row = batch->row,
    .level = batch->level,
    .n_spans = batch->n_spans,
    .starts = batch->starts,
    .ends = batch->ends,
    .labels = batch->labels,
  };

  return tl_view_builder_add_spans (self->builder, &spans, error);
}

static void
store_in_background (gpointer item, gpointer data)
{
  TfConveyor *self = data;
  TfBatch *batch = item;

  store (self, batch, &batch->error);
  g_async_queue_push (self->stored, batch);
}

TfConveyor *
tf_conveyor_new (TlViewBuilder *builder)
{
  TfConveyor *self = g_new0 (TfConveyor, 1);

  self->builder = builder;
  self->stored = g_async_queue_new ();
  self->pool = g_thread_pool_new (store_in_background, self, 1, FALSE, NULL);
  return self;
}

void
tf_conveyor_free (TfConveyor *self)
{
  g_thread_pool_free (self->pool, TRUE, TRUE);
  g_async_queue_unref (self->stored);
  for (guint i = 0; i < N_BATCHES; i++)
    g_clear_error (&self->batches[i].error);
  g_free (self);
}

TfBatch *
tf_conveyor_get_batch (TfConveyor *self)
{
  return &self->batches[self->current];
}

static gboolean
wait_until_at_most (TfConveyor *self, guint n_under_way, GError **error)
{
  while (self->n_under_way > n_under_way) {
    TfBatch *batch = g_async_queue_pop (self->stored);

    self->n_under_way--;
    if (batch->error != NULL) {
      g_propagate_error (error, g_steal_pointer (&batch->error));
      return FALSE;
    }
  }
  return TRUE;
}

gboolean
tf_conveyor_send (TfConveyor *self, GError **error)
{
  TfBatch *batch = tf_conveyor_get_batch (self);
  TfBatch *next = batch;
  gboolean sent;

  if (batch->n_spans < TF_BATCH_SIZE) {
    sent = wait_until_at_most (self, 0, error) && store (self, batch, error);
  } else if ((sent = wait_until_at_most (self, N_BATCHES - 2, error))) {
    self->n_under_way++;
    self->current = (self->current + 1) % N_BATCHES;
    next = tf_conveyor_get_batch (self);
    next->row = batch->row;
    next->level = batch->level;
    g_thread_pool_push (self->pool, batch, NULL);
  }
  next->n_spans = 0;
  return sent;
}
