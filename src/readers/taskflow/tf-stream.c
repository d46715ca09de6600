#include "tf-stream.h"

#include <glib/gi18n-lib.h>

/* Small enough to stay in the processor's cache. */
#define READ_SIZE ((gsize) 64 * 1024)

TfStream
tf_stream_for_input (TlInput *input)
{
  guint8 *buffer = g_malloc (READ_SIZE);

  return (TfStream){ buffer, buffer, .input = input, .buffer = buffer, .capacity = READ_SIZE };
}

TfStream
tf_stream_for_head (const TlProbe *probe)
{
  return (TfStream){ probe->head, probe->head + probe->length, TRUE, .end_offset = probe->length };
}

void
tf_stream_clear (TfStream *self)
{
  g_clear_pointer (&self->buffer, g_free);
}

gboolean
tf_stream_rewind (TfStream *self, GError **error)
{
  self->at = self->end = self->buffer;
  self->end_offset = 0;
  self->ended = FALSE;
  return tl_input_rewind (self->input, error);
}

gboolean
tf_stream_fill (TfStream *self, gsize size, GError **error)
{
  gsize kept = tf_stream_get_available (self);
  gsize wanted;
  gssize length;

  if (kept >= size || self->ended)
    return TRUE;

  wanted = MAX (size - kept, READ_SIZE);
  memmove (self->buffer, self->at, kept);
  if (kept + wanted > self->capacity) {
    self->capacity = kept + wanted;
    self->buffer = g_realloc (self->buffer, self->capacity);
  }
  self->at = self->buffer;
  self->end = self->buffer + kept;

  length = tl_input_read (self->input, self->buffer + kept, wanted, error);
  if (length < 0)
    return FALSE;
  self->end += length;
  self->end_offset += length;
  self->ended = (gsize) length < wanted;
  return TRUE;
}

gboolean
tf_stream_expect_end (TfStream *self, GError **error)
{
  return tf_stream_fill (self, 1, error) &&
         (self->at == self->end ||
          tf_stream_fail_damaged (self, _ ("more data follows the end of the profile"), error));
}

gboolean
tf_stream_fail_cut (TfStream *self, GError **error)
{
  self->truncated = TRUE;
  g_set_error (error, TL_ERROR, TL_ERROR_INVALID, _ ("The file is cut short at byte %llu"),
               (unsigned long long) self->end_offset);
  return FALSE;
}

gboolean
tf_stream_fail_damaged (const TfStream *self, const char *reason, GError **error)
{
  g_set_error (error, TL_ERROR, TL_ERROR_INVALID, _ ("The file is damaged at byte %llu: %s"),
               (unsigned long long) tf_stream_get_offset (self), reason);
  return FALSE;
}
