/* From points on a timeline to what they show, and back. */
#include "tl-timeline-private.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#include "tl-describe.h"

/* How far from a narrow span the pointer may be. */
#define REACH 2.5
#define MAX_DESCRIBED_KINDS 12

const TlSection *
tl_timeline_find_band (const TlTimeline *self, guint32 lane, TlBand *band)
{
  const TlScope *scope = self->scene.scope;
  guint32 position = scope->positions[scope->view->lanes[lane].row];
  TlSlice lanes =
      position != TL_NONE ? tl_scope_get_row_lanes (scope, position) : (TlSlice){ 0, 0 };

  for (guint32 i = lanes.first; i < lanes.last; i++) {
    if (scope->lanes[i] == lane) {
      guint track = self->layout.row_tracks[position];

      *band = tl_track_get_band (tl_layout_get_track (&self->layout, track), &self->layout,
                                 i - lanes.first);
      return &self->sections[track >= self->layout.n_pinned];
    }
  }
  return NULL;
}

gboolean
tl_timeline_locate (const TlTimeline *self, guint32 lane, TlRange range, TlRect *rect)
{
  TlRange window = self->scene.window;
  TlBand band;
  const TlSection *section = tl_timeline_find_band (self, lane, &band);

  if (section == NULL || range.to < window.from || range.from > window.to)
    return FALSE;
  rect->x = tl_timeline_get_x (self, MAX (range.from, window.from));
  rect->width = tl_timeline_get_x (self, MIN (range.to, window.to)) - rect->x;
  rect->y = MAX (band.y + section->shift, section->rect.y);
  rect->height =
      MIN (band.y + band.height + section->shift, tl_rect_bottom (section->rect)) - rect->y;
  return rect->height > 0;
}

double
tl_timeline_find_scroll (const TlTimeline *self, guint32 lane)
{
  const TlSection *section = &self->sections[1];
  double scroll = self->lanes.y - section->shift;
  TlBand band;

  if (tl_timeline_find_band (self, lane, &band) != section ||
      tl_rect_contains (section->rect, section->rect.x, band.y + band.height / 2 + section->shift))
    return scroll;
  return MAX (band.y - self->layout.pinned_height - (section->rect.height - band.height) / 2, 0);
}

GBytes *
tl_timeline_find_rows_outside (const TlTimeline *self, double top, double bottom)
{
  const TlScope *scope = self->scene.scope;
  guint32 n_rows = scope->view->n_rows;
  guint8 *outside = memset (tl_flags_copy (NULL, n_rows), TRUE, n_rows);
  GBytes *flags = NULL;

  for (const TlSection *section = self->sections;
       section < self->sections + G_N_ELEMENTS (self->sections); section++) {
    for (guint i = section->tracks.first; i < section->tracks.last; i++) {
      const TlTrack *track = tl_layout_get_track (&self->layout, i);
      double y = track->y + section->shift;

      if (track->type != TL_TRACK_HEADING && y <= MIN (bottom, tl_rect_bottom (section->rect)) &&
          y + track->height > MAX (top, section->rect.y))
        for (guint32 place = track->rows.first; place < track->rows.last; place++)
          outside[scope->rows[self->layout.order[place]]] = FALSE;
    }
  }
  tl_flags_take (&flags, outside, memchr (outside, FALSE, n_rows) != NULL ? n_rows : 0);
  return flags;
}

static void
pick_segment (const TlTimeline *self, double x, TlPick *pick)
{
  const GArray *segments = self->scene.segments;
  TlSlice slice = tl_segments_on_lane (segments, pick->lane);
  double nearest = REACH;

  for (guint32 i = slice.first; i < slice.last; i++) {
    const TlSegment *segment = &g_array_index (segments, TlSegment, i);
    TlRange range = tl_segment_get_range (segment, self->scene.scope->view);
    double distance =
        MAX (tl_timeline_get_x (self, range.from) - x, x - tl_timeline_get_x (self, range.to));

    if (distance < nearest) {
      nearest = distance;
      pick->spans = segment->spans;
    }
  }
}

/* Rounds outwards, because a nanosecond can be many pixels wide. */
static TlRange
get_times_around (const TlTimeline *self, double x, double reach)
{
  TlRange range = { tl_timeline_get_time (self, x - reach),
                    tl_timeline_get_time (self, x + reach) };

  range.from -= range.from > self->scene.window.from && tl_timeline_get_x (self, range.from) > x;
  range.to += range.to < self->scene.window.to && tl_timeline_get_x (self, range.to) < x;
  return range;
}

/* Takes the longest span of the pixel itself, and looks further only if that is empty. */
static void
pick_span (const TlTimeline *self, double x, TlPick *pick)
{
  const TlTree *tree = &self->scene.scope->index->trees[pick->lane];
  const double reaches[] = { 0.5, REACH };

  for (gsize i = 0; i < G_N_ELEMENTS (reaches) && pick->n_nearby == 0; i++) {
    TlSlice nearby = tl_lane_find (tree->lane, get_times_around (self, x, reaches[i]));

    pick->n_nearby = nearby.last - nearby.first;
    if (pick->n_nearby > 0) {
      pick->spans.first = tl_tree_find_longest (tree, nearby);
      pick->spans.last = pick->spans.first + 1;
    }
  }
}

