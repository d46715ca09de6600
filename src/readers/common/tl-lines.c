#include "tl-lines.h"

#define CHUNK_SIZE (64 * 1024)
#define BYTE_ORDER_MARK "\xef\xbb\xbf"

typedef struct {
  TlLineFunc func;
  gpointer data;
  GString *text;
  guint64 number;
  gboolean after_return;
} Splitter;

static gboolean
end_line (Splitter *self, gboolean unterminated, GError **error)
{
  TlLine line = { self->text->str, ++self->number, unterminated };
  gboolean done;

  /* Files that were joined have a mark at the start of each part. */
  if (g_str_has_prefix (line.text, BYTE_ORDER_MARK))
    line.text += strlen (BYTE_ORDER_MARK);
  done = self->func (&line, self->data, error);
  g_string_truncate (self->text, 0);
  return done;
}

/* @end points to a NUL. */
static gboolean
split_chunk (Splitter *self, const char *at, const char *end, GError **error)
{
  for (; at < end; at++) {
    gsize length = strcspn (at, "\r\n");

    g_string_append_len (self->text, at, MIN (length, TL_MAX_LINE_LENGTH - self->text->len));
    if (length > 0)
      self->after_return = FALSE;
    at += length;
    if (*at == '\0')
      continue;
    if (!self->after_return && !end_line (self, FALSE, error))
      return FALSE;
    self->after_return = *at == '\r';
  }
  return TRUE;
}

gboolean
tl_read_lines (TlInput *input, TlLineFunc func, gpointer data, GError **error)
{
  g_autofree char *chunk = g_malloc (CHUNK_SIZE + 1);
  g_autoptr (GString) text = g_string_new (NULL);
  Splitter splitter = { func, data, text };
  gssize size;

  do {
    size = tl_input_read (input, chunk, CHUNK_SIZE, error);
    if (size < 0)
      return FALSE;
    chunk[size] = '\0';
    if (!split_chunk (&splitter, chunk, chunk + size, error))
      return FALSE;
  } while (size == CHUNK_SIZE);

  return text->len == 0 || end_line (&splitter, TRUE, error);
}
