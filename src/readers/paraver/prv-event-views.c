#include "prv-event-views.h"

#include "prv-codes.h"
#include "prv-legend.h"
#include "prv-selection.h"

typedef struct {
  const PrvSelection *events;
  gint64 end;
  const PrvLegend *legend; /* NULL for a quantity, which has these two instead */
  guint32 label;
  double divisor;
} EventView;

static inline void
write_span (const EventView *view, PrvSpanWriter *writer, guint32 level, PrvSample entry,
            gint64 end)
{
  if (view->legend != NULL)
    prv_span_writer_add (writer, level, entry.time, end,
                         prv_legend_get_label (view->legend, entry.value), 0);
  else
    prv_span_writer_add (writer, level, entry.time, end, view->label,
                         (double) entry.value / view->divisor);
}

static gboolean
write_last_values (guint32 row, PrvSpanWriter *writer, gconstpointer data, GError **error)
{
  const EventView *view = data;
  PrvSamples events = prv_selection_get_row (view->events, row);

  for (gsize i = 0; i < events.length && prv_span_writer_is_open (writer); i++)
    if (events.at[i].value != 0)
      write_span (view, writer, 0, events.at[i], prv_samples_get_end (events, i, view->end));
  return TRUE;
}

static void
pop_value (const EventView *view, PrvSpanWriter *writer, GArray *stack, gint64 time)
{
  guint32 level = stack->len - 1;

  write_span (view, writer, level, g_array_index (stack, PrvSample, level), time);
  g_array_set_size (stack, level);
}

static gboolean
write_stacked_values (guint32 row, PrvSpanWriter *writer, gconstpointer data, GError **error)
{
  const EventView *view = data;
  PrvSamples events = prv_selection_get_row (view->events, row);
  g_autoptr (GArray) stack = g_array_new (FALSE, FALSE, sizeof (PrvSample));

  for (gsize i = 0; i < events.length && prv_span_writer_is_open (writer); i++) {
    if (events.at[i].value != 0)
      g_array_append_val (stack, events.at[i]);
    else if (stack->len > 0)
      pop_value (view, writer, stack, events.at[i].time);
  }
  /* Outermost first: a new lane above the others has to move them all. */
  for (guint32 level = 0; level < stack->len && prv_span_writer_is_open (writer); level++)
    write_span (view, writer, level, g_array_index (stack, PrvSample, level), view->end);
  return TRUE;
}

static gboolean
build_named_values (const PrvBuild *build, const PrvPcf *pcf, const guint32 *types, guint n_types,
                    PrvRowFunc write_row, GError **error)
{
  g_autoptr (PrvSelection) events = prv_selection_new (build, types, n_types, error);
  g_autoptr (PrvLegend) legend = prv_legend_new ();

  if (events == NULL)
    return FALSE;
  for (gsize i = 0; i < events->n_samples; i++) {
    if (!prv_build_check (build, i, error))
      return FALSE;
    prv_legend_add (legend, events->samples[i].value);
  }
  prv_legend_define_events (legend, build->builder, pcf, types, n_types);
  return prv_build_rows (build, TL_MEASURE_NONE, write_row,
                         &(EventView){ events, build->layout->end, legend }, error);
}

static gboolean
build_quantity (const PrvBuild *build, const PrvPcf *pcf, guint32 type, PrvRowFunc write_row,
                GError **error)
{
  g_autoptr (PrvSelection) events = prv_selection_new (build, &type, 1, error);
  g_autofree char *name = prv_event_type_dup_name (pcf, type);
  EventView view = {
    .events = events,
    .end = build->layout->end,
    .label = prv_legend_define_measure (build->builder, name),
    .divisor = prv_pcf_get_divisor (pcf, type),
  };

  return events != NULL && prv_build_rows (build, TL_MEASURE_VALUE, write_row, &view, error);
}

gboolean
prv_build_event_view (const PrvBuild *build, const PrvPcf *pcf, const PrvEventType *type,
                      gboolean stacked, GError **error)
{
  PrvRowFunc write_row = stacked ? write_stacked_values : write_last_values;

  if (type->is_quantity)
    return build_quantity (build, pcf, type->number, write_row, error);
  return build_named_values (build, pcf, &type->number, 1, write_row, error);
}

gboolean
prv_build_mpi_view (const PrvBuild *build, const PrvPcf *pcf, GError **error)
{
  guint32 types[PRV_N_MPI_TYPES];

  for (guint i = 0; i < PRV_N_MPI_TYPES; i++)
    types[i] = PRV_TYPE_FIRST_MPI + i;
  return build_named_values (build, pcf, types, PRV_N_MPI_TYPES, write_last_values, error);
}
