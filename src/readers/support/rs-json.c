#include "rs-json.h"

#include <glib/gi18n-lib.h>

#include "rs-array.h"

#define BYTE_ORDER_MARK "\xef\xbb\xbf"

/* Small enough to stay in the processor's cache. */
#define READ_SIZE ((gsize) 64 * 1024)

#define LONGEST_WORD (sizeof "-Infinity" - 1)

typedef struct {
  yajl_handle yajl;
  RsTokenFunc func;
  gpointer data;
  GError **error;
  guint64 offset;
  gboolean advanced; /* a token has ended since this was last cleared */
  gboolean replaying;
  guint depth;
  guint skipped_from; /* tokens this deep or deeper are passed over */
  gboolean is_array[RS_JSON_MAX_DEPTH];
} Parser;

static inline int
emit (Parser *self, RsTokenType type, const void *text, gsize length)
{
  RsToken token = { type, self->depth, text, length };

  self->advanced = TRUE;
  return self->depth >= self->skipped_from ||
         self->func (&token, self->data, self->error) != RS_STEP_STOP;
}

static int
on_null (void *data)
{
  return emit (data, RS_TOKEN_NULL, "null", 4);
}

static int
on_boolean (void *data, int value)
{
  return emit (data, RS_TOKEN_BOOLEAN, value ? "true" : "false", value ? 4 : 5);
}

static int
on_number (void *data, const char *text, size_t length)
{
  return emit (data, RS_TOKEN_NUMBER, text, length);
}

static int
on_string (void *data, const unsigned char *text, size_t length)
{
  return emit (data, RS_TOKEN_STRING, text, length);
}

static int
on_key (void *data, const unsigned char *text, size_t length)
{
  return ((Parser *) data)->replaying || emit (data, RS_TOKEN_KEY, text, length);
}

static int
open_container (Parser *self, RsTokenType type, const char *bracket)
{
  RsToken token = { type, self->depth, bracket, 1 };
  RsStep step;

  if (self->replaying)
    return TRUE;
  if (self->depth == RS_JSON_MAX_DEPTH) {
    g_set_error (self->error, TL_ERROR, TL_ERROR_LIMIT,
                 _ ("The JSON is nested more than %d levels deep"), RS_JSON_MAX_DEPTH);
    return FALSE;
  }
  self->is_array[self->depth++] = type == RS_TOKEN_ARRAY;
  if (token.depth >= self->skipped_from)
    return TRUE;

  step = self->func (&token, self->data, self->error);
  if (step == RS_STEP_SKIP)
    self->skipped_from = self->depth;
  return step != RS_STEP_STOP;
}

static int
on_object (void *data)
{
  return open_container (data, RS_TOKEN_OBJECT, "{");
}

static int
on_array (void *data)
{
  return open_container (data, RS_TOKEN_ARRAY, "[");
}

static int
on_end (void *data)
{
  Parser *self = data;

  if (self->depth-- != self->skipped_from)
    return emit (self, RS_TOKEN_END, self->is_array[self->depth] ? "]" : "}", 1);
  self->skipped_from = G_MAXUINT;
  self->advanced = TRUE;
  return TRUE;
}

static void
clear_parser (Parser *self)
{
  g_clear_pointer (&self->yajl, yajl_free);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Parser, clear_parser)

/* Makes a new YAJL parser, since one that has failed stays so, and leads it into the objects and
 * arrays that are open. */
static void
start_yajl (Parser *self)
{
  static const yajl_callbacks callbacks = {
    .yajl_null = on_null,
    .yajl_boolean = on_boolean,
    .yajl_number = on_number,
    .yajl_string = on_string,
    .yajl_start_map = on_object,
    .yajl_map_key = on_key,
    .yajl_end_map = on_end,
    .yajl_start_array = on_array,
    .yajl_end_array = on_end,
  };

  clear_parser (self);
  self->yajl = yajl_alloc (&callbacks, NULL, self);
  yajl_config (self->yajl, yajl_dont_validate_strings, 1);
  yajl_config (self->yajl, yajl_allow_multiple_values, 1);

  self->replaying = TRUE;
  for (guint i = 0; i < self->depth; i++) {
    const char *opening = self->is_array[i] ? "[" : "{\"\":";

    yajl_parse (self->yajl, (const guint8 *) opening, strlen (opening));
  }
  self->replaying = FALSE;
}

/* Returns: (transfer full) */
static char *
get_reason (yajl_handle yajl)
{
  unsigned char *message = yajl_get_error (yajl, FALSE, NULL, 0);
  char *reason = g_strdup ((const char *) message);

  yajl_free_error (yajl, message);
  return g_strdelimit (g_strchomp (reason), "\n", ' ');
}

void
rs_json_set_syntax_error (yajl_handle yajl, guint64 offset, GError **error)
{
  g_autofree char *reason = get_reason (yajl);

  offset += MAX (yajl_get_bytes_consumed (yajl), 1) - 1;
  g_set_error (error, TL_ERROR, TL_ERROR_INVALID, _ ("The JSON is damaged at byte %llu (%s)"),
               (unsigned long long) offset, reason);
}

