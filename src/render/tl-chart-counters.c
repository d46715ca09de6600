/* A view's counters over the window, a small curve each. */
#include "tl-chart-private.h"

#include "tl-tree.h"
#include "tl-zoom.h"

#define MAX_CURVES 256
#define N_STEPS 1024
#define MIN_CURVE_HEIGHT 30
#define MIN_CURVE_WIDTH 240
#define CAPTION_HEIGHT 13
#define MARGIN 12

typedef struct {
  const TlLane *lane;
  double low;
  double high;
  double steps[N_STEPS]; /* the highest value in each, or NAN */
} Curve;

typedef struct {
  TlRange window;
  guint n_counters;
  guint n_curves;
  Curve curves[];
} Curves;

static void
trace_curve (Curve *curve, TlRange window)
{
  const TlLane *lane = curve->lane;
  TlSlice slice = tl_lane_find (lane, window);
  double scale = N_STEPS / (double) MAX (tl_range_length (window), 1);

  for (int i = 0; i < N_STEPS; i++)
    curve->steps[i] = NAN;
  for (guint32 i = slice.first; i < slice.last; i++) {
    int first = (int) MIN ((double) (MAX (lane->starts[i], window.from) - window.from) * scale,
                           N_STEPS - 1);
    int last = (int) ceil ((double) (MIN (lane->ends[i], window.to) - window.from) * scale);

    for (int step = first; step < CLAMP (last, first + 1, N_STEPS); step++)
      curve->steps[step] = fmax (curve->steps[step], lane->values[i]);
    curve->low = MIN (curve->low, lane->values[i]);
    curve->high = MAX (curve->high, lane->values[i]);
  }
}

static gpointer
query (TlScope *scope, TlRange window, const TlChartSettings *settings, GCancellable *cancellable)
{
  const TlView *counters = scope->view->counters;
  guint n_curves = counters != NULL ? MIN (counters->n_lanes, MAX_CURVES) : 0;
  g_autofree Curves *self = g_malloc0 (sizeof (Curves) + n_curves * sizeof (Curve));

  self->window = window;
  self->n_counters = counters != NULL ? counters->n_lanes : 0;
  self->n_curves = n_curves;
  for (guint i = 0; i < n_curves && !g_cancellable_is_cancelled (cancellable); i++) {
    self->curves[i].lane = &counters->lanes[i];
    trace_curve (&self->curves[i], window);
  }
  return g_cancellable_is_cancelled (cancellable) ? NULL : g_steal_pointer (&self);
}

/* Curves fill a column from the top, then the next. */
typedef struct {
  TlRect area;
  guint n_rows;
  guint n_columns;
} Grid;

static Grid
make_grid (const Curves *self, TlRect rect)
{
  Grid grid = { { rect.x + MARGIN, rect.y + 4, MAX (rect.width - MARGIN, MARGIN + 1),
                  MAX (rect.height - TL_AXIS_HEIGHT - 4, 1) } };
  guint most_rows = MAX ((guint) (grid.area.height / MIN_CURVE_HEIGHT), 1);

  grid.n_columns = CLAMP ((self->n_curves + most_rows - 1) / most_rows, 1,
                          MAX ((guint) (grid.area.width / MIN_CURVE_WIDTH), 1));
  grid.n_rows = CLAMP ((self->n_curves + grid.n_columns - 1) / grid.n_columns, 1, most_rows);
  return grid;
}

static TlRect
get_place (Grid grid, guint position)
{
  guint column = position / grid.n_rows;
  double width = grid.area.width / grid.n_columns;
  double height = grid.area.height / grid.n_rows;

  return (TlRect){ grid.area.x + width * column, grid.area.y + height * (position % grid.n_rows),
                   width - MARGIN, height };
}

/* Where not all fit, the last place says so. */
static guint
count_shown (const Curves *self, Grid grid)
{
  guint n_places = grid.n_rows * grid.n_columns;

  return MIN (self->n_curves, n_places - (self->n_counters > n_places && n_places > 1));
}

