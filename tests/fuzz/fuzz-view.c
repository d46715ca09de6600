#include "fuzz.h"
#include "tl-chart.h"
#include "tl-describe.h"
#include "tl-legend.h"
#include "tl-links.h"
#include "tl-overview.h"
#include "tl-profile.h"
#include "tl-registry.h"
#include "tl-search.h"
#include "tl-summary.h"
#include "tl-timeline.h"
#include "tl-zoom.h"

#define N_POINTS 4
#define PICTURE ((TlRect){ 0, 0, FUZZ_WIDTH, FUZZ_HEIGHT })

typedef enum {
  WINDOW_WHOLE,
  WINDOW_OF_SPAN,
  WINDOW_NANOSECOND,
  WINDOW_PAST_END,
  WINDOW_EMPTY, /* only the command line can ask for this */
  N_WINDOWS,
} Window;

static void
check_lane (const TlView *view, const TlLane *lane)
{
  g_assert_true (lane->n_spans > 0 && lane->row < view->n_rows);
  for (guint32 i = 0; i < lane->n_spans; i++) {
    g_assert_true (lane->starts[i] <= lane->ends[i] && lane->labels[i] < view->n_labels);
    g_assert_true (i == 0 || lane->ends[i - 1] <= lane->starts[i]);
  }
}

/* @view: (nullable) */
static void
check_view (const TlView *view)
{
  if (view == NULL)
    return;
  g_assert_cmpint (view->extent.from, <=, view->extent.to);
  for (guint32 i = 0; i < view->n_lanes; i++)
    check_lane (view, &view->lanes[i]);
  for (guint32 i = 0; i < view->n_rows; i++)
    fuzz_check_text (view->rows[i].name);
  for (guint32 i = 0; i < view->n_labels; i++) {
    g_assert_cmpuint (view->labels[i].kind, <, view->n_kinds);
    fuzz_check_text (tl_view_get_name (view, view->labels[i].name));
  }
  for (guint32 i = 0; i < view->n_links; i++)
    g_assert_true (view->links[i].from_row < view->n_rows && view->links[i].to_row < view->n_rows);
}

static TlSpanRef
choose_span (FuzzRun *run, const TlView *view)
{
  guint32 lane = fuzz_roll (run, view->n_lanes);

  if (view->n_lanes == 0)
    return TL_NO_SPAN;
  return (TlSpanRef){ lane, fuzz_roll (run, view->lanes[lane].n_spans) };
}

static TlRange
choose_window (FuzzRun *run, const TlView *view, Window which)
{
  TlSpanRef span = choose_span (run, view);
  TlRange extent = view->extent;
  TlRange range = span.lane != TL_NONE ? tl_view_get_span_range (view, span) : extent;
  TlRange window = tl_zoom_suggest (view);

  if (which == WINDOW_OF_SPAN)
    window = tl_zoom_frame (extent, range);
  else if (which == WINDOW_NANOSECOND)
    window = tl_zoom_scale (extent, range, fuzz_roll (run, 3) / 2.0, 1e-30);
  else if (which == WINDOW_PAST_END)
    window = tl_zoom_pan (extent, tl_zoom_scale (extent, range, 0.5, fuzz_roll (run, 2) ? 1e30 : 2),
                          fuzz_roll (run, 2) ? 1e30 : -1e30);
  else if (which == WINDOW_EMPTY)
    window = (TlRange){ range.from, range.from };

  g_assert_true (extent.from <= window.from && window.from <= window.to && window.to <= extent.to);
  g_assert_true (window.from < window.to || which == WINDOW_EMPTY || extent.from == extent.to);
  return window;
}

/* Returns: (transfer full): flags of which few are set, or NULL */
static GBytes *
choose_flags (FuzzRun *run, guint32 count)
{
  guint8 *flags = tl_flags_copy (NULL, count);
  GBytes *bytes = NULL;

  if (count > 0 && fuzz_roll (run, 4) == 0)
    flags[fuzz_roll (run, count)] = TRUE;
  tl_flags_take (&bytes, flags, count);
  return bytes;
}

static TlHighlight
choose_highlight (FuzzRun *run, const TlView *view)
{
  TlSpanRef span = choose_span (run, view);
  TlHighlight highlight = TL_NO_HIGHLIGHT;
  guint which = span.lane != TL_NONE ? fuzz_roll (run, 6) : 0;

  if (which == 0)
    highlight.text = "a";
  else if (which == 1)
    highlight.kind = tl_view_get_span_label (view, span).kind;
  else if (which == 2)
    highlight.chain = tl_lane_get_id (&view->lanes[span.lane], span.index);
  return highlight;
}

