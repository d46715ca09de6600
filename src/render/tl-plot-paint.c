/* Paints a plot that has been laid out. */
#include "tl-plot-layout.h"

#include <math.h>

#include "tl-palette.h"

#define LINE_WIDTH 1.6
#define MARKER_RADIUS 2.6
#define MIN_MARKER_SPACING 5
#define MANY_POINTS 400
#define VERY_MANY_POINTS 1000
#define CAP 2.5
#define N_COLOUR_STEPS 64

/* Stroking a path takes cairo more than linear time, so a long line goes in pieces. */
#define MAX_PATH_POINTS 500

/* One series, in its panel. */
typedef struct {
  const TlPlotLayout *layout;
  TlPainter *painter;
  const TlPlotPanel *panel;
  const TlShape *shapes;
  guint n_shapes;
  guint style;
  guint32 colour;
  gboolean is_reference;
} Brush;

static Brush
get_brush (const TlPlotLayout *layout, TlPainter *painter, guint series)
{
  const TlSeriesShapes *shapes = &layout->shapes->series[series];

  return (Brush){
    .layout = layout,
    .painter = painter,
    .panel = tl_plot_layout_get_panel (layout, series),
    .shapes = tl_plot_shapes_get (layout->shapes, shapes->first),
    .n_shapes = shapes->n_shapes,
    .style = shapes->style,
    .colour = tl_palette_get_hue (shapes->style),
    .is_reference = tl_plot_get_series (layout->shapes->plot, series)->info.reference &&
                    layout->info->type != TL_PLOT_BARS,
  };
}

/* Series differ in shape as well as colour, for print in grey. */
static void
trace_marker (cairo_t *cr, guint style, double x, double y, double radius)
{
  static const struct {
    int n_corners;
    double turn;
    double size;
  } polygons[] = { { 0 }, { 4, 0.125, 1.25 }, { 3, 0.75, 1.45 }, { 4, 0, 1.3 }, { 3, 0.25, 1.45 } };
  guint which = style % G_N_ELEMENTS (polygons);

  cairo_new_sub_path (cr);
  if (which == 0)
    cairo_arc (cr, x, y, radius, 0, 2 * G_PI);
  for (int i = 0; i < polygons[which].n_corners; i++) {
    double angle = 2 * G_PI * (polygons[which].turn + (double) i / polygons[which].n_corners);

    cairo_line_to (cr, x + radius * polygons[which].size * cos (angle),
                   y + radius * polygons[which].size * sin (angle));
  }
  cairo_close_path (cr);
}

/* Over cells a line is white in a dark casing, which shows on every colour of the scale. */
static void
stroke_line (const Brush *brush)
{
  TlPainter *painter = brush->painter;
  gboolean cased = brush->layout->info->type == TL_PLOT_HEAT_MAP;
  const double dashes[] = { 6.0 / (1 + brush->style % 3), 4 };

  cairo_save (painter->cr);
  if (cased) {
    tl_painter_set_colour (painter, 0x14141a, 0.85);
    cairo_set_line_width (painter->cr, LINE_WIDTH + 2);
    cairo_stroke_preserve (painter->cr);
  } else if (brush->is_reference) {
    cairo_set_dash (painter->cr, dashes, G_N_ELEMENTS (dashes), 0);
  }
  tl_painter_set_colour (painter,
                         cased                 ? 0xffffff
                         : brush->is_reference ? painter->theme->dim_text
                                               : brush->colour,
                         1);
  cairo_set_line_width (painter->cr, LINE_WIDTH);
  cairo_stroke (painter->cr);
  cairo_restore (painter->cr);
}

static void
paint_line (const Brush *brush)
{
  cairo_t *cr = brush->painter->cr;

  for (guint i = 0; i < brush->n_shapes; i++) {
    TlRect at = tl_plot_layout_place (brush->layout, &brush->shapes[i]);

    if (brush->shapes[i].is_joined)
      cairo_line_to (cr, at.x, at.y);
    else
      cairo_move_to (cr, at.x, at.y);
    if ((i + 1) % MAX_PATH_POINTS == 0) {
      stroke_line (brush);
      cairo_move_to (cr, at.x, at.y);
    }
  }
  stroke_line (brush);
}

