/* What the parts of the timeline's painter share. */
#pragma once

#include "tl-timeline.h"

/* A band across the timeline that shows one lane, or several merged. */
typedef struct {
  double y;
  double height;
  gboolean merged;
  TlSlice lanes;  /* part of the bands' lanes */
  guint32 n_rows; /* that those stand for, rows without lanes included */
} TlBand;

typedef struct {
  GArray *bands; /* TlBand */
  GArray *lanes; /* guint32: lanes of the view */
} TlBands;

/* Lists the bands of @section that can be seen. A merged band has the outermost lane of each of its
 * rows, or of @max_merged rows spread evenly among them. */
void tl_bands_init (TlBands *self, const TlTimeline *timeline, const TlSection *section,
                    guint max_merged);
void tl_bands_clear (TlBands *self);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (TlBands, tl_bands_clear)

static inline const guint32 *
tl_bands_get_lanes (const TlBands *self, const TlBand *band)
{
  return &g_array_index (self->lanes, guint32, band->lanes.first);
}

/* Returns: the top and height of the @nth strip of @track, in the layout's terms */
TlBand tl_track_get_band (const TlTrack *track, const TlLayout *layout, guint32 nth);

/* Sets the top and height of @rect for the name of @track, or its figure. Call it for the tracks in
 * order, with a @free_from that starts below any y.
 * Returns: FALSE for those that get none, where tracks are lower than their names */
gboolean tl_timeline_place_caption (const TlTimeline *self, const TlSection *section,
                                    const TlTrack *track, double *free_from, TlRect *rect);

static inline TlFont
tl_font_for_height (double height)
{
  return height < 14 ? TL_FONT_SMALL : TL_FONT_NORMAL;
}

/* Returns: whether utilisation means anything in this view and window */
gboolean tl_timeline_has_utilisation (const TlTimeline *self);

/* Returns: whether the load pane has room for it too */
gboolean tl_timeline_shows_busy (const TlTimeline *self);

/* Returns: the share of the window in which the rows of @track do useful work */
double tl_timeline_get_utilisation (const TlTimeline *self, const TlTrack *track);

/* @coarseness: how many device pixels may share one colour */
void tl_paint_lanes (const TlTimeline *timeline, TlPainter *painter, const TlBands *bands,
                     guint coarseness);
void tl_paint_markers (const TlTimeline *timeline, TlPainter *painter);
void tl_paint_load (const TlTimeline *timeline, TlPainter *painter, const TlSection *section,
                    const TlBands *bands);

/* Gets the band of the view's @lane, in the layout's terms.
 * Returns: (transfer none) (nullable): its section, or NULL if the lane is filtered out */
const TlSection *tl_timeline_find_band (const TlTimeline *self, guint32 lane, TlBand *band);

void tl_arrows_place (TlTimeline *timeline);
void tl_arrows_paint (const TlTimeline *timeline, TlPainter *painter);

/* Returns: (transfer none) (nullable) */
const TlArrow *tl_arrows_pick (const TlTimeline *timeline, double x, double y);

/* Returns: (transfer full) */
char *tl_arrow_describe (const TlArrow *arrow, const TlScene *scene);

void tl_marks_paint (const TlTimeline *timeline, TlPainter *painter, const TlSection *section);

/* Returns: (transfer full) (nullable): the marks of @track at the point */
char *tl_marks_describe (const TlTimeline *timeline, const TlTrack *track, double x, double y);
