/* What the keys do on a timeline, and what it tells assistive technology. */
#include "tl-timeline-view-private.h"

#include <glib/gi18n.h>

#include "tl-describe.h"
#include "tl-stops.h"
#include "tl-zoom.h"

/* Shift and an arrow move the end of a range by this share of the window. */
#define RANGE_STEP 0.02

#define MIN_OUTLINED_HEIGHT 14
#define MARGIN_MARK_WIDTH 12

static const TlView *
get_view (TlTimelineView *self)
{
  return self->timeline->scene.scope->view;
}

static char *
describe_cursor (TlTimelineView *self)
{
  const TlView *view = get_view (self);
  const TlState *state = tl_widget_get_state (self);
  TlCursor cursor = self->cursor;
  g_autofree char *name = tl_format_brief_name (
      cursor.group != TL_NONE ? view->groups[cursor.group].name : view->rows[cursor.row].name);

  if (cursor.group != TL_NONE)
    return g_strdup_printf (tl_flags_get (state->collapsed, cursor.group) ? _ ("%s, collapsed")
                                                                          : _ ("%s, expanded"),
                            name);
  if (cursor.lane != TL_NONE && view->rows[cursor.row].n_lanes > 1)
    return g_strdup_printf (_ ("%s, level %u: nothing in this window"), name,
                            view->lanes[cursor.lane].level);
  return g_strdup_printf (_ ("%s: nothing in this window"), name);
}

void
tl_timeline_view_follow_selection (TlTimelineView *self, const TlView *view, TlSpanRef span)
{
  g_autofree char *text = NULL;

  self->cursor = TL_NO_CURSOR;
  if (span.lane != TL_NONE) {
    self->cursor = (TlCursor){ TL_NONE, view->lanes[span.lane].row, span.lane };
    self->cursor_time = tl_view_get_span_range (view, span).from +
                        tl_range_length (tl_view_get_span_range (view, span)) / 2;
    text = tl_describe_span_briefly (view, span);
  }
  tl_widget_describe (self, text != NULL ? text : _ ("Ctrl and the arrow keys select a span"));

#if GTK_CHECK_VERSION(4, 14, 0)
  /* A search selects while the focus is elsewhere, where a description is not spoken. */
  G_GNUC_BEGIN_IGNORE_DEPRECATIONS
  if (text != NULL && !gtk_widget_has_focus (GTK_WIDGET (self)))
    gtk_accessible_announce (GTK_ACCESSIBLE (self), text,
                             GTK_ACCESSIBLE_ANNOUNCEMENT_PRIORITY_MEDIUM);
  G_GNUC_END_IGNORE_DEPRECATIONS
#endif
}

static gboolean
is_cursor_in_sight (TlTimelineView *self, TlRect *rect)
{
  const TlSection *section = tl_cursor_locate (self->cursor, self->timeline, rect);

  return section != NULL && rect->y < tl_rect_bottom (section->rect) &&
         tl_rect_bottom (*rect) > section->rect.y;
}

/* Returns: the cursor's time if that is in the window, or else the middle */
static gint64
get_cursor_time (TlTimelineView *self)
{
  TlRange window = tl_widget_get_state (self)->zoom.window;
  TlRect rect;

  return tl_cursor_locate (self->cursor, self->timeline, &rect) != NULL &&
                 self->cursor_time >= window.from && self->cursor_time <= window.to
             ? self->cursor_time
             : tl_zoom_get_time (window, 0.5);
}

static void
scroll_to_cursor (TlTimelineView *self)
{
  GtkAdjustment *scroll = tl_timeline_view_get_scroll (self);
  TlRect rect;
  const TlSection *section = tl_cursor_locate (self->cursor, self->timeline, &rect);

  if (section == &self->timeline->sections[1])
    gtk_adjustment_set_value (
        scroll, gtk_adjustment_get_value (scroll) +
                    MIN (rect.y - section->rect.y,
                         MAX (tl_rect_bottom (rect) - tl_rect_bottom (section->rect), 0)));
}

