/* The places in a painted pane at which the arrow keys stop: bars, cells, points, legend entries.
 */
#pragma once

#include "tl-picture.h"

typedef struct {
  guint count;

  /* Returns: FALSE if there is nothing at @stop, which the keys then pass over */
  gboolean (*locate) (gpointer data, guint stop, TlRect *rect);
  gpointer data;
} TlStops;

/* Left, Right, Home and End go by the stops' order; Up and Down to the nearest that way.
 * Returns: whether @key is one of those, even if there was nowhere to go */
gboolean tl_stops_move (const TlStops *self, guint key, guint *stop);

/* Moves @stop to the first, unless there is something where it is. */
void tl_stops_settle (const TlStops *self, guint *stop);

/* Outlines @rect and shows @text beside it, as a tooltip would for the pointer. Both @rect and
 * @snapshot are in units of @zoom pixels. */
void tl_snapshot_stop (GtkSnapshot *snapshot, GtkWidget *widget, const TlTheme *theme, double zoom,
                       TlRect rect, const char *text);

/* Tells assistive technology where the keys are in @widget. A screen reader speaks a change in the
 * description of what has the focus. @text: (nullable) */
void tl_widget_describe (gpointer widget, const char *text);

static inline gboolean
tl_key_activates (guint key)
{
  return key == GDK_KEY_Return || key == GDK_KEY_KP_Enter || key == GDK_KEY_space;
}

static inline gboolean
tl_key_opens_menu (guint key, GdkModifierType modifiers)
{
  return key == GDK_KEY_Menu || (key == GDK_KEY_F10 && modifiers & GDK_SHIFT_MASK);
}
