#include "prv-selection.h"

#include "prv-bytes.h"

/* The entries between the parts' tables, so that no two workers write to one cache line. */
#define TABLE_GAP 16

/* Blocks are divided into one part per worker and decoded twice: to count each row's events, and to
 * put them in their places. */
typedef struct {
  const PrvBuild *build;
  const guint32 *types;
  guint n_types;
  const guint8 *blocks;
  const guint64 *offsets;
  gsize n_blocks;
  gsize n_parts;
  gsize *tables;      /* per part and row: a count, and then the next place */
  PrvSample *samples; /* NULL while counting */
  const PrvSelection *selection;
  GError *error; /* atomic: the first */
} Gathering;

typedef struct {
  const guint8 *at; /* the value of the event @number */
  const guint8 *end;
  gsize number;
} RunCursor;

typedef struct {
  const guint8 *points;
  RunCursor runs[PRV_MAX_SELECTED_TYPES];
  guint n_runs;
} BlockCursor;

static void
open_block (const Gathering *self, gsize block, BlockCursor *cursor)
{
  const guint8 *at = self->blocks + self->offsets[block];
  gsize size = prv_take_varint (&at);

  cursor->points = at;
  cursor->n_runs = 0;
  at += size;
  for (gsize n_left = prv_take_varint (&at); n_left > 0; n_left--, at += size) {
    guint32 type = prv_take_varint (&at);

    size = prv_take_varint (&at);
    for (guint i = 0; i < self->n_types; i++) {
      if (self->types[i] == type) {
        RunCursor *run = &cursor->runs[cursor->n_runs++];

        *run = (RunCursor){ at, at + size };
        run->number = prv_take_varint (&run->at);
      }
    }
  }
}

/* Returns: (transfer none): the run whose event is next, which stays next until @limit */
static RunCursor *
find_next_run (BlockCursor *cursor, gsize *limit)
{
  RunCursor *next = &cursor->runs[0];

  *limit = G_MAXSIZE;
  for (guint i = 1; i < cursor->n_runs; i++) {
    RunCursor *run = &cursor->runs[i];

    *limit = MIN (*limit, MAX (run->number, next->number));
    if (run->number < next->number)
      next = run;
  }
  return next;
}

PRV_INLINE void
decode_block (const Gathering *self, gsize block, gsize *table, PrvSample *samples)
{
  gint64 time = -self->build->layout->shift;
  gsize n_placed = 0; /* the events of the points read so far */
  gsize row = 0;
  BlockCursor cursor;
  const guint8 *points;

  open_block (self, block, &cursor);
  points = cursor.points;
  while (cursor.n_runs > 0) {
    gsize limit;
    RunCursor *next = find_next_run (&cursor, &limit);
    RunCursor run = *next;

    while (run.at < run.end && run.number < limit) {
      gint64 value = (gint64) prv_take_varint (&run.at);

      while (n_placed <= run.number) {
        row = prv_take_small_varint (&points);
        time += prv_take_signed_varint (&points);
        n_placed += prv_take_small_varint (&points);
      }
      if (samples != NULL)
        samples[table[row]] = (PrvSample){ time, value };
      table[row]++;
      if (run.at < run.end)
        run.number += prv_take_small_varint (&run.at);
    }
    *next = run.at < run.end ? run : cursor.runs[--cursor.n_runs];
  }
}

static gsize *
get_table (const Gathering *self, gsize part)
{
  return self->tables + part * (self->build->layout->n_rows + TABLE_GAP);
}

static void
decode_part (gsize part, guint worker, gpointer data)
{
  const Gathering *self = data;
  gsize end = self->n_blocks * (part + 1) / self->n_parts;

  for (gsize block = self->n_blocks * part / self->n_parts; block < end; block++) {
    if (g_cancellable_is_cancelled (self->build->cancellable))
      return;
    /* Two calls, so that counting is compiled without times and values. */
    if (self->samples == NULL)
      decode_block (self, block, get_table (self, part), NULL);
    else
      decode_block (self, block, get_table (self, part), self->samples);
  }
}

static gboolean
decode_parts (Gathering *self, GError **error)
{
  tl_parallel_for (self->n_parts, decode_part, self);
  return !g_cancellable_set_error_if_cancelled (self->build->cancellable, error);
}

/* Turns the counts into the places where each part's events of each row begin. */
static void
assign_places (Gathering *self, PrvSelection *selection)
{
  guint32 n_rows = self->build->layout->n_rows;

  selection->row_starts = g_new0 (gsize, n_rows + 1);
  for (guint32 row = 0; row < n_rows; row++) {
    for (gsize part = 0; part < self->n_parts; part++) {
      gsize *entry = &get_table (self, part)[row];
      gsize count = *entry;

      *entry = selection->n_samples;
      selection->n_samples += count;
    }
    selection->row_starts[row + 1] = selection->n_samples;
  }
}

static void
sort_row (gsize row, guint worker, gpointer data)
{
  Gathering *self = data;
  GError *error = NULL;

  if (g_atomic_pointer_get (&self->error) == NULL &&
      !prv_samples_sort (self->build, self->samples + self->selection->row_starts[row],
                         prv_selection_get_row (self->selection, row).length, &error) &&
      !g_atomic_pointer_compare_and_exchange (&self->error, NULL, error))
    g_error_free (error);
}

PrvSelection *
prv_selection_new (const PrvBuild *build, const guint32 *types, guint n_types, GError **error)
{
  g_autoptr (PrvSelection) self = g_new0 (PrvSelection, 1);
  g_autofree gsize *tables = NULL;
  Gathering gathering = { build, types, n_types, .selection = self };
  gsize size;

  g_return_val_if_fail (n_types <= PRV_MAX_SELECTED_TYPES, NULL);

  gathering.blocks = tl_trace_get_kept (build->trace, PRV_KEPT_EVENTS, NULL);
  gathering.offsets = tl_trace_get_kept (build->trace, PRV_KEPT_EVENT_BLOCKS, &size);
  gathering.n_blocks = size / sizeof (guint64);
  gathering.n_parts = MIN (gathering.n_blocks, tl_parallel_get_n_workers ());
  gathering.tables = tables =
      g_new0 (gsize, gathering.n_parts * (build->layout->n_rows + TABLE_GAP));
  if (!decode_parts (&gathering, error))
    return NULL;

  assign_places (&gathering, self);
  self->column = tl_view_builder_new_scratch (build->builder);
  if (!tl_column_grow (self->column, MAX (self->n_samples, 1) * sizeof (PrvSample), error))
    return NULL;
  gathering.samples = self->samples = tl_column_get_data (self->column, NULL);
  if (!decode_parts (&gathering, error))
    return NULL;
  tl_parallel_for (build->layout->n_rows, sort_row, &gathering);
  if (gathering.error == NULL)
    return g_steal_pointer (&self);
  g_propagate_error (error, gathering.error);
  return NULL;
}

void
prv_selection_free (PrvSelection *self)
{
  g_clear_pointer (&self->column, tl_column_free);
  g_free (self->row_starts);
  g_free (self);
}
