#include "prv-states.h"

#include "prv-codes.h"
#include "prv-legend.h"

/* Marks are kept row by row in file order, as a change of time and a value. */
typedef struct {
  PrvBytes bytes;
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
prv_state_store_new (TlTrace *trace, guint32 n_rows)
{
  PrvStateStore *self = g_new (PrvStateStore, 1);

  *self = (PrvStateStore){ trace, g_new0 (Row, n_rows), n_rows, prv_legend_new () };
  return self;
}

void
prv_state_store_free (PrvStateStore *self)
{
  for (guint32 i = 0; i < self->n_rows; i++)
    prv_bytes_clear (&self->rows[i].bytes);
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

void
prv_state_store_add (PrvStateStore *self, const PrvState *states, gsize n_states)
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
  }
}

gboolean
prv_state_store_finish (PrvStateStore *self, GError **error)
{
  TlColumn *marks = tl_trace_keep (self->trace, PRV_KEPT_STATES);
  TlColumn *index = tl_trace_keep (self->trace, PRV_KEPT_STATE_INDEX);
  guint64 offset = 0;

  for (guint32 i = 0; i < self->n_rows; i++) {
    Row *row = &self->rows[i];

    if (row->has_end)
      add_mark (row, row->end, PRV_STATE_IDLE);
    if (!tl_column_append (index, &(IndexEntry){ offset, row->n_marks }, sizeof (IndexEntry),
                           error) ||
        !tl_column_append (marks, row->bytes.data, row->bytes.size, error))
      return FALSE;
    offset += row->bytes.size;
    prv_bytes_clear (&row->bytes);
  }
  return prv_pad_column (marks, error);
}

gboolean
prv_state_store_has_running (const PrvStateStore *self)
{
  return self->has_running;
}

PrvSample *
prv_states_load_marks (const TlTrace *trace, guint32 row, gsize *length, GError **error)
{
  const IndexEntry *index = tl_trace_get_kept (trace, PRV_KEPT_STATE_INDEX, NULL);
  const guint8 *at = tl_trace_get_kept (trace, PRV_KEPT_STATES, NULL);
  gsize n_marks = index[row].n_marks;
  PrvSample *marks = prv_samples_allocate (n_marks, error);
  gint64 time = -prv_layout_get (trace)->shift;

  if (marks == NULL)
    return NULL;

  at += index[row].offset;
  for (gsize i = 0; i < n_marks; i++) {
    time += prv_take_signed_varint (&at);
    marks[i] = (PrvSample){ time, (gint64) prv_take_varint (&at) };
  }
  prv_samples_sort (marks, n_marks);
  *length = n_marks;
  return marks;
}

static gboolean
write_states (guint32 row, PrvSpanWriter *writer, gconstpointer data, GError **error)
{
  const StateView *view = data;
  gsize length = 0;
  g_autofree PrvSample *loaded = prv_states_load_marks (view->build->trace, row, &length, error);
  PrvSamples marks = { loaded, length };

  for (gsize i = 0; i < length; i++)
    if (loaded[i].value != PRV_STATE_IDLE)
      prv_span_writer_add (writer, 0, loaded[i].time,
                           prv_samples_get_end (marks, i, view->build->layout->end),
                           prv_legend_get_label (view->legend, loaded[i].value), 0);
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
