/* A window that slides over the input, so that records are decoded where they lie. */
#pragma once

#include <tracelane/reader.h>

/* The longest varint: 64 bits, 7 to a byte. */
#define TF_MAX_VARINT 10

typedef struct {
  const guint8 *at; /* the next byte; decoders advance it */
  const guint8 *end;
  gboolean ended;     /* nothing follows @end */
  gboolean truncated; /* a decoder needed more than there is */

  /*< private >*/
  TlInput *input;
  guint64 end_offset;
  guint8 *buffer;
  gsize capacity;
} TfStream;

/* Returns: a stream to clear with tf_stream_clear(), which borrows @input */
TfStream tf_stream_for_input (TlInput *input);

/* Returns: a stream that borrows the head of @probe, and ends with it */
TfStream tf_stream_for_head (const TlProbe *probe);

void tf_stream_clear (TfStream *self);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (TfStream, tf_stream_clear)

gboolean tf_stream_rewind (TfStream *self, GError **error);

/* Makes @size bytes available, or all that are left. This moves the window. */
gboolean tf_stream_fill (TfStream *self, gsize size, GError **error);

/* Fails unless all of the input has been consumed. */
gboolean tf_stream_expect_end (TfStream *self, GError **error);

/* These two set TL_ERROR_INVALID and return FALSE. @reason is a translated clause. */
gboolean tf_stream_fail_cut (TfStream *self, GError **error);
gboolean tf_stream_fail_damaged (const TfStream *self, const char *reason, GError **error);

static inline gsize
tf_stream_get_available (const TfStream *self)
{
  return self->end - self->at;
}

static inline guint64
tf_stream_get_offset (const TfStream *self)
{
  return self->end_offset - tf_stream_get_available (self);
}

/* Like tf_stream_fill(), but a file that ends sooner is an error. */
static inline gboolean
tf_stream_need (TfStream *self, gsize size, GError **error)
{
  if (G_LIKELY (tf_stream_get_available (self) >= size))
    return TRUE;
  return tf_stream_fill (self, size, error) &&
         (tf_stream_get_available (self) >= size || tf_stream_fail_cut (self, error));
}

/* Loads an unsigned integer of up to 8 bytes. */
static inline guint64
tf_load_integer (const guint8 *bytes, gsize size, gboolean big_endian)
{
  guint64 value = 0;

  memcpy (&value, bytes, size);
  return big_endian ? GUINT64_FROM_BE (value) >> (64 - 8 * size) : GUINT64_FROM_LE (value);
}

/* Decodes unsigned LEB128 and advances @at.
 * Returns: FALSE if the number runs past @end or past 64 bits */
static inline gboolean
tf_load_varint (const guint8 **at, const guint8 *end, guint64 *value)
{
  *value = 0;
  for (guint shift = 0; shift < 64 && *at < end; shift += 7) {
    guint8 byte = *(*at)++;

    *value |= (guint64) (byte & 0x7f) << shift;
    if (byte < 0x80)
      return shift < 63 || byte <= 1;
  }
  return FALSE;
}
