/* Loads text through the host, and compares what a reader made of it with text that is easy to
 * write. */
#pragma once

#include "tl-loader.h"

/* A backtick in @text stands for a double quote, which keeps JSON readable.
 * @option: (nullable): KEY=VALUE. Returns: (transfer full) (nullable) */
TlTrace *try_load (const char *text, const char *option, GError **error);

/* Asserts that the reader @format takes @text. Returns: (transfer full) */
TlTrace *load_as (const char *format, const char *text);

/* Returns: (transfer none): a view that was filled during the read */
const TlView *get_view (const TlTrace *trace, const char *id);

/* @expected has a line such as “row/0 100-250 kind:name” for each span, with “…” after the end of
 * an open one, and “=value” after a name that has one. */
void assert_spans (const TlView *view, const char *expected);

/* @expected is like “group/row|row”. */
void assert_rows (const TlView *view, const char *expected);

/* @expected has a line such as “load@100 → solve@250” for each link, in alphabetical order. */
void assert_links (const TlView *view, const char *expected);

/* @expected is like “title|value|title|value”, for the first span called @name, or NULL. */
void assert_details (const TlTrace *trace, const TlView *view, const char *name,
                     const char *expected);

/* @pattern is a glob for all the warnings, with “|” between them. */
void assert_warnings (const TlTrace *trace, const char *pattern);

void assert_refused (const char *text, const char *option, TlError code, const char *pattern);
