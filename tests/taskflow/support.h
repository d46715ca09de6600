/* Loads profiles through the host, and describes the result as text that is easy to compare. */
#pragma once

#include "tl-loader.h"

/* Returns: (transfer full): a file of tests/fixtures/taskflow */
GString *read_fixture (const char *name);

/* @version: (nullable): for the option taskflow-version. Returns: (transfer full) (nullable) */
TlTrace *try_load (const void *bytes, gsize size, const char *version, GError **error);

/* These must succeed. Returns: (transfer full) */
TlTrace *load (const GString *bytes, const char *version);
TlTrace *load_text (const char *text);
TlTrace *load_fixture (const char *name, const char *version);

/* Returns: (transfer none): the view of the tasks */
const TlView *get_view (const TlTrace *trace);

/* Returns: (transfer full): a line such as “E0.W1/0 100-250 static solve” for each task */
char *describe_tasks (const TlTrace *trace);

void assert_tasks (const TlTrace *trace, const char *expected);

/* @expected is like “async=6 static=72”, in alphabetical order. */
void assert_kinds (const TlTrace *trace, const char *expected);

/* @expected is like “E0.W0 E0.W1”. */
void assert_rows (const TlTrace *trace, const char *expected);

void assert_fact (const TlTrace *trace, const char *title, const char *expected);

/* Asserts that the only warning contains @part, or for NULL that there is none. */
void assert_warning (const TlTrace *trace, const char *part);

void assert_contains (const char *text, const char *part);

/* Asserts that loading fails with @code and a message that contains @part. */
void assert_refused (const void *bytes, gsize size, const char *version, TlError code,
                     const char *part);
