/* A timeline's links, as arrows. */
#include "tl-timeline-private.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#include "tl-format.h"
#include "tl-lines.h"
#include "tl-links.h"

/* More than this would hide the spans, and take longer than a frame has. */
#define MAX_ARROWS 240
#define HEAD_LENGTH 6
#define HEAD_WIDTH 2.5
#define REACH 2.5
#define MIN_SHARED_HEIGHT 18

/* As in Paraver, a receive that was asked for early ends when its data arrives. */
static TlRange
get_times (const TlLink *link, TlLinkTimes times)
{
  if (times == TL_LINKS_PHYSICAL)
    return (TlRange){ link->physical_send, link->physical_receive };
  return (TlRange){ link->logical_send, MAX (link->logical_receive, link->physical_receive) };
}

static const TlSection *
get_section (const TlTimeline *self, guint32 row)
{
  guint track = self->layout.row_tracks[self->scene.scope->positions[row]];

  return &self->sections[track >= self->layout.n_pinned];
}

static double
get_y (const TlTimeline *self, guint32 row, guint32 span_id)
{
  guint32 lane =
      span_id != 0 ? tl_links_get_span (self->scene.scope->index, span_id).lane : TL_NONE;
  guint track = self->layout.row_tracks[self->scene.scope->positions[row]];
  TlBand band = tl_track_get_band (tl_layout_get_track (&self->layout, track), &self->layout, 0);

  if (lane != TL_NONE)
    tl_timeline_find_band (self, lane, &band);
  /* Dependencies often run along a lane, where they would strike out its names. */
  if (lane != TL_NONE && band.height >= MIN_SHARED_HEIGHT)
    return band.y + band.height - HEAD_WIDTH + get_section (self, row)->shift;
  return band.y + band.height / 2 + get_section (self, row)->shift;
}

/* Cuts the line to @rect, by Liang and Barsky's method. Returns: FALSE if nothing is left */
static gboolean
clip_arrow (TlArrow *arrow, TlRect rect)
{
  double dx = arrow->x1 - arrow->x0;
  double dy = arrow->y1 - arrow->y0;
  const double steps[] = { -dx, dx, -dy, dy };
  const double rooms[] = { arrow->x0 - rect.x, tl_rect_right (rect) - arrow->x0, arrow->y0 - rect.y,
                           tl_rect_bottom (rect) - arrow->y0 };
  double enters = 0;
  double leaves = 1;

  for (gsize i = 0; i < G_N_ELEMENTS (steps); i++) {
    if (steps[i] < 0)
      enters = MAX (enters, rooms[i] / steps[i]);
    else if (steps[i] > 0)
      leaves = MIN (leaves, rooms[i] / steps[i]);
    else if (rooms[i] < 0)
      return FALSE;
  }
  *arrow = (TlArrow){ arrow->link,
                      arrow->has_head && leaves == 1,
                      arrow->x0 + enters * dx,
                      arrow->y0 + enters * dy,
                      arrow->x0 + leaves * dx,
                      arrow->y0 + leaves * dy };
  /* An end that was very far away comes back with a rounding error. */
  arrow->x0 = CLAMP (arrow->x0, rect.x, tl_rect_right (rect));
  arrow->x1 = CLAMP (arrow->x1, rect.x, tl_rect_right (rect));
  return enters <= leaves;
}

static GArray *
list_visible_rows (const TlTimeline *self)
{
  GArray *rows = g_array_new (FALSE, FALSE, sizeof (guint32));

  for (const TlSection *section = self->sections;
       section < self->sections + G_N_ELEMENTS (self->sections); section++) {
    for (guint i = section->tracks.first; i < section->tracks.last; i++) {
      const TlTrack *track = tl_layout_get_track (&self->layout, i);

      for (guint32 place = track->rows.first;
           place < track->rows.last && track->type != TL_TRACK_HEADING; place++)
        g_array_append_val (rows, self->scene.scope->rows[self->layout.order[place]]);
    }
  }
  return rows;
}

