#pragma once

#include "tl-timeline-cursor.h"
#include "tl-timeline-view.h"

/* What a notch of the wheel, or a key, multiplies the rows' height by. */
#define TL_ROW_ZOOM 1.15

typedef enum {
  TL_DRAG_NONE,
  TL_DRAG_ZOOM,
  TL_DRAG_ZOOM_ROWS,
  TL_DRAG_MEASURE,
  TL_DRAG_PAN,
} TlDrag;

struct _TlTimelineView {
  TlCanvas parent_instance;
  guint position;
  TlTimeline *timeline; /* (nullable): rebuilt on each allocation */
  double name_width;    /* 0 until measured */
  GtkAdjustment *adjustments[2];
  gboolean must_reveal; /* the selection */
  TlJob *refine_job;
  guint refine_source;
  GtkWidget *menu;

  gboolean may_be_double;     /* a second press would still make a double click */
  gboolean details_wait;      /* for that to be ruled out */
  TlSpanRef selection_before; /* the first click */

  TlDrag drag;
  gboolean dragging; /* the pointer has moved too far for a click */
  gboolean stepped;  /* this gesture has made its step in the history */
  TlRect band;
  TlRange start_window;
  double start_scroll;
  gboolean measuring;
  TlRange measured;
  gint64 range_anchor; /* the end of that which the keys leave alone */

  TlCursor cursor;
  gint64 cursor_time;
  gboolean shows_cursor; /* since it was last moved by a key */
};

/* Brings the timeline up to date with the state, without waiting for a frame. */
void tl_timeline_view_lay_out (TlTimelineView *self);

/* tl-timeline-gestures.c */
void tl_timeline_view_add_gestures (TlTimelineView *self);
void tl_timeline_view_toggle_group (TlTimelineView *self, guint32 group);

/* @row, @marker: or TL_NONE. @time: (nullable): where a marker can be added */
void tl_timeline_view_show_menu (TlTimelineView *self, double x, double y, guint32 row,
                                 const gint64 *time, guint32 marker);

/* tl-timeline-keys.c */
void tl_timeline_view_add_keys (TlTimelineView *self);
void tl_timeline_view_snapshot_cursor (TlTimelineView *self, GtkSnapshot *snapshot);

/* Puts the cursor on @span, or nowhere, and says so. */
void tl_timeline_view_follow_selection (TlTimelineView *self, const TlView *view, TlSpanRef span);

/* Changes the lane height, keeping still what is at @y. */
void tl_timeline_view_scale_rows (TlTimelineView *self, double factor, double y);

static inline GtkAdjustment *
tl_timeline_view_get_scroll (TlTimelineView *self)
{
  return self->adjustments[GTK_ORIENTATION_VERTICAL];
}
