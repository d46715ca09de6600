#include "tf-json.h"

#include <glib/gi18n-lib.h>

#include "rs-decimal.h"
#include "tf-repair.h"

#define BYTE_ORDER_MARK "\xef\xbb\xbf"

typedef struct {
  TfTokenFunc func;
  gpointer data;
  TfKey key;
} Listener;

/* Inlined, it would make every token save registers. */
G_GNUC_NO_INLINE static TfKey
find_key (const char *text, gsize length)
{
  static const char names[][sizeof "executor"] = {
    [TF_KEY_SPAN] = "span",     [TF_KEY_NAME] = "name",   [TF_KEY_TYPE] = "type",
    [TF_KEY_CAT] = "cat",       [TF_KEY_PH] = "ph",       [TF_KEY_TID] = "tid",
    [TF_KEY_TS] = "ts",         [TF_KEY_DUR] = "dur",     [TF_KEY_DATA] = "data",
    [TF_KEY_WORKER] = "worker", [TF_KEY_LEVEL] = "level", [TF_KEY_EXECUTOR] = "executor",
  };

  if (length == 0 || length >= sizeof names[0])
    return TF_KEY_OTHER;
  for (TfKey key = TF_KEY_OTHER + 1; key < G_N_ELEMENTS (names); key++)
    if (names[key][0] == text[0] && names[key][length] == '\0' &&
        memcmp (names[key], text, length) == 0)
      return key;
  return TF_KEY_OTHER;
}

static RsStep
pass_token (const RsToken *token, gpointer data, GError **error)
{
  Listener *self = data;
  TfKey key = self->key;

  if (token->type == RS_TOKEN_KEY) {
    self->key = find_key (token->text, token->length);
    return RS_STEP_ON;
  }
  self->key = TF_KEY_NONE;
  return self->func (token, key, self->data, error);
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
feed_verbatim (RsJson *json, TfStream *stream, TfEscapes *escapes, GError **error)
{
  while (stream->at < stream->end) {
    gsize length = tf_stream_get_available (stream);

    if (escapes != NULL)
      tf_escapes_scan (escapes, stream->at, length);
    if (!rs_json_feed (json, stream->at, length, tf_stream_get_offset (stream), error))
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
  g_autoptr (RsJson) checker = rs_json_new (NULL, NULL);
  TfEscapes escapes = { 0 };
  gboolean cut = FALSE;

  *raw = FALSE;
  if (writer == TF_WRITER_OTHER)
    return TRUE;

  if (feed_verbatim (checker, stream, &escapes, &fault) &&
      (rs_json_finish (checker, &cut, &fault) || cut)) {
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
  Listener listener = { func, data };
  g_autoptr (RsJson) json = rs_json_new (pass_token, &listener);
  gboolean raw;

  return skip_byte_order_mark (stream, error) && check_for_raw_names (stream, trace, &raw, error) &&
         (raw ? tf_repair (stream, dialect, json, error)
              : feed_verbatim (json, stream, NULL, error)) &&
         rs_json_finish (json, NULL, error);
}

void
tf_json_parse_head (const TlProbe *probe, TfTokenFunc func, gpointer data)
{
  rs_json_parse_head (probe, pass_token, &(Listener){ func, data });
}

void
tf_token_get_text (const RsToken *token, GString *field)
{
  g_string_truncate (field, 0);
  if (rs_token_is_text (token))
    g_string_append_len (field, token->text, (gssize) token->length);
}

gboolean
tf_token_get_time (const RsToken *token, gint64 *nanoseconds)
{
  return rs_decimal_parse (token->text, token->length, 3, nanoseconds) &&
         ABS (*nanoseconds) <= TL_MAX_TIME / 2;
}

gboolean
tf_token_get_index (const RsToken *token, guint32 *index)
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