/* @view: (nullable): @id's own, or its marks */
static void
describe_span (FuzzRun *run, const TlTrace *trace, const char *id, const TlView *view)
{
  const TlReader *reader = tl_registry_find (trace->format);
  TlSpanRef span = view != NULL ? choose_span (run, view) : TL_NO_SPAN;
  guint32 span_id;
  g_auto (GStrv) details = NULL;

  if (span.lane == TL_NONE)
    return;
  fuzz_take_text (tl_describe_span_briefly (view, span));
  span_id = tl_lane_get_id (&view->lanes[span.lane], span.index);
  if (reader->describe_span != NULL && span_id != 0)
    details = reader->describe_span (trace, id, span_id);
  for (guint i = 0; details != NULL && details[i] != NULL; i++)
    fuzz_check_text (details[i]);
}

static void
summarise (FuzzRun *run, const TlScene *scene)
{
  g_autoptr (TlSummary) summary = tl_summary_new (scene->scope, scene->window, NULL);

  g_assert_cmpint (summary->all.spans, ==, tl_scope_count_spans (scene->scope, scene->window));
  g_assert_cmpint (summary->all.self, <=, summary->all.total);
  for (TlSummaryTable which = 0; which < TL_N_SUMMARY_TABLES; which++) {
    g_autoptr (TlTable) table = tl_summary_make_table (summary, which);

    fuzz_table (run, table);
  }
}

static void
make_profile (FuzzRun *run, const TlScene *scene)
{
  g_auto (TlProfile) profile = { NULL };

  g_assert_true (tl_profile_init (&profile, scene->scope, scene->window, NULL));
  fuzz_table (run, profile.times);
  fuzz_table (run, profile.shares);
}

static void
ask_briefly (FuzzRun *run, const TlScene *scene)
{
  const TlShading *shading = scene->palette->shading;
  TlEfficiency efficiency;

  fuzz_take_text (tl_describe_window (scene->scope->view, scene->window));
  fuzz_take_text (tl_describe_counts (scene->scope, scene->window));
  g_assert_cmpuint (tl_links_count (scene->scope, scene->window), <=, scene->scope->view->n_links);
  if (tl_efficiency_measure (scene->scope, scene->window, &efficiency))
    g_assert_cmpfloat (efficiency.parallel_efficiency, <=, 1.000001);
  if (tl_highlight_is_set (&shading->highlight)) {
    TlSpanRef match =
        tl_search_step (shading, scene->scope, TL_NO_SPAN, scene->window.from, fuzz_roll (run, 2));

    g_assert_cmpint (match.lane != TL_NONE, ==, tl_search_count (shading, scene->scope) > 0);
  }
}

static void
show_timeline (FuzzRun *run, const TlScene *scene)
{
  TlFonts *fonts = run->painter->fonts;
  TlTimelineOptions options = {
    .rect = PICTURE,
    .lane_height = -(double) fuzz_roll (run, 3),
    .name_width = MIN (tl_timeline_measure_names (scene->scope->view, fonts), FUZZ_WIDTH / 4.0),
    .thinnest = 1,
    .show_lanes = TRUE,
    .show_load = TRUE,
  };
  g_autoptr (TlTimeline) timeline = tl_timeline_new (scene, &options);
  g_autoptr (GArray) legend = tl_legend_new (scene, fonts, FUZZ_WIDTH, 2, fuzz_roll (run, 4));

  tl_timeline_paint (timeline, run->painter);
  tl_legend_paint (legend, scene, run->painter, 0, 0);
  for (guint i = 0; i < N_POINTS; i++) {
    double x = fuzz_roll (run, FUZZ_WIDTH);

    fuzz_take_text (tl_timeline_describe (timeline, x, fuzz_roll (run, FUZZ_HEIGHT)));
  }
  /* Chance alone would seldom point at one. */
  if (timeline->arrows->len > 0) {
    const TlArrow *arrow =
        &g_array_index (timeline->arrows, TlArrow, fuzz_roll (run, timeline->arrows->len));

    fuzz_take_text (
        tl_timeline_describe (timeline, (arrow->x0 + arrow->x1) / 2, (arrow->y0 + arrow->y1) / 2));
  }
}

