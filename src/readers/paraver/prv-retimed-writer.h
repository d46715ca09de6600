/* Writes a trace again on corrected clocks: every line of it, sorted, with its side files. */
#pragma once

#include <tracelane/reader.h>

#define PRV_SORT_MEMORY ((gsize) 128 << 20)

/* @sort_memory: about how many bytes of lines may wait for their turn */
gboolean prv_write_retimed (const TlTrace *trace, const TlWriteRequest *request, gsize sort_memory,
                            GOutputStream *stream, GCancellable *cancellable, GError **error);
