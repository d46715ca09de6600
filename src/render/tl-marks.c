/* A timeline's marks: a small triangle at the top of the row for each instant. */
#include "tl-timeline-private.h"

#include <glib/gi18n-lib.h>

#include "tl-describe.h"

#define HALF_WIDTH 3.5
#define HEIGHT 5
#define MIN_TRACK_HEIGHT 8

static const TlLane *
get_marks (const TlTimeline *timeline, const TlTrack *track)
{
  const TlScope *scope = timeline->scene.scope;
  const TlView *marks = scope->view->marks;
  const TlRow *row;

  if (marks == NULL || track->type != TL_TRACK_ROW || track->height < MIN_TRACK_HEIGHT)
    return NULL;
  row = &marks->rows[scope->rows[timeline->layout.order[track->rows.first]]];
  return row->n_lanes > 0 ? &marks->lanes[row->first_lane] : NULL;
}

/* Marks that would overlap the last one are passed over. */
static void
paint_row (const TlTimeline *timeline, cairo_t *cr, const TlLane *lane, double y)
{
  TlRange window = timeline->scene.window;
  guint32 i = tl_lane_find_start (lane, window.from);

  while (i < lane->n_spans && lane->starts[i] <= window.to) {
    double x = tl_timeline_get_x (timeline, lane->starts[i]);

    cairo_move_to (cr, x - HALF_WIDTH, y);
    cairo_rel_line_to (cr, 2 * HALF_WIDTH, 0);
    cairo_rel_line_to (cr, -HALF_WIDTH, HEIGHT);
    cairo_fill (cr);
    i = tl_lane_find_start (
        lane, MAX (tl_timeline_get_time (timeline, x + 2 * HALF_WIDTH), lane->starts[i]) + 1);
  }
}

void
tl_marks_paint (const TlTimeline *timeline, TlPainter *painter, const TlSection *section)
{
  tl_painter_set_colour (painter, painter->theme->text, 0.85);
  for (guint i = section->tracks.first; i < section->tracks.last; i++) {
    const TlTrack *track = tl_layout_get_track (&timeline->layout, i);
    const TlLane *lane = get_marks (timeline, track);

    if (lane != NULL)
      paint_row (timeline, painter->cr, lane, tl_painter_snap (painter, track->y + section->shift));
  }
}

char *
tl_marks_describe (const TlTimeline *timeline, const TlTrack *track, double x, double y)
{
  const TlView *view = timeline->scene.scope->view;
  const TlLane *lane = get_marks (timeline, track);
  const TlSection *section = &timeline->sections[y >= timeline->sections[1].rect.y];
  g_autoptr (GString) text = g_string_new (NULL);
  g_autofree char *name = NULL;
  TlSlice nearby;

  if (lane == NULL || y > track->y + section->shift + HEIGHT + 1 ||
      !tl_rect_contains (timeline->lanes, x, y))
    return NULL;
  nearby = tl_lane_find (lane, (TlRange){ tl_timeline_get_time (timeline, x - HALF_WIDTH),
                                          tl_timeline_get_time (timeline, x + HALF_WIDTH) });
  if (nearby.first == nearby.last)
    return NULL;

  name = tl_format_brief_name (
      tl_view_get_name (view->marks, view->marks->labels[lane->labels[nearby.first]].name));
  g_string_printf (text, _ ("%s\nMark at %s"), name,
                   tl_format_exact_time (lane->starts[nearby.first] - view->extent.from).text);
  if (nearby.last - nearby.first > 1) {
    g_string_append_c (text, '\n');
    g_string_append_printf (text, _ ("… and %s more"),
                            tl_format_count (nearby.last - nearby.first - 1).text);
  }
  return g_strdup (text->str);
}
