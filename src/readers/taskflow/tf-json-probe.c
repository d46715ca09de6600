/* Tells Taskflow's JSON from any other by the first object that is not empty. */

#include "tf-json.h"

typedef struct {
  int score;
  TfDialect dialect;
  gboolean in_array;
  gboolean opened;
  guint depth; /* within the object */
  gboolean has_members;
} Verdict;

static TfStep
decide (Verdict *self, int score, TfDialect dialect)
{
  self->score = score;
  self->dialect = dialect;
  return TF_STEP_STOP;
}

static gboolean
names_an_observer (const TfToken *token)
{
  return tf_token_equals (token, "ChromeObserver") ||
         tf_token_equals (token, "ChromeTracingObserver") ||
         tf_token_equals (token, "ExecutorObserver");
}

static TfStep
look_outside_object (Verdict *self, const TfToken *token)
{
  gboolean first = !self->opened;

  self->opened = TRUE;
  if (token->type == TF_TOKEN_OBJECT) {
    self->depth = 1;
  } else if (token->type == TF_TOKEN_ARRAY && first) {
    self->in_array = TRUE;
  } else {
    /* An empty profile, unless another reader has a better claim. */
    return decide (self, token->type == TF_TOKEN_END ? TL_PROBE_LIKELY : TL_PROBE_NO,
                   TF_DIALECT_PROFILE);
  }
  return TF_STEP_ON;
}

static TfStep
look (const TfToken *token, gpointer data, GError **error)
{
  Verdict *self = data;

  if (self->depth == 0)
    return look_outside_object (self, token);

  if (token->type == TF_TOKEN_END) {
    if (--self->depth > 0)
      return TF_STEP_ON;
    self->score = self->has_members ? TL_PROBE_NO : TL_PROBE_LIKELY;
    return self->has_members ? TF_STEP_STOP : TF_STEP_ON;
  }

  self->has_members = TRUE;
  self->score = TL_PROBE_NO;
  if (self->depth == 1 && self->in_array && token->key == TF_KEY_CAT && names_an_observer (token))
    return decide (self, TL_PROBE_SURE, TF_DIALECT_CHROME);
  if (self->depth == 1 && token->key == TF_KEY_EXECUTOR && token->type == TF_TOKEN_TEXT)
    return decide (self, TL_PROBE_SURE, TF_DIALECT_PROFILE);

  /* With sorted keys the id follows the data, far beyond the head. Depth 5 is a task. */
  if (self->depth == 5 && token->key == TF_KEY_SPAN)
    return decide (self, TL_PROBE_LIKELY, TF_DIALECT_PROFILE);
  if ((token->type == TF_TOKEN_ARRAY && token->key == TF_KEY_DATA) ||
      (token->type == TF_TOKEN_OBJECT && token->key == TF_KEY_NONE)) {
    self->depth++;
    return TF_STEP_ON;
  }
  return TF_STEP_SKIP;
}

int
tf_json_probe (const TlProbe *probe, TfDialect *dialect)
{
  Verdict verdict = { TL_PROBE_NO, TF_DIALECT_PROFILE };

  /* A legacy file with 91 or 123 executors starts with a bracket too. */
  if (memchr (probe->head, '\0', MIN (probe->length, 8)) == NULL)
    tf_json_parse_head (probe, look, &verdict);
  *dialect = verdict.dialect;
  return verdict.score;
}
