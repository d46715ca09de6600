#include "tl-plot-layout.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#define TOP_GAP 10
#define RIGHT_GAP 22
#define TITLE_ROOM 20
#define TICK_GAP 8
#define COLOUR_BAR_WIDTH 12
#define MIN_PANEL_SIZE 16
#define MIN_PANEL_WIDTH 240
#define MAX_LABEL_SHARE 0.5
#define BAR_LABEL_ROOM 44
#define LEAST_HEIGHT 120
#define MAX_NAMED_POINTS 60
#define NAME_HEIGHT 12

static gboolean
lies_down (const TlPlotInfo *info)
{
  return info->type == TL_PLOT_BARS && info->horizontal;
}

static double
get_title_room (const TlAxisInfo *axis)
{
  return axis->title != NULL || (axis->unit != NULL && !axis->bytes) ? TITLE_ROOM : 0;
}

static guint
count_columns (const TlPlotShapes *shapes, double width)
{
  guint most = (guint) MAX (width / MIN_PANEL_WIDTH, 1);
  guint n_rows = (shapes->n_panels + most - 1) / most;

  return (shapes->n_panels + n_rows - 1) / n_rows;
}

static guint
count_rows (const TlPlotShapes *shapes, double width)
{
  guint n_columns = count_columns (shapes, width);

  return (shapes->n_panels + n_columns - 1) / n_columns;
}

double
tl_plot_measure (const TlPlotShapes *shapes, TlFonts *fonts, double width, gboolean brief,
                 gboolean least)
{
  g_autoptr (GArray) captions = tl_captions_new ();
  g_autoptr (GArray) keys = g_array_new (FALSE, FALSE, sizeof (TlPlotKey));
  double around =
      tl_plot_set_heading (shapes, fonts, (TlRect){ .width = width }, brief, captions, keys) +
      TOP_GAP + TL_AXIS_HEIGHT + TITLE_ROOM;
  double panel_width = width / count_columns (shapes, width);

  if (lies_down (&shapes->plot->info))
    return around + MAX (shapes->labels->len, 2) * (least ? MAX (15, 4.0 * shapes->n_slots)
                                                          : MAX (24, 16.0 * shapes->n_slots));
  return around + count_rows (shapes, width) * (least   ? LEAST_HEIGHT
                                                : brief ? CLAMP (0.5 * panel_width, 160, 220)
                                                        : MAX (0.5 * panel_width, 240));
}

/* Returns: (transfer full): a tick for each label of the bars that there is room for */
static GArray *
place_labels (const TlPlotShapes *shapes, const TlScale *scale, double least_room)
{
  GArray *ticks = g_array_new (FALSE, FALSE, sizeof (TlTick));
  double room = fabs (scale->to - scale->from) / scale->high;
  guint step = (guint) ceil (least_room / room);

  for (guint i = 0; i < shapes->labels->len; i += step) {
    const char *label = g_ptr_array_index (shapes->labels, i);
    TlTick tick = { tl_scale_place (scale, i + 0.5), tl_short_text ("%s", label), room * step };

    g_array_append_val (ticks, tick);
  }
  return ticks;
}

static GArray *
place_ticks (const TlPlotLayout *self, TlFonts *fonts, const TlScale *scale, gboolean across)
{
  if (self->info->type == TL_PLOT_BARS && scale->axis == self->info->x)
    return place_labels (self->shapes, scale, across ? 30 : 12);
  return tl_axis_place_values (fonts, scale, across);
}

static void
fit_scales (const TlPlotLayout *self, TlPlotPanel *panel)
{
  const TlPlotInfo *info = self->info;
  gboolean is_map = info->type == TL_PLOT_HEAT_MAP;
  TlBounds y = self->shapes->y;

  /* On a log axis bars have no foot, so they rise from the power of ten below the shortest. */
  if (info->y->log && (info->type == TL_PLOT_BARS || info->type == TL_PLOT_HISTOGRAM))
    y.low = pow (10, floor (log10 (y.low / 1.5)));
  panel->x = tl_scale_fit (info->x, self->shapes->x,
                           is_map || info->type == TL_PLOT_BARS ? TL_FIT_TIGHT : TL_FIT_ROOMY);
  panel->y = tl_scale_fit (info->y, y, is_map ? TL_FIT_TIGHT : TL_FIT_ROOMY);
}

