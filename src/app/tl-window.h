/* A window on one trace. */
#pragma once

#include <adwaita.h>

#include "tl-opener.h"
#include "tl-session.h"

#define TL_TYPE_WINDOW (tl_window_get_type ())
G_DECLARE_FINAL_TYPE (TlWindow, tl_window, TL, WINDOW, AdwApplicationWindow)

/* Returns: (transfer none) */
TlWindow *tl_window_new (GtkApplication *application);

/* Returns: (transfer none): a window that uses the cache only if @other does */
TlWindow *tl_window_new_like (TlWindow *other);

/* Whatever the window opens from now on is held in memory. */
void tl_window_forgo_cache (TlWindow *self);

/* Loads in the background, taking over @request. The open trace stays unless that succeeds. */
void tl_window_open (TlWindow *self, TlOpenRequest *request);

/* Opens the first trace among @paths here, and each further one in a window of its own. Side files
 * go with their trace. @model: (nullable): has the view, times and options for all of them */
void tl_window_open_files (TlWindow *self, const char *const *paths, const TlOpenRequest *model);

typedef struct {
  gboolean (*write) (gpointer data, const char *path, GError **error); /* on another thread */
  GDestroyNotify free;
} TlSaver;

/* Offers the trace's name with @suffix, and writes there unless that would replace an open trace.
 * Takes over @data; @saver must be static. */
void tl_window_ask_to_save (TlWindow *self, const char *title, const char *suffix,
                            const TlSaver *saver, gpointer data);

/* Returns: (transfer none) */
TlSession *tl_window_get_session (TlWindow *self);
