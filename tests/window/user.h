/* The X server's own pointer and keyboard. Each function returns once the window has settled. */
#pragma once

#include "widgets.h"

/* A point in a widget's coordinates. */
typedef struct {
  gpointer widget;
  double x;
  double y;
} Place;

enum {
  WHEEL_UP = 4,
  WHEEL_DOWN = 5
};

/* Returns: the place that is these shares of the way across and down @widget */
Place place_within (gpointer widget, double across, double down);

static inline Place
place_beside (Place place, double dx, double dy)
{
  return (Place){ place.widget, place.x + dx, place.y + dy };
}

void point_at (Place place);

/* @modifier: (nullable): a key to hold meanwhile, such as “ctrl” */
void click_with (Place place, guint button, const char *modifier);
void drag_with (Place from, Place to, guint button, const char *modifier);

void click (Place place);
void double_click (Place place);
void drag (Place from, Place to);

/* Clicks what says @text within @root, once there is such a thing. */
void click_text (gpointer root, const char *text);

/* The first half of a drag, and the second. */
void hold (Place from, Place to);
void let_go (void);

/* Does what a window manager would when @window appears. */
void give_focus (gpointer window);

/* @keys: as xdotool names them, such as “ctrl+0”; several are separated by spaces */
void press (const char *keys);
void type_text (const char *text);

/* Presses Tab until the first widget of @type in @root has the focus. Returns: (transfer none) */
gpointer tab_to (gpointer root, GType type);

/* Types @path into the file chooser that is about to appear. */
void choose_file (const char *path);
