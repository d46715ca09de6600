/* Where every form of the file puts its executors, workers and tasks. */
#pragma once

#include "tf-conveyor.h"
#include "tf-label-cache.h"

/* How many names are looked up together. It divides TF_BATCH_SIZE. */
#define TF_N_KEYS 256

/* A task that waits until its lane is known. */
typedef struct {
  gint64 start;
  gint64 end;
  guint32 label;
  guint32 level;
} TfTask;

typedef struct {
  TlTrace *trace;
  TlViewBuilder *builder;
  guint64 n_tasks;    /* complete after a flush */
  guint64 n_left_out; /* tasks that lack what it takes to place them; decoders count these */
  guint32 n_busy_executors;

  /*< private >*/
  guint32 n_executors;
  guint32 group;
  gboolean executor_busy;
  gboolean has_lane;
  GHashTable *rows;  /* the current executor's workers → row + 1 */
  GHashTable *kinds; /* type word → kind + 1 */
  TfLabelCache *cache;
  TfConveyor *conveyor;
  TfBatch *batch;
  gsize n_keys;
  TfLabelKey keys[TF_N_KEYS]; /* of the last tasks in the batch, whose labels are not yet set */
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

guint32 tf_sink_intern_label (TfSink *self, const GString *name, guint32 kind);

/* Returns once the builder has every task. */
gboolean tf_sink_flush (TfSink *self, GError **error);

/* These two serve the functions below. */

gboolean tf_sink_resolve_keys (TfSink *self, GError **error);

static inline gboolean
tf_sink_end_task (TfSink *self, gint64 start, gint64 end, GError **error)
{
  gsize i = self->batch->n_spans++;

  self->batch->starts[i] = start;
  self->batch->ends[i] = end;
  return ++self->n_keys < TF_N_KEYS || tf_sink_resolve_keys (self, error);
}

static inline gboolean
tf_sink_add_task (TfSink *self, const TfTask *task, GError **error)
{
  self->keys[self->n_keys].length = TL_NONE;
  self->batch->labels[self->batch->n_spans] = task->label;
  return tf_sink_end_task (self, task->start, task->end, error);
}

/* Faster than interning the label first. */
static inline gboolean
tf_sink_add_named_task (TfSink *self, gint64 start, gint64 end, const void *name, gsize length,
                        guint32 kind, GError **error)
{
  TfTask task = { start, end };

  if (length <= TF_MAX_KEY_LENGTH) {
    tf_label_key_init (&self->keys[self->n_keys], name, length, kind);
    return tf_sink_end_task (self, start, end, error);
  }
  task.label = tl_view_builder_intern_label (self->builder, name, length, kind);
  return tf_sink_add_task (self, &task, error);
}
