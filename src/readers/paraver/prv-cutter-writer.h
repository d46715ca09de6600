/* Writes the settings with which Paraver's cutter extracts a zoom and some rows. */
#pragma once

#include <tracelane/reader.h>

/* Times and tasks are those of the file that was read, before any filter. */
gboolean prv_write_cutter (const TlTrace *trace, const TlWriteRequest *request,
                           GOutputStream *stream, GCancellable *cancellable, GError **error);