TlPick
tl_timeline_pick (const TlTimeline *self, double x, double y)
{
  const TlScope *scope = self->scene.scope;
  const TlLayout *layout = &self->layout;
  const TlSection *section = &self->sections[y >= self->sections[1].rect.y];
  guint found = tl_layout_find (layout, y - section->shift);
  TlPick pick = { NULL, TL_NONE, TL_NONE };
  TlSlice lanes;
  double nth;

  pick.arrow = tl_arrows_pick (self, x, y);
  if (!tl_rect_contains (section->rect, x, y) || found == layout->tracks->len)
    return pick;
  pick.track = tl_layout_get_track (layout, found);
  if (pick.track->group != TL_NONE || pick.track->rows.last - pick.track->rows.first > 1)
    return pick;

  pick.row = scope->rows[layout->order[pick.track->rows.first]];
  lanes = tl_scope_get_row_lanes (scope, scope->positions[pick.row]);
  if (lanes.first == lanes.last)
    return pick;
  nth = pick.track->type == TL_TRACK_ROW
            ? (y - section->shift - pick.track->y - layout->row_gap / 2) / layout->lane_height
            : 0;
  pick.lane = scope->lanes[MIN (lanes.first + (guint32) MAX (nth, 0), lanes.last - 1)];

  if (tl_rect_contains (self->lanes, x, y) && self->scene.segments != NULL)
    pick_segment (self, x, &pick);
  else if (tl_rect_contains (self->lanes, x, y))
    pick_span (self, x, &pick);
  return pick;
}

static char *
describe_spans (const TlTimeline *self, const TlPick *pick)
{
  const TlView *view = self->scene.scope->view;
  guint32 n_spans = pick->spans.last - pick->spans.first;
  g_autofree char *text = NULL;

  if (n_spans > 1) {
    g_autofree char *row = tl_format_brief_name (view->rows[pick->row].name);

    text = tl_describe_window (
        view, tl_segment_get_range (&(TlSegment){ pick->lane, pick->spans }, view));
    return g_strdup_printf (_ ("%s on %s\n%s\nClick to zoom in"),
                            tl_format_noun (view->info.span_noun, n_spans).text, row, text);
  }

  text = tl_describe_span_briefly (view, (TlSpanRef){ pick->lane, pick->spans.first });
  if (pick->n_nearby <= 2)
    return g_steal_pointer (&text);
  return g_strdup_printf (_ ("%s\nThe longest of %s here"), text,
                          tl_format_noun (view->info.span_noun, pick->n_nearby).text);
}

static void
append_title (GString *text, const TlTimeline *self, const TlTrack *track)
{
  const TlScope *scope = self->scene.scope;
  const TlView *view = scope->view;
  const char *first = view->rows[scope->rows[self->layout.order[track->rows.first]]].name;
  const char *last = view->rows[scope->rows[self->layout.order[track->rows.last - 1]]].name;
  g_autofree char *title =
      g_strjoin (" – ", track->group != TL_NONE ? view->groups[track->group].name : first,
                 track->group == TL_NONE && first != last ? last : NULL, NULL);
  g_autofree char *printable = tl_format_brief_name (title);

  g_string_append (text, printable);
  if (!tl_timeline_has_utilisation (self))
    return;
  g_string_append_c (text, '\n');
  g_string_append_printf (text, _ ("Busy for %s of the window"),
                          tl_format_percent (tl_timeline_get_utilisation (self, track)).text);
}

static void
append_kinds (GString *text, const TlTimeline *self, const TlPick *pick)
{
  const TlScope *scope = self->scene.scope;
  const TlSlice rows = pick->track->rows;
  g_auto (TlTally) kinds = tl_tally_new (scope->view->n_kinds);
  double capacity =
      (double) MAX (tl_range_length (self->scene.window), 1) * (rows.last - rows.first);

  for (guint32 i = rows.first; i < rows.last; i++) {
    TlSlice lanes = tl_scope_get_row_lanes (scope, self->layout.order[i]);

    if (lanes.first < lanes.last)
      tl_index_tally_kinds (scope->index,
                            pick->lane != TL_NONE ? pick->lane : scope->lanes[lanes.first],
                            self->scene.window, &kinds);
  }
  tl_tally_sort (&kinds);

  if (pick->lane != TL_NONE && scope->view->rows[pick->row].n_lanes > 1) {
    g_string_append_c (text, '\n');
    g_string_append_printf (text, _ ("On level %u:"), scope->view->lanes[pick->lane].level);
  }
  for (guint32 i = 0; i < MIN (kinds.n_used, MAX_DESCRIBED_KINDS); i++) {
    g_autofree char *name = tl_format_brief_name (scope->view->kinds[kinds.used[i]].name);
    gint64 time = tl_tally_get (&kinds, kinds.used[i]);

    g_string_append_c (text, '\n');
    g_string_append_printf (text, _ ("%s: %s (%s)"), name, tl_format_duration (time).text,
                            tl_format_percent ((double) time / capacity).text);
  }
  if (kinds.n_used > MAX_DESCRIBED_KINDS) {
    g_string_append_c (text, '\n');
    g_string_append_printf (text, _ ("… and %s more"),
                            tl_format_count (kinds.n_used - MAX_DESCRIBED_KINDS).text);
  }
}

char *
tl_timeline_describe (const TlTimeline *self, double x, double y)
{
  TlPick pick = tl_timeline_pick (self, x, y);
  char *marks = pick.track != NULL ? tl_marks_describe (self, pick.track, x, y) : NULL;
  GString *text;

  if (marks != NULL)
    return marks;
  if (pick.arrow != NULL)
    return tl_arrow_describe (pick.arrow, &self->scene);
  if (pick.spans.first < pick.spans.last)
    return describe_spans (self, &pick);
  if (pick.track == NULL || (tl_rect_contains (self->lanes, x, y) &&
                             (pick.row != TL_NONE || pick.track->type == TL_TRACK_HEADING)))
    return NULL;

  text = g_string_new (NULL);
  append_title (text, self, pick.track);
  if (x >= self->load.x)
    append_kinds (text, self, &pick);
  return g_string_free (text, FALSE);
}