/* While a chain or the critical path is highlighted, only its links are shown. */
static GArray *
choose_links (TlTimeline *self)
{
  const TlScene *scene = &self->scene;
  const TlSpanSet *members = scene->palette->shading->members;
  const GArray *chain = members != NULL ? members->links : NULL;
  g_autoptr (GArray) rows = NULL;
  GArray *links;

  if (chain == NULL) {
    rows = list_visible_rows (self);
    return tl_links_find (scene->scope, scene->window, (const guint32 *) (gpointer) rows->data,
                          rows->len, MAX_ARROWS, &self->arrows_sampled);
  }

  links = g_array_new (FALSE, FALSE, sizeof (guint32));
  for (guint i = 0; i < chain->len; i++)
    if (tl_link_is_within (&scene->scope->view->links[g_array_index (chain, guint32, i)],
                           scene->scope, scene->window))
      g_array_append_val (links, g_array_index (chain, guint32, i));
  self->arrows_sampled = links->len > MAX_ARROWS;
  tl_links_thin (links, MAX_ARROWS);
  return links;
}

/* An end that has scrolled under the pinned rows stops at their edge, or it would seem to be on one
 * of them. Returns: FALSE if nothing of @link can be seen */
static gboolean
place_arrow (const TlTimeline *self, const TlLink *link, TlArrow *arrow)
{
  const TlSection *scrolling = &self->sections[1];
  gboolean from_scrolls = get_section (self, link->from_row) == scrolling;
  gboolean to_scrolls = get_section (self, link->to_row) == scrolling;
  TlRange times = get_times (link, self->scene.link_times);
  TlRect area = self->lanes;

  *arrow = (TlArrow){
    link,
    TRUE,
    tl_timeline_get_x (self, times.from),
    get_y (self, link->from_row, link->from_span),
    tl_timeline_get_x (self, times.to),
    get_y (self, link->to_row, link->to_span),
  };
  if (from_scrolls && to_scrolls) {
    area.y = scrolling->rect.y;
    area.height = scrolling->rect.height;
  } else if (from_scrolls) {
    arrow->y0 = MAX (arrow->y0, scrolling->rect.y);
  } else if (to_scrolls) {
    arrow->has_head = arrow->y1 >= scrolling->rect.y;
    arrow->y1 = MAX (arrow->y1, scrolling->rect.y);
  }
  return clip_arrow (arrow, area);
}

void
tl_arrows_place (TlTimeline *timeline)
{
  const TlScene *scene = &timeline->scene;
  g_autoptr (GArray) links = NULL;

  timeline->arrows = g_array_new (FALSE, FALSE, sizeof (TlArrow));
  if (scene->link_times == TL_LINKS_NONE || scene->scope->view->n_links == 0 ||
      timeline->lanes.width < 1)
    return;

  links = choose_links (timeline);
  for (guint i = 0; i < links->len; i++) {
    TlArrow arrow;

    if (place_arrow (timeline, &scene->scope->view->links[g_array_index (links, guint32, i)],
                     &arrow))
      g_array_append_val (timeline->arrows, arrow);
  }
}

static void
paint_head (cairo_t *cr, const TlArrow *arrow)
{
  double length = hypot (arrow->x1 - arrow->x0, arrow->y1 - arrow->y0);
  double dx = (arrow->x1 - arrow->x0) / MAX (length, 1);
  double dy = (arrow->y1 - arrow->y0) / MAX (length, 1);

  if (arrow->has_head && length > HEAD_LENGTH) {
    cairo_move_to (cr, arrow->x1, arrow->y1);
    cairo_rel_line_to (cr, -HEAD_LENGTH * dx + HEAD_WIDTH * dy,
                       -HEAD_LENGTH * dy - HEAD_WIDTH * dx);
    cairo_rel_line_to (cr, -2 * HEAD_WIDTH * dy, 2 * HEAD_WIDTH * dx);
    cairo_fill (cr);
  }
}