static void
trace_whisker (cairo_t *cr, double at, double from, double to, double cap, gboolean lying)
{
  const double strokes[][4] = { { at, from, at, to },
                                { at - cap, from, at + cap, from },
                                { at - cap, to, at + cap, to } };

  for (gsize i = 0; i < (cap > 0 ? G_N_ELEMENTS (strokes) : 1); i++) {
    cairo_move_to (cr, strokes[i][lying], strokes[i][!lying]);
    cairo_line_to (cr, strokes[i][2 + lying], strokes[i][2 + !lying]);
  }
}

/* Where points are @crowded, their ranges run together as a pale band. */
static void
paint_ranges (const Brush *brush, guint32 colour, gboolean crowded)
{
  TlPainter *painter = brush->painter;
  const TlPlotInfo *info = brush->layout->info;

  tl_painter_set_colour (painter, colour, crowded ? 0.25 : 0.8);
  cairo_set_line_width (painter->cr, 1);
  for (guint i = 0; i < brush->n_shapes; i++) {
    const TlShape *shape = &brush->shapes[i];

    if (!tl_bounds_are_empty (shape->range))
      trace_whisker (painter->cr, tl_scale_place (&brush->panel->x, shape->x),
                     tl_scale_place (&brush->panel->y, shape->range.low),
                     tl_scale_place (&brush->panel->y, shape->range.high), crowded ? 0 : CAP,
                     info->type == TL_PLOT_BARS && info->horizontal);
    if ((i + 1) % MAX_PATH_POINTS == 0)
      cairo_stroke (painter->cr);
  }
  cairo_stroke (painter->cr);
}

static void
paint_points (const Brush *brush)
{
  gboolean is_line = brush->is_reference || brush->layout->info->type == TL_PLOT_LINES;
  gboolean crowded =
      brush->n_shapes > (is_line ? brush->panel->rect.width / MIN_MARKER_SPACING : MANY_POINTS);
  double radius = is_line ? MARKER_RADIUS : MARKER_RADIUS * (crowded ? 0.6 : 1.3);

  paint_ranges (brush, brush->colour, crowded && brush->n_shapes > 100);
  if (is_line)
    paint_line (brush);

  tl_painter_set_colour (brush->painter,
                         brush->is_reference ? brush->painter->theme->dim_text : brush->colour,
                         is_line                              ? 1
                         : brush->n_shapes > VERY_MANY_POINTS ? 0.5
                                                              : 0.85);
  for (guint i = 0; i < brush->n_shapes; i++) {
    const TlShape *shape = &brush->shapes[i];
    gboolean alone = !shape->is_joined && (i + 1 == brush->n_shapes || !shape[1].is_joined);

    if (alone || !(crowded || brush->is_reference)) {
      TlRect at = tl_plot_layout_place (brush->layout, shape);

      trace_marker (brush->painter->cr, brush->style, at.x, at.y, radius);
      cairo_fill (brush->painter->cr);
    }
  }
}

static TlShortText
format_length (const TlAxisInfo *axis, double length)
{
  return axis->bytes ? tl_format_binary_bytes (length) : tl_format_number (length, 4);
}

/* Over upright bars, either all numbers are written or none, lest only the short ones be. */
static gboolean
do_numbers_fit (const TlPlotLayout *layout, TlFonts *fonts)
{
  for (guint i = 0;
       !layout->info->horizontal && !layout->info->stacked && i < layout->shapes->shapes->len;
       i++) {
    const TlShape *shape = tl_plot_shapes_get (layout->shapes, i);

    if (tl_fonts_measure (fonts, TL_FONT_SMALL, format_length (layout->info->y, shape->y).text) +
            2 >
        tl_plot_layout_place (layout, shape).width)
      return FALSE;
  }
  return TRUE;
}

