#include "tl-plot.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#include "tl-view.h"

static const char *
keep_text (TlPlot *self, const char *text)
{
  return text != NULL && *text != '\0' ? tl_keep_text (self->strings, text) : NULL;
}

static const TlAxisInfo *
keep_axis (TlPlot *self, TlAxisInfo *copy, const TlAxisInfo *axis)
{
  if (axis != NULL)
    TL_COPY_SIZED (copy, axis);
  copy->size = sizeof *copy;
  copy->title = keep_text (self, copy->title);
  copy->unit = keep_text (self, copy->unit);
  copy->has_min = copy->has_min && fabs (copy->min) < 1e300 && (!copy->log || copy->min > 0);
  copy->has_max = copy->has_max && fabs (copy->max) < 1e300 && (!copy->log || copy->max > 0) &&
                  (!copy->has_min || copy->max > copy->min);
  return copy;
}

TlPlot *
tl_plot_new (const TlPlotInfo *info)
{
  TlPlot *self = g_atomic_rc_box_new0 (TlPlot);
  TlPlotInfo *copy = &self->info;

  self->series = g_array_new (FALSE, FALSE, sizeof (TlSeries));
  self->strings = g_string_chunk_new (256);
  self->arrays = g_ptr_array_new_with_free_func (g_free);

  TL_COPY_SIZED (copy, info);
  copy->size = sizeof *copy;
  copy->id = tl_keep_text (self->strings, copy->id);
  copy->title = tl_keep_text (self->strings, copy->title);
  copy->note = keep_text (self, copy->note);
  copy->group = keep_text (self, copy->group);
  copy->range_title = keep_text (self, copy->range_title);
  copy->x = keep_axis (self, &self->axes[0], copy->x);
  copy->y = keep_axis (self, &self->axes[1], copy->y);
  copy->colour = keep_axis (self, &self->axes[2], copy->colour);

  copy->stacked = copy->stacked && copy->type == TL_PLOT_BARS;
  if (copy->type == TL_PLOT_BARS)
    self->axes[0] = (TlAxisInfo){ sizeof (TlAxisInfo), copy->x->title };
  if (copy->type == TL_PLOT_HISTOGRAM) {
    self->axes[1].integer = TRUE;
    self->axes[1].title = copy->y->title != NULL ? copy->y->title : _ ("Count");
  }
  return self;
}

TlPlot *
tl_plot_ref (TlPlot *self)
{
  return g_atomic_rc_box_acquire (self);
}

static void
finalize (gpointer data)
{
  TlPlot *self = data;

  g_array_unref (self->series);
  g_string_chunk_free (self->strings);
  g_ptr_array_unref (self->arrays);
}

void
tl_plot_unref (TlPlot *self)
{
  g_atomic_rc_box_release_full (self, finalize);
}

static const double *
keep_numbers (TlPlot *self, const double *numbers, gsize count)
{
  double *copy = g_memdup2 (numbers, count * sizeof *copy);

  g_ptr_array_add (self->arrays, copy);
  return copy;
}

static const char *const *
keep_texts (TlPlot *self, const char *const *texts, gsize count)
{
  const char **copy = texts != NULL ? g_new (const char *, count) : NULL;

  for (gsize i = 0; copy != NULL && i < count; i++)
    copy[i] = keep_text (self, texts[i]);
  g_ptr_array_add (self->arrays, (gpointer) copy);
  return copy;
}

static void
add_series (TlPlot *self, const TlSeriesInfo *info, const char *source, guint file)
{
  TlSeries series = { .source = keep_text (self, source), .file = file };
  TlSeriesInfo *copy = &series.info;

  TL_COPY_SIZED (copy, info);
  copy->size = sizeof *copy;
  copy->name = keep_text (self, copy->name);
  copy->x = keep_numbers (self, copy->x, copy->n_points);
  copy->y = keep_numbers (self, copy->y, copy->n_points);
  copy->low = keep_numbers (self, copy->low, copy->n_points);
  copy->high = keep_numbers (self, copy->high, copy->n_points);
  copy->values = keep_numbers (self, copy->values, copy->n_points);
  copy->labels = keep_texts (self, copy->labels, copy->n_points);
  copy->hints = keep_texts (self, copy->hints, copy->n_points);
  g_array_append_val (self->series, series);
}

void
tl_plot_add_series (TlPlot *self, const TlSeriesInfo *info)
{
  g_return_if_fail (self != NULL && info != NULL);

  add_series (self, info, NULL, 0);
}

void
tl_plot_add_source (TlPlot *self, const TlPlot *other, const char *source, guint file)
{
  for (guint i = 0; i < other->series->len; i++)
    add_series (self, &tl_plot_get_series (other, i)->info, source, file);
}

const TlSeries *
tl_plot_get_series (const TlPlot *self, guint position)
{
  return &g_array_index (self->series, TlSeries, position);
}

const char *
tl_plot_type_get_id (TlPlotType type)
{
  static const char *const ids[] = { "lines", "bars", "scatter", "histogram", "heat-map" };

  return ids[type];
}

double
tl_axis_info_warp (const TlAxisInfo *self, double value)
{
  return self->log ? log10 (value) : value;
}

double
tl_axis_info_unwarp (const TlAxisInfo *self, double warped)
{
  return self->log ? pow (10, warped) : warped;
}

double
tl_series_number (const double *array, gsize point)
{
  return array != NULL ? array[point] : NAN;
}

const char *
tl_series_text (const char *const *array, gsize point)
{
  return array != NULL ? array[point] : NULL;
}
