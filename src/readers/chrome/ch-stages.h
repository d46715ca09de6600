/* The stages of a read, in their order. */
#pragma once

#include "ch-recording.h"

/* A ChEventFunc that files @event in the ChRecording @data. */
gboolean ch_collect (const ChEvent *event, gpointer data, GError **error);

/* Pairs the begins and ends of each thread, and makes the view “threads”. */
gboolean ch_add_threads_view (ChRecording *recording, GError **error);

/* Makes the view “async”, if there is anything to show in it. */
gboolean ch_add_async_view (ChRecording *recording, GError **error);
