#include "tl-timeline-cursor.h"

#include "tl-timeline-private.h"

/* Returns: (transfer none) (nullable) */
static const TlTrack *
find_track (TlCursor self, const TlTimeline *timeline)
{
  const TlScope *scope = timeline->scene.scope;
  const TlLayout *layout = &timeline->layout;
  const TlTrack *track;

  for (guint i = 0; self.group != TL_NONE && i < layout->tracks->len; i++)
    if (tl_layout_get_track (layout, i)->group == self.group)
      return tl_layout_get_track (layout, i);
  if (self.row >= scope->view->n_rows || scope->positions[self.row] == TL_NONE)
    return NULL;
  track = tl_layout_get_track (layout, layout->row_tracks[scope->positions[self.row]]);
  return track->group == TL_NONE ? track : NULL;
}

const TlSection *
tl_cursor_locate (TlCursor self, const TlTimeline *timeline, TlRect *rect)
{
  const TlTrack *track = find_track (self, timeline);
  const TlSection *section;
  TlBand band;

  if (track == NULL)
    return NULL;
  band = (TlBand){ track->y, track->height };
  section = self.lane != TL_NONE
                ? tl_timeline_find_band (timeline, self.lane, &band)
                : &timeline->sections[track >= tl_layout_get_track (&timeline->layout,
                                                                    timeline->layout.n_pinned)];
  if (section != NULL)
    *rect = (TlRect){ timeline->names.x, band.y + section->shift,
                      tl_rect_right (timeline->lanes) - timeline->names.x, band.height };
  return section;
}

static TlCursor
enter_row (const TlTimeline *timeline, guint32 place, gboolean from_above)
{
  const TlScope *scope = timeline->scene.scope;
  guint32 position = timeline->layout.order[place];
  TlSlice lanes = tl_scope_get_row_lanes (scope, position);

  return (TlCursor){ TL_NONE, scope->rows[position],
                     lanes.first < lanes.last
                         ? scope->lanes[from_above ? lanes.first : lanes.last - 1]
                         : TL_NONE };
}

static TlCursor
enter_track (const TlTimeline *timeline, const TlTrack *track, gboolean from_above)
{
  if (track->group != TL_NONE)
    return (TlCursor){ track->group, TL_NONE, TL_NONE };
  return enter_row (timeline, from_above ? track->rows.first : track->rows.last - 1, from_above);
}

TlCursor
tl_cursor_find_first (const TlTimeline *timeline)
{
  const TlSection *section =
      &timeline->sections[timeline->sections[1].tracks.first < timeline->sections[1].tracks.last];

  if (section->tracks.first >= section->tracks.last)
    return TL_NO_CURSOR;
  return enter_track (timeline, tl_layout_get_track (&timeline->layout, section->tracks.first),
                      TRUE);
}

TlCursor
tl_cursor_step (TlCursor self, const TlTimeline *timeline, gboolean down)
{
  const TlScope *scope = timeline->scene.scope;
  const TlLayout *layout = &timeline->layout;
  const TlTrack *track = find_track (self, timeline);
  int step = down ? 1 : -1;
  guint next = (guint) (track - tl_layout_get_track (layout, 0)) + step;

  if (self.row != TL_NONE) {
    TlSlice lanes = tl_scope_get_row_lanes (scope, scope->positions[self.row]);

    for (guint32 i = lanes.first; i + 1 < lanes.last; i++)
      if (scope->lanes[i + !down] == self.lane)
        return (TlCursor){ TL_NONE, self.row, scope->lanes[i + down] };
    for (guint32 place = track->rows.first; place + 1 < track->rows.last; place++)
      if (scope->rows[layout->order[place + !down]] == self.row)
        return enter_row (timeline, place + down, down);
  }
  return next < layout->tracks->len
             ? enter_track (timeline, tl_layout_get_track (layout, next), down)
             : self;
}

guint32
tl_cursor_find_heading (TlCursor self, const TlTimeline *timeline)
{
  const TlTrack *track = find_track (self, timeline);

  return track != NULL && self.row != TL_NONE
             ? (track->depth > 0 ? timeline->scene.scope->view->rows[self.row].group : TL_NONE)
             : self.group;
}