/* Lengthens the axis of the bars by @room, for the numbers at their ends. */
static void
make_room_for_numbers (TlScale *scale, double room)
{
  double length = fabs (scale->to - scale->from);
  double extra = (scale->high - scale->low) * MIN (room / MAX (length - room, 1), 0.4);

  if (!scale->axis->log && scale->low < 0 && !scale->axis->has_min)
    scale->low -= extra;
  if ((scale->axis->log ? scale->high + extra < 300 : scale->high > 0) && !scale->axis->has_max)
    scale->high += extra;
}

/* Fits a panel and its ticks into @cell. */
static void
add_panel (TlPlotLayout *self, TlFonts *fonts, TlRect cell)
{
  gboolean down = lies_down (self->info);
  TlPlotPanel panel = { { 0, round (cell.y), 0, round (cell.height - TL_AXIS_HEIGHT) } };
  TlScale *up = down ? &panel.x : &panel.y;
  TlScale *across = down ? &panel.y : &panel.x;

  fit_scales (self, &panel);
  up->from = down ? panel.rect.y : tl_rect_bottom (panel.rect);
  up->to = down ? tl_rect_bottom (panel.rect) : panel.rect.y;
  if (self->info->type == TL_PLOT_BARS && !down)
    make_room_for_numbers (up, TL_PLOT_LINE_HEIGHT / 2.0);
  panel.up = place_ticks (self, fonts, up, FALSE);

  self->label_width =
      MIN (tl_axis_measure_labels (fonts, panel.up), floor (cell.width * MAX_LABEL_SHARE));
  panel.rect.x = round (cell.x + self->label_width + TICK_GAP);
  panel.rect.width = MAX (round (tl_rect_right (cell) - RIGHT_GAP) - panel.rect.x, 1);
  across->from = panel.rect.x;
  across->to = tl_rect_right (panel.rect);
  if (down && !self->info->stacked)
    make_room_for_numbers (across, BAR_LABEL_ROOM);
  panel.across = place_ticks (self, fonts, across, TRUE);
  g_array_append_val (self->panels, panel);
}

static void
add_upright_title (TlPlotLayout *self, const TlAxisInfo *axis, double x, TlRect beside)
{
  double length = beside.height + 2 * TOP_GAP;

  tl_captions_add (self->captions,
                   (TlCaption){ tl_axis_info_dup_title (axis),
                                TL_FONT_NORMAL,
                                { x - length / 2, beside.y + beside.height / 2, length, 0 },
                                0.5,
                                .upright = TRUE });
}

/* Marks an end of the colour scale that stands for further values too. */
static void
mark_open_end (TlPlotLayout *self, double limit, const char *sign)
{
  double place = tl_scale_place (&self->colour, limit);

  for (guint i = 0; i < self->colour_ticks->len; i++) {
    TlTick *tick = &g_array_index (self->colour_ticks, TlTick, i);

    if (fabs (tick->x - place) < 0.01 && tick->label.text[0] != '\0')
      tick->label = tl_short_text ("%s %s", sign, tick->label.text);
  }
}

/* Puts the colour scale on the right of @frames. Returns: the width that it takes */
static double
add_colour_bar (TlPlotLayout *self, TlFonts *fonts, TlRect frames)
{
  const TlAxisInfo *axis = self->info->colour;
  TlBounds bounds = self->shapes->colour;
  double width;

  self->colour = tl_scale_fit (axis, bounds, TL_FIT_LIMITS);
  self->colour.from = round (tl_rect_bottom (frames));
  self->colour.to = round (frames.y);
  self->colour_ticks = tl_axis_place_values (fonts, &self->colour, FALSE);
  if (axis->has_min && bounds.low < axis->min)
    mark_open_end (self, axis->min, "≤");
  if (axis->has_max && bounds.high > axis->max)
    mark_open_end (self, axis->max, "≥");

  width = COLOUR_BAR_WIDTH + TICK_GAP + tl_axis_measure_labels (fonts, self->colour_ticks) +
          get_title_room (axis);
  self->colour_bar = (TlRect){ round (tl_rect_right (frames) - width), self->colour.to,
                               COLOUR_BAR_WIDTH, self->colour.from - self->colour.to };
  add_upright_title (self, axis, tl_rect_right (frames) - TL_PLOT_LINE_HEIGHT / 2.0, frames);
  return width;
}

