#include "bench-frame.h"

#include "tl-chart.h"
#include "tl-legend.h"
#include "tl-overview.h"
#include "tl-timeline.h"
#include "tl-zoom.h"

/* Low enough to leave each of 64 lanes the height that labels need. */
#define RANK_HEIGHT 130

#define ZOOM_STEP 0.75
#define PAN_STEP 0.2
#define PANS_PER_DEPTH 4
#define FEW_SPANS 4

TlPainter
bench_painter_new (void)
{
  cairo_surface_t *surface =
      cairo_image_surface_create (CAIRO_FORMAT_RGB24, BENCH_FRAME_WIDTH, BENCH_FRAME_HEIGHT);
  TlPainter painter = { cairo_create (surface), tl_fonts_new ("sans-serif", 1),
                        tl_theme_get (FALSE), 1 };

  cairo_surface_destroy (surface);
  cairo_paint (painter.cr);
  return painter;
}

void
bench_painter_clear (TlPainter *self)
{
  g_clear_pointer (&self->cr, cairo_destroy);
  g_clear_pointer (&self->fonts, tl_fonts_free);
}

void
bench_frame_paint (TlPainter *painter, const TlScene *scene, const TlActivity *overview)
{
  const TlView *view = scene->scope->view;
  TlRect rank = { 0, BENCH_FRAME_HEIGHT - RANK_HEIGHT, BENCH_FRAME_WIDTH, RANK_HEIGHT };
  double legend_y = rank.y - TL_LEGEND_LINE_HEIGHT;
  TlTimelineOptions options = {
    .rect = { 0, TL_OVERVIEW_HEIGHT, BENCH_FRAME_WIDTH, legend_y - TL_OVERVIEW_HEIGHT },
    .lane_height = TL_LANES_FILL,
    .name_width = tl_timeline_measure_names (view, painter->fonts),
    .thinnest = 1,
    .show_lanes = TRUE,
    .show_load = TRUE,
  };
  g_autoptr (TlTimeline) timeline = tl_timeline_new (scene, &options);
  g_autoptr (GArray) legend = tl_legend_new (scene, painter->fonts, BENCH_FRAME_WIDTH, 1, TRUE);
  const TlChart *chart = tl_chart_get (TL_PANE_RANK);
  gpointer ranked =
      chart->query (scene->scope, scene->window, &(TlChartSettings){ TL_DEFAULT_RANKS }, NULL);

  tl_painter_set_colour (painter, painter->theme->background, 1);
  cairo_paint (painter->cr);
  tl_overview_paint (painter, (TlRect){ 0, 0, BENCH_FRAME_WIDTH, TL_OVERVIEW_HEIGHT },
                     options.name_width, overview, view->extent, scene->window);
  tl_timeline_paint (timeline, painter);
  tl_legend_paint (legend, scene, painter, 0, legend_y);
  chart->paint (ranked, painter, rank, scene->palette);
  chart->free (ranked);
  cairo_surface_flush (cairo_get_target (painter->cr));
}

/* Returns: a few spans at the moment when most lanes are at work, of those that were tried */
static TlRange
choose_target (const TlView *view)
{
  const TlLane *fullest = view->lanes;
  TlRange best = view->extent;
  guint32 most = 0;

  for (guint32 i = 0; i < view->n_lanes; i++)
    fullest = view->lanes[i].n_spans > fullest->n_spans ? &view->lanes[i] : fullest;

  for (guint64 percent = 10; percent < 100 && view->n_lanes > 0; percent++) {
    guint32 first = fullest->n_spans * percent / 100;
    TlRange range = { fullest->starts[first],
                      fullest->ends[MIN (first + FEW_SPANS, fullest->n_spans) - 1] };
    guint32 n_working = 0;

    for (guint32 i = 0; i < view->n_lanes; i++) {
      TlSlice spans = tl_lane_find (&view->lanes[i], range);

      n_working += spans.last - spans.first > 1;
    }
    best = n_working > most ? range : best;
    most = MAX (most, n_working);
  }
  return best;
}

GArray *
bench_frame_script (const TlView *view)
{
  GArray *windows = g_array_new (FALSE, FALSE, sizeof (TlRange));
  TlRange target = choose_target (view);
  gint64 length = tl_range_length (view->extent);

  do {
    TlRange window = tl_zoom_clamp (
        view->extent, (TlRange){ target.from - length / 2, target.from - length / 2 + length });

    for (guint i = 0; i <= PANS_PER_DEPTH; i++) {
      g_array_append_val (windows, window);
      window = tl_zoom_pan (view->extent, window, PAN_STEP);
    }
    length = (gint64) ((double) length * ZOOM_STEP);
  } while (length > tl_range_length (target));
  return windows;
}