/* Writes a bar's length past its end, or within it in a stack, if there is room. */
static void
paint_bar_number (const Brush *brush, const TlShape *shape, TlRect bar)
{
  const TlPlotInfo *info = brush->layout->info;
  TlPainter *painter = brush->painter;
  TlShortText text = format_length (info->y, shape->y);
  double width = tl_fonts_measure (painter->fonts, TL_FONT_SMALL, text.text) + 8;
  double end =
      shape->y < 0 ? fmin (shape->y, shape->range.low) : fmax (shape->y, shape->range.high);
  double at = tl_scale_place (&brush->panel->y, end);
  TlRect place = bar;

  if (!info->stacked && info->horizontal)
    place = (TlRect){ shape->y < 0 ? at - width : at, bar.y, width, bar.height };
  else if (!info->stacked)
    place = (TlRect){ bar.x - 3, shape->y < 0 ? at : at - 14, bar.width + 6, 14 };

  if (place.width >= width && place.height >= 9 &&
      tl_rect_right (place) <= tl_rect_right (brush->layout->rect))
    tl_painter_text (painter, TL_FONT_SMALL,
                     info->stacked ? tl_colour_get_ink (brush->colour) : painter->theme->text,
                     text.text, place, 0.5);
}

static void
paint_bars (const Brush *brush)
{
  gboolean numbered = do_numbers_fit (brush->layout, brush->painter->fonts);

  for (guint i = 0; i < brush->n_shapes; i++) {
    TlRect bar = tl_plot_layout_place (brush->layout, &brush->shapes[i]);

    if (brush->shapes[i].y != 0)
      tl_painter_fill (brush->painter, bar, brush->colour);
    if (numbered)
      paint_bar_number (brush, &brush->shapes[i], bar);
  }
  paint_ranges (brush, brush->painter->theme->text, FALSE);
}

/* Several histograms show through each other. */
static void
paint_bins (const Brush *brush)
{
  TlPainter *painter = brush->painter;

  for (guint i = 0; i < brush->n_shapes; i++) {
    TlRect bin = tl_plot_layout_place (brush->layout, &brush->shapes[i]);
    double height = MAX (bin.height, 1);

    cairo_rectangle (painter->cr, round (bin.x), tl_rect_bottom (bin) - height,
                     MAX (round (tl_rect_right (bin)) - round (bin.x) - 1, 1), height);
  }
  tl_painter_set_colour (painter, brush->colour, brush->layout->shapes->n_slots > 1 ? 0.6 : 1);
  cairo_fill (painter->cr);
}

static guint32
get_cell_colour (const TlPlotLayout *self, const TlTheme *theme, double value)
{
  const TlScale *scale = &self->colour;

  if (scale->axis->log && !scale->axis->has_min && value <= 0)
    return theme->neutral;
  return tl_palette_get_heat ((tl_scale_place (scale, value) - scale->from) /
                              (scale->to - scale->from));
}

/* In vectors, neighbours overlap a little: viewers show a seam between shapes that only touch. */
static void
fill_seamlessly (TlPainter *painter, TlRect rect, guint32 colour)
{
  tl_painter_fill (painter, painter->scale > 0 ? rect : tl_rect_inset (rect, -0.5, -0.5), colour);
}

static void
paint_cells (const Brush *brush)
{
  for (guint i = 0; i < brush->n_shapes; i++)
    fill_seamlessly (
        brush->painter, tl_plot_layout_place (brush->layout, &brush->shapes[i]),
        get_cell_colour (brush->layout, brush->painter->theme, brush->shapes[i].value));
}

static void
paint_series (const Brush *brush)
{
  TlPlotType type = brush->layout->info->type;

  /* A marker on the frame is drawn whole, and a bar's number may pass it. */
  double slack = type == TL_PLOT_HEAT_MAP ? 0 : 2 * MARKER_RADIUS;
  TlRect clip = tl_rect_inset (brush->panel->rect, -slack, -slack);

  if (type == TL_PLOT_BARS)
    clip.width = tl_rect_right (brush->layout->rect) - clip.x;
  tl_painter_clip (brush->painter, clip);
  if (brush->is_reference || type == TL_PLOT_LINES || type == TL_PLOT_SCATTER)
    paint_points (brush);
  else if (type == TL_PLOT_BARS)
    paint_bars (brush);
  else if (type == TL_PLOT_HISTOGRAM)
    paint_bins (brush);
  else
    paint_cells (brush);
  cairo_restore (brush->painter->cr);
}

