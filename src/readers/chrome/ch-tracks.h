/* Makes a view of tracks. */
#pragma once

#include "ch-recording.h"

/* Begins the view that @info describes, with a row for each of @tracks and a group for each of
 * their processes. It sorts @tracks, and decides on the colouring.
 * Returns: (transfer none) */
TlViewBuilder *ch_tracks_begin_view (ChRecording *recording, GPtrArray *tracks, TlViewInfo info);

/* Moves the spans and marks of @tracks to their rows of @view. */
gboolean ch_tracks_fill_view (ChRecording *recording, GPtrArray *tracks, TlViewBuilder *view,
                              GError **error);
