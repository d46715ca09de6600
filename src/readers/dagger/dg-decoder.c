#include "dg-decoder.h"

#include <glib/gi18n-lib.h>

#include "dg-id.h"
#include "rs-text.h"

enum {
  DEPTH_LOG,
  DEPTH_WORKER,
  DEPTH_COLUMN,
  DEPTH_ELEMENT,
};

typedef struct _Decoder Decoder;

/* Takes each token of a column's elements; @depth is 0 for the first and last of an element. */
typedef RsStep (*ColumnFunc) (Decoder *self, const RsToken *token, guint depth, GError **error);

struct _Decoder {
  DgLog *log;
  DgWorker worker;
  DgIdReader *id_reader;
  ColumnFunc take_in_column; /* (nullable) */
  gboolean has_columns;
  gboolean has_core;
  DgCore core;
  GString *core_key;
  gint64 pair_key; /* Julia's pairs become objects with one member */
};

static RsStep
take_core (Decoder *self, const RsToken *token, guint depth, GError **error)
{
  DgCore *core = &self->core;

  if (depth == 0) {
    if (token->type != RS_TOKEN_END)
      *core = (DgCore){ .time = DG_NO_NUMBER };
    if (token->type == RS_TOKEN_OBJECT)
      return RS_STEP_ON;
    if (!rs_array_append (&self->worker.cores, core, error))
      return RS_STEP_STOP;
  } else if (token->type == RS_TOKEN_KEY) {
    rs_text_assign (self->core_key, token->text, token->length);
  } else if (g_str_equal (self->core_key->str, "timestamp")) {
    core->time = dg_token_get_number (token);
  } else if (g_str_equal (self->core_key->str, "category")) {
    core->category = dg_find_category (token->text, token->length);
  } else if (g_str_equal (self->core_key->str, "kind")) {
    core->starts = rs_token_is (token, "start");
    core->finishes = rs_token_is (token, "finish");
  }
  return RS_STEP_SKIP;
}

static RsStep
take_id (Decoder *self, const RsToken *token, guint depth, GError **error)
{
  const DgId *id = dg_id_reader_take (self->id_reader, token, depth);

  return id == NULL || rs_array_append (&self->worker.ids, id, error) ? RS_STEP_ON : RS_STEP_STOP;
}

static RsStep
take_function (Decoder *self, const RsToken *token, guint depth, GError **error)
{
  const char *name = rs_token_is_text (token) ? dg_token_keep (token, self->log->strings) : NULL;

  return rs_array_append (&self->worker.functions, &name, error) ? RS_STEP_SKIP : RS_STEP_STOP;
}

/* Returns: whether @token is a number on the right of a pair, which it puts in @pair */
static gboolean
take_in_pair (Decoder *self, const RsToken *token, guint depth, DgPair *pair)
{
  if (depth == 0)
    self->pair_key = DG_NO_NUMBER;
  else if (depth == 1 && token->type == RS_TOKEN_KEY)
    self->pair_key = dg_token_get_number (token);

  *pair = (DgPair){ self->pair_key,
                    rs_token_is_text (token) ? dg_token_get_number (token) : DG_NO_NUMBER };
  return pair->from != DG_NO_NUMBER && pair->to != DG_NO_NUMBER;
}

static RsStep
take_handle (Decoder *self, const RsToken *token, guint depth, GError **error)
{
  DgPair pair;

  if (take_in_pair (self, token, depth, &pair) &&
      !rs_array_append (&self->log->handles, &pair, error))
    return RS_STEP_STOP;
  return RS_STEP_ON;
}

static RsStep
take_dependency (Decoder *self, const RsToken *token, guint depth, GError **error)
{
  DgPair pair;

  if (!take_in_pair (self, token, depth, &pair))
    return RS_STEP_ON;
  pair = (DgPair){ .from = pair.to, .to = pair.from };
  return rs_array_append (&self->log->edges, &pair, error) ? RS_STEP_ON : RS_STEP_STOP;
}

static ColumnFunc
find_column (const RsToken *key)
{
  static const struct {
    const char *name;
    ColumnFunc func;
  } columns[] = {
    { "core", take_core },
    { "id", take_id },
    { "taskfuncnames", take_function },
    { "taskuidtotid", take_handle },
    { "taskdeps", take_dependency },
  };

  for (guint i = 0; i < G_N_ELEMENTS (columns); i++)
    if (rs_token_is (key, columns[i].name))
      return columns[i].func;
  return NULL;
}

