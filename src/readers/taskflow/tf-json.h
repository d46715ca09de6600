/* Streams JSON as tokens, each with the key that it stands under. */
#pragma once

#include "rs-json.h"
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

/* It gets no RS_TOKEN_KEY. */
typedef RsStep (*TfTokenFunc) (const RsToken *token, TfKey key, gpointer data, GError **error);

/* Parses all of @stream, mending what Taskflow's writer of @dialect gets wrong. @func sets an error
 * when it stops. */
gboolean tf_json_parse (TfStream *stream, TlTrace *trace, TfDialect dialect, TfTokenFunc func,
                        gpointer data, GError **error);

/* Parses the head of @probe until @func stops or the JSON does. */
void tf_json_parse_head (const TlProbe *probe, TfTokenFunc func, gpointer data);

/* Anything but a string or a number leaves @field empty. */
void tf_token_get_text (const RsToken *token, GString *field);

/* Converts microseconds, fractional or not, to nanoseconds within half of TL_MAX_TIME. */
gboolean tf_token_get_time (const RsToken *token, gint64 *nanoseconds);

/* Converts 3, 3.0, "3" or "worker 3". */
gboolean tf_token_get_index (const RsToken *token, guint32 *index);
