/* What the pointer does on a timeline. */
#include "tl-timeline-view-private.h"

#include <glib/gi18n.h>
#include <math.h>

#include "tl-actions.h"
#include "tl-format.h"
#include "tl-zoom.h"

#define CLICK_DISTANCE 4
#define WHEEL_ZOOM 1.3
#define WHEEL_PAN 0.1

/* A touchpad scrolls in pixels; this many count as one notch of a wheel. */
#define PIXELS_PER_NOTCH 30

enum {
  BUTTON_BACK = 8,
  BUTTON_FORWARD = 9
};

/* Every move of one gesture makes one step in the history. */
static void
zoom_onward (TlTimelineView *self, TlRange window)
{
  self->stepped |= tl_session_zoom (tl_widget_get_session (self), window,
                                    self->stepped ? TL_STEP_ONGOING : TL_STEP_SINGLE);
}

void
tl_timeline_view_toggle_group (TlTimelineView *self, guint32 group)
{
  TlState *state = tl_widget_get_state (self);
  guint32 n_groups = self->timeline->scene.scope->view->n_groups;
  guint8 *collapsed = tl_flags_copy (state->collapsed, n_groups);

  collapsed[group] = !collapsed[group];
  tl_flags_take (&state->collapsed, collapsed, n_groups);
  tl_session_commit (tl_widget_get_session (self), TL_CHANGE_LAYOUT);
}

static gboolean
is_on_heading (const TlTimeline *timeline, const TlPick *pick, double x)
{
  return pick->track != NULL && pick->track->group != TL_NONE && x < timeline->lanes.x;
}

/* The first half of a double click must not turn the tabs to the selection. */
static void
show_waiting_details (TlTimelineView *self)
{
  if (self->details_wait && !self->may_be_double) {
    self->details_wait = FALSE;
    gtk_widget_activate_action (GTK_WIDGET (self), "workspace.show-tab", "s", "selection");
  }
}

static void
on_clicks_stopped (TlTimelineView *self)
{
  self->may_be_double = FALSE;
  show_waiting_details (self);
}

/* Undoes the first click, which selected a span or zoomed to a cluster, and then goes back. */
static void
double_click (TlTimelineView *self)
{
  TlSession *session = tl_widget_get_session (self);

  tl_session_get_state (session)->selection = self->selection_before;
  tl_session_commit (session, TL_CHANGE_SELECTION);
  tl_session_highlight_chain (session);
  self->must_reveal = FALSE;
  if (self->stepped)
    tl_session_travel (session, FALSE);
  self->stepped = FALSE;
  tl_session_travel (session, FALSE);
}

static void
click (TlTimelineView *self, double x, double y)
{
  TlSession *session = tl_widget_get_session (self);
  TlPick pick = tl_timeline_pick (self->timeline, x, y);
  guint32 n_spans = pick.spans.last - pick.spans.first;

  self->measuring = FALSE;
  if (is_on_heading (self->timeline, &pick, x)) {
    tl_timeline_view_toggle_group (self, pick.track->group);
  } else if (n_spans > 1) {
    TlRange range = tl_segment_get_range (&(TlSegment){ pick.lane, pick.spans },
                                          self->timeline->scene.scope->view);

    zoom_onward (self, range);
  } else {
    tl_session_select (session,
                       n_spans == 1 ? (TlSpanRef){ pick.lane, pick.spans.first } : TL_NO_SPAN);
    tl_session_highlight_chain (session);
    self->details_wait = n_spans == 1;
    show_waiting_details (self);
  }
}

static void
append_marker_items (TlTimelineView *self, GMenu *menu, guint32 marker)
{
  g_autoptr (GMenu) section = g_menu_new ();
  g_autofree char *name =
      tl_format_brief_name (tl_markers_get (tl_widget_get_state (self)->markers, marker)->name);

  tl_menu_append (section, _ ("Re_name Marker…"), "win.rename-marker",
                  g_variant_new_uint32 (marker));
  tl_menu_append (section, _ ("_Remove Marker"), "win.remove-marker",
                  g_variant_new_uint32 (marker));
  g_menu_append_section (menu, name, G_MENU_MODEL (section));
}