static void
clear_worker (DgWorker *worker)
{
  rs_array_clear (&worker->cores);
  rs_array_clear (&worker->ids);
  rs_array_clear (&worker->functions);
}

static gboolean
hand_over_worker (Decoder *self, GError **error)
{
  gboolean added = dg_log_add_worker (self->log, &self->worker, error);

  clear_worker (&self->worker);
  self->has_columns = self->has_core = FALSE;
  return added;
}

/* Columns of different lengths would give events each other's ids and names. */
static gboolean
end_worker (Decoder *self, GError **error)
{
  DgWorker *worker = &self->worker;
  guint n_events = worker->cores.len;

  if ((self->has_columns && !self->has_core) || worker->ids.len != n_events ||
      (worker->functions.len != 0 && worker->functions.len != n_events)) {
    g_set_error (
        error, TL_ERROR, TL_ERROR_INVALID,
        _ ("Worker %lld lacks the column “core” or “id”, or has columns of different lengths"),
        (long long) worker->number);
    clear_worker (worker);
    return FALSE;
  }
  return hand_over_worker (self, error);
}

static RsStep
take_token (const RsToken *token, gpointer data, GError **error)
{
  Decoder *self = data;

  switch (token->depth) {
  case DEPTH_LOG:
    return token->type == RS_TOKEN_OBJECT ? RS_STEP_ON : RS_STEP_SKIP;
  case DEPTH_WORKER:
    if (token->type == RS_TOKEN_KEY)
      self->worker.number = dg_token_get_number (token);
    if (token->type == RS_TOKEN_END && !end_worker (self, error))
      return RS_STEP_STOP;
    return token->type == RS_TOKEN_OBJECT && self->worker.number != DG_NO_NUMBER ? RS_STEP_ON
                                                                                 : RS_STEP_SKIP;
  case DEPTH_COLUMN:
    if (token->type == RS_TOKEN_KEY) {
      self->take_in_column = find_column (token);
      self->has_columns = TRUE;
      self->has_core |= self->take_in_column == take_core;
    }
    return token->type == RS_TOKEN_ARRAY && self->take_in_column != NULL ? RS_STEP_ON
                                                                         : RS_STEP_SKIP;
  default:
    return self->take_in_column (self, token, token->depth - DEPTH_ELEMENT, error);
  }
}

gboolean
dg_decode (TlInput *input, DgLog *log, GError **error)
{
  g_autoptr (GString) core_key = g_string_new (NULL);
  Decoder decoder = {
    .log = log,
    .id_reader = dg_id_reader_new (log->strings),
    .core_key = core_key,
  };
  g_autoptr (GError) fault = NULL;
  gboolean whole = rs_json_parse (input, take_token, &decoder, NULL, &fault);

  /* The events before damage still count. Lack of memory for them is the graver fault. */
  if (!whole &&
      (!g_error_matches (fault, TL_ERROR, TL_ERROR_INVALID) || hand_over_worker (&decoder, error)))
    g_propagate_error (error, g_steal_pointer (&fault));
  clear_worker (&decoder.worker);
  dg_id_reader_free (decoder.id_reader);
  return whole;
}

static RsStep
look (const RsToken *token, gpointer data, GError **error)
{
  int *score = data;

  if (token->depth == DEPTH_WORKER && token->type == RS_TOKEN_KEY)
    return dg_token_get_number (token) != DG_NO_NUMBER ? RS_STEP_ON : RS_STEP_STOP;
  if (token->depth < DEPTH_COLUMN)
    return token->type == RS_TOKEN_OBJECT || token->type == RS_TOKEN_END ? RS_STEP_ON
                                                                         : RS_STEP_STOP;

  if (token->type == RS_TOKEN_KEY && find_column (token) != NULL && !rs_token_is (token, "id"))
    *score = TL_PROBE_SURE;
  else if (token->type == RS_TOKEN_ARRAY)
    *score = TL_PROBE_LIKELY; /* any column can come first, and be longer than the head */
  return *score == TL_PROBE_SURE ? RS_STEP_STOP : RS_STEP_SKIP;
}

int
dg_probe_json (const TlProbe *probe)
{
  int score = TL_PROBE_NO;

  rs_json_parse_head (probe, look, &score);
  return score == TL_PROBE_LIKELY && probe->whole ? TL_PROBE_NO : score;
}
