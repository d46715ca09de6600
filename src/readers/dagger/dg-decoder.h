/* The JSON of a log: an object of workers, each an object of columns, each an array. */
#pragma once

#include "dg-log.h"

/* Returns: a score for TlReader.probe() */
int dg_probe_json (const TlProbe *probe);

/* A file that is damaged or cut short fails with TL_ERROR_INVALID, and leaves in @log the events
 * that were read whole. */
gboolean dg_decode (TlInput *input, DgLog *log, GError **error);
