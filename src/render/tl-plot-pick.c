/* What lies under the pointer in a plot, and its values in words. */
#include "tl-plot-layout.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#define REACH 16
#define REACH_OVER_CELLS 4

/* A bar or a bin that is short, or has no length at all, is hit anywhere along its line. */
static double
get_distance (const TlPlotLayout *self, const TlShape *shape, double x, double y)
{
  TlRect rect = tl_plot_layout_place (self, shape);
  double across = MAX (MAX (rect.x - x, x - tl_rect_right (rect)), 0);
  double up = MAX (MAX (rect.y - y, y - tl_rect_bottom (rect)), 0);
  gboolean is_map = self->info->type == TL_PLOT_HEAT_MAP;
  gboolean lying = self->info->type == TL_PLOT_BARS && self->info->horizontal;

  /* Points come before boxes, which they are drawn over. */
  if (tl_bounds_are_empty (shape->box[0]))
    return hypot (across, up) <= (is_map ? REACH_OVER_CELLS : REACH) ? hypot (across, up)
                                                                     : INFINITY;
  if ((lying ? up : across) > 0 || (is_map && up > 0))
    return INFINITY;

  /* Of bins that cover each other, the lowest would otherwise be out of reach. */
  return REACH + across + up + (self->info->type == TL_PLOT_HISTOGRAM ? rect.height / 1e6 : 0);
}

const TlShape *
tl_plot_pick (const TlPlotLayout *self, double x, double y)
{
  const TlShape *best = NULL;
  double least = G_MAXDOUBLE;

  for (guint i = 0; self->panels->len > 0 && i < self->shapes->shapes->len; i++) {
    const TlShape *shape = tl_plot_shapes_get (self->shapes, i);
    TlRect panel = tl_plot_layout_get_panel (self, shape->series)->rect;
    double distance = tl_rect_contains (tl_rect_inset (panel, -4, -4), x, y)
                          ? get_distance (self, shape, x, y)
                          : INFINITY;

    if (distance <= least) {
      best = shape;
      least = distance;
    }
  }
  return best;
}

static void
append_line (GString *text, const char *line)
{
  g_autofree char *printable = line != NULL ? tl_format_printable (line) : NULL;

  if (printable != NULL && *printable != '\0')
    g_string_append_printf (text, "%s%s", text->len > 0 ? "\n" : "", printable);
}

static void
append_fact (GString *text, const char *title, const char *value)
{
  g_autofree char *line =
      title != NULL ? g_strdup_printf (_ ("%s: %s"), title, value) : g_strdup (value);

  append_line (text, line);
}

static void
append_value (GString *text, const TlAxisInfo *axis, double value)
{
  g_autofree char *described = tl_axis_info_describe (axis, value);

  append_fact (text, axis->title, described);
}

static void
append_range (GString *text, const char *title, const TlAxisInfo *axis, TlBounds range)
{
  g_autofree char *low = tl_axis_info_describe (axis, range.low);
  g_autofree char *high = tl_axis_info_describe (axis, range.high);
  g_autofree char *both = g_strconcat (low, " – ", high, NULL);

  append_fact (text, title, both);
}

char *
tl_plot_describe (const TlPlotLayout *self, const TlShape *shape)
{
  const TlPlotInfo *info = self->info;
  const TlSeries *series = tl_plot_get_series (self->shapes->plot, shape->series);
  gboolean is_box = !tl_bounds_are_empty (shape->box[0]);
  g_autofree char *name = tl_series_dup_name (series);
  g_auto (GStrv) hints = NULL;
  GString *text = g_string_new (NULL);

  append_line (text, name);
  if (info->type == TL_PLOT_HISTOGRAM && is_box) {
    append_range (text, info->x->title, info->x, shape->box[0]);
    append_value (text, info->y, shape->y);
    return g_string_free (text, FALSE);
  }

  append_line (text, tl_series_text (series->info.labels, shape->point));
  if (info->type != TL_PLOT_BARS)
    append_value (text, info->x, shape->x);
  append_value (text, info->y, shape->y);
  if (!tl_bounds_are_empty (shape->range))
    append_range (text, info->range_title != NULL ? info->range_title : _ ("Range"), info->y,
                  (TlBounds){ series->info.low[shape->point], series->info.high[shape->point] });
  if (info->type == TL_PLOT_HEAT_MAP && is_box)
    append_value (text, info->colour, shape->value);

  if (tl_series_text (series->info.hints, shape->point) != NULL)
    hints = g_strsplit (series->info.hints[shape->point], "\n", -1);
  for (guint i = 0; hints != NULL && hints[i] != NULL; i++)
    append_line (text, hints[i]);
  return g_string_free (text, FALSE);
}
