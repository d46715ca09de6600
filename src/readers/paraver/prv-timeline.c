#include "prv-timeline.h"

#define BATCH_LENGTH 1024

/* Levels this far apart share a batch, which is flushed when the level changes. */
#define N_BATCHES 16

typedef struct {
  guint32 level;
  gsize length;
  gint64 starts[BATCH_LENGTH];
  gint64 ends[BATCH_LENGTH];
  guint32 labels[BATCH_LENGTH];
  double values[BATCH_LENGTH];
} Batch;

struct _PrvSpanWriter {
  const PrvBuild *build;
  gsize n_checks;
  gboolean has_values;
  guint32 row;
  GError *error;
  Batch batches[N_BATCHES];
};

typedef struct {
  const PrvBuild *build;
  PrvRowFunc func;
  gconstpointer data;
  PrvSpanWriter *writers; /* one per worker */
} RowLoop;

typedef struct {
  const PrvBuild *build;
  TlColumn *moved;
  gsize n_steps;
} Sort;

/* Merges the sorted samples before and from @middle. Only those that overlap in time move. */
static gboolean
merge_samples (Sort *sort, PrvSample *samples, gsize middle, gsize length, GError **error)
{
  PrvSample *moved;
  gsize first = middle;
  gsize n_moved;
  gsize room;

  while (first > 0 && samples[first - 1].time > samples[middle].time)
    if (!prv_build_check (sort->build, --first, error))
      return FALSE;
  n_moved = middle - first;
  tl_column_get_data (sort->moved, &room);
  if (n_moved * sizeof *moved > room &&
      !tl_column_grow (sort->moved, n_moved * sizeof *moved - room, error))
    return FALSE;
  moved = tl_column_get_data (sort->moved, NULL);
  for (gsize i = 0; i < n_moved; i++) {
    if (!prv_build_check (sort->build, i, error))
      return FALSE;
    moved[i] = samples[first + i];
  }

  for (gsize left = 0, right = middle; left < n_moved; first++) {
    if (!prv_build_check (sort->build, sort->n_steps++, error))
      return FALSE;
    samples[first] =
        right < length && samples[right].time < moved[left].time ? samples[right++] : moved[left++];
  }
  return TRUE;
}

/* Nearly every thread is in order, or nearly so, and then this takes one pass. */
static gboolean
sort_samples (Sort *sort, PrvSample *samples, gsize length, GError **error)
{
  gsize n_sorted = 1;
  gsize middle;

  while (n_sorted < length && samples[n_sorted - 1].time <= samples[n_sorted].time)
    if (!prv_build_check (sort->build, n_sorted++, error))
      return FALSE;
  if (n_sorted >= length)
    return TRUE;

  middle = MAX (n_sorted, length / 2);
  return (middle == n_sorted || sort_samples (sort, samples, middle, error)) &&
         sort_samples (sort, samples + middle, length - middle, error) &&
         merge_samples (sort, samples, middle, length, error);
}

gboolean
prv_samples_sort (const PrvBuild *build, PrvSample *samples, gsize length, GError **error)
{
  g_autoptr (TlColumn) moved = tl_view_builder_new_scratch (build->builder);

  return !g_cancellable_set_error_if_cancelled (build->cancellable, error) &&
         sort_samples (&(Sort){ build, moved }, samples, length, error);
}

static void
flush_batch (PrvSpanWriter *self, Batch *batch)
{
  TlSpanBatch spans = {
    .size = sizeof spans,
    .row = self->row,
    .level = batch->level,
    .n_spans = batch->length,
    .starts = batch->starts,
    .ends = batch->ends,
    .labels = batch->labels,
    .values = self->has_values ? batch->values : NULL,
  };

  if (batch->length == 0)
    return;
  if (self->error == NULL)
    tl_view_builder_add_spans (self->build->builder, &spans, &self->error);
  batch->length = 0;
}

void
prv_span_writer_add (PrvSpanWriter *self, guint32 level, gint64 start, gint64 end, guint32 label,
                     double value)
{
  Batch *batch = &self->batches[level % N_BATCHES];
  gsize index;

  if (end <= start)
    return;
  if (batch->level != level || batch->length == BATCH_LENGTH) {
    flush_batch (self, batch);
    batch->level = level;
  }
  index = batch->length++;
  batch->starts[index] = start;
  batch->ends[index] = end;
  batch->labels[index] = label;
  batch->values[index] = value;
}

gboolean
prv_span_writer_is_open (PrvSpanWriter *self)
{
  return self->error == NULL && prv_build_check (self->build, self->n_checks++, &self->error);
}

static void
build_row (gsize row, guint worker, gpointer data)
{
  RowLoop *loop = data;
  PrvSpanWriter *writer = &loop->writers[worker];
  g_autoptr (GError) error = NULL;

  if (writer->error != NULL ||
      g_cancellable_set_error_if_cancelled (loop->build->cancellable, &writer->error))
    return;

  writer->row = row;
  if (!loop->func (row, writer, loop->data, &error) && writer->error == NULL)
    writer->error = g_steal_pointer (&error);
  for (guint i = 0; i < N_BATCHES; i++)
    flush_batch (writer, &writer->batches[i]);
}

gboolean
prv_build_rows (const PrvBuild *build, TlMeasure measure, PrvRowFunc func, gconstpointer data,
                GError **error)
{
  guint n_workers = tl_parallel_get_n_workers ();
  g_autofree PrvSpanWriter *writers = g_new0 (PrvSpanWriter, n_workers);
  gboolean built = TRUE;

  for (guint i = 0; i < n_workers; i++) {
    writers[i].build = build;
    writers[i].has_values = measure == TL_MEASURE_VALUE;
  }
  tl_parallel_for (build->layout->n_rows, build_row, &(RowLoop){ build, func, data, writers });

  for (guint i = 0; i < n_workers; i++) {
    if (writers[i].error != NULL) {
      g_propagate_error (built ? error : NULL, writers[i].error);
      built = FALSE;
    }
  }
  return built;
}
