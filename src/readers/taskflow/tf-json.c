#include "tf-json.h"

#include <glib/gi18n-lib.h>

#include "rs-decimal.h"
#include "rs-json.h"
#include "tf-repair.h"

#define BYTE_ORDER_MARK "\xef\xbb\xbf"

typedef struct {
  yajl_handle yajl;
  TfTokenFunc func;
  gpointer data;
  GError **error; /* for @func */
  TfKey key;
  gsize skipped_depth;
} Parser;

static int
emit (Parser *self, TfTokenType type, const void *text, gsize length)
{
  TfToken token = { type, self->key, text, length };
  gboolean opens = type == TF_TOKEN_OBJECT || type == TF_TOKEN_ARRAY;
  TfStep step;

  self->key = TF_KEY_NONE;
  if (self->skipped_depth > 0) {
    self->skipped_depth += opens;
    self->skipped_depth -= type == TF_TOKEN_END;
    return TRUE;
  }
  step = self->func (&token, self->data, self->error);
  self->skipped_depth = opens && step == TF_STEP_SKIP;
  return step != TF_STEP_STOP;
}

static int
on_null (void *data)
{
  return emit (data, TF_TOKEN_LITERAL, "", 0);
}

static int
on_boolean (void *data, int value)
{
  return on_null (data);
}

static int
on_number (void *data, const char *text, size_t length)
{
  return emit (data, TF_TOKEN_TEXT, text, length);
}

static int
on_string (void *data, const unsigned char *text, size_t length)
{
  return emit (data, TF_TOKEN_TEXT, text, length);
}

static int
on_object (void *data)
{
  return emit (data, TF_TOKEN_OBJECT, "", 0);
}

static int
on_array (void *data)
{
  return emit (data, TF_TOKEN_ARRAY, "", 0);
}

static int
on_end (void *data)
{
  return emit (data, TF_TOKEN_END, "", 0);
}

static int
on_key (void *data, const unsigned char *text, size_t length)
{
  static const char names[][sizeof "executor"] = {
    [TF_KEY_SPAN] = "span",     [TF_KEY_NAME] = "name",   [TF_KEY_TYPE] = "type",
    [TF_KEY_CAT] = "cat",       [TF_KEY_PH] = "ph",       [TF_KEY_TID] = "tid",
    [TF_KEY_TS] = "ts",         [TF_KEY_DUR] = "dur",     [TF_KEY_DATA] = "data",
    [TF_KEY_WORKER] = "worker", [TF_KEY_LEVEL] = "level", [TF_KEY_EXECUTOR] = "executor",
  };
  Parser *self = data;

  self->key = TF_KEY_OTHER;
  if (length == 0 || length >= sizeof names[0])
    return TRUE;
  for (TfKey key = TF_KEY_OTHER + 1; key < G_N_ELEMENTS (names); key++) {
    if (names[key][0] == (char) text[0] && names[key][length] == '\0' &&
        memcmp (names[key], text, length) == 0) {
      self->key = key;
      break;
    }
  }
  return TRUE;
}

/* Without a function, the parser only checks the syntax. */
static void
start_parser (Parser *self)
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

  self->yajl = yajl_alloc (self->func != NULL ? &callbacks : NULL, NULL, self);
  /* Names are in whatever encoding the program used. */
  yajl_config (self->yajl, yajl_dont_validate_strings, 1);
  /* Taskflow 2 writes a file per executor, and people join them with cat. */
  yajl_config (self->yajl, yajl_allow_multiple_values, 1);
}

static void
clear_parser (Parser *self)
{
  g_clear_pointer (&self->yajl, yajl_free);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Parser, clear_parser)

static gboolean
feed (const guint8 *text, gsize length, guint64 offset, gpointer data, GError **error)
{
  Parser *self = data;
  yajl_status status = yajl_parse (self->yajl, text, length);

  if (status == yajl_status_error)
    rs_json_set_syntax_error (self->yajl, offset, error);
  return status == yajl_status_ok;
}

static gboolean
skip_byte_order_mark (TfStream *stream, GError **error)
{
  gsize size = strlen (BYTE_ORDER_MARK);

  if (!tf_stream_fill (stream, TL_PROBE_SIZE, error))
    return FALSE;
  if (tf_stream_get_available (stream) >= size && memcmp (stream->at, BYTE_ORDER_MARK, size) == 0)
    stream->at += size;
  return TRUE;
}

