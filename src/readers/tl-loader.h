/* Opens a file with the reader that knows it. */
#pragma once

#include "tl-input.h"
#include "tl-trace.h"

/* Reads @path with the reader @reader_id, or for NULL with the one that its content suggests,
 * unless the cache has it. This blocks. An error's message does not name the file. Returns:
 * (transfer full) */
TlTrace *tl_load_trace (const char *path, const char *reader_id, const TlInputContext *context,
                        GError **error);
