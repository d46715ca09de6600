#include "tl-plot-shapes-private.h"

#include <glib/gi18n-lib.h>

#include "tl-format.h"

/* Beyond this, the length of an axis would overflow. */
#define LARGEST 1e300

void
tl_bounds_include (TlBounds *self, const TlAxisInfo *axis, double value)
{
  if (fabs (value) <= LARGEST && (!axis->log || value > 0))
    *self = (TlBounds){ MIN (self->low, value), MAX (self->high, value) };
}

static gboolean
is_beyond (const TlAxisInfo *axis, double value)
{
  return (axis->has_min && value < axis->min) || (axis->has_max && value > axis->max);
}

gboolean
tl_plot_shapes_admit (TlPlotShapes *self, double x, double y)
{
  const TlPlotInfo *info = &self->plot->info;

  /* Limits on x, and on both axes of a heat map, choose what the plot is about. */
  if (isnan (x) || isnan (y) || is_beyond (info->x, x) ||
      (info->type == TL_PLOT_HEAT_MAP && is_beyond (info->y, y)))
    return FALSE;

  if (fabs (x) > LARGEST || fabs (y) > LARGEST)
    self->n_infinite++;
  else if ((info->x->log && x <= 0) || (info->y->log && y <= 0))
    self->n_not_positive++;
  else if (is_beyond (info->y, y))
    self->n_beyond++;
  else
    return TRUE;
  return FALSE;
}

TlShape
tl_shape_from_point (const TlPlot *plot, guint series, gsize point)
{
  const TlSeriesInfo *info = &tl_plot_get_series (plot, series)->info;

  return (TlShape){
    .series = series,
    .point = point,
    .x = tl_series_number (info->x, point),
    .y = tl_series_number (info->y, point),
    .range = { tl_series_number (info->low, point), tl_series_number (info->high, point) },
    .box = { TL_NO_BOUNDS, TL_NO_BOUNDS },
    .value = tl_series_number (info->values, point),
  };
}

void
tl_plot_shapes_add (TlPlotShapes *self, const TlShape *shape, gboolean stretches)
{
  const TlPlotInfo *info = &self->plot->info;
  TlSeriesShapes *series = &self->series[shape->series];
  gboolean has_range = !tl_bounds_are_empty (shape->range);
  const double xs[] = { shape->x, shape->box[0].low, shape->box[0].high };
  const double ys[] = { shape->y, shape->box[1].low, shape->box[1].high,
                        has_range ? shape->range.low : NAN, has_range ? shape->range.high : NAN };

  if (series->n_shapes++ == 0)
    series->first = self->shapes->len;
  g_array_append_vals (self->shapes, shape, 1);
  self->has_ranges |= has_range;

  for (gsize i = 0; stretches && i < G_N_ELEMENTS (xs); i++)
    tl_bounds_include (&self->x, info->x, xs[i]);
  for (gsize i = 0; stretches && i < G_N_ELEMENTS (ys); i++)
    tl_bounds_include (&self->y, info->y, ys[i]);
}

static void
add_points (TlPlotShapes *self, guint series)
{
  const TlPlotInfo *plot = &self->plot->info;
  const TlSeriesInfo *info = &tl_plot_get_series (self->plot, series)->info;
  gboolean is_line = info->reference || plot->type == TL_PLOT_LINES;
  gboolean over_cells = plot->type == TL_PLOT_HEAT_MAP;
  gboolean follows = FALSE;

  for (gsize i = 0; i < info->n_points; i++) {
    TlShape shape = tl_shape_from_point (self->plot, series, i);

    /* Over cells, a line runs on to the edge of the map, where it is cut. */
    shape.is_joined = is_line && follows;
    follows = over_cells ? isfinite (shape.x) && isfinite (shape.y) &&
                               (!plot->x->log || shape.x > 0) && (!plot->y->log || shape.y > 0)
                         : tl_plot_shapes_admit (self, shape.x, shape.y);
    if (follows)
      tl_plot_shapes_add (self, &shape, !over_cells);
  }
}

