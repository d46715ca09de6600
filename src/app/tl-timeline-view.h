/* The timeline and load pane of one of a session's panels. */
#pragma once

#include "tl-canvas.h"
#include "tl-timeline.h"

#define TL_TYPE_TIMELINE_VIEW (tl_timeline_view_get_type ())
G_DECLARE_FINAL_TYPE (TlTimelineView, tl_timeline_view, TL, TIMELINE_VIEW, TlCanvas)

void tl_timeline_view_set_panel (TlTimelineView *self, guint position);

/* Returns: (transfer none) (nullable): what is on show */
const TlTimeline *tl_timeline_view_get_timeline (TlTimelineView *self);
