/* The text of a log: its numbers in any locale, and the prefixes that log4j gives its lines. */
#pragma once

#include <glib.h>

#define SDS_SECOND G_GINT64_CONSTANT (1000000000)
#define SDS_NO_TIME G_MININT64

/* A line from a logger. The pointers are into the line. */
typedef struct {
  gint64 time; /* nanoseconds since 1970, as if the clock were on UTC */
  gint64 resolution;
  const char *level; /* static */
  const char *message;
} SdsRecord;

/* Returns: (transfer none): @text from its first character that is not a blank */
const char *sds_skip_blanks (const char *text);

/* Returns: the number that is all of @text, whose last point or comma is its decimal mark; or NAN
 */
double sds_parse_number (const char *text);

gboolean sds_parse_record (const char *line, SdsRecord *record);

/* Returns: the time of “MM/dd/yyyy HH:mm:ss”, or SDS_NO_TIME */
gint64 sds_parse_run_time (const char *text);