static void
name_panels (TlPlotLayout *self)
{
  const TlPlot *plot = self->shapes->plot;

  for (guint i = 0; i < plot->series->len; i++) {
    const TlSeries *series = tl_plot_get_series (plot, i);
    TlRect rect = tl_plot_layout_get_panel (self, i)->rect;

    if (!series->info.reference)
      tl_captions_add (self->captions,
                       (TlCaption){ tl_series_dup_name (series),
                                    TL_FONT_NORMAL,
                                    { rect.x, rect.y - TITLE_ROOM, rect.width, TITLE_ROOM } });
  }
}

static gboolean
has_named_panels (const TlPlotLayout *self)
{
  return self->info->type == TL_PLOT_HEAT_MAP &&
         (self->shapes->n_panels > 1 || tl_plot_get_series (self->shapes->plot, 0)->source != NULL);
}

/* Returns: FALSE if @area is too small */
static gboolean
add_panels (TlPlotLayout *self, TlFonts *fonts, TlRect area)
{
  const TlAxisInfo *up = lies_down (self->info) ? self->info->x : self->info->y;
  const TlAxisInfo *across = lies_down (self->info) ? self->info->y : self->info->x;
  guint n_columns = count_columns (self->shapes, area.width);
  guint n_rows = count_rows (self->shapes, area.width);
  double name_room = has_named_panels (self) ? TITLE_ROOM - 4 : 0;
  TlRect grid = { area.x + get_title_room (up), area.y, area.width - get_title_room (up),
                  area.height - get_title_room (across) };
  TlRect frames;

  /* A few bars on a high page would be slabs. */
  if (lies_down (self->info))
    grid.height = MIN (grid.height, TL_AXIS_HEIGHT + self->shapes->labels->len *
                                                         (32.0 + 16.0 * self->shapes->n_slots));
  frames =
      (TlRect){ grid.x, grid.y + name_room, grid.width, grid.height - name_room - TL_AXIS_HEIGHT };
  if (grid.height / n_rows - name_room - TL_AXIS_HEIGHT < MIN_PANEL_SIZE || grid.width < 100)
    return FALSE;
  if (self->info->type == TL_PLOT_HEAT_MAP)
    grid.width -= add_colour_bar (self, fonts, frames);

  for (guint i = 0; i < self->shapes->n_panels; i++) {
    guint row = i / n_columns;

    add_panel (self, fonts,
               (TlRect){ grid.x + grid.width * (i % n_columns) / n_columns,
                         grid.y + grid.height * row / n_rows + name_room, grid.width / n_columns,
                         grid.height / n_rows - name_room });
  }
  if (name_room > 0)
    name_panels (self);

  frames.x = g_array_index (self->panels, TlPlotPanel, 0).rect.x;
  frames.width = tl_rect_right (grid) - RIGHT_GAP - frames.x;
  add_upright_title (self, up, area.x + TL_PLOT_LINE_HEIGHT / 2.0 - 1, frames);
  tl_captions_add (self->captions,
                   (TlCaption){ tl_axis_info_dup_title (across),
                                TL_FONT_NORMAL,
                                { frames.x, tl_rect_bottom (grid), frames.width, TITLE_ROOM },
                                0.5 });
  return TRUE;
}

static gboolean
is_free (const GArray *taken, TlRect rect)
{
  for (guint i = 0; i < taken->len; i++) {
    TlRect other = g_array_index (taken, TlRect, i);

    if (rect.x < tl_rect_right (other) && other.x < tl_rect_right (rect) &&
        rect.y < tl_rect_bottom (other) && other.y < tl_rect_bottom (rect))
      return FALSE;
  }
  return TRUE;
}

/* Puts @label on the first side of a point where it covers nothing. */
static void
name_point (TlPlotLayout *self, TlFonts *fonts, GArray *taken, TlRect at, const char *label)
{
  TlRect frame = tl_rect_inset (g_array_index (self->panels, TlPlotPanel, 0).rect, 0, -4);
  double width = MIN (tl_fonts_measure (fonts, TL_FONT_SMALL, label), frame.width / 2);
  const double sides[][2] = { { 7, -NAME_HEIGHT / 2.0 },        { -7 - width, -NAME_HEIGHT / 2.0 },
                              { -width / 2, -5 - NAME_HEIGHT }, { -width / 2, 5 },
                              { 4, -4 - NAME_HEIGHT },          { 4, 4 } };

  for (gsize i = 0; i < G_N_ELEMENTS (sides); i++) {
    TlRect rect = { at.x + sides[i][0], at.y + sides[i][1], width, NAME_HEIGHT };

    if (tl_rect_contains (frame, rect.x, rect.y) &&
        tl_rect_contains (frame, tl_rect_right (rect), tl_rect_bottom (rect)) &&
        is_free (taken, rect)) {
      g_array_append_val (taken, rect);
      tl_captions_add (self->captions, (TlCaption){ g_strdup (label), TL_FONT_SMALL, rect });
      return;
    }
  }
}