void
tl_arrows_paint (const TlTimeline *timeline, TlPainter *painter)
{
  double opacity = timeline->arrows_sampled ? 0.6 : 0.9;
  g_autoptr (TlLines) lines = NULL;

  if (timeline->arrows->len == 0 && !timeline->arrows_sampled)
    return;
  lines = tl_lines_new (painter, timeline->lanes);
  for (guint i = 0; i < timeline->arrows->len; i++) {
    const TlArrow *arrow = &g_array_index (timeline->arrows, TlArrow, i);

    tl_lines_add (lines, arrow->x0, arrow->y0, arrow->x1, arrow->y1);
  }

  /* A light line beside a dark one shows on any colour. */
  tl_painter_set_colour (painter, painter->theme->dark ? 0x000000 : 0xffffff, opacity);
  tl_lines_paint (lines, 1);
  tl_painter_set_colour (painter, painter->theme->dark ? 0xffffff : 0x000000, opacity);
  tl_lines_paint (lines, 0);
  for (guint i = 0; i < timeline->arrows->len; i++)
    paint_head (painter->cr, &g_array_index (timeline->arrows, TlArrow, i));
}

const TlArrow *
tl_arrows_pick (const TlTimeline *timeline, double x, double y)
{
  const TlArrow *nearest = NULL;
  double least = REACH;

  for (guint i = 0; i < timeline->arrows->len; i++) {
    const TlArrow *arrow = &g_array_index (timeline->arrows, TlArrow, i);
    double dx = arrow->x1 - arrow->x0;
    double dy = arrow->y1 - arrow->y0;
    double along =
        CLAMP (((x - arrow->x0) * dx + (y - arrow->y0) * dy) / MAX (dx * dx + dy * dy, 1e-9), 0, 1);
    double distance = hypot (x - arrow->x0 - along * dx, y - arrow->y0 - along * dy);

    if (distance < least) {
      least = distance;
      nearest = arrow;
    }
  }
  return nearest;
}

static char *
describe_end (const TlScope *scope, guint32 row, guint32 span_id)
{
  const TlView *view = scope->view;
  TlSpanRef span = span_id != 0 ? tl_links_get_span (scope->index, span_id) : TL_NO_SPAN;
  g_autofree char *row_name = tl_format_brief_name (view->rows[row].name);
  g_autofree char *name = NULL;

  if (span.lane == TL_NONE)
    return g_steal_pointer (&row_name);
  name = tl_format_brief_name (tl_view_get_name (view, tl_view_get_span_label (view, span).name));
  return g_strdup_printf (_ ("%s on %s"), name, row_name);
}

char *
tl_arrow_describe (const TlArrow *arrow, const TlScene *scene)
{
  const TlView *view = scene->scope->view;
  const TlLink *link = arrow->link;
  TlRange times = get_times (link, scene->link_times);
  g_autofree char *from = describe_end (scene->scope, link->from_row, link->from_span);
  g_autofree char *to = describe_end (scene->scope, link->to_row, link->to_span);
  TlShortText delay = tl_format_exact_time (tl_range_length (times));
  TlShortText size =
      tl_short_text (g_dngettext (GETTEXT_PACKAGE, "%s byte", "%s bytes", link->bytes),
                     tl_format_count (link->bytes).text);

  if (tl_view_has_dependencies (view))
    return g_strdup_printf (_ ("Dependency\nFrom: %s\nTo: %s\nDelay: %s"), from, to, delay.text);
  return g_strdup_printf (_ ("Message\nFrom: %s\nTo: %s\nSize: %s\nTag: %s\nSent: %s\nDelay: %s"),
                          from, to, size.text, tl_short_text ("%" G_GINT64_FORMAT, link->tag).text,
                          tl_format_exact_time (times.from - view->extent.from).text, delay.text);
}
