#include "prv-states.h"

#include "prv-codes.h"
#include "prv-legend.h"

/* Small, because there may be very many rows. */
#define MAX_RECENT_SIZE 256

/* Marks are kept row by row in file order, as a change of time and a value. */
typedef struct {
  TlColumn *earlier; /* (nullable) */
  PrvBytes bytes;    /* the most recent */
  gsize n_marks;
  gint64 last_time;
  gboolean has_end; /* the last record's end is not written yet */
  gint64 end;
} Row;

/* One for each row, in PRV_KEPT_STATE_INDEX. */
typedef struct {
  guint64 offset; /* into PRV_KEPT_STATES */
  guint64 n_marks;
} IndexEntry;

struct _PrvStateStore {
  TlTrace *trace;
  TlViewBuilder *builder;
  Row *rows;
  guint32 n_rows;
  PrvLegend *legend;
  gboolean has_running;
};

typedef struct {
  const PrvBuild *build;
  const PrvLegend *legend;
} StateView;

PrvStateStore *
prv_state_store_new (TlTrace *trace, TlViewBuilder *builder, guint32 n_rows)
{
  PrvStateStore *self = g_new (PrvStateStore, 1);

  *self = (PrvStateStore){ trace, builder, g_new0 (Row, n_rows), n_rows, prv_legend_new () };
  return self;
}

static void
clear_row (Row *row)
{
  g_clear_pointer (&row->earlier, tl_column_free);
  prv_bytes_clear (&row->bytes);
}

void
prv_state_store_free (PrvStateStore *self)
{
  for (guint32 i = 0; i < self->n_rows; i++)
    clear_row (&self->rows[i]);
  prv_legend_free (self->legend);
  g_free (self->rows);
  g_free (self);
}

PRV_INLINE void
add_mark (Row *row, gint64 time, guint32 value)
{
  guint8 *at = prv_bytes_reserve (&row->bytes, 2 * PRV_VARINT_SIZE);

  at = prv_put_signed_varint (at, time - row->last_time);
  prv_bytes_extend (&row->bytes, prv_put_varint (at, value));
  row->last_time = time;
  row->n_marks++;
}

static gboolean
set_aside (PrvStateStore *self, Row *row, GError **error)
{
  gsize size = row->bytes.size;

  if (row->earlier == NULL)
    row->earlier = tl_view_builder_new_scratch (self->builder);
  row->bytes.size = 0;
  return tl_column_append (row->earlier, row->bytes.data, size, error);
}

gboolean
prv_state_store_add (PrvStateStore *self, const PrvState *states, gsize n_states, GError **error)
{
  for (gsize i = 0; i < n_states; i++) {
    const PrvState *state = &states[i];
    Row *row = &self->rows[state->row];

    /* An end can never show if the thread's next record begins at the same instant. */
    if (row->has_end && row->end != state->begin)
      add_mark (row, row->end, PRV_STATE_IDLE);
    add_mark (row, state->begin, state->value);
    row->has_end = state->end != PRV_NO_END;
    row->end = state->end;

    prv_legend_add (self->legend, state->value);
    self->has_running |= (state->value == PRV_STATE_RUNNING) & (state->end != state->begin);
    if (G_UNLIKELY (row->bytes.size > MAX_RECENT_SIZE - 4 * PRV_VARINT_SIZE) &&
        !set_aside (self, row, error))
      return FALSE;
  }
  return TRUE;
}

gboolean
prv_state_store_finish (PrvStateStore *self, GError **error)
{
  TlColumn *marks = tl_trace_keep (self->trace, PRV_KEPT_STATES);
  TlColumn *index = tl_trace_keep (self->trace, PRV_KEPT_STATE_INDEX);
  guint64 offset = 0;

  for (guint32 i = 0; i < self->n_rows; i++) {
    Row *row = &self->rows[i];
    gsize size = 0;
    const void *earlier = row->earlier != NULL ? tl_column_get_data (row->earlier, &size) : NULL;

    if (row->has_end)
      add_mark (row, row->end, PRV_STATE_IDLE);
    if (!tl_column_append (index, &(IndexEntry){ offset, row->n_marks }, sizeof (IndexEntry),
                           error) ||
        !tl_column_append (marks, earlier, size, error) ||
        !tl_column_append (marks, row->bytes.data, row->bytes.size, error))
      return FALSE;
    offset += size + row->bytes.size;
    clear_row (row);
  }
  return prv_pad_column (marks, error);
}

gboolean
prv_state_store_has_running (const PrvStateStore *self)
{
  return self->has_running;
}

TlColumn *
prv_states_load_marks (const PrvBuild *build, guint32 row, PrvSamples *marks, GError **error)
{
  const IndexEntry *index = tl_trace_get_kept (build->trace, PRV_KEPT_STATE_INDEX, NULL);
  const guint8 *at = tl_trace_get_kept (build->trace, PRV_KEPT_STATES, NULL);
  g_autoptr (TlColumn) column = tl_view_builder_new_scratch (build->builder);
  gsize n_marks = index[row].n_marks;
  gint64 time = -build->layout->shift;
  PrvSample *samples;

  if (!tl_column_grow (column, n_marks * sizeof *samples, error))
    return NULL;

  samples = tl_column_get_data (column, NULL);
  at += index[row].offset;
  for (gsize i = 0; i < n_marks; i++) {
    if (!prv_build_check (build, i, error))
      return NULL;
    time += prv_take_signed_varint (&at);
    samples[i] = (PrvSample){ time, (gint64) prv_take_varint (&at) };
  }
  if (!prv_samples_sort (build, samples, n_marks, error))
    return NULL;
  *marks = (PrvSamples){ samples, n_marks };
  return g_steal_pointer (&column);
}

static gboolean
write_states (guint32 row, PrvSpanWriter *writer, gconstpointer data, GError **error)
{
  const StateView *view = data;
  PrvSamples marks = { 0 };
  g_autoptr (TlColumn) loaded = prv_states_load_marks (view->build, row, &marks, error);

  for (gsize i = 0; i < marks.length && prv_span_writer_is_open (writer); i++)
    if (marks.at[i].value != PRV_STATE_IDLE)
      prv_span_writer_add (writer, 0, marks.at[i].time,
                           prv_samples_get_end (marks, i, view->build->layout->end),
                           prv_legend_get_label (view->legend, marks.at[i].value), 0);
  return loaded != NULL;
}

gboolean
prv_state_store_build_view (PrvStateStore *self, const PrvBuild *build, const PrvPcf *pcf,
                            GError **error)
{
  prv_legend_define_states (self->legend, build->builder, pcf);
  return prv_build_rows (build, TL_MEASURE_NONE, write_states, &(StateView){ build, self->legend },
                         error);
}
