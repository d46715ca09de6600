/* Reads the XML file in which Paraver keeps the settings of its cutter and filter. */
#pragma once

#include "prv-filter.h"

/* Reads the file @path for the trace that @header and @pcf describe, and warns on @trace of
 * settings that are not applied. A file that cannot be used is TL_ERROR_USAGE.
 * Returns: (transfer full) */
PrvFilter *prv_filter_load (TlInput *input, const char *path, const PrvHeader *header,
                            const PrvPcf *pcf, TlTrace *trace, GError **error);

/* Must be called once before filters are loaded from several threads. */
void prv_filter_init_xml (void);