/* Selects as a click does. */
static void
select_span (TlTimelineView *self, TlSpanRef span)
{
  tl_session_select (tl_widget_get_session (self), span);
  tl_session_highlight_chain (tl_widget_get_session (self));
  if (span.lane != TL_NONE)
    gtk_widget_activate_action (GTK_WIDGET (self), "workspace.show-tab", "s", "selection");
}

/* Returns: the span of @lane in the window that is nearest to @time */
static TlSpanRef
find_nearest (TlTimelineView *self, guint32 lane, gint64 time)
{
  const TlLane *spans = &get_view (self)->lanes[lane];
  TlSlice shown = tl_lane_find (spans, tl_widget_get_state (self)->zoom.window);
  guint32 next = CLAMP (tl_lane_find_start (spans, time), shown.first, shown.last);

  if (shown.first == shown.last)
    return TL_NO_SPAN;
  return (TlSpanRef){ lane, next - (next == shown.last ||
                                    (next > shown.first &&
                                     time - spans->ends[next - 1] < spans->starts[next] - time)) };
}

/* The time is kept from row to row, so that going down and up again comes back to the same span. */
static void
place_cursor (TlTimelineView *self, TlCursor cursor)
{
  gint64 time = get_cursor_time (self);
  TlSpanRef span = cursor.lane != TL_NONE ? find_nearest (self, cursor.lane, time) : TL_NO_SPAN;

  select_span (self, span);
  self->cursor = cursor;
  self->cursor_time = time;
  scroll_to_cursor (self);
  if (span.lane == TL_NONE && (cursor.group != TL_NONE || cursor.row != TL_NONE)) {
    g_autofree char *text = describe_cursor (self);

    tl_widget_describe (self, text);
  }
}

static void
step_rows (TlTimelineView *self, gboolean down)
{
  TlRect rect;

  place_cursor (self, is_cursor_in_sight (self, &rect)
                          ? tl_cursor_step (self->cursor, self->timeline, down)
                          : tl_cursor_find_first (self->timeline));
}

/* Pans, if it must, but leaves the zoom to the user. */
static void
show_time (TlTimelineView *self, TlRange range)
{
  TlRange window = tl_widget_get_state (self)->zoom.window;
  gint64 length = tl_range_length (window);
  gint64 middle = range.from < window.from ? range.to : range.from;

  if (range.to <= window.from || range.from >= window.to)
    tl_session_zoom (tl_widget_get_session (self),
                     (TlRange){ middle - length / 2, middle + (length - length / 2) },
                     TL_STEP_REPEATED);
}

/* Returns: the cursor's lane, or the first from there on or from the top; TL_NONE without any */
static guint32
find_lane (TlTimelineView *self)
{
  TlRect rect;
  TlCursor cursor = tl_cursor_locate (self->cursor, self->timeline, &rect) != NULL
                        ? self->cursor
                        : tl_cursor_find_first (self->timeline);

  while (cursor.lane == TL_NONE && (cursor.group != TL_NONE || cursor.row != TL_NONE)) {
    TlCursor next = tl_cursor_step (cursor, self->timeline, TRUE);

    if (next.group == cursor.group && next.row == cursor.row)
      break;
    cursor = next;
  }
  return cursor.lane;
}

static void
step_spans (TlTimelineView *self, guint key)
{
  const TlState *state = tl_widget_get_state (self);
  TlSpanRef span = { find_lane (self) };
  const TlLane *lane;
  TlSlice shown;

  if (span.lane == TL_NONE)
    return;
  lane = &get_view (self)->lanes[span.lane];
  shown = tl_lane_find (lane, state->zoom.window);
  if (state->selection.lane == span.lane)
    shown = (TlSlice){ state->selection.index + 1, state->selection.index };

  span.index = key == GDK_KEY_Home    ? 0
               : key == GDK_KEY_End   ? lane->n_spans - 1
               : key == GDK_KEY_Right ? MIN (shown.first, lane->n_spans - 1)
                                      : MAX (shown.last, 1) - 1;
  show_time (self, tl_view_get_span_range (get_view (self), span));
  select_span (self, span);
}

static void
fold_group (TlTimelineView *self)
{
  guint32 group = tl_cursor_find_heading (self->cursor, self->timeline);

  if (group == TL_NONE)
    return;
  tl_timeline_view_toggle_group (self, group);
  place_cursor (self, (TlCursor){ group, TL_NONE, TL_NONE });
}