static void
append_new_marker (GMenu *menu, gint64 time)
{
  g_autoptr (GMenu) section = g_menu_new ();

  tl_menu_append (section, _ ("Add _Marker Here…"), "win.add-marker-at",
                  g_variant_new_int64 (time));
  g_menu_append_section (menu, NULL, G_MENU_MODEL (section));
}

void
tl_timeline_view_show_menu (TlTimelineView *self, double x, double y, guint32 row,
                            const gint64 *time, guint32 marker)
{
  g_autoptr (GMenu) menu = g_menu_new ();

  if (row != TL_NONE) {
    tl_menu_append (menu,
                    tl_flags_get (tl_widget_get_state (self)->pinned, row) ? _ ("Un_pin Row")
                                                                           : _ ("_Pin Row"),
                    "win.pin-row", g_variant_new_uint32 (row));
    tl_menu_append (menu, _ ("_Hide Row"), "win.hide-row", g_variant_new_uint32 (row));
  }
  g_menu_append (menu, _ ("Show _All Rows"), "win.show-all-rows");
  if (time != NULL)
    append_new_marker (menu, *time);
  if (marker != TL_NONE)
    append_marker_items (self, menu, marker);

  if (self->menu == NULL) {
    self->menu =
        g_object_new (GTK_TYPE_POPOVER_MENU, "has-arrow", FALSE, "halign", GTK_ALIGN_START, NULL);
    gtk_widget_set_parent (self->menu, GTK_WIDGET (self));
    g_signal_connect_swapped (self->menu, "closed", G_CALLBACK (gtk_widget_grab_focus), self);
  }
  gtk_popover_menu_set_menu_model (GTK_POPOVER_MENU (self->menu), G_MENU_MODEL (menu));
  tl_canvas_pop_up (TL_CANVAS (self), self->menu, (TlRect){ x, y, 1, 1 });
}

static void
show_menu (TlTimelineView *self, double x, double y)
{
  const TlTimeline *timeline = self->timeline;
  guint32 marker = tl_timeline_pick_marker (timeline, tl_canvas_get_fonts (TL_CANVAS (self)), x, y);
  gint64 time = tl_timeline_get_time (timeline, x);
  gboolean can_add =
      marker == TL_NONE && x >= timeline->lanes.x && x <= tl_rect_right (timeline->lanes);

  tl_timeline_view_show_menu (self, x, y, tl_timeline_pick (timeline, x, y).row,
                              can_add ? &time : NULL, marker);
}

static void
on_pressed (GtkGestureSingle *gesture, int n_press, double x, double y, TlTimelineView *self)
{
  TlSession *session = tl_widget_get_session (self);
  guint button = gtk_gesture_single_get_current_button (gesture);

  if (self->timeline == NULL)
    return;
  tl_canvas_to_units (self, &x, &y);
  self->shows_cursor = FALSE;
  gtk_widget_grab_focus (GTK_WIDGET (self));
  tl_session_set_active (session, self->position);

  self->may_be_double = TRUE;
  self->details_wait = FALSE;
  if (n_press == 1) {
    self->stepped = FALSE;
    self->selection_before = tl_session_get_state (session)->selection;
  }
  if (button == GDK_BUTTON_SECONDARY)
    show_menu (self, x, y);
  else if (button == BUTTON_BACK || button == BUTTON_FORWARD)
    tl_session_travel (session, button == BUTTON_FORWARD);
}

static void
on_released (GtkGestureSingle *gesture, int n_press, double x, double y, TlTimelineView *self)
{
  if (self->timeline == NULL || self->dragging ||
      gtk_gesture_single_get_current_button (gesture) != GDK_BUTTON_PRIMARY)
    return;

  tl_canvas_to_units (self, &x, &y);
  if (n_press == 1 || x < self->timeline->lanes.x)
    click (self, x, y);
  else if (n_press % 2 == 0)
    double_click (self);
}

