/* Finds a trace in the cache, and puts it there.
 *
 * Its key tells how it was read: from where, by what, with which options and in which language. Its
 * record tells what was read, so that a trace that has changed takes the place of the old one. */
#pragma once

#include "tl-input.h"
#include "tl-trace.h"

/* Returns: (transfer full) */
char *tl_trace_cache_make_key (TlInput *input, const TlReader *reader);

/* Returns: (transfer full) (nullable): the trace, if it was kept and none of its files has changed
 */
TlTrace *tl_trace_cache_find (const char *key, TlInput *input, const TlReader *reader);

/* Seals the store of @trace, which is frozen, and keeps it if it is large. What stands in the way
 * becomes a warning. Returns: FALSE only if cancelled */
gboolean tl_trace_cache_keep (TlTrace *trace, TlInput *input, GError **error);
