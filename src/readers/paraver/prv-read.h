/* Reads a trace from its files: header, names, filter, body, and then the views. */
#pragma once

#include <tracelane/reader.h>

#define PRV_FILTER_OPTION "filter"

/* The reader's read(), with the body in chunks of @chunk_size bytes. */
gboolean prv_read (TlInput *input, TlTrace *trace, gsize chunk_size, GError **error);
