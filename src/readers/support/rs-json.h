/* Streams JSON as tokens. It allows a byte order mark, several values in a row, NaN and infinities
 * (as strings), a comma before a closing bracket, and strings in any encoding. */
#pragma once

#include <tracelane/reader.h>

#define RS_JSON_MAX_DEPTH 1000
#define RS_JSON_MAX_TOKEN_MIB 1024

typedef enum {
  RS_TOKEN_KEY,
  RS_TOKEN_STRING,
  RS_TOKEN_NUMBER,  /* as it is written */
  RS_TOKEN_BOOLEAN, /* “true” or “false” */
  RS_TOKEN_NULL,
  RS_TOKEN_OBJECT,
  RS_TOKEN_ARRAY,
  RS_TOKEN_END, /* of an object or array that was not skipped */
} RsTokenType;

typedef struct {
  RsTokenType type;
  guint depth;      /* how many objects and arrays enclose it; an end is as deep as its start */
  const char *text; /* not terminated, and valid only during the call */
  gsize length;
} RsToken;

typedef enum {
  RS_STEP_ON,
  RS_STEP_SKIP, /* pass over the object or array that this token opens, if it opens one */
  RS_STEP_STOP,
} RsStep;

typedef RsStep (*RsTokenFunc) (const RsToken *token, gpointer data, GError **error);

/* Parses all of @input. @func sets an error when it stops. Bad JSON is TL_ERROR_INVALID.
 * @cut: (out) (optional): whether all that is wrong is that the file ends too soon */
gboolean rs_json_parse (TlInput *input, RsTokenFunc func, gpointer data, gboolean *cut,
                        GError **error);

/* Parses the head of @probe until @func stops or the JSON does. */
void rs_json_parse_head (const TlProbe *probe, RsTokenFunc func, gpointer data);

/* rs_json_parse() in steps, for a reader that mends the text on its way. */
typedef struct _RsJson RsJson;

/* @func: (nullable): without it, only the syntax is checked. Returns: (transfer full) */
RsJson *rs_json_new (RsTokenFunc func, gpointer data);
void rs_json_free (RsJson *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (RsJson, rs_json_free)

/* @offset: where @text comes from in the file, for messages */
gboolean rs_json_feed (RsJson *self, const guint8 *text, gsize length, guint64 offset,
                       GError **error);
gboolean rs_json_finish (RsJson *self, gboolean *cut, GError **error);

static inline gboolean
rs_token_is (const RsToken *token, const char *text)
{
  return token->length == strlen (text) && memcmp (token->text, text, strlen (text)) == 0;
}

static inline gboolean
rs_token_opens (const RsToken *token)
{
  return token->type == RS_TOKEN_OBJECT || token->type == RS_TOKEN_ARRAY;
}

static inline gboolean
rs_token_is_text (const RsToken *token)
{
  return token->type == RS_TOKEN_STRING || token->type == RS_TOKEN_NUMBER;
}