static void
paint_key (const TlPlotLayout *self, TlPainter *painter, const TlPlotKey *key)
{
  TlPlotType type = self->info->type;
  double x = key->rect.x + key->rect.width / 2;
  double y = key->rect.y + key->rect.height / 2;
  Brush brush;

  if (key->series == TL_NONE) {
    tl_painter_set_colour (painter, painter->theme->dim_text, 1);
    cairo_set_line_width (painter->cr, 1);
    trace_whisker (painter->cr, floor (x) + 4.5, floor (y) - 5.5, floor (y) + 5.5, CAP, FALSE);
    cairo_stroke (painter->cr);
    return;
  }

  brush = get_brush (self, painter, key->series);
  if (brush.is_reference || type == TL_PLOT_LINES) {
    cairo_move_to (painter->cr, key->rect.x, y);
    cairo_rel_line_to (painter->cr, key->rect.width, 0);
    stroke_line (&brush);
  }
  if (brush.is_reference)
    return;
  if (type == TL_PLOT_LINES || type == TL_PLOT_SCATTER) {
    tl_painter_set_colour (painter, brush.colour, 1);
    trace_marker (painter->cr, brush.style, x, y, MARKER_RADIUS * 1.2);
    cairo_fill (painter->cr);
  } else {
    tl_painter_fill (painter, tl_rect_inset (key->rect, 1, 3), brush.colour);
  }
}

static void
paint_colour_bar (const TlPlotLayout *self, TlPainter *painter)
{
  TlRect bar = self->colour_bar;
  double step = bar.height / N_COLOUR_STEPS;

  tl_painter_clip (painter, bar);
  for (int i = 0; i < N_COLOUR_STEPS; i++)
    fill_seamlessly (painter, (TlRect){ bar.x, bar.y + i * step, bar.width, step },
                     tl_palette_get_heat (1 - i / (N_COLOUR_STEPS - 1.0)));
  cairo_restore (painter->cr);
  tl_axis_paint_upright (painter, tl_rect_right (bar), self->colour_ticks,
                         tl_rect_right (self->rect) - tl_rect_right (bar), TRUE);
}

static void
paint_grid (const TlPlotLayout *self, TlPainter *painter, const TlPlotPanel *panel)
{
  gboolean is_bars = self->info->type == TL_PLOT_BARS;

  if (self->info->type == TL_PLOT_HEAT_MAP)
    return;
  if (!is_bars || self->info->horizontal)
    tl_axis_paint_grid (painter, panel->rect, panel->across, TRUE);
  if (!is_bars || !self->info->horizontal)
    tl_axis_paint_grid (painter, panel->rect, panel->up, FALSE);
}

void
tl_plot_paint (const TlPlotLayout *self, TlPainter *painter)
{
  if (self->panels->len == 0) {
    tl_captions_paint (self->captions, painter);
    return;
  }

  cairo_save (painter->cr);
  cairo_set_line_join (painter->cr, CAIRO_LINE_JOIN_ROUND);
  for (guint i = 0; i < self->panels->len; i++) {
    const TlPlotPanel *panel = &g_array_index (self->panels, TlPlotPanel, i);

    paint_grid (self, painter, panel);
    tl_axis_paint_frame (painter, panel->rect, panel->across, panel->up, self->label_width);
  }
  for (guint i = 0; i < self->shapes->plot->series->len; i++) {
    Brush brush = get_brush (self, painter, i);

    if (!g_cancellable_is_cancelled (painter->cancellable))
      paint_series (&brush);
  }
  for (guint i = 0; i < self->keys->len; i++)
    paint_key (self, painter, &g_array_index (self->keys, TlPlotKey, i));
  if (self->colour_ticks != NULL)
    paint_colour_bar (self, painter);
  tl_captions_paint (self->captions, painter);
  cairo_restore (painter->cr);
}
