#include "prv-source.h"

#include <glib/gi18n-lib.h>

#define LINE_READ_SIZE 4096

/* The longest is a header, with some 10 bytes for each task. */
#define MAX_LINE_MIB 128

void
prv_source_clear (PrvSource *self)
{
  prv_bytes_clear (&self->ahead);
}

/* Unlike prv_bytes_reserve() this can fail. */
static gboolean
make_room (PrvBytes *bytes, gsize size, GError **error)
{
  gsize needed = bytes->size + size + PRV_CHUNK_PADDING;
  guint8 *data;

  if (bytes->size >> 20 >= MAX_LINE_MIB) {
    g_set_error (error, TL_ERROR, TL_ERROR_LIMIT, _ ("A line is longer than %d MiB"), MAX_LINE_MIB);
    return FALSE;
  }
  if (needed <= bytes->capacity)
    return TRUE;
  data = g_try_realloc (bytes->data, needed + needed / 2);
  if (data == NULL) {
    g_set_error_literal (error, TL_ERROR, TL_ERROR_LIMIT,
                         _ ("A line is too long to fit in memory"));
    return FALSE;
  }
  bytes->data = data;
  bytes->capacity = needed + needed / 2;
  return TRUE;
}

static gboolean
append_bytes (PrvBytes *bytes, const PrvBytes *other, gsize from, gsize size, GError **error)
{
  if (!make_room (bytes, size, error))
    return FALSE;
  if (size > 0)
    memcpy (bytes->data + bytes->size, other->data + from, size);
  bytes->size += size;
  return TRUE;
}

static gboolean
append_input (PrvSource *self, PrvBytes *bytes, gsize size, GError **error)
{
  gssize length;

  if (!make_room (bytes, size, error))
    return FALSE;
  length = tl_input_read (self->input, bytes->data + bytes->size, size, error);
  if (length < 0)
    return FALSE;
  bytes->size += length;
  self->ended = (gsize) length < size;
  return TRUE;
}

/* Reads until a newline is ahead, and sets @length to the bytes before it or before the end. */
static gboolean
find_line_end (PrvSource *self, gsize *length, GError **error)
{
  PrvBytes *ahead = &self->ahead;

  for (*length = 0;; ++*length) {
    if (self->taken + *length == ahead->size && !self->ended) {
      if (self->taken > 0)
        memmove (ahead->data, ahead->data + self->taken, *length);
      ahead->size = *length;
      self->taken = 0;
      if (!append_input (self, ahead, LINE_READ_SIZE, error))
        return FALSE;
    }
    if (self->taken + *length == ahead->size || ahead->data[self->taken + *length] == '\n')
      return TRUE;
  }
}

gboolean
prv_source_read_line (PrvSource *self, char **line, GError **error)
{
  gsize length;

  *line = NULL;
  if (!find_line_end (self, &length, error))
    return FALSE;
  if (self->taken == self->ahead.size)
    return TRUE;

  *line = (char *) self->ahead.data + self->taken;
  self->taken = MIN (self->taken + length + 1, self->ahead.size);
  while (length > 0 && (*line)[length - 1] == '\r')
    length--;
  (*line)[length] = '\0';
  if (self->n_lines++ == 0 && g_str_has_prefix (*line, PRV_BYTE_ORDER_MARK))
    *line += strlen (PRV_BYTE_ORDER_MARK);
  return TRUE;
}

gboolean
prv_source_look_ahead (PrvSource *self, gsize size, gboolean *found, GError **error)
{
  if (!self->ended && !append_input (self, &self->ahead, size, error))
    return FALSE;
  *found = self->ahead.size - self->taken >= size;
  return TRUE;
}

/* Moves up to @size bytes to @chunk: those that were read ahead, and then new ones. */
static gboolean
append_next (PrvSource *self, PrvBytes *chunk, gsize size, GError **error)
{
  gsize ready = MIN (size, self->ahead.size - self->taken);

  if (!append_bytes (chunk, &self->ahead, self->taken, ready, error))
    return FALSE;
  self->taken += ready;
  return ready == size || self->ended || append_input (self, chunk, size - ready, error);
}

/* Returns the bytes of @chunk from @from on to the source. */
static gboolean
put_back (PrvSource *self, PrvBytes *chunk, gsize from, GError **error)
{
  gsize size = chunk->size - from;

  chunk->size = from;
  if (self->taken < self->ahead.size) {
    self->taken -= size;
    return TRUE;
  }
  self->ahead.size = self->taken = 0;
  return append_bytes (&self->ahead, chunk, from, size, error);
}

gboolean
prv_source_read_chunk (PrvSource *self, PrvBytes *chunk, gsize size, GError **error)
{
  const guint8 *newline;
  gsize searched;

  chunk->size = 0;
  do {
    searched = chunk->size;
    if (!append_next (self, chunk, size, error))
      return FALSE;
    newline = memrchr (chunk->data + searched, '\n', chunk->size - searched);
  } while (newline == NULL && chunk->size > searched);

  if (newline != NULL && !put_back (self, chunk, newline + 1 - chunk->data, error))
    return FALSE;
  memset (chunk->data + chunk->size, 0, PRV_CHUNK_PADDING);
  return TRUE;
}
