/* Loads logs through the host, and compares their tables and plots as text. */
#pragma once

#include "tl-loader.h"

/* Returns: (transfer full) (nullable) */
TlTrace *try_load_log (const char *text, gsize size, GError **error);

/* This must succeed. Returns: (transfer full) */
TlTrace *load_log (const char *text);

/* Asserts that loading fails with a message that contains @part. */
void assert_log_refused (const char *text, const char *part);

/* @columns is like “run name”. @expected has a line like “1|tsmm” for each row, and “-” for null.
 */
void assert_table (const TlTrace *trace, const char *id, const char *columns, const char *expected);

/* Returns: (transfer none) */
const TlPlot *get_plot (const TlTrace *trace, const char *id);

/* @expected is the ids in order, with blanks between. */
void assert_plot_ids (const TlTrace *trace, const char *expected);

/* @expected has a line for each series: “NAME:”, then “ X,Y[LOW,HIGH]=VALUE” for each point, with
 * the parts that the series has and a bar's label for X. */
void assert_series (const TlTrace *trace, const char *id, const char *expected);

/* Asserts that there is one warning for each of the parts, in order, and that it contains it. */
void assert_warnings (const TlTrace *trace, ...) G_GNUC_NULL_TERMINATED;
