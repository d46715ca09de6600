/* A window on one trace. */
#pragma once

#include <adwaita.h>

#include "tl-opener.h"
#include "tl-session.h"

#define TL_TYPE_WINDOW (tl_window_get_type ())
G_DECLARE_FINAL_TYPE (TlWindow, tl_window, TL, WINDOW, AdwApplicationWindow)

/* Returns: (transfer none) */
TlWindow *tl_window_new (GtkApplication *application);

/* Loads in the background, taking over @request. The open trace stays unless that succeeds. */
void tl_window_open (TlWindow *self, TlOpenRequest *request);

/* Asks where to, and writes the CSV in the background. Takes over @rows: guint, in order. */
void tl_window_export_table (TlWindow *self, TlTable *table, GArray *rows);

/* Returns: (transfer none) */
TlSession *tl_window_get_session (TlWindow *self);
