/* Reads a text file line by line, in bounded memory. */
#pragma once

#include <tracelane/reader.h>

/* The rest of a longer line is skipped. */
#define RS_MAX_LINE_LENGTH (1 << 20)

typedef struct {
  /* UTF-8 without a byte order mark, terminal colours or final blanks. The digits, blanks and
   * number marks of every locale are turned into ASCII. */
  const char *text;
  guint64 number;
  gboolean unterminated; /* the file ends within it, so it may be cut short */
} RsLine;

typedef gboolean (*RsLineFunc) (const RsLine *line, gpointer data, GError **error);

/* Calls @func for each line until it fails. A line ends at LF, at CRLF, or at the lone CR with
 * which a progress bar redraws itself. NUL bytes are dropped. The line is valid during the call. */
gboolean rs_read_lines (TlInput *input, RsLineFunc func, gpointer data, GError **error);

/* Counts the lines that have one kind of fault, for a single warning. */
typedef struct {
  unsigned long count;
  unsigned long first;
} RsLineTally;

static inline void
rs_line_tally_add (RsLineTally *self, guint64 number)
{
  if (self->count++ == 0)
    self->first = number;
}