static void
show_overview (FuzzRun *run, const TlScene *scene)
{
  TlRange extent = scene->scope->view->extent;
  g_autoptr (TlActivity) activity = tl_activity_new (scene->scope, extent, FUZZ_WIDTH, NULL);

  tl_overview_paint (run->painter, (TlRect){ 0, 0, FUZZ_WIDTH, TL_OVERVIEW_HEIGHT }, 0, activity,
                     extent, scene->window);
}

static void
show_charts (FuzzRun *run, const TlScene *scene)
{
  for (TlPane pane = 0; pane < TL_N_PANES; pane++) {
    const TlChart *chart = tl_chart_get (pane);
    TlChartSettings settings = { TL_DEFAULT_RANKS, fuzz_roll (run, 2) };
    gpointer result;

    if (chart == NULL || !tl_pane_suits (pane, scene->scope->view) || !fuzz_takes (run, 16))
      continue;
    result = chart->query (scene->scope, scene->window, &settings, NULL);
    chart->paint (result, run->painter, PICTURE, scene->palette);
    for (guint i = 0; i < N_POINTS; i++) {
      TlChartPick pick = TL_NO_CHART_PICK;
      double x = fuzz_roll (run, FUZZ_WIDTH);

      chart->pick (result, scene->scope->view, PICTURE, x, fuzz_roll (run, FUZZ_HEIGHT), &pick);
      fuzz_take_text (pick.text);
    }
    chart->free (result);
  }
}

/* All that is asked of a scene. The fuzzer takes the slower steps less often. */
static const struct {
  void (*take) (FuzzRun *run, const TlScene *scene);
  guint odds;
} steps[] = {
  { ask_briefly, 1 },   { summarise, 8 },      { make_profile, 16 },
  { show_timeline, 6 }, { show_overview, 32 }, { show_charts, 1 },
};

static void
visit_window (FuzzRun *run, TlIndex *index, Window which)
{
  const TlView *view = index->view;
  TlHighlight highlight = choose_highlight (run, view);
  g_autoptr (TlShading) shading =
      tl_shading_new (index, fuzz_roll (run, TL_COLOUR_BY_ROW + 1), &highlight, NULL, NULL);
  g_autoptr (GBytes) hidden = choose_flags (run, view->n_rows);
  TlDetail detail = fuzz_roll (run, 2) ? TL_DETAIL_ALL : fuzz_roll (run, TL_DETAIL_CRITICALITY + 1);
  g_autoptr (TlColours) colours = NULL;
  g_auto (TlScene) scene = { NULL };

  tl_colours_set_scheme (&colours, fuzz_roll (run, TL_SCHEME_GREY + 1));
  scene.scope = tl_scope_new (index, hidden != NULL ? g_bytes_get_data (hidden, NULL) : NULL, NULL);
  scene.palette = tl_palette_new (shading, run->painter->theme, colours);
  scene.window = choose_window (run, view, which);
  scene.collapsed = choose_flags (run, view->n_groups);
  scene.pinned = choose_flags (run, view->n_rows);
  scene.by_load = fuzz_roll (run, 4) == 0;
  scene.link_times = fuzz_roll (run, TL_LINKS_NONE);
  if (detail != TL_DETAIL_ALL)
    scene.segments =
        tl_segments_find (scene.scope, scene.window, detail, 1 + fuzz_roll (run, 8), NULL);

  for (guint i = 0; i < G_N_ELEMENTS (steps); i++)
    if (fuzz_takes (run, steps[i].odds))
      steps[i].take (run, &scene);
}

void
fuzz_index (FuzzRun *run, TlIndex *index)
{
  Window chosen = fuzz_roll (run, 2) ? WINDOW_WHOLE : fuzz_roll (run, N_WINDOWS);

  check_view (index->view);
  check_view (index->view->marks);
  check_view (index->view->counters);
  for (Window which = 0; which < N_WINDOWS; which++)
    if (which == chosen || run->thorough)
      visit_window (run, index, which);
}

void
fuzz_view (FuzzRun *run, const TlTrace *trace, TlView *view)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (TlIndex) index = tl_index_new (view, NULL, NULL, &error);

  describe_span (run, trace, view->info.id, view);
  describe_span (run, trace, view->info.id, view->marks);

  fuzz_check_outcome (index != NULL, error);
  if (index != NULL) {
    fuzz_index (run, index);
    fuzz_analyse (run, trace, index);
  }
}
