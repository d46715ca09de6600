/* Small views written out span by span, and the scenes and timelines that show them. */
#pragma once

#include "tl-timeline.h"
#include "tl-view-builder.h"

/* Where a staged timeline's lanes lie, and how high a row of one lane is there. */
#define LANES_X 100
#define LANES_WIDTH 1000
#define LANE_HEIGHT 25
#define ROW_HEIGHT 29

/* The kinds of every staged view. */
enum {
  KIND_WORK,
  KIND_WAIT, /* not useful */
};

/* Its rows are “R0”, “R1” and so on; with a @group_size, in groups “G0”, “G1” and so on.
 * Returns: (transfer full) */
TlViewBuilder *stage_begin (guint32 n_rows, guint32 group_size, gint64 length);

void stage_add_span (TlViewBuilder *builder, guint32 row, guint32 level, TlRange range,
                     const char *name, guint32 kind);
void stage_add_link (TlViewBuilder *builder, TlLink link);

/* Frees @builder. Returns: (transfer full): all of the view, with logical arrows */
TlScene stage_finish (TlViewBuilder *builder);

/* Returns: (transfer full): @count flags, of which only that at @position is set */
GBytes *stage_flag (guint32 count, guint32 position);

/* @room is the height below the ruler. Returns: (transfer full) */
TlTimeline *stage_show (const TlScene *scene, double room, double scroll);

/* Returns: the middle of the @nth row in sight, where rows have one lane and no groups */
static inline double
stage_get_y (guint nth)
{
  return TL_RULER_HEIGHT + (nth + 0.5) * ROW_HEIGHT;
}