static void
on_drag_begin (GtkGestureSingle *gesture, double x, double y, TlTimelineView *self)
{
  GdkModifierType modifiers =
      gtk_event_controller_get_current_event_state (GTK_EVENT_CONTROLLER (gesture));
  guint button = gtk_gesture_single_get_current_button (gesture);

  self->drag = button == GDK_BUTTON_MIDDLE    ? TL_DRAG_PAN
               : button != GDK_BUTTON_PRIMARY ? TL_DRAG_NONE
               : modifiers & GDK_SHIFT_MASK   ? TL_DRAG_MEASURE
               : modifiers & GDK_CONTROL_MASK ? TL_DRAG_ZOOM_ROWS
                                              : TL_DRAG_ZOOM;
  self->dragging = FALSE;
  self->start_window = tl_widget_get_state (self)->zoom.window;
  self->start_scroll = gtk_adjustment_get_value (tl_timeline_view_get_scroll (self));
}

static TlRange
get_band_range (TlTimelineView *self)
{
  return (TlRange){ tl_timeline_get_time (self->timeline, self->band.x),
                    tl_timeline_get_time (self->timeline, tl_rect_right (self->band)) };
}

static void
on_drag_update (GtkGestureDrag *gesture, double dx, double dy, TlTimelineView *self)
{
  double x;
  double y;

  if (self->timeline == NULL || self->drag == TL_DRAG_NONE ||
      (!self->dragging && hypot (dx, dy) < CLICK_DISTANCE))
    return;

  gtk_gesture_drag_get_start_point (gesture, &x, &y);
  tl_canvas_to_units (self, &x, &y);
  tl_canvas_to_units (self, &dx, &dy);
  self->dragging = TRUE;
  self->band = (TlRect){ MIN (x, x + dx), MIN (y, y + dy), fabs (dx), fabs (dy) };
  if (self->drag == TL_DRAG_MEASURE) {
    self->measuring = TRUE;
    self->measured = get_band_range (self);
    self->range_anchor = dx < 0 ? self->measured.to : self->measured.from;
  } else if (self->drag == TL_DRAG_PAN) {
    gtk_widget_set_cursor_from_name (GTK_WIDGET (self), "grabbing");
    gtk_adjustment_set_value (tl_timeline_view_get_scroll (self), self->start_scroll - dy);
    zoom_onward (self,
                 tl_zoom_pan (tl_session_get_extent (tl_widget_get_session (self)),
                              self->start_window, -dx / MAX (self->timeline->lanes.width, 1)));
  }
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

static void
zoom_to_rows (TlTimelineView *self, TlRange window)
{
  GBytes *outside =
      tl_timeline_find_rows_outside (self->timeline, self->band.y, tl_rect_bottom (self->band));

  if (outside != NULL) {
    tl_widget_get_state (self)->lane_height = TL_LANES_AUTOMATIC;
    tl_session_zoom_rows (tl_widget_get_session (self), window, outside);
  }
}

static void
on_drag_end (GtkGestureDrag *gesture, double dx, double dy, TlTimelineView *self)
{
  if (self->dragging && self->timeline != NULL) {
    TlRange range = get_band_range (self);
    gboolean has_width = self->band.width >= CLICK_DISTANCE && tl_range_length (range) > 0;

    if (self->drag == TL_DRAG_ZOOM && has_width)
      tl_session_zoom (tl_widget_get_session (self), range, TL_STEP_SINGLE);
    else if (self->drag == TL_DRAG_ZOOM_ROWS)
      zoom_to_rows (self, has_width ? range : self->start_window);
  }
  self->drag = TL_DRAG_NONE;
  self->dragging = FALSE;
  gtk_widget_set_cursor (GTK_WIDGET (self), NULL);
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

static gboolean
on_scroll (GtkEventControllerScroll *controller, double dx, double dy, TlTimelineView *self)
{
  GdkModifierType modifiers =
      gtk_event_controller_get_current_event_state (GTK_EVENT_CONTROLLER (controller));
  double unit = gtk_event_controller_scroll_get_unit (controller) == GDK_SCROLL_UNIT_WHEEL
                    ? 1
                    : PIXELS_PER_NOTCH;
  TlSession *session = tl_widget_get_session (self);
  const TlState *state = tl_session_get_state (session);
  double x;
  double y;

  if (self->timeline == NULL)
    return GDK_EVENT_PROPAGATE;
  tl_canvas_get_pointer (TL_CANVAS (self), &x, &y);

  if (modifiers & GDK_CONTROL_MASK)
    tl_session_zoom (session,
                     tl_zoom_scale (tl_session_get_extent (session), state->zoom.window,
                                    state->pivot, pow (WHEEL_ZOOM, dy / unit)),
                     TL_STEP_REPEATED);
  else if (modifiers & GDK_ALT_MASK)
    tl_timeline_view_scale_rows (self, pow (TL_ROW_ZOOM, -dy / unit), y);
  else if (modifiers & GDK_SHIFT_MASK || fabs (dx) > fabs (dy))
    tl_session_zoom (session,
                     tl_zoom_pan (tl_session_get_extent (session), state->zoom.window,
                                  (fabs (dx) > fabs (dy) ? dx : dy) / unit * WHEEL_PAN),
                     TL_STEP_REPEATED);
  else
    return GDK_EVENT_PROPAGATE;
  return GDK_EVENT_STOP;
}

static void
on_pinch_begin (TlTimelineView *self)
{
  self->drag = TL_DRAG_NONE;
  self->stepped = FALSE;
  self->start_window = tl_widget_get_state (self)->zoom.window;
}

static void
on_pinch (GtkGesture *gesture, double scale, TlTimelineView *self)
{
  double x;
  double y;

  if (self->timeline != NULL && gtk_gesture_get_bounding_box_center (gesture, &x, &y)) {
    double pivot;

    tl_canvas_to_units (self, &x, &y);
    pivot = (x - self->timeline->lanes.x) / MAX (self->timeline->lanes.width, 1);
    zoom_onward (self,
                 tl_zoom_scale (tl_session_get_extent (tl_widget_get_session (self)),
                                self->start_window, CLAMP (pivot, 0, 1), 1 / MAX (scale, 0.01)));
  }
}

void
tl_timeline_view_add_gestures (TlTimelineView *self)
{
  GtkWidget *widget = GTK_WIDGET (self);
  GtkEventController *drag = g_object_new (GTK_TYPE_GESTURE_DRAG, "button", 0, NULL);
  GtkEventController *press = g_object_new (GTK_TYPE_GESTURE_CLICK, "button", 0, NULL);
  GtkEventController *pinch = GTK_EVENT_CONTROLLER (gtk_gesture_zoom_new ());
  GtkEventController *scroll =
      gtk_event_controller_scroll_new (GTK_EVENT_CONTROLLER_SCROLL_BOTH_AXES);

  g_signal_connect (drag, "drag-begin", G_CALLBACK (on_drag_begin), self);
  g_signal_connect (drag, "drag-update", G_CALLBACK (on_drag_update), self);
  g_signal_connect (drag, "drag-end", G_CALLBACK (on_drag_end), self);
  g_signal_connect (press, "pressed", G_CALLBACK (on_pressed), self);
  g_signal_connect (press, "released", G_CALLBACK (on_released), self);
  g_signal_connect_swapped (press, "stopped", G_CALLBACK (on_clicks_stopped), self);
  g_signal_connect_swapped (pinch, "begin", G_CALLBACK (on_pinch_begin), self);
  g_signal_connect (pinch, "scale-changed", G_CALLBACK (on_pinch), self);
  g_signal_connect (scroll, "scroll", G_CALLBACK (on_scroll), self);

  /* A release must reach the click while the drag still says whether it was one. */
  gtk_event_controller_set_propagation_phase (press, GTK_PHASE_TARGET);
  gtk_widget_add_controller (widget, drag);
  gtk_widget_add_controller (widget, press);
  gtk_widget_add_controller (widget, pinch);
  gtk_widget_add_controller (widget, scroll);
}
