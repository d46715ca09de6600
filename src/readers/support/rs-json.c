#include "rs-json.h"

#include <glib/gi18n-lib.h>
#include <yajl/yajl_parse.h>

#include "rs-array.h"

#define BYTE_ORDER_MARK "\xef\xbb\xbf"

/* Small enough to stay in the processor's cache. */
#define READ_SIZE ((gsize) 64 * 1024)

#define LONGEST_WORD (sizeof "-Infinity" - 1)

struct _RsJson {
  yajl_handle yajl;
  RsTokenFunc func;
  gpointer data;
  GError **error;
  guint64 offset;    /* of the first byte that YAJL has not seen */
  RsArray held;      /* the bytes from there on */
  gsize n_stalled;   /* bytes that it has seen since the piece in which a token last ended */
  gboolean advanced; /* a token has ended since this was last cleared */
  gboolean replaying;
  guint depth;
  guint skipped_from; /* tokens this deep or deeper are passed over */
  gboolean is_array[RS_JSON_MAX_DEPTH];
};

static inline int
emit (RsJson *self, RsTokenType type, const void *text, gsize length)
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
  return ((RsJson *) data)->replaying || emit (data, RS_TOKEN_KEY, text, length);
}

static int
open_container (RsJson *self, RsTokenType type, const char *bracket)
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
  RsJson *self = data;

  if (self->depth-- != self->skipped_from)
    return emit (self, RS_TOKEN_END, self->is_array[self->depth] ? "]" : "}", 1);
  self->skipped_from = G_MAXUINT;
  self->advanced = TRUE;
  return TRUE;
}

/* Makes a new YAJL parser, since one that has failed stays so, and leads it into the objects and
 * arrays that are open. */
static void
start_yajl (RsJson *self)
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
  static const yajl_callbacks brackets_only = {
    .yajl_start_map = on_object,
    .yajl_end_map = on_end,
    .yajl_start_array = on_array,
    .yajl_end_array = on_end,
  };

  g_clear_pointer (&self->yajl, yajl_free);
  self->yajl = yajl_alloc (self->func != NULL ? &callbacks : &brackets_only, NULL, self);
  yajl_config (self->yajl, yajl_dont_validate_strings, 1);
  yajl_config (self->yajl, yajl_allow_multiple_values, 1);

  self->replaying = TRUE;
  for (guint i = 0; i < self->depth; i++) {
    const char *opening = self->is_array[i] ? "[" : "{\"\":";

    yajl_parse (self->yajl, (const guint8 *) opening, strlen (opening));
  }
  self->replaying = FALSE;
}

RsJson *
rs_json_new (RsTokenFunc func, gpointer data)
{
  RsJson *self = g_new0 (RsJson, 1);

  self->func = func;
  self->data = data;
  self->skipped_from = func != NULL ? G_MAXUINT : 0;
  start_yajl (self);
  return self;
}

void
rs_json_free (RsJson *self)
{
  yajl_free (self->yajl);
  rs_array_clear (&self->held);
  g_free (self);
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

static void
set_syntax_error (yajl_handle yajl, guint64 offset, GError **error)
{
  g_autofree char *reason = get_reason (yajl);

  offset += MAX (yajl_get_bytes_consumed (yajl), 1) - 1;
  g_set_error (error, TL_ERROR, TL_ERROR_INVALID, _ ("The JSON is damaged at byte %llu (%s)"),
               (unsigned long long) offset, reason);
}

/* Within an array, the grammar refuses a closing bracket only after a comma. */
static gboolean
failed_at_trailing_comma (const RsJson *self, const guint8 *text)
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
failed_at_non_finite (const RsJson *self, const guint8 *text, gsize length, gsize *start,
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
feed_as_string (RsJson *self, const guint8 *word, gsize length)
{
  g_autofree char *string = g_strdup_printf ("\"%.*s\"", (int) length, word);

  return yajl_parse (self->yajl, (const guint8 *) string, length + 2);
}

static gboolean
parse_piece (RsJson *self, const guint8 *text, gsize length)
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
      set_syntax_error (self->yajl, self->offset + done, self->error);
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
hold (RsJson *self, const guint8 *text, gsize length)
{
  if (length == 0)
    return TRUE;
  if (!rs_array_reserve (&self->held, self->held.len + length, 1, self->error))
    return FALSE;
  memmove ((guint8 *) self->held.items + self->held.len, text, length);
  self->held.len += length;
  return TRUE;
}

gboolean
rs_json_feed (RsJson *self, const guint8 *text, gsize length, guint64 offset, GError **error)
{
  gsize n_whole;

  self->error = error;
  self->offset = offset - MIN (offset, self->held.len);
  if (self->n_stalled + self->held.len >= (gsize) RS_JSON_MAX_TOKEN_MIB << 20) {
    g_set_error (error, TL_ERROR, TL_ERROR_LIMIT, _ ("A value in the JSON is longer than %d MiB"),
                 RS_JSON_MAX_TOKEN_MIB);
    return FALSE;
  }

  /* YAJL scans an unfinished token anew with each piece, so a long one needs growing pieces. */
  if (self->n_stalled > READ_SIZE && self->held.len + length < self->n_stalled)
    return hold (self, text, length);
  if (self->held.len > 0) {
    if (!hold (self, text, length))
      return FALSE;
    text = self->held.items;
    length = self->held.len;
    self->held.len = 0;
  }

  /* No word may be split. */
  n_whole = length - measure_last_word (text, length);
  self->advanced = FALSE;
  if (!parse_piece (self, text, n_whole))
    return FALSE;
  self->n_stalled = self->advanced ? 0 : self->n_stalled + n_whole;
  return hold (self, text + n_whole, length - n_whole);
}

gboolean
rs_json_finish (RsJson *self, gboolean *cut, GError **error)
{
  yajl_status status = yajl_status_client_canceled;

  self->error = error;
  if (self->held.len == 0 || parse_piece (self, self->held.items, self->held.len))
    status = yajl_complete_parse (self->yajl);
  if (cut != NULL)
    *cut = status == yajl_status_error;
  if (status == yajl_status_error)
    g_set_error (error, TL_ERROR, TL_ERROR_INVALID, _ ("The file is cut short at byte %llu"),
                 (unsigned long long) self->offset);
  return status == yajl_status_ok;
}

gboolean
rs_json_parse (TlInput *input, RsTokenFunc func, gpointer data, gboolean *cut, GError **error)
{
  g_autoptr (RsJson) self = rs_json_new (func, data);
  g_autofree guint8 *buffer = g_malloc (READ_SIZE);
  guint64 offset = 0;
  gssize length;

  if (cut != NULL)
    *cut = FALSE;
  while ((length = tl_input_read (input, buffer, READ_SIZE, error)) > 0) {
    if (!rs_json_feed (self, buffer, length, offset, error))
      return FALSE;
    offset += length;
  }
  return length == 0 && rs_json_finish (self, cut, error);
}

void
rs_json_parse_head (const TlProbe *probe, RsTokenFunc func, gpointer data)
{
  g_autoptr (RsJson) self = rs_json_new (func, data);

  parse_piece (self, probe->head, probe->length);
}