/* Within an array, the grammar refuses a closing bracket only after a comma. */
static gboolean
failed_at_trailing_comma (const Parser *self, const guint8 *text)
{
  gsize consumed = yajl_get_bytes_consumed (self->yajl);
  g_autofree char *reason = get_reason (self->yajl);

  return self->depth > 0 && self->is_array[self->depth - 1] && consumed > 0 &&
         text[consumed - 1] == ']' && g_str_has_prefix (reason, "parse error");
}

static inline gboolean
is_word_byte (guint8 byte)
{
  return g_ascii_isalpha (byte) || byte == '-';
}

/* Python and printf() write numbers that JSON lacks as bare words.
 * Returns: whether the parser failed at one, which lies between @start and @end of @text */
static gboolean
failed_at_non_finite (const Parser *self, const guint8 *text, gsize length, gsize *start,
                      gsize *end)
{
  static const char *const words[] = { "nan", "inf", "infinity", NULL };
  g_autofree char *reason = get_reason (self->yajl);
  g_autofree char *word = NULL;

  if (self->depth == 0 ||
      (strstr (reason, "in json text") == NULL && strstr (reason, "minus sign") == NULL))
    return FALSE;

  *start = *end = yajl_get_bytes_consumed (self->yajl);
  while (*start > 0 && is_word_byte (text[*start - 1]))
    --*start;
  while (*end < length && is_word_byte (text[*end]))
    ++*end;
  word = g_ascii_strdown ((const char *) text + *start, (gssize) (*end - *start));
  return g_strv_contains (words, word + (*word == '-'));
}

static yajl_status
feed_as_string (Parser *self, const guint8 *word, gsize length)
{
  g_autofree char *string = g_strdup_printf ("\"%.*s\"", (int) length, word);

  return yajl_parse (self->yajl, (const guint8 *) string, length + 2);
}

static gboolean
feed (Parser *self, const guint8 *text, gsize length)
{
  const gsize mark_size = strlen (BYTE_ORDER_MARK);
  gsize done = 0;
  yajl_status status;

  if (self->offset == 0 && length >= mark_size && memcmp (text, BYTE_ORDER_MARK, mark_size) == 0)
    done = mark_size;

  while ((status = yajl_parse (self->yajl, text + done, length - done)) == yajl_status_error) {
    gsize start;
    gsize end;

    if (failed_at_trailing_comma (self, text + done)) {
      done += yajl_get_bytes_consumed (self->yajl) - 1;
      start_yajl (self);
    } else if (failed_at_non_finite (self, text + done, length - done, &start, &end)) {
      start_yajl (self);
      if (feed_as_string (self, text + done + start, end - start) != yajl_status_ok)
        return FALSE;
      done += end;
    } else {
      rs_json_set_syntax_error (self->yajl, self->offset + done, self->error);
      return FALSE;
    }
  }
  self->offset += length;
  return status == yajl_status_ok;
}

/* Returns: how many bytes at the end of @text may be the start of a bare word */
static gsize
measure_last_word (const guint8 *text, gsize length)
{
  gsize n = 0;

  while (n < MIN (length, LONGEST_WORD) && is_word_byte (text[length - 1 - n]))
    n++;
  return n;
}

static gboolean
feed_input (Parser *self, TlInput *input)
{
  g_auto (RsArray) room = { NULL };
  gsize size = READ_SIZE;
  gsize n_held = 0; /* for the next piece, so that no word is split */

  while (rs_array_reserve (&room, size, 1, self->error)) {
    guint8 *buffer = room.items;
    gssize n_read = tl_input_read (input, buffer + n_held, size - n_held, self->error);
    gsize length = n_held + n_read;

    if (n_read <= 0)
      return n_read == 0 && feed (self, buffer, n_held);
    n_held = measure_last_word (buffer, length);
    self->advanced = FALSE;
    if (!feed (self, buffer, length - n_held))
      return FALSE;
    memmove (buffer, buffer + length - n_held, n_held);

    /* YAJL scans an unfinished token anew with each piece, so a long one needs growing pieces. */
    size = self->advanced ? READ_SIZE : size * 2;
    if (size >= (gsize) RS_JSON_MAX_TOKEN_MIB << 20) {
      g_set_error (self->error, TL_ERROR, TL_ERROR_LIMIT,
                   _ ("A value in the JSON is longer than %d MiB"), RS_JSON_MAX_TOKEN_MIB);
      return FALSE;
    }
  }
  return FALSE;
}

gboolean
rs_json_parse (TlInput *input, RsTokenFunc func, gpointer data, gboolean *cut, GError **error)
{
  g_auto (Parser) parser = {
    .func = func, .data = data, .error = error, .skipped_from = G_MAXUINT
  };
  yajl_status status;

  start_yajl (&parser);
  status =
      feed_input (&parser, input) ? yajl_complete_parse (parser.yajl) : yajl_status_client_canceled;
  if (cut != NULL)
    *cut = status == yajl_status_error;
  if (status == yajl_status_error)
    g_set_error (error, TL_ERROR, TL_ERROR_INVALID, _ ("The file is cut short at byte %llu"),
                 (unsigned long long) parser.offset);
  return status == yajl_status_ok;
}

void
rs_json_parse_head (const TlProbe *probe, RsTokenFunc func, gpointer data)
{
  g_auto (Parser) parser = { .func = func, .data = data, .skipped_from = G_MAXUINT };

  start_yajl (&parser);
  feed (&parser, probe->head, probe->length);
}