/* Returns: the next start or end of a span on @lane, after or before @time; or else @time */
static gint64
find_edge (const TlLane *lane, gint64 time, gboolean forward)
{
  guint32 next = tl_lane_find_start (lane, time + forward);

  if (forward)
    return next > 0 && lane->ends[next - 1] > time ? lane->ends[next - 1]
           : next < lane->n_spans                  ? lane->starts[next]
                                                   : time;
  return next == 0                     ? time
         : lane->ends[next - 1] < time ? lane->ends[next - 1]
                                       : lane->starts[next - 1];
}

/* A range grows from the selected span's near edge, or else from the cursor. */
static void
extend_range (TlTimelineView *self, gboolean forward, gboolean by_spans)
{
  const TlState *state = tl_widget_get_state (self);
  gint64 step = MAX ((gint64) ((double) tl_range_length (state->zoom.window) * RANGE_STEP), 1);
  guint32 lane = by_spans ? find_lane (self) : TL_NONE;
  g_autofree char *text = NULL;
  gint64 end;

  if (!self->measuring) {
    gint64 time = get_cursor_time (self);
    TlRange start = state->selection.lane != TL_NONE
                        ? tl_view_get_span_range (get_view (self), state->selection)
                        : (TlRange){ time, time };

    self->range_anchor = forward ? start.from : start.to;
    self->measured = (TlRange){ self->range_anchor, self->range_anchor };
  }
  end = self->measured.from == self->range_anchor ? self->measured.to : self->measured.from;
  end = lane != TL_NONE ? find_edge (&get_view (self)->lanes[lane], end, forward)
                        : end + (forward ? step : -step);
  end = CLAMP (end, state->extent.from, state->extent.to);

  self->measuring = TRUE;
  self->measured = (TlRange){ MIN (self->range_anchor, end), MAX (self->range_anchor, end) };
  show_time (self, (TlRange){ end, end });
  text = tl_describe_window (get_view (self), self->measured);
  tl_widget_describe (self, text);
}

/* Returns: the marker in the window that is nearest to @time, or TL_NONE */
static guint32
find_marker (TlTimelineView *self, gint64 time)
{
  const TlState *state = tl_widget_get_state (self);
  guint32 nearest = TL_NONE;
  gint64 least = G_MAXINT64;

  for (guint i = 0; i < tl_markers_count (state->markers); i++) {
    gint64 at = state->extent.from + tl_markers_get (state->markers, i)->time;

    if (at >= state->zoom.window.from && at <= state->zoom.window.to && ABS (at - time) < least) {
      nearest = i;
      least = ABS (at - time);
    }
  }
  return nearest;
}

static void
show_menu (TlTimelineView *self)
{
  gint64 time = get_cursor_time (self);
  TlRect rect;
  gboolean in_sight = is_cursor_in_sight (self, &rect);

  tl_timeline_view_show_menu (self, tl_timeline_get_x (self->timeline, time),
                              in_sight ? tl_rect_bottom (rect) : self->timeline->lanes.y,
                              in_sight ? self->cursor.row : TL_NONE, &time,
                              find_marker (self, time));
}

static gboolean
handle_cursor_key (TlTimelineView *self, guint key, GdkModifierType modifiers)
{
  gboolean sideways = key == GDK_KEY_Left || key == GDK_KEY_Right;
  gboolean control = (modifiers & GDK_CONTROL_MASK) != 0;

  if (sideways && modifiers & GDK_SHIFT_MASK) {
    extend_range (self, key == GDK_KEY_Right, control);
  } else if (control && (sideways || key == GDK_KEY_Home || key == GDK_KEY_End)) {
    self->measuring = FALSE;
    step_spans (self, key);
  } else if (control && (key == GDK_KEY_Up || key == GDK_KEY_Down)) {
    self->measuring = FALSE;
    step_rows (self, key == GDK_KEY_Down);
  } else if (key == GDK_KEY_space) {
    fold_group (self);
  } else if (tl_key_opens_menu (key, modifiers)) {
    show_menu (self);
  } else {
    return FALSE;
  }
  self->shows_cursor = TRUE;
  return TRUE;
}

