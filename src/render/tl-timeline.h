/* A scene laid out in a rectangle: the ruler, the names of the rows, their lanes and their load.
 * Frozen, so that it can be painted on any thread while the pointer is tested against it. */
#pragma once

#include "tl-layout.h"

#define TL_RULER_HEIGHT 26
#define TL_NOTE_HEIGHT 16
#define TL_MARKER_HEIGHT 18

typedef struct {
  TlRect rect;
  double lane_height; /* or one of TL_LANES_… */
  double scroll;
  double name_width; /* from tl_timeline_measure_names() */
  double thinnest;   /* the least height of a strip */
  gboolean show_lanes;
  gboolean show_load;
  gboolean in_figure; /* notes go below @rect, where they hide nothing */
} TlTimelineOptions;

/* Tracks that move together: the pinned ones, or the rest. */
typedef struct {
  TlSlice tracks; /* those that can be seen */
  TlRect rect;
  double shift; /* from the layout's y to the painter's */
} TlSection;

/* The part of a link that can be seen. */
typedef struct {
  const TlLink *link;
  gboolean has_head;
  double x0;
  double y0;
  double x1;
  double y1;
} TlArrow;

typedef struct {
  TlScene scene;
  TlLayout layout;
  TlRect rect;
  TlRect names; /* these three lie below the ruler */
  TlRect lanes;
  TlRect load;
  TlSection sections[2];
  GArray *arrows; /* TlArrow */
  gboolean arrows_sampled;
  gboolean in_figure;
} TlTimeline;

/* Returns: the width that the names of the view's rows and groups need */
double tl_timeline_measure_names (const TlView *view, TlFonts *fonts);

/* Returns: the height above the lanes: the ruler, and the names of any markers */
static inline double
tl_timeline_get_head_height (const TlScene *scene)
{
  return TL_RULER_HEIGHT + (scene->markers != NULL ? TL_MARKER_HEIGHT : 0);
}

/* Returns: the width of the load pane beside the lanes, in a timeline of @width */
double tl_timeline_get_load_width (double width);

/* Returns: (transfer full) */
TlTimeline *tl_timeline_new (const TlScene *scene, const TlTimelineOptions *options);
TlTimeline *tl_timeline_ref (TlTimeline *self);
void tl_timeline_unref (TlTimeline *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TlTimeline, tl_timeline_unref)

void tl_timeline_paint (const TlTimeline *self, TlPainter *painter);

/* Returns: whether the timeline says that it leaves something out */
gboolean tl_timeline_has_notes (const TlTimeline *self);

/* Returns: where @time lies, which may be far outside the lanes */
double tl_timeline_get_x (const TlTimeline *self, gint64 time);

/* Returns: the time at @x, or the nearest end of the window */
gint64 tl_timeline_get_time (const TlTimeline *self, double x);

/* Gets where @range lies on the view's @lane, clipped to what can be seen.
 * Returns: FALSE if nothing of it can */
gboolean tl_timeline_locate (const TlTimeline *self, guint32 lane, TlRange range, TlRect *rect);

/* Returns: the scroll that shows the view's @lane: the present one, if it does */
double tl_timeline_find_scroll (const TlTimeline *self, guint32 lane);

/* Returns: (transfer full) (nullable): a flag for each row of the view that is not shown between
 * @top and @bottom; NULL if that would be all of them, or none */
GBytes *tl_timeline_find_rows_outside (const TlTimeline *self, double top, double bottom);

/* What lies under a point. */
typedef struct {
  const TlTrack *track; /* (nullable) */
  guint32 row;          /* of the view, or TL_NONE where a track has several */
  guint32 lane;         /* of the view, or TL_NONE */
  TlSlice spans;        /* on that lane: none, one or a cluster */
  guint32 n_nearby;     /* the spans that share these pixels, of which that one is the longest */
  const TlArrow *arrow; /* (nullable) */
} TlPick;

TlPick tl_timeline_pick (const TlTimeline *self, double x, double y);

/* Returns: the marker whose name or line is at the point, or TL_NONE */
guint32 tl_timeline_pick_marker (const TlTimeline *self, TlFonts *fonts, double x, double y);

/* Returns: (transfer full) (nullable): plain text about what lies under a point */
char *tl_timeline_describe (const TlTimeline *self, double x, double y);
