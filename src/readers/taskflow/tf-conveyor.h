/* Carries batches of spans to the builder on a second thread. Storing them is mostly page faults,
 * which take as long as decoding does. */
#pragma once

#include <tracelane/reader.h>

#define TF_BATCH_SIZE 16384

typedef struct {
  guint32 row;
  guint32 level;
  gsize n_spans;
  gint64 starts[TF_BATCH_SIZE];
  gint64 ends[TF_BATCH_SIZE];
  guint32 labels[TF_BATCH_SIZE];
  GError *error; /* from storing it */
} TfBatch;

typedef struct _TfConveyor TfConveyor;

/* @builder must outlive the conveyor. Returns: (transfer full) */
TfConveyor *tf_conveyor_new (TlViewBuilder *builder);
void tf_conveyor_free (TfConveyor *self);

/* Returns: (transfer none): the batch to fill, until the next tf_conveyor_send() */
TfBatch *tf_conveyor_get_batch (TfConveyor *self);

/* Sends the batch, and readies an empty one for the same lane. A full batch is stored in the
 * background, and a later call reports its error; any other is stored, after all those before it,
 * by the time this returns. */
gboolean tf_conveyor_send (TfConveyor *self, GError **error);
