#include "tf-repair.h"

/* In 2.2 this leads up to a name's opener wherever a comma is missing after the first brace. */
#define MISSING_COMMA "}{\"cat\":\"Executor"

/* Enough for an opener, and for MISSING_COMMA before it, to straddle two windows. */
#define OVERLAP 64

/* What Taskflow writes on either side of a name. */
static const struct {
  const char *opener;
  const char *closer;
} delimiters[] = {
  [TF_DIALECT_PROFILE] = { "],\"name\":\"", "\",\"type\":\"" },
  [TF_DIALECT_CHROME] = { "Observer\",\"name\":\"", "\",\"ph\":\"X\"" },
};

typedef struct {
  TfStream *stream;
  RsJson *json;
  GString *escaped;
} Repair;

static gboolean
starts_with (const char *pattern, const guint8 *head, gsize length)
{
  g_autoptr (GRegex) regex = g_regex_new (pattern, G_REGEX_RAW | G_REGEX_ANCHORED, 0, NULL);

  return g_regex_match_full (regex, (const char *) head, (gssize) length, 0, 0, NULL, NULL);
}

#define BUSY_EXECUTOR "\\{\"executor\":\"[^\"]*\",\"data\":\\[\\{\"worker\":\\S"

TfWriter
tf_identify_writer (const guint8 *head, gsize length)
{
  if (starts_with ("\\s*\\[[ \\r]*\\n\\s*(?:\\{\\}\\s*,\\s*)*+" BUSY_EXECUTOR, head, length))
    return TF_WRITER_TASKFLOW;
  if (starts_with ("\\s*(?:\\{\\}\\s*)*+" BUSY_EXECUTOR, head, length) ||
      starts_with ("\\s*\\[\\{\"cat\":\"\\w+\",\"name\":\"", head, length))
    return TF_WRITER_COMPACT;
  return TF_WRITER_OTHER;
}

void
tf_escapes_scan (TfEscapes *self, const guint8 *text, gsize length)
{
  const guint8 *end = text + length;

  for (const guint8 *at = text; at < end; at++) {
    if (self->pending) {
      self->deliberate |= *at == '"' || *at == '\\' || *at == 'u';
      self->pending = FALSE;
      continue;
    }
    at = memchr (at, '\\', end - at);
    if (at == NULL)
      return;
    self->any = self->pending = TRUE;
  }
}

gboolean
tf_escapes_are_accidental (const TfEscapes *self, TfWriter writer)
{
  return self->any &&
         (writer == TF_WRITER_TASKFLOW || (writer == TF_WRITER_COMPACT && !self->deliberate));
}

static const guint8 *
find (const guint8 *from, const guint8 *end, const char *text)
{
  return memmem (from, end - from, text, strlen (text));
}

static gboolean
pass_up_to (Repair *self, const guint8 *end, GError **error)
{
  const guint8 *text = self->stream->at;
  guint64 offset = tf_stream_get_offset (self->stream);

  self->stream->at = end;
  return rs_json_feed (self->json, text, end - text, offset, error);
}

static gboolean
insert (Repair *self, const char *text, GError **error)
{
  return rs_json_feed (self->json, (const guint8 *) text, strlen (text),
                       tf_stream_get_offset (self->stream), error);
}

static gboolean
restore_comma (Repair *self, const guint8 *opener, GError **error)
{
  gssize size = strlen (MISSING_COMMA);

  if (opener - self->stream->at < size || memcmp (opener - size, MISSING_COMMA, size) != 0)
    return TRUE;
  return pass_up_to (self, opener - size + 1, error) && insert (self, ",", error);
}

static gboolean
pass_name (Repair *self, const guint8 *name, const guint8 *end, GError **error)
{
  if (!pass_up_to (self, name, error))
    return FALSE;

  g_string_truncate (self->escaped, 0);
  for (const guint8 *at = name; at < end; at++) {
    if (*at < ' ' || *at == '"' || *at == '\\')
      g_string_append_printf (self->escaped, "\\u%04x", *at);
    else
      g_string_append_c (self->escaped, (char) *at);
  }
  self->stream->at = end;
  return insert (self, self->escaped->str, error);
}

/* Passes on all that is well before @unfinished, and reads more behind it. */
static gboolean
slide (Repair *self, const guint8 *unfinished, GError **error)
{
  TfStream *stream = self->stream;

  return pass_up_to (self, unfinished - MIN (unfinished - stream->at, OVERLAP), error) &&
         tf_stream_fill (stream, tf_stream_get_available (stream) + 1, error);
}

gboolean
tf_repair (TfStream *stream, TfDialect dialect, RsJson *json, GError **error)
{
  g_autoptr (GString) escaped = g_string_new (NULL);
  Repair self = { stream, json, escaped };
  gboolean going = TRUE;

  while (going && stream->at < stream->end) {
    const guint8 *opener = find (stream->at, stream->end, delimiters[dialect].opener);
    const guint8 *name =
        opener != NULL ? opener + strlen (delimiters[dialect].opener) : stream->end;
    const guint8 *closer = find (name, stream->end, delimiters[dialect].closer);

    if (opener != NULL && closer != NULL)
      going = restore_comma (&self, opener, error) && pass_name (&self, name, closer, error);
    else if (stream->ended)
      going = pass_up_to (&self, stream->end, error);
    else if (stream->end - name > TL_MAX_NAME_LENGTH)
      going = pass_up_to (&self, name, error);
    else
      going = slide (&self, opener != NULL ? opener : stream->end, error);
  }
  return going;
}