static void
paint_curve (const Curve *curve, TlPainter *painter, const char *name, TlRect place)
{
  TlRect plot = { place.x, place.y + CAPTION_HEIGHT, place.width,
                  place.height - CAPTION_HEIGHT - 1 };
  double scale = curve->high > curve->low ? plot.height / (curve->high - curve->low) : 0;
  double zero = tl_rect_bottom (plot) + curve->low * scale;
  TlShortText range = tl_short_text (_ ("%s to %s"), tl_format_real (curve->low).text,
                                     tl_format_real (curve->high).text);
  double range_width = tl_fonts_measure (painter->fonts, TL_FONT_SMALL, range.text) + MARGIN;

  tl_painter_text (painter, TL_FONT_SMALL, painter->theme->text, name,
                   (TlRect){ place.x, place.y, place.width - range_width, CAPTION_HEIGHT }, 0);
  tl_painter_text (painter, TL_FONT_SMALL, painter->theme->dim_text, range.text,
                   (TlRect){ place.x, place.y, place.width, CAPTION_HEIGHT }, 1);
  tl_painter_fill (painter, plot, painter->theme->band);

  for (int first = 0, last = 1; first < N_STEPS; first = last++) {
    double value = curve->steps[first];

    while (last < N_STEPS && curve->steps[last] == value)
      last++;
    if (!isnan (value))
      tl_painter_fill (painter,
                       (TlRect){ plot.x + plot.width * first / N_STEPS,
                                 zero - MAX (value * scale, 0),
                                 plot.width * (last - first) / N_STEPS, fabs (value) * scale },
                       painter->theme->accent);
  }
}

static void
paint (gconstpointer result, TlPainter *painter, TlRect rect, const TlPalette *palette)
{
  const Curves *self = result;
  const TlView *view = palette->shading->index->view;
  Grid grid = make_grid (self, rect);
  guint n_shown = count_shown (self, grid);

  for (guint i = 0; i < n_shown; i++)
    paint_curve (&self->curves[i], painter, view->counters->rows[self->curves[i].lane->row].name,
                 get_place (grid, i));
  if (n_shown < self->n_counters && n_shown < grid.n_rows * grid.n_columns)
    tl_painter_text (painter, TL_FONT_NORMAL, painter->theme->dim_text,
                     tl_short_text (_ ("and %s more, in a higher pane"),
                                    tl_format_count (self->n_counters - n_shown).text)
                         .text,
                     get_place (grid, n_shown), 0.5);

  for (guint column = 0; column < grid.n_columns; column++) {
    TlRect place = get_place (grid, column * grid.n_rows);
    TlRect axis = { place.x, tl_rect_bottom (grid.area), place.width, TL_AXIS_HEIGHT };
    g_autoptr (GArray) ticks = tl_axis_place_times (painter, axis, self->window, view->extent.from);

    tl_axis_paint (painter, axis, ticks, TRUE);
  }
}

static void
pick (gconstpointer result, const TlView *view, TlRect rect, double x, double y, TlChartPick *found)
{
  const Curves *self = result;
  Grid grid = make_grid (self, rect);

  for (guint i = 0; i < count_shown (self, grid); i++) {
    const TlLane *lane = self->curves[i].lane;
    TlRect place = get_place (grid, i);
    gint64 time = tl_zoom_get_time (self->window, (x - place.x) / place.width);
    TlSlice steps = tl_lane_find_touching (lane, (TlRange){ time, time });

    if (tl_rect_contains (place, x, y) && steps.first < steps.last) {
      g_autofree char *name = tl_format_brief_name (view->counters->rows[lane->row].name);

      found->rect =
          (TlRect){ floor (x) - 1, place.y + CAPTION_HEIGHT, 3, place.height - CAPTION_HEIGHT };
      found->text = g_strdup_printf (
          _ ("%s\n%.10g since %s"), name, lane->values[steps.last - 1],
          tl_format_exact_time (lane->starts[steps.last - 1] - view->extent.from).text);
      return;
    }
  }
}

static TlChartCells
divide (gconstpointer result, TlRect rect)
{
  Grid grid = make_grid (result, rect);

  return (TlChartCells){ grid.area, grid.n_columns * TL_CURVE_STOPS, grid.n_rows };
}

const TlChart tl_counters_chart = { query, g_free, paint, pick, divide };
