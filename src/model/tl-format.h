/* Numbers, times and names as people read them. Numbers follow the thread's locale. */
#pragma once

#include "tracelane/builder.h"

/* Short text returned by value. `tl_format_count (n).text` lasts to the end of its statement. */
typedef struct {
  char text[96];
} TlShortText;

TlShortText tl_short_text (const char *format, ...) G_GNUC_PRINTF (1, 2);

/* 13,994 */
TlShortText tl_format_count (gint64 count);

/* 13,994 tasks */
TlShortText tl_format_noun (TlNoun noun, guint64 count);

/* Returns: (transfer none): “Tasks” */
const char *tl_noun_get_title (TlNoun noun);

/* 1.25 ms: three digits, in the unit that suits */
TlShortText tl_format_duration (gint64 nanoseconds);

/* 1.2503 ms: in the unit that suits @largest, with enough digits to show a step of @resolution */
TlShortText tl_format_time (gint64 nanoseconds, gint64 largest, gint64 resolution);

/* 1.250301 ms: every digit that is not a trailing zero */
TlShortText tl_format_exact_time (gint64 nanoseconds);

/* 12.5 M: three digits and an SI prefix */
TlShortText tl_format_real (double value);

/* 0.1: the fewest digits that read back as @value, with a point in any locale */
TlShortText tl_format_exact_real (double value);

/* Returns: the least of 1, 2, 5, 10, 20, … (or a tenth of these, and so on) not below @step */
double tl_round_step (double step);

/* 12.5 MB */
TlShortText tl_format_bytes (gint64 bytes);

/* 87.5 % */
TlShortText tl_format_percent (double fraction);

/* Parses “1.5ms” exactly, in any locale. The units are ns, us, µs, ms, s and min. */
gboolean tl_parse_time (const char *text, gint64 *nanoseconds, GError **error);

/* Returns: (transfer full): @text as UTF-8 on one line, with control characters made visible */
char *tl_format_printable (const char *text);

/* Returns: (transfer full): the same for a span's name, which may be empty */
char *tl_format_name (const char *name);

/* The same, cut to a length that suits a tooltip. Returns: (transfer full) */
char *tl_format_brief_name (const char *name);

/* Looks @id up in @ids, which ends in NULL. */
gboolean tl_find_id (const char *const *ids, const char *id, guint *position);
