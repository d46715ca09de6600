/* Finds the files that make up a trace: X.prv, X.pcf and X.row, each compressed or not. */
#pragma once

#include <tracelane/reader.h>

/* Returns: a score for the first bytes of any of the three files */
int prv_probe (const TlProbe *probe);

gboolean prv_has_side_file (const char *name, const char *side_name);

/* Returns: (transfer none): @input if it is the .prv file, otherwise the one beside it */
TlInput *prv_open_records (TlInput *input, GError **error);

/* Opens the file beside @records that has @extension. If there is none, the error is
 * G_IO_ERROR_NOT_FOUND; any other names the file.
 * Returns: (transfer none) */
TlInput *prv_open_beside (TlInput *records, const char *extension, GError **error);
