/* Has a reader write its trace again, on corrected clocks. */
#pragma once

#include "tl-input.h"
#include "tl-trace.h"

/* Returns: (transfer none) (nullable): how the name of a corrected copy ends, such as “.prv”, or
 * NULL if the trace's reader writes none */
const char *tl_get_retimed_suffix (const TlTrace *trace);

/* Reads the trace's file again, and writes it to @path with its side files. It is TL_ERROR_USAGE if
 * the reader cannot, if @path has another suffix, or if a file of the trace would be replaced.
 * It fails too if one of those files has changed since the trace was read. Blocks.
 * @skews: as tl_view_retime() takes them for @view */
gboolean tl_write_retimed (const TlTrace *trace, const TlView *view, const TlClockSkew *skews,
                           const char *path, GCancellable *cancellable, GError **error);
