#include "tl-figure.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#include "tl-axis.h"
#include "tl-legend.h"
#include "tl-overview.h"
#include "tl-timeline.h"

#define MARGIN 8
#define GAP 6
#define TITLE_HEIGHT 20
#define CHART_HEIGHT 170
#define MAX_TIMELINE_HEIGHT 620
#define MAX_LEGEND_LINES 3

/* One of the things stacked in a figure. */
typedef struct {
  enum {
    BLOCK_TITLE,
    BLOCK_LEGEND,
    BLOCK_PANE
  } type;
  TlPane pane;
  const TlScene *scene;
  GArray *legend;
  double height;
  gboolean stretches;
} Block;

typedef struct {
  const TlFigure *figure;
  TlPainter painter;
  GArray *blocks;
  double name_width;
} Page;

TlFigure *
tl_figure_new (void)
{
  TlFigure *self = g_new (TlFigure, 1);

  *self = (TlFigure){
    .scenes = g_array_new (FALSE, FALSE, sizeof (TlScene)),
    .panes = TL_DEFAULT_PANES,
    .width = TL_DEFAULT_FIGURE_WIDTH,
    .scale = TL_DEFAULT_FIGURE_SCALE,
    .limit = TL_DEFAULT_SEGMENTS,
    .charts = { .n_ranks = TL_DEFAULT_RANKS },
  };
  g_array_set_clear_func (self->scenes, (GDestroyNotify) tl_scene_clear);
  return self;
}

void
tl_figure_free (TlFigure *self)
{
  g_array_unref (self->scenes);
  g_free (self);
}

void
tl_figure_add_scene (TlFigure *self, const TlScene *scene)
{
  TlScene copy = tl_scene_copy (scene);

  g_clear_pointer (&copy.segments, g_array_unref);
  g_array_append_val (self->scenes, copy);
}

static gboolean
has_pane (const TlFigure *self, TlPane pane)
{
  return (self->panes >> pane & 1) != 0;
}

static void
clear_block (gpointer data)
{
  g_clear_pointer (&((Block *) data)->legend, g_array_unref);
}

static void
add_block (Page *page, Block block)
{
  g_array_append_val (page->blocks, block);
}

static void
add_legend (Page *page, const TlScene *scene)
{
  GArray *legend = tl_legend_new (
      scene, page->painter.fonts, page->figure->width - 3 * MARGIN - page->name_width,
      MAX_LEGEND_LINES,
      TL_LEGEND_IN_WINDOW | (has_pane (page->figure, TL_PANE_LOAD) ? TL_LEGEND_WITH_LOAD : 0));

  add_block (page, (Block){ BLOCK_LEGEND, .scene = scene, .legend = legend,
                            .height = tl_legend_get_height (legend) });
}

static void
add_timeline (Page *page, const TlScene *scene)
{
  const TlFigure *figure = page->figure;
  guint n_scenes = figure->scenes->len;
  g_auto (TlLayout) layout = { NULL };

  tl_layout_init (&layout, scene, G_MAXDOUBLE, scene->scope->n_lanes <= 16 ? 22 : 14, 1);
  if (n_scenes > 1 || scene->scope->view->base != NULL)
    add_block (page, (Block){ BLOCK_TITLE, .scene = scene, .height = TITLE_HEIGHT - GAP });
  add_block (page,
             (Block){ BLOCK_PANE, TL_PANE_TIMELINE, scene, .stretches = TRUE,
                      .height = TL_RULER_HEIGHT +
                                CLAMP (layout.height, 30, MAX_TIMELINE_HEIGHT / sqrt (n_scenes)) });
  add_legend (page, scene);
}

static void
list_blocks (Page *page)
{
  const TlFigure *figure = page->figure;
  const TlScene *charted = &g_array_index (figure->scenes, TlScene, figure->charted);
  gboolean has_rows = has_pane (figure, TL_PANE_TIMELINE) || has_pane (figure, TL_PANE_LOAD);

  page->name_width = has_rows
                         ? tl_timeline_measure_names (charted->scope->view, page->painter.fonts)
                         : tl_axis_get_plot ((TlRect){ 0 }).x;
  page->name_width = round (MIN (page->name_width, figure->width / 4.0));

  if (has_pane (figure, TL_PANE_OVERVIEW))
    add_block (page, (Block){ BLOCK_PANE, TL_PANE_OVERVIEW, charted, .height = TL_OVERVIEW_HEIGHT,
                              .stretches = figure->panes == 1U << TL_PANE_OVERVIEW });
  for (guint i = 0; i < figure->scenes->len && has_rows; i++)
    add_timeline (page, &g_array_index (figure->scenes, TlScene, i));

  for (TlPane pane = TL_PANE_RANK; pane < TL_N_PANES; pane++) {
    if (has_pane (figure, pane))
      add_block (page, (Block){ BLOCK_PANE, pane, charted,
                                .height = pane >= TL_PANE_SPREAD && pane != TL_PANE_PARALLELISM
                                              ? 2 * CHART_HEIGHT
                                              : CHART_HEIGHT,
                                .stretches = TRUE });
    if (has_pane (figure, pane) && pane == TL_PANE_RANK && !has_rows)
      add_legend (page, charted);
  }
}

/* Shares out the height that was asked for. Returns: the figure's height, or 0 if that is too low
 */
