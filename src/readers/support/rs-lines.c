#include "rs-lines.h"

#define CHUNK_SIZE (64 * 1024)
#define BYTE_ORDER_MARK "\xef\xbb\xbf"
#define ARABIC_DECIMAL_MARK 0x066b
#define ARABIC_GROUP_MARK 0x066c
#define SWISS_GROUP_MARK 0x2019

typedef struct {
  RsLineFunc func;
  gpointer data;
  GString *text;
  GString *clean;
  guint64 number;
  gboolean after_return;
} Splitter;

/* Returns: the last byte of the terminal's control sequence that starts at @at */
static const char *
skip_control_sequence (const char *at)
{
  at += 2;
  at += strspn (at, "0123456789;?");
  return g_ascii_isalpha (*at) ? at : at - 1;
}

static gunichar
to_ascii (gunichar c)
{
  if (g_unichar_isdigit (c))
    return '0' + g_unichar_digit_value (c);
  if (c == ARABIC_DECIMAL_MARK)
    return '.';
  if (c == ARABIC_GROUP_MARK || c == SWISS_GROUP_MARK)
    return '\'';
  return g_unichar_isspace (c) ? ' ' : c;
}

static void
append_converted (GString *clean, const char *line)
{
  g_autofree char *valid = g_utf8_make_valid (line, -1);

  for (const char *at = valid; *at != '\0'; at = g_utf8_next_char (at))
    if (at[0] == '\033' && at[1] == '[')
      at = skip_control_sequence (at);
    else if ((guchar) *at < 0x80)
      g_string_append_c (clean, *at);
    else
      g_string_append_unichar (clean, to_ascii (g_utf8_get_char (at)));
}

static void
clean_line (const char *line, GString *clean)
{
  g_string_truncate (clean, 0);
  if (g_str_is_ascii (line) && strchr (line, '\033') == NULL)
    g_string_append (clean, line);
  else
    append_converted (clean, line);
  while (clean->len > 0 && g_ascii_isspace (clean->str[clean->len - 1]))
    g_string_truncate (clean, clean->len - 1);
}

static gboolean
end_line (Splitter *self, gboolean unterminated, GError **error)
{
  const char *text = self->text->str;

  /* Files that were joined have a mark at the start of each part. */
  if (g_str_has_prefix (text, BYTE_ORDER_MARK))
    text += strlen (BYTE_ORDER_MARK);
  clean_line (text, self->clean);
  g_string_truncate (self->text, 0);
  return self->func (&(RsLine){ self->clean->str, ++self->number, unterminated }, self->data,
                     error);
}

/* @end points to a NUL. */
static gboolean
split_chunk (Splitter *self, const char *at, const char *end, GError **error)
{
  for (; at < end; at++) {
    gsize length = strcspn (at, "\r\n");

    g_string_append_len (self->text, at, MIN (length, RS_MAX_LINE_LENGTH - self->text->len));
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
rs_read_lines (TlInput *input, RsLineFunc func, gpointer data, GError **error)
{
  g_autofree char *chunk = g_malloc (CHUNK_SIZE + 1);
  g_autoptr (GString) text = g_string_new (NULL);
  g_autoptr (GString) clean = g_string_new (NULL);
  Splitter splitter = { func, data, text, clean };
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
