/* Where the keyboard is among a timeline's rows: on a heading, a lane, or a row without lanes. */
#pragma once

#include "tl-timeline.h"

/* All three are the view's, or TL_NONE. A heading has only a group. */
typedef struct {
  guint32 group;
  guint32 row;
  guint32 lane;
} TlCursor;

#define TL_NO_CURSOR ((TlCursor){ TL_NONE, TL_NONE, TL_NONE })

/* Gets where @self lies across the names and lanes, whether or not it is scrolled into sight.
 * Returns: (transfer none) (nullable): its section, or NULL if it is not laid out */
const TlSection *tl_cursor_locate (TlCursor self, const TlTimeline *timeline, TlRect *rect);

/* Returns: the topmost place that can be seen, or TL_NO_CURSOR if there are no rows */
TlCursor tl_cursor_find_first (const TlTimeline *timeline);

/* @self must be laid out. Returns: the place below or above it; at either end, itself */
TlCursor tl_cursor_step (TlCursor self, const TlTimeline *timeline, gboolean down);

/* Returns: the group of the heading that @self is on or under, or TL_NONE */
guint32 tl_cursor_find_heading (TlCursor self, const TlTimeline *timeline);