static int
fit_blocks (Page *page)
{
  double fixed = 2 * MARGIN - GAP;
  double stretching = 0;
  double factor;

  for (guint i = 0; i < page->blocks->len; i++) {
    const Block *block = &g_array_index (page->blocks, Block, i);

    fixed += GAP + (block->stretches ? 0 : block->height);
    stretching += block->stretches ? block->height : 0;
  }
  if (page->figure->height == 0)
    return (int) ceil (fixed + stretching);

  factor = (page->figure->height - fixed) / stretching;
  for (guint i = 0; i < page->blocks->len; i++) {
    Block *block = &g_array_index (page->blocks, Block, i);

    block->height *= block->stretches ? factor : 1;
    if (block->stretches && block->height < TL_OVERVIEW_HEIGHT - GAP)
      return 0;
  }
  return page->figure->height;
}

static void
paint_timeline (Page *page, const TlScene *scene, TlRect rect)
{
  TlTimelineOptions options = {
    .rect = rect,
    .lane_height = TL_LANES_FILL,
    .name_width = page->name_width,
    .thinnest = page->painter.scale > 0 ? 1 / page->painter.scale : 2,
    .show_lanes = has_pane (page->figure, TL_PANE_TIMELINE),
    .show_load = has_pane (page->figure, TL_PANE_LOAD),
  };
  g_autoptr (TlTimeline) timeline = tl_timeline_new (scene, &options);

  tl_timeline_paint (timeline, &page->painter);
}

static void
paint_overview (Page *page, const TlScene *scene, TlRect rect)
{
  TlPainter *painter = &page->painter;
  TlRange extent = scene->scope->view->extent;
  g_autoptr (TlActivity) activity =
      tl_activity_new (scene->scope, extent, TL_ACTIVITY_BINS, painter->cancellable);

  /* As wide as the lanes, so that the two axes agree when the window is the whole trace. */
  rect.width -= page->name_width +
                (has_pane (page->figure, TL_PANE_TIMELINE) && has_pane (page->figure, TL_PANE_LOAD)
                     ? tl_timeline_get_load_width (rect.width)
                     : MARGIN);
  rect.x += page->name_width;
  tl_overview_paint (painter, rect, page->name_width, activity, extent, scene->window);
}

static void
paint_chart (Page *page, TlPane pane, const TlScene *scene, TlRect rect)
{
  const TlChart *chart = tl_chart_get (pane);
  gpointer result =
      chart->query (scene->scope, scene->window, &page->figure->charts, page->painter.cancellable);
  double indent = MAX (page->name_width - tl_axis_get_plot ((TlRect){ 0 }).x, 0);

  if (result != NULL) {
    chart->paint (result, &page->painter,
                  (TlRect){ rect.x + indent, rect.y, rect.width - indent, rect.height },
                  scene->palette);
    chart->free (result);
  }
}

static void
paint_blocks (Page *page)
{
  TlPainter *painter = &page->painter;
  TlRect rect = { MARGIN, MARGIN, page->figure->width - 2 * MARGIN };

  for (guint i = 0; i < page->blocks->len; i++) {
    const Block *block = &g_array_index (page->blocks, Block, i);

    rect.height = floor (block->height);
    if (block->type == BLOCK_TITLE)
      tl_painter_text (painter, TL_FONT_BOLD, painter->theme->text,
                       block->scene->scope->view->info.title,
                       (TlRect){ rect.x + page->name_width, rect.y + GAP / 2.0,
                                 rect.width - page->name_width, rect.height },
                       0);
    else if (block->type == BLOCK_LEGEND)
      tl_legend_paint (block->legend, block->scene, painter, rect.x + page->name_width, rect.y);
    else if (block->pane == TL_PANE_TIMELINE)
      paint_timeline (page, block->scene, rect);
    else if (block->pane == TL_PANE_OVERVIEW)
      paint_overview (page, block->scene, rect);
    else
      paint_chart (page, block->pane, block->scene, rect);
    rect.y += rect.height + GAP;
  }
}

static int
measure_page (gpointer data, TlPainter *painter, GError **error)
{
  Page *page = data;
  int height;

  page->painter = *painter;
  list_blocks (page);
  height = fit_blocks (page);
  if (height == 0)
    g_set_error_literal (
        error, TL_ERROR, TL_ERROR_USAGE,
        _ ("The figure is too low for its panes; make it higher, or choose fewer"));
  return height;
}

static void
paint_page (gpointer data, TlPainter *painter)
{
  Page *page = data;

  page->painter = *painter;
  paint_blocks (page);
}

gboolean
tl_figure_save (TlFigure *self, const char *path, GCancellable *cancellable, GError **error)
{
  g_autoptr (GArray) blocks = g_array_new (FALSE, FALSE, sizeof (Block));
  Page page = { .figure = self, .blocks = blocks };
  TlFigureFile file = { self->width, self->scale, NULL, measure_page, paint_page, &page };

  g_return_val_if_fail (self->charted < self->scenes->len && self->panes != 0, FALSE);

  for (guint i = 0; i < self->scenes->len && self->detail != TL_DETAIL_ALL; i++) {
    TlScene *scene = &g_array_index (self->scenes, TlScene, i);

    if (scene->segments == NULL)
      scene->segments =
          tl_segments_find (scene->scope, scene->window, self->detail, self->limit, cancellable);
  }

  g_array_set_clear_func (blocks, clear_block);
  file.theme = g_array_index (self->scenes, TlScene, 0).palette->theme;
  return tl_figure_file_save (&file, path, cancellable, error);
}