/* @escapes: (nullable): notes the backslashes that pass */
static gboolean
feed_verbatim (Parser *self, TfStream *stream, TfEscapes *escapes, GError **error)
{
  while (stream->at < stream->end) {
    gsize length = tf_stream_get_available (stream);

    if (escapes != NULL)
      tf_escapes_scan (escapes, stream->at, length);
    if (!feed (stream->at, length, tf_stream_get_offset (stream), self, error))
      return FALSE;
    stream->at = stream->end;
    if (!tf_stream_fill (stream, 1, error))
      return FALSE;
  }
  return TRUE;
}

/* One name at the very end can show that the writer escaped none, so this takes a pass of its own
 * over a file that looks like Taskflow's. */
static gboolean
check_for_raw_names (TfStream *stream, TlTrace *trace, gboolean *raw, GError **error)
{
  TfWriter writer = tf_identify_writer (stream->at, tf_stream_get_available (stream));
  g_autoptr (GError) fault = NULL;
  g_auto (Parser) checker = { 0 };
  TfEscapes escapes = { 0 };

  *raw = FALSE;
  if (writer == TF_WRITER_OTHER)
    return TRUE;

  start_parser (&checker);
  if (feed_verbatim (&checker, stream, &escapes, &fault)) {
    *raw = tf_escapes_are_accidental (&escapes, writer);
    if (*raw && writer == TF_WRITER_COMPACT)
      tl_trace_warn (
          trace,
          _ ("Backslashes in names are kept as they are, since Taskflow escapes nothing. If another tool rewrote this file, \\n and \\t stand for a line break and a tab."));
  } else if (g_error_matches (fault, TL_ERROR, TL_ERROR_INVALID)) {
    *raw = TRUE;
  } else {
    g_propagate_error (error, g_steal_pointer (&fault));
    return FALSE;
  }
  return tf_stream_rewind (stream, error) && skip_byte_order_mark (stream, error);
}

gboolean
tf_json_parse (TfStream *stream, TlTrace *trace, TfDialect dialect, TfTokenFunc func, gpointer data,
               GError **error)
{
  g_auto (Parser) parser = { .func = func, .data = data, .error = error };
  gboolean raw;

  if (!skip_byte_order_mark (stream, error) || !check_for_raw_names (stream, trace, &raw, error))
    return FALSE;

  start_parser (&parser);
  if (raw ? !tf_repair (stream, dialect, feed, &parser, error)
          : !feed_verbatim (&parser, stream, NULL, error))
    return FALSE;

  switch (yajl_complete_parse (parser.yajl)) {
  case yajl_status_ok:
    return TRUE;
  case yajl_status_error:
    return tf_stream_fail_cut (stream, error);
  default:
    return FALSE;
  }
}

void
tf_json_parse_head (const TlProbe *probe, TfTokenFunc func, gpointer data)
{
  g_auto (Parser) parser = { .func = func, .data = data };
  TfStream stream = tf_stream_for_head (probe);

  start_parser (&parser);
  if (skip_byte_order_mark (&stream, NULL))
    feed_verbatim (&parser, &stream, NULL, NULL);
}

gboolean
tf_token_equals (const TfToken *token, const char *text)
{
  return token->length == strlen (text) && memcmp (token->text, text, token->length) == 0;
}

gboolean
tf_token_get_time (const TfToken *token, gint64 *nanoseconds)
{
  return rs_decimal_parse (token->text, token->length, 3, nanoseconds) &&
         ABS (*nanoseconds) <= TL_MAX_TIME / 2;
}

gboolean
tf_token_get_index (const TfToken *token, guint32 *index)
{
  gsize word = 0;
  gint64 tenths;

  while (word < token->length && (g_ascii_isalpha (token->text[word]) || token->text[word] == ' '))
    word++;
  if (!rs_decimal_parse (token->text + word, token->length - word, 1, &tenths) || tenths < 0 ||
      tenths % 10 != 0 || tenths / 10 >= TL_NONE)
    return FALSE;
  *index = tenths / 10;
  return TRUE;
}
