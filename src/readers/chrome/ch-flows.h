/* Turns flow events and “bind_id” into links between spans. */
#pragma once

#include "ch-recording.h"

/* Finds the span of each flow point of @track, whose spans are sorted and which has its row. */
gboolean ch_flows_bind (ChTrack *track, GCancellable *cancellable, GError **error);

/* Links the bound points of all tracks, and uses them up. */
gboolean ch_flows_add_links (ChRecording *recording, TlViewBuilder *view, GError **error);
