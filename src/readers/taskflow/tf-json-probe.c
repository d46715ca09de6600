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

static RsStep
decide (Verdict *self, int score, TfDialect dialect)
{
  self->score = score;
  self->dialect = dialect;
  return RS_STEP_STOP;
}

static gboolean
names_an_observer (const RsToken *token)
{
  return rs_token_is (token, "ChromeObserver") || rs_token_is (token, "ChromeTracingObserver") ||
         rs_token_is (token, "ExecutorObserver");
}

static RsStep
look_outside_object (Verdict *self, const RsToken *token)
{
  gboolean first = !self->opened;

  self->opened = TRUE;
  if (token->type == RS_TOKEN_OBJECT) {
    self->depth = 1;
  } else if (token->type == RS_TOKEN_ARRAY && first) {
    self->in_array = TRUE;
  } else {
    /* An empty profile, unless another reader has a better claim. */
    return decide (self, token->type == RS_TOKEN_END ? TL_PROBE_LIKELY : TL_PROBE_NO,
                   TF_DIALECT_PROFILE);
  }
  return RS_STEP_ON;
}

static RsStep
look (const RsToken *token, TfKey key, gpointer data, GError **error)
{
  Verdict *self = data;

  if (self->depth == 0)
    return look_outside_object (self, token);

  if (token->type == RS_TOKEN_END) {
    if (--self->depth > 0)
      return RS_STEP_ON;
    self->score = self->has_members ? TL_PROBE_NO : TL_PROBE_LIKELY;
    return self->has_members ? RS_STEP_STOP : RS_STEP_ON;
  }

  self->has_members = TRUE;
  self->score = TL_PROBE_NO;
  if (self->depth == 1 && self->in_array && key == TF_KEY_CAT && names_an_observer (token))
    return decide (self, TL_PROBE_SURE, TF_DIALECT_CHROME);
  if (self->depth == 1 && key == TF_KEY_EXECUTOR && rs_token_is_text (token))
    return decide (self, TL_PROBE_SURE, TF_DIALECT_PROFILE);

  /* With sorted keys the id follows the data, far beyond the head. Depth 5 is a task. */
  if (self->depth == 5 && key == TF_KEY_SPAN)
    return decide (self, TL_PROBE_LIKELY, TF_DIALECT_PROFILE);
  if ((token->type == RS_TOKEN_ARRAY && key == TF_KEY_DATA) ||
      (token->type == RS_TOKEN_OBJECT && key == TF_KEY_NONE)) {
    self->depth++;
    return RS_STEP_ON;
  }
  return RS_STEP_SKIP;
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
