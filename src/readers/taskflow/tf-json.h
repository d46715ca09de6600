/* Streams JSON as tokens, each with the key that it stands under. */
#pragma once

#include "tf-forms.h"

typedef enum {
  TF_KEY_NONE, /* the token is in an array, or at the top */
  TF_KEY_OTHER,
  TF_KEY_SPAN,
  TF_KEY_NAME,
  TF_KEY_TYPE,
  TF_KEY_CAT,
  TF_KEY_PH,
  TF_KEY_TID,
  TF_KEY_TS,
  TF_KEY_DUR,
  TF_KEY_DATA,
  TF_KEY_WORKER,
  TF_KEY_LEVEL,
  TF_KEY_EXECUTOR,
} TfKey;

typedef enum {
  TF_TOKEN_OBJECT,
  TF_TOKEN_ARRAY,
  TF_TOKEN_END,     /* of an object or array that was not skipped */
  TF_TOKEN_TEXT,    /* a string, or a number as it is written */
  TF_TOKEN_LITERAL, /* null, true or false */
} TfTokenType;

typedef struct {
  TfTokenType type;
  TfKey key;
  const char *text; /* not terminated, and valid only during the call */
  gsize length;
} TfToken;

typedef enum {
  TF_STEP_ON,
  TF_STEP_SKIP, /* pass over the object or array that this token opens, if it opens one */
  TF_STEP_STOP,
} TfStep;

typedef TfStep (*TfTokenFunc) (const TfToken *token, gpointer data, GError **error);

/* Parses all of @stream, mending what Taskflow's writer of @dialect gets wrong. @func sets an error
 * when it stops. */
gboolean tf_json_parse (TfStream *stream, TlTrace *trace, TfDialect dialect, TfTokenFunc func,
                        gpointer data, GError **error);

/* Parses the head of @probe until @func stops or the JSON does. */
void tf_json_parse_head (const TlProbe *probe, TfTokenFunc func, gpointer data);

gboolean tf_token_equals (const TfToken *token, const char *text);

/* Converts microseconds, fractional or not, to nanoseconds within half of TL_MAX_TIME. */
gboolean tf_token_get_time (const TfToken *token, gint64 *nanoseconds);

/* Converts 3, 3.0, "3" or "worker 3". */
gboolean tf_token_get_index (const TfToken *token, guint32 *index);
