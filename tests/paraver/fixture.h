/* Writes small Paraver traces to a folder that each test has to itself, and reads them back. */
#pragma once

#include "tl-loader.h"

#define DATE "#Paraver (01/02/2024 at 10:30):"

/* Traces of 100 ns without a resource model. */
#define ONE_THREAD DATE "100_ns:0:1:1(1:1)\n"
#define TWO_TASKS DATE "100_ns:0:1:2(1:1,1:1)\n"

/* The start of a state or of events on the first thread. */
#define STATE "1:0:1:1:1:"
#define EVENT "2:0:1:1:1:"

#define PLAIN_PCF "STATES\n0 Idle\n1 Running\n5 Waiting\n"

/* Returns: (transfer full): the path of the file */
char *write_bytes (const char *name, const void *data, gssize size);
void write_file (const char *name, const char *text);

/* Opens @name, with the filter @xml unless it is NULL. Returns: (transfer full) */
TlTrace *try_open (const char *name, const char *xml, GError **error);

/* These write the trace, and fail the test if it does not load. Returns: (transfer full) */
TlTrace *load (const char *prv);
TlTrace *load_with (const char *prv, const char *pcf, const char *xml);

/* Returns: (transfer full) */
TlView *load_view (const TlTrace *trace, const char *id);

/* Lists a view's spans as “10-20:1”, with a kind's value or a span's measure after the colon.
 * “>” starts a further level, and “|” the next row.
 * Returns: (transfer full) */
char *describe_spans (const TlTrace *trace, const char *id);

void assert_spans (const TlTrace *trace, const char *id, const char *expected);
void assert_extent (const TlTrace *trace, gint64 from, gint64 to);

/* @expected has the names of the kinds, or of the rows under their groups, between commas. */
void assert_kinds (const TlTrace *trace, const char *id, const char *expected);
void assert_rows (const TlTrace *trace, const char *expected);

/* @pattern is a glob for all the warnings, a line each; "" is none. */
void assert_warnings (const TlTrace *trace, const char *pattern);

void assert_refused (const char *prv, const char *xml, TlError code, const char *pattern);
