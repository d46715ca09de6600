/* Cuts an input into lines, or into chunks of whole lines. */
#pragma once

#include "prv-bytes.h"

#define PRV_BYTE_ORDER_MARK "\xef\xbb\xbf"
#define PRV_CHUNK_PADDING 32

typedef struct {
  TlInput *input;
  guint64 n_lines; /* given out by prv_source_read_line() */

  /*< private >*/
  PrvBytes ahead; /* read, and from @taken on not yet given out */
  gsize taken;
  gboolean ended;
} PrvSource;

void prv_source_clear (PrvSource *self);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (PrvSource, prv_source_clear)

/* Sets @line to the next line without its ending or byte order mark, or to NULL after the last.
 * The source owns the line, which the caller may change, until it is next used. */
gboolean prv_source_read_line (PrvSource *self, char **line, GError **error);

/* Reads ahead, and sets @found to whether @size more bytes follow. */
gboolean prv_source_look_ahead (PrvSource *self, gsize size, gboolean *found, GError **error);

/* Replaces @chunk with about @size bytes of whole lines, or with nothing after the last. A last
 * line that has no newline comes as a chunk of its own. PRV_CHUNK_PADDING zeros follow. */
gboolean prv_source_read_chunk (PrvSource *self, PrvBytes *chunk, gsize size, GError **error);
