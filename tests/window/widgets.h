/* Waiting for the application, and finding what it shows. */
#pragma once

#include <gtk/gtk.h>

#define PATIENCE (60 * G_TIME_SPAN_SECOND)

/* Runs the main loop until @condition holds, and fails the test if it never does. */
#define wait_until(condition) \
  for (gint64 deadline = g_get_monotonic_time () + PATIENCE; !(condition);) \
  keep_waiting (deadline, G_STRLOC ": " #condition)

void keep_waiting (gint64 deadline, const char *what);

/* Waits until all input so far has been handled, and its results are on the screen. */
void settle (void);

/* These look at what is on show within @root. They return (transfer none). */

/* Returns: NULL if there are not that many */
gpointer find_nth (gpointer root, GType type, guint position);

/* Returns: the widget that says @text, or has it as its tooltip; NULL if none does */
gpointer find_text (gpointer root, const char *text);

/* These two wait for the widget to appear. */
gpointer await_widget (gpointer root, GType type);
gpointer await_text (gpointer root, const char *text);

/* Returns: (transfer none) (nullable): a window of @type that is on show */
gpointer find_window (GType type);
gpointer await_window (GType type);

/* Returns: (transfer full): all the text on show in @root, joined by “|” */
char *read_texts (gpointer root);

/* Waits until assistive technology is told @text about @widget. */
void await_description (gpointer widget, const char *text);
