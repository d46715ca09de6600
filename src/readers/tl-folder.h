/* Has a reader write an output of several files. */
#pragma once

#include "tl-trace.h"
#include "tracelane/reader.h"

/* Writes the output @output of the trace's reader into the folder @path, which is made if need be.
 * It is TL_ERROR_USAGE if the reader has no such output. This blocks. */
gboolean tl_write_folder (const TlTrace *trace, const char *output, const char *path,
                          GCancellable *cancellable, GError **error);
