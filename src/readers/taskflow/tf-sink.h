/* Where every form of the file puts its executors, workers and tasks. */
#pragma once

#include <tracelane/reader.h>

#define TF_BATCH_SIZE 1024

/* A task that waits until its lane is known. */
typedef struct {
  gint64 start;
  gint64 end;
  guint32 label;
  guint32 level;
} TfTask;

typedef struct _TfCachedLabel TfCachedLabel;

typedef struct {
  TlTrace *trace;
  TlViewBuilder *builder;
  guint64 n_tasks;    /* as of the last flush */
  guint64 n_left_out; /* tasks that lack what it takes to place them; decoders count these */
  guint32 n_busy_executors;

  /*< private >*/
  guint32 n_executors;
  guint32 group;
  gboolean executor_busy;
  GHashTable *rows;  /* the current executor's workers → row + 1 */
  GHashTable *kinds; /* type word → kind + 1 */
  TfCachedLabel *cache;
  guint n_cached;
  TlSpanBatch batch;
  gint64 starts[TF_BATCH_SIZE];
  gint64 ends[TF_BATCH_SIZE];
  guint32 labels[TF_BATCH_SIZE];
} TfSink;

/* Begins the view of @trace, which must outlive the sink. Returns: (transfer full) */
TfSink *tf_sink_new (TlTrace *trace);
void tf_sink_free (TfSink *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TfSink, tf_sink_free)

gboolean tf_sink_begin_executor (TfSink *self, GError **error);

/* Directs further tasks to a lane of the current executor, and gives the worker a row. */
gboolean tf_sink_select_lane (TfSink *self, guint32 worker, guint32 level, GError **error);

/* Returns: the kind of the type @word, which is added when first seen */
guint32 tf_sink_intern_kind (TfSink *self, const char *word);

guint32 tf_sink_intern_label (TfSink *self, const void *name, gsize length, guint32 kind);

/* Hands the waiting tasks to the builder. */
gboolean tf_sink_flush (TfSink *self, GError **error);

static inline gboolean
tf_sink_add_task (TfSink *self, gint64 start, gint64 end, guint32 label, GError **error)
{
  gsize i = self->batch.n_spans++;

  self->starts[i] = start;
  self->ends[i] = end;
  self->labels[i] = label;
  return i + 1 < TF_BATCH_SIZE || tf_sink_flush (self, error);
}