/* The scrolled window would animate these, and go on after the rows have been laid out anew.
 * Returns: how far @key scrolls, or 0 */
static double
get_scroll_distance (GtkAdjustment *scroll, guint key)
{
  double sign = key == GDK_KEY_Up || key == GDK_KEY_Page_Up || key == GDK_KEY_Home ? -1 : 1;

  if (key == GDK_KEY_Up || key == GDK_KEY_Down)
    return sign * gtk_adjustment_get_step_increment (scroll);
  if (key == GDK_KEY_Page_Up || key == GDK_KEY_Page_Down)
    return sign * gtk_adjustment_get_page_increment (scroll);
  return key == GDK_KEY_Home || key == GDK_KEY_End ? sign * gtk_adjustment_get_upper (scroll) : 0;
}

static gboolean
handle_view_key (TlTimelineView *self, guint key, GdkModifierType modifiers)
{
  GtkAdjustment *scroll = tl_timeline_view_get_scroll (self);
  int direction = key == GDK_KEY_Down ? 1 : key == GDK_KEY_Up ? -1 : 0;
  double distance = get_scroll_distance (scroll, key);

  if (key == GDK_KEY_Escape && (self->dragging || self->measuring)) {
    self->drag = TL_DRAG_NONE;
    self->measuring = FALSE;
  } else if (tl_key_activates (key) && self->measuring && tl_range_length (self->measured) > 0) {
    self->measuring = FALSE;
    tl_session_zoom (tl_widget_get_session (self), self->measured, TL_STEP_SINGLE);
  } else if (direction != 0 && modifiers & GDK_ALT_MASK) {
    tl_timeline_view_scale_rows (self, direction < 0 ? TL_ROW_ZOOM : 1 / TL_ROW_ZOOM, 0);
  } else if (distance != 0) {
    gtk_adjustment_set_value (scroll, gtk_adjustment_get_value (scroll) + distance);
  } else {
    return FALSE;
  }
  return TRUE;
}

static gboolean
on_key (TlTimelineView *self, guint key, guint code, GdkModifierType modifiers)
{
  /* The menu's keys pass through here too. Tab only passes by, and must not change the panel. */
  if (!gtk_widget_is_focus (GTK_WIDGET (self)) || self->timeline == NULL)
    return GDK_EVENT_PROPAGATE;
  if (key == GDK_KEY_space || tl_key_opens_menu (key, modifiers) ||
      (key >= GDK_KEY_Home && key <= GDK_KEY_End))
    tl_session_set_active (tl_widget_get_session (self), self->position);

  /* Keys can come faster than frames. */
  tl_timeline_view_lay_out (self);
  if (!handle_cursor_key (self, key, modifiers) && !handle_view_key (self, key, modifiers))
    return GDK_EVENT_PROPAGATE;
  gtk_widget_queue_draw (GTK_WIDGET (self));
  return GDK_EVENT_STOP;
}

void
tl_timeline_view_snapshot_cursor (TlTimelineView *self, GtkSnapshot *snapshot)
{
  TlRect rect;

  if (self->shows_cursor && gtk_widget_is_focus (GTK_WIDGET (self)) &&
      is_cursor_in_sight (self, &rect)) {
    /* Around a low row, it would strike through the names; there it keeps to the margin. */
    rect.width =
        rect.height >= MIN_OUTLINED_HEIGHT ? self->timeline->names.width : MARGIN_MARK_WIDTH;
    tl_snapshot_outline (snapshot, tl_rect_inset (rect, 4, MIN (2, rect.height / 4)),
                         tl_widget_get_state (self)->theme->accent, 2);
  }
}

void
tl_timeline_view_add_keys (TlTimelineView *self)
{
  GtkEventController *keys = gtk_event_controller_key_new ();

  g_signal_connect_swapped (keys, "key-pressed", G_CALLBACK (on_key), self);
  gtk_widget_add_controller (GTK_WIDGET (self), keys);
  tl_timeline_view_follow_selection (self, NULL, TL_NO_SPAN);
}
