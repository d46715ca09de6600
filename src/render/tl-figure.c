#include "tl-figure.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#include "tl-axis.h"
#include "tl-describe.h"
#include "tl-legend.h"
#include "tl-overview.h"
#include "tl-plot-figure.h"
#include "tl-timeline.h"

#define MARGIN 8
#define GAP 6
#define TITLE_HEIGHT 20
#define CHART_HEIGHT 170
#define MAX_TIMELINE_HEIGHT 620
#define MAX_LEGEND_LINES 3

/* Below this width, as in a column of a paper, panes are lower and the legend is longer. */
#define NARROW_WIDTH 560
#define NARROW_CHART_HEIGHT 130
#define NARROW_LEGEND_LINES 5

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
  TlFigureFile file;
  int width;  /* in the painter's units */
  int height; /* or 0 for what suits */
  guint panes;
  TlPainter painter;
  GArray *blocks;
  TlSheet *sheet;
  double name_width;
} Page;

TlFigure *
tl_figure_new (void)
{
  TlFigure *self = g_new (TlFigure, 1);

  *self = (TlFigure){
    .scenes = g_array_new (FALSE, FALSE, sizeof (TlScene)),
    .settings = TL_DEFAULT_FIGURE_SETTINGS,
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
  g_strfreev (self->runs);
  tl_plot_choice_clear (&self->plots);
  g_free (self->settings.title);
  g_free (self);
}

static gboolean
shows_markers (const TlScene *scene)
{
  for (guint i = 0; i < tl_markers_count (scene->markers); i++) {
    gint64 time = scene->scope->view->extent.from + tl_markers_get (scene->markers, i)->time;

    if (time >= scene->window.from && time <= scene->window.to)
      return TRUE;
  }
  return FALSE;
}

void
tl_figure_add_scene (TlFigure *self, const TlScene *scene)
{
  TlScene copy = tl_scene_copy (scene);

  g_clear_pointer (&copy.segments, g_array_unref);
  if (tl_range_length (self->extent) == 0)
    self->extent = scene->scope->view->extent;
  if (!shows_markers (scene))
    tl_markers_set (&copy.markers, NULL);
  g_array_append_val (self->scenes, copy);
}

static gboolean
has_pane (const Page *page, TlPane pane)
{
  return (page->panes >> pane & 1) != 0;
}

static gboolean
is_narrow (const Page *page)
{
  return page->width < NARROW_WIDTH;
}

static double
get_title_height (const Page *page)
{
  const char *title = page->figure->settings.title;

  return title != NULL && *title != '\0' ? TITLE_HEIGHT : 0;
}

static double
get_legend_indent (const Page *page)
{
  return is_narrow (page) ? MARGIN : page->name_width;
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
  GArray *legend;

  if (!page->figure->settings.legend)
    return;
  legend = tl_legend_new (
      scene, page->painter.fonts, page->width - 3 * MARGIN - get_legend_indent (page),
      is_narrow (page) ? NARROW_LEGEND_LINES : MAX_LEGEND_LINES,
      TL_LEGEND_IN_WINDOW | (has_pane (page, TL_PANE_LOAD) ? TL_LEGEND_WITH_LOAD : 0));
  add_block (page, (Block){ BLOCK_LEGEND, .scene = scene, .legend = legend,
                            .height = tl_legend_get_height (legend) });
}

static void
add_timeline (Page *page, const TlScene *scene)
{
  const TlFigure *figure = page->figure;
  guint n_scenes = figure->scenes->len;
  double most = (is_narrow (page) ? page->width * 0.75 : MAX_TIMELINE_HEIGHT) / sqrt (n_scenes);
  g_auto (TlLayout) layout = { NULL };

  tl_layout_init (&layout, scene, G_MAXDOUBLE,
                  scene->scope->n_lanes <= 16 && !is_narrow (page) ? 22 : 14, 1);
  if (n_scenes > 1 || scene->scope->view->base != NULL)
    add_block (page, (Block){ BLOCK_TITLE, .scene = scene, .height = TITLE_HEIGHT - GAP });
  add_block (page, (Block){ BLOCK_PANE, TL_PANE_TIMELINE, scene, .stretches = TRUE,
                            .height = tl_timeline_get_head_height (scene) +
                                      CLAMP (layout.height, 30, most) });
  add_legend (page, scene);
}

static void
list_blocks (Page *page)
{
  const TlFigure *figure = page->figure;
  const TlScene *charted = &g_array_index (figure->scenes, TlScene, figure->charted);
  double chart_height = is_narrow (page) ? NARROW_CHART_HEIGHT : CHART_HEIGHT;
  gboolean has_rows = has_pane (page, TL_PANE_TIMELINE) || has_pane (page, TL_PANE_LOAD);

  page->name_width = has_rows ? 0 : tl_axis_get_plot ((TlRect){ 0 }).x;
  for (guint i = 0; i < figure->scenes->len && has_rows; i++)
    page->name_width =
        fmax (page->name_width,
              tl_timeline_measure_names (g_array_index (figure->scenes, TlScene, i).scope->view,
                                         page->painter.fonts));
  page->name_width = round (
      MIN (page->name_width, is_narrow (page) ? floor (page->width / 3.0) : page->width / 4.0));

  if (has_pane (page, TL_PANE_OVERVIEW))
    add_block (page, (Block){ BLOCK_PANE, TL_PANE_OVERVIEW, charted, .height = TL_OVERVIEW_HEIGHT,
                              .stretches = page->panes == 1U << TL_PANE_OVERVIEW });
  for (guint i = 0; i < figure->scenes->len && has_rows; i++)
    add_timeline (page, &g_array_index (figure->scenes, TlScene, i));

  for (TlPane pane = TL_PANE_RANK; pane < TL_N_PANES; pane++) {
    if (has_pane (page, pane))
      add_block (page, (Block){ BLOCK_PANE, pane, charted,
                                .height = pane >= TL_PANE_SPREAD && pane != TL_PANE_PARALLELISM
                                              ? 2 * chart_height
                                              : chart_height,
                                .stretches = TRUE });
    if (has_pane (page, pane) && pane == TL_PANE_RANK && !has_rows)
      add_legend (page, charted);
  }
}

/* Shares out the height that was asked for. Returns: the figure's height, or 0 if that is too low
 */
static int
fit_blocks (Page *page)
{
  double fixed = 2 * MARGIN - GAP + get_title_height (page);
  double stretching = 0;
  double factor;

  for (guint i = 0; i < page->blocks->len; i++) {
    const Block *block = &g_array_index (page->blocks, Block, i);

    fixed += GAP + (block->stretches ? 0 : block->height);
    stretching += block->stretches ? block->height : 0;
  }
  if (page->height == 0)
    return (int) ceil (fixed + stretching);

  factor = (page->height - fixed) / stretching;
  for (guint i = 0; i < page->blocks->len; i++) {
    Block *block = &g_array_index (page->blocks, Block, i);

    block->height *= block->stretches ? factor : 1;
    if (block->stretches && block->height < TL_OVERVIEW_HEIGHT - GAP)
      return 0;
  }
  return page->height;
}

static void
paint_timeline (Page *page, const TlScene *scene, TlRect rect)
{
  TlTimelineOptions options = {
    .rect = rect,
    .lane_height = TL_LANES_FILL,
    .name_width = page->name_width,
    .thinnest = page->painter.scale > 0 ? 1 / page->painter.scale : 2,
    .show_lanes = has_pane (page, TL_PANE_TIMELINE),
    .show_load = has_pane (page, TL_PANE_LOAD),
    .in_figure = TRUE,
  };
  g_autoptr (TlTimeline) timeline = tl_timeline_new (scene, &options);

  if (tl_timeline_has_notes (timeline)) {
    options.rect.height -= TL_NOTE_HEIGHT;
    tl_timeline_unref (timeline);
    timeline = tl_timeline_new (scene, &options);
  }
  tl_timeline_paint (timeline, &page->painter);
}

static void
paint_title (Page *page, const TlScene *scene, TlRect rect)
{
  const TlFigure *figure = page->figure;
  guint position = scene - &g_array_index (figure->scenes, TlScene, 0);
  g_autofree char *title =
      figure->runs != NULL ? tl_describe_run (figure->runs[position], scene->scope->view, position)
                           : g_strdup (scene->scope->view->info.title);

  tl_painter_text (&page->painter, TL_FONT_BOLD, page->painter.theme->text, title,
                   (TlRect){ rect.x + page->name_width, rect.y + GAP / 2.0,
                             rect.width - page->name_width, rect.height },
                   0);
}

static void
paint_overview (Page *page, const TlScene *scene, TlRect rect)
{
  TlPainter *painter = &page->painter;
  TlRange extent = page->figure->extent;
  g_autoptr (TlActivity) activity =
      tl_activity_new (scene->scope, extent, TL_ACTIVITY_BINS, painter->cancellable);

  /* As wide as the lanes, so that the two axes agree when the window is the whole trace. */
  rect.width -=
      page->name_width + (has_pane (page, TL_PANE_TIMELINE) && has_pane (page, TL_PANE_LOAD)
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
  double indent =
      is_narrow (page) ? 0 : MAX (page->name_width - tl_axis_get_plot ((TlRect){ 0 }).x, 0);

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
  /* The panes have margins of their own, and a column has no width to spare. */
  double margin = is_narrow (page) ? 0 : MARGIN;
  TlRect rect = { margin, MARGIN + get_title_height (page), page->width - 2 * margin };

  for (guint i = 0; i < page->blocks->len; i++) {
    const Block *block = &g_array_index (page->blocks, Block, i);

    rect.height = floor (block->height);
    if (block->type == BLOCK_TITLE)
      paint_title (page, block->scene, rect);
    else if (block->type == BLOCK_LEGEND)
      tl_legend_paint (block->legend, block->scene, painter, rect.x + get_legend_indent (page),
                       rect.y);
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
measure_panes (Page *page, GError **error)
{
  int height;

  if (page->panes == 0) {
    g_set_error_literal (error, TL_ERROR, TL_ERROR_USAGE, _ ("The figure has no panes"));
    return 0;
  }
  list_blocks (page);
  height = fit_blocks (page);
  if (height == 0)
    g_set_error_literal (
        error, TL_ERROR, TL_ERROR_USAGE,
        _ ("The figure is too low for its panes; make it higher, or choose fewer"));
  return height;
}

static int
measure_plots (Page *page, GError **error)
{
  double title = get_title_height (page);

  page->sheet = tl_sheet_new (&page->figure->plots, page->painter.fonts, page->width,
                              page->height > 0 ? page->height - title : 0);
  for (guint i = 0; i < page->sheet->tiles->len && page->height > 0; i++) {
    const TlPlotLayout *tile = g_ptr_array_index (page->sheet->tiles, i);

    if (tile->panels->len == 0 && !tl_bounds_are_empty (tile->shapes->y)) {
      g_set_error_literal (error, TL_ERROR, TL_ERROR_USAGE,
                           _ ("The figure is too low for its plots; make it higher"));
      return 0;
    }
  }
  return (int) (page->sheet->height + title);
}

static int
measure_page (gpointer data, TlPainter *painter, GError **error)
{
  Page *page = data;

  page->painter = *painter;
  if (MAX (page->file.page_width, page->file.page_height) > TL_MAX_FIGURE_SIZE) {
    g_set_error (error, TL_ERROR, TL_ERROR_USAGE, _ ("A figure can measure at most %d points"),
                 TL_MAX_FIGURE_SIZE);
    return 0;
  }
  if (page->width < TL_MIN_FIGURE_SIZE ||
      (page->file.page_height > 0 && page->height < TL_OVERVIEW_HEIGHT)) {
    g_set_error_literal (
        error, TL_ERROR, TL_ERROR_USAGE,
        _ ("The figure is too small for its font; enlarge it, or reduce the font"));
    return 0;
  }
  return page->figure->scenes->len > 0 ? measure_panes (page, error) : measure_plots (page, error);
}

static void
paint_page (gpointer data, TlPainter *painter)
{
  Page *page = data;
  double title = get_title_height (page);

  page->painter = *painter;
  if (title > 0)
    tl_painter_text (painter, TL_FONT_BOLD, painter->theme->text, page->figure->settings.title,
                     (TlRect){ MARGIN, GAP, page->width - 2 * MARGIN, title - 2 }, 0.5);
  if (page->sheet != NULL) {
    cairo_translate (painter->cr, 0, tl_painter_snap (painter, title));
    tl_sheet_paint (page->sheet, painter);
  } else {
    paint_blocks (page);
  }
}

static void
page_init (Page *page, TlFigure *figure, GCancellable *cancellable)
{
  const TlFigureSettings *settings = &figure->settings;
  TlScene *scenes = (TlScene *) figure->scenes->data;
  gboolean has_scenes = figure->scenes->len > 0;
  double points = tl_unit_get_points (settings->unit);
  double zoom = settings->font_size / TL_PAINTED_FONT_SIZE;
  double width = settings->width > 0 ? settings->width * points
                 : has_scenes        ? TL_DEFAULT_FIGURE_WIDTH
                                     : tl_plot_figure_suggest_width (&figure->plots);

  g_assert (has_scenes ? figure->charted < figure->scenes->len : figure->plots.plots != NULL);

  *page = (Page){
    .figure = figure,
    .file = { (int) (width / zoom),
              settings->unit == TL_UNIT_PIXEL ? settings->scale : settings->dpi / 72.0,
              has_scenes ? scenes->palette->theme : tl_theme_get (settings->dark), measure_page,
              paint_page, page, zoom, width, settings->height * points },
    .width = (int) (width / zoom),
    .height = (int) (settings->height * points / zoom),
    .blocks = g_array_new (FALSE, FALSE, sizeof (Block)),
  };
  g_array_set_clear_func (page->blocks, clear_block);

  for (TlPane pane = 0; pane < TL_N_PANES && has_scenes; pane++)
    if (tl_pane_suits (pane, scenes[figure->charted].scope->view))
      page->panes |= settings->panes & 1U << pane;
  for (guint i = 0; i < figure->scenes->len && figure->detail != TL_DETAIL_ALL; i++)
    if (scenes[i].segments == NULL)
      scenes[i].segments = tl_segments_find (scenes[i].scope, scenes[i].window, figure->detail,
                                             figure->limit, cancellable);
}

static void
page_clear (Page *page)
{
  g_array_unref (page->blocks);
  g_clear_pointer (&page->sheet, tl_sheet_free);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Page, page_clear)

gboolean
tl_figure_save (TlFigure *self, const char *path, GCancellable *cancellable, GError **error)
{
  g_auto (Page) page = { NULL };

  page_init (&page, self, cancellable);
  return tl_figure_file_save (&page.file, path, cancellable, error);
}

GBytes *
tl_figure_make_png (TlFigure *self, int n_pixels, GCancellable *cancellable, GError **error)
{
  g_auto (Page) page = { NULL };

  page_init (&page, self, cancellable);
  if (n_pixels > 0)
    page.file.scale = n_pixels / page.file.page_width;
  return tl_figure_file_make_png (&page.file, cancellable, error);
}
