/* Words for windows and spans, the same in the window, in figures and on the command line. All of
 * it is plain text, never markup. */
#pragma once

#include "tl-format.h"
#include "tl-scope.h"

/* Returns: (transfer full): “1.20 ms – 1.35 ms (150 µs)” */
char *tl_describe_window (const TlView *view, TlRange window);

/* Returns: (transfer full): “764 tasks · 34 workers · 1 executor” */
char *tl_describe_counts (const TlScope *scope, TlRange window);

/* Formats a span's length or value, whichever @view measures. */
TlShortText tl_describe_measure (const TlView *view, double measure);

/* Returns: (transfer full): titles and values in turn, starting with the name */
GStrv tl_describe_span (const TlView *view, TlSpanRef span);

/* Returns: (transfer full): the same on one line each, for a tooltip */
char *tl_describe_span_briefly (const TlView *view, TlSpanRef span);

/* Returns: (transfer full): the heading of one of two compared runs, such as “After: b.prv ·
 * States” */
char *tl_describe_run (const char *path, const TlView *view, gboolean is_second);