static void
name_points (TlPlotLayout *self, TlFonts *fonts)
{
  const TlPlotShapes *shapes = self->shapes;
  g_autoptr (GArray) taken = g_array_new (FALSE, FALSE, sizeof (TlRect));

  for (guint i = 0; i < shapes->shapes->len; i++) {
    TlRect marker =
        tl_rect_inset (tl_plot_layout_place (self, tl_plot_shapes_get (shapes, i)), -4, -4);

    g_array_append_val (taken, marker);
  }
  for (guint i = 0; i < shapes->shapes->len; i++) {
    const TlShape *shape = tl_plot_shapes_get (shapes, i);
    const char *label = tl_series_text (
        tl_plot_get_series (shapes->plot, shape->series)->info.labels, shape->point);

    if (label != NULL)
      name_point (self, fonts, taken, tl_plot_layout_place (self, shape), label);
  }
}

static void
clear_panel (gpointer data)
{
  TlPlotPanel *panel = data;

  g_array_unref (panel->across);
  g_array_unref (panel->up);
}

TlPlotLayout *
tl_plot_layout_new (TlPlotShapes *shapes, TlFonts *fonts, TlRect rect, gboolean brief)
{
  TlPlotLayout *self = g_new (TlPlotLayout, 1);
  const char *excuse = NULL;
  double top;

  *self = (TlPlotLayout){
    .shapes = shapes,
    .info = &shapes->plot->info,
    .rect = rect,
    .captions = tl_captions_new (),
    .keys = g_array_new (FALSE, FALSE, sizeof (TlPlotKey)),
    .panels = g_array_new (FALSE, FALSE, sizeof (TlPlotPanel)),
  };
  g_array_set_clear_func (self->panels, clear_panel);

  top = tl_plot_set_heading (shapes, fonts, rect, brief, self->captions, self->keys) + TOP_GAP;
  rect = (TlRect){ rect.x, rect.y + top, rect.width, rect.height - top };
  if (tl_bounds_are_empty (shapes->y))
    excuse = _ ("No points to draw");
  else if (!add_panels (self, fonts, rect))
    excuse = _ ("Too little room to draw");
  else if (self->info->type == TL_PLOT_SCATTER && shapes->shapes->len <= MAX_NAMED_POINTS)
    name_points (self, fonts);
  tl_captions_add (self->captions,
                   (TlCaption){ g_strdup (excuse), TL_FONT_NORMAL, rect, 0.5, .dim = TRUE });
  return self;
}

void
tl_plot_layout_free (TlPlotLayout *self)
{
  tl_plot_shapes_free (self->shapes);
  g_array_unref (self->captions);
  g_array_unref (self->keys);
  g_array_unref (self->panels);
  g_clear_pointer (&self->colour_ticks, g_array_unref);
  g_free (self);
}

const TlPlotPanel *
tl_plot_layout_get_panel (const TlPlotLayout *self, guint series)
{
  return &g_array_index (self->panels, TlPlotPanel, self->shapes->series[series].panel);
}

static TlBounds
place_bounds (const TlScale *scale, TlBounds bounds)
{
  double least = MIN (scale->from, scale->to);
  double most = MAX (scale->from, scale->to);
  double a = tl_scale_place (scale, bounds.low);
  double b = tl_scale_place (scale, bounds.high);

  return (TlBounds){ CLAMP (MIN (a, b), least, most), CLAMP (MAX (a, b), least, most) };
}

TlRect
tl_plot_layout_place (const TlPlotLayout *self, const TlShape *shape)
{
  const TlPlotPanel *panel = tl_plot_layout_get_panel (self, shape->series);
  TlBounds x;
  TlBounds y;

  if (tl_bounds_are_empty (shape->box[0]))
    return (TlRect){ tl_scale_place (&panel->x, shape->x), tl_scale_place (&panel->y, shape->y) };

  x = place_bounds (&panel->x, shape->box[0]);
  y = place_bounds (&panel->y, shape->box[1]);
  if (lies_down (self->info))
    return (TlRect){ y.low, x.low, y.high - y.low, x.high - x.low };
  return (TlRect){ x.low, y.low, x.high - x.low, y.high - y.low };
}
