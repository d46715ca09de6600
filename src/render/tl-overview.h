/* Activity over the whole trace, with the window marked on it. */
#pragma once

#include "tl-activity.h"
#include "tl-painter.h"

#define TL_OVERVIEW_HEIGHT 62
#define TL_ACTIVITY_BINS 4096

/* Paints within @rect, with a caption in the @caption_width to the left of it.
 * @activity: (nullable): over @extent; without it, only the window and the axis are painted */
void tl_overview_paint (TlPainter *painter, TlRect rect, double caption_width,
                        const TlActivity *activity, TlRange extent, TlRange window);

/* Returns: where @window lies on an overview in @rect, widened if it is too narrow to see */
TlRect tl_overview_locate (TlRect rect, TlRange extent, TlRange window);

/* Fills the area under @activity in @plot, whose top stands for @top busy rows. */
void tl_activity_paint (const TlActivity *activity, TlPainter *painter, TlRect plot, double top,
                        guint32 colour);

/* Returns: the bins of @activity that the pixel at @x of @plot shows */
TlSlice tl_activity_pick (const TlActivity *activity, TlRect plot, double x);
