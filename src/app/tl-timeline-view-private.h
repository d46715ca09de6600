#pragma once

#include "tl-timeline-view.h"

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
};

void tl_timeline_view_add_gestures (TlTimelineView *self);

/* Changes the lane height, keeping still what is at @y. */
void tl_timeline_view_scale_rows (TlTimelineView *self, double factor, double y);

static inline GtkAdjustment *
tl_timeline_view_get_scroll (TlTimelineView *self)
{
  return self->adjustments[GTK_ORIENTATION_VERTICAL];
}
