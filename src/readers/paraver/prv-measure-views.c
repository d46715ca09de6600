#include "prv-measure-views.h"

#include "prv-codes.h"
#include "prv-event-types.h"
#include "prv-legend.h"
#include "prv-selection.h"
#include "prv-states.h"

#define NANOSECONDS_PER_SECOND 1e9

typedef struct {
  const PrvBuild *build;
  guint32 label;
  double divisor;
  PrvSelection *counts;
  PrvSelection *cycles; /* (nullable): what the counts are divided by */
  PrvSelection *set_changes;
} MeasureView;

/* Walks through the intervals in which one counter of one thread counted something. */
typedef struct {
  gint64 start;
  gint64 end;
  double count;

  PrvSamples readings;    /* those that are left */
  PrvSamples set_changes; /* likewise */
} Interval;

static void
measure_view_clear (MeasureView *self)
{
  g_clear_pointer (&self->counts, prv_selection_free);
  g_clear_pointer (&self->cycles, prv_selection_free);
  g_clear_pointer (&self->set_changes, prv_selection_free);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (MeasureView, measure_view_clear)

static PrvSample
take_first (PrvSamples *samples)
{
  samples->length--;
  return *samples->at++;
}

static Interval
begin_intervals (const MeasureView *view, const PrvSelection *counter, guint32 row)
{
  const PrvLayout *layout = view->build->layout;
  Interval interval = {
    .end = layout->start,
    .readings = prv_selection_get_row (counter, row),
    .set_changes = prv_selection_get_row (view->set_changes, row),
  };

  /* After a cut, the first reading counts from a time that is no longer known. */
  if (layout->start_was_cut && interval.readings.length > 0)
    interval.end = take_first (&interval.readings).time;
  return interval;
}

/* Moves to the first interval that ends after @time. A reading counts from the one before it, or
 * from a later change of counter set, before which the counter may not have been running. */
static gboolean
seek_interval (Interval *self, gint64 time)
{
  while (self->end <= time || self->count == 0) {
    PrvSample reading;

    if (self->readings.length == 0)
      return FALSE;
    reading = take_first (&self->readings);
    self->start = self->end;
    self->end = reading.time;
    while (self->set_changes.length > 0 && self->set_changes.at->time < reading.time) {
      gint64 change = take_first (&self->set_changes).time;

      self->start = MAX (self->start, change);
    }
    self->count = self->end > self->start ? (double) reading.value : 0;
  }
  return TRUE;
}

static double
get_length (const Interval *self)
{
  return (double) (self->end - self->start);
}

static gboolean
write_rates (guint32 row, PrvSpanWriter *writer, gconstpointer data, GError **error)
{
  const MeasureView *view = data;
  Interval counts = begin_intervals (view, view->counts, row);

  while (prv_span_writer_is_open (writer) && seek_interval (&counts, counts.end))
    prv_span_writer_add (writer, 0, counts.start, counts.end, view->label,
                         counts.count / view->divisor * NANOSECONDS_PER_SECOND /
                             get_length (&counts));
  return TRUE;
}

/* Writes the parts of one burst that lie in intervals of @counts, and of @cycles unless NULL. */
static void
write_counted_parts (const MeasureView *view, PrvSpanWriter *writer, gint64 from, gint64 to,
                     Interval *counts, Interval *cycles)
{
  while (from < to && prv_span_writer_is_open (writer) && seek_interval (counts, from) &&
         (cycles == NULL || seek_interval (cycles, from))) {
    gint64 start = MAX (from, counts->start);
    gint64 end = MIN (to, counts->end);
    double value = counts->count;

    if (cycles != NULL) {
      start = MAX (start, cycles->start);
      end = MIN (end, cycles->end);
      value = value / cycles->count * (get_length (cycles) / get_length (counts));
    }
    prv_span_writer_add (writer, 0, start, end, view->label, value);
    from = end;
  }
}

static gboolean
write_bursts (guint32 row, PrvSpanWriter *writer, gconstpointer data, GError **error)
{
  const MeasureView *view = data;
  PrvSamples marks = { 0 };
  g_autoptr (TlColumn) loaded = prv_states_load_marks (view->build, row, &marks, error);
  Interval counts = { 0 };
  Interval cycles = { 0 };

  if (view->counts != NULL)
    counts = begin_intervals (view, view->counts, row);
  if (view->cycles != NULL)
    cycles = begin_intervals (view, view->cycles, row);

  for (gsize i = 0; i < marks.length && prv_span_writer_is_open (writer); i++) {
    gint64 end = prv_samples_get_end (marks, i, view->build->layout->end);

    if (marks.at[i].value != PRV_STATE_RUNNING)
      continue;
    if (view->counts == NULL)
      prv_span_writer_add (writer, 0, marks.at[i].time, end, view->label, 0);
    else
      write_counted_parts (view, writer, marks.at[i].time, end, &counts,
                           view->cycles != NULL ? &cycles : NULL);
  }
  return loaded != NULL;
}

static gboolean
select_type (const PrvBuild *build, guint32 type, PrvSelection **selection, GError **error)
{
  *selection = prv_selection_new (build, &type, 1, error);
  return *selection != NULL;
}

static gboolean
select_counter (MeasureView *view, guint32 type, GError **error)
{
  return select_type (view->build, type, &view->counts, error) &&
         select_type (view->build, PRV_TYPE_COUNTER_SET, &view->set_changes, error);
}

static MeasureView
begin_burst_view (const PrvBuild *build, const PrvPcf *pcf)
{
  const char *name = prv_pcf_get_state_name (pcf, PRV_STATE_RUNNING);

  return (MeasureView){ build, prv_legend_define_measure (build->builder, name) };
}

gboolean
prv_build_useful_duration (const PrvBuild *build, const PrvPcf *pcf, GError **error)
{
  MeasureView view = begin_burst_view (build, pcf);

  return prv_build_rows (build, TL_MEASURE_DURATION, write_bursts, &view, error);
}

gboolean
prv_build_useful_instructions (const PrvBuild *build, const PrvPcf *pcf, GError **error)
{
  g_auto (MeasureView) view = begin_burst_view (build, pcf);

  return select_counter (&view, PRV_TYPE_INSTRUCTIONS, error) &&
         prv_build_rows (build, TL_MEASURE_VALUE, write_bursts, &view, error);
}

gboolean
prv_build_ipc (const PrvBuild *build, const PrvPcf *pcf, GError **error)
{
  g_auto (MeasureView) view = begin_burst_view (build, pcf);

  return select_counter (&view, PRV_TYPE_INSTRUCTIONS, error) &&
         select_type (build, PRV_TYPE_CYCLES, &view.cycles, error) &&
         prv_build_rows (build, TL_MEASURE_VALUE, write_bursts, &view, error);
}

gboolean
prv_build_rate (const PrvBuild *build, const PrvPcf *pcf, guint32 type, GError **error)
{
  g_autofree char *name = prv_event_type_dup_name (pcf, type);
  g_auto (MeasureView) view = {
    .build = build,
    .label = prv_legend_define_measure (build->builder, name),
    .divisor = prv_pcf_get_divisor (pcf, type),
  };

  return select_counter (&view, type, error) &&
         prv_build_rows (build, TL_MEASURE_VALUE, write_rates, &view, error);
}