/* Returns: whether some file has several series, so that a file's colour would not do for each */
static gboolean
has_siblings (const TlPlot *plot)
{
  guint last = TL_NONE;

  for (guint i = 0; i < plot->series->len; i++) {
    const TlSeries *series = tl_plot_get_series (plot, i);

    if (series->info.reference)
      continue;
    if (series->file == last)
      return TRUE;
    last = series->file;
  }
  return FALSE;
}

/* A file keeps its colour from plot to plot, and a part of a stack from file to file. */
static void
assign_styles (TlPlotShapes *self)
{
  const TlPlot *plot = self->plot;
  gboolean by_file = !has_siblings (plot) && !plot->info.stacked;
  g_autoptr (GHashTable) parts = g_hash_table_new (g_str_hash, g_str_equal);
  guint n_plain = 0;
  guint n_references = 0;

  for (guint i = 0; i < plot->series->len; i++) {
    const TlSeries *series = tl_plot_get_series (plot, i);
    const char *name = series->info.name;
    guint style = series->info.reference ? n_references++ : n_plain++;

    if (plot->info.stacked && name != NULL) {
      if (!g_hash_table_contains (parts, name))
        g_hash_table_insert (parts, (gpointer) name, GUINT_TO_POINTER (g_hash_table_size (parts)));
      style = GPOINTER_TO_UINT (g_hash_table_lookup (parts, name));
    }
    self->series[i].style = by_file && !series->info.reference ? series->file : style;
    self->series[i].panel = plot->info.type == TL_PLOT_HEAT_MAP ? MAX (n_plain, 1) - 1 : 0;
    self->n_panels = self->series[i].panel + 1;
  }
}

TlPlotShapes *
tl_plot_shapes_new (TlPlot *plot)
{
  TlPlotShapes *self = g_new (TlPlotShapes, 1);
  TlPlotType type = plot->info.type;

  *self = (TlPlotShapes){
    .plot = tl_plot_ref (plot),
    .shapes = g_array_new (FALSE, FALSE, sizeof (TlShape)),
    .series = g_new0 (TlSeriesShapes, plot->series->len + 1),
    .labels = g_ptr_array_new_with_free_func (g_free),
    .n_slots = 1,
    .n_panels = 1,
    .x = TL_NO_BOUNDS,
    .y = TL_NO_BOUNDS,
    .colour = TL_NO_BOUNDS,
  };
  assign_styles (self);

  if (type == TL_PLOT_BARS)
    tl_plot_shapes_add_bars (self);
  if (type == TL_PLOT_HISTOGRAM)
    tl_plot_shapes_add_bins (self);
  for (guint i = 0; type != TL_PLOT_BARS && i < plot->series->len; i++) {
    if (tl_plot_get_series (plot, i)->info.reference || type == TL_PLOT_LINES ||
        type == TL_PLOT_SCATTER)
      add_points (self, i);
    else if (type == TL_PLOT_HEAT_MAP)
      tl_plot_shapes_add_cells (self, i);
  }
  return self;
}

void
tl_plot_shapes_free (TlPlotShapes *self)
{
  tl_plot_unref (self->plot);
  g_array_unref (self->shapes);
  g_ptr_array_unref (self->labels);
  g_free (self->series);
  g_free (self);
}

char *
tl_plot_shapes_explain (const TlPlotShapes *self)
{
  GString *text = g_string_new (NULL);

#define COUNTED(one, many, count) \
  if ((count) > 0) { \
    g_string_append (text, text->len > 0 ? " " : ""); \
    g_string_append_printf (text, g_dngettext (GETTEXT_PACKAGE, one, many, count), \
                            tl_format_count ((gint64) (count)).text); \
  }
  COUNTED ("The log axis leaves out %s point that is not above 0.",
           "The log axis leaves out %s points that are not above 0.", self->n_not_positive);
  COUNTED ("%s infinite value is left out.", "%s infinite values are left out.", self->n_infinite);
  COUNTED ("%s point lies beyond the axis.", "%s points lie beyond the axis.", self->n_beyond);
  COUNTED ("%s cell is grey: the log scale has no colour for 0 or less.",
           "%s cells are grey: the log scale has no colour for 0 or less.", self->n_uncoloured);
#undef COUNTED
  return g_string_free (text, text->len == 0);
}
