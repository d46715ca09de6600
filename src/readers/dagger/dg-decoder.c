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
typedef RsStep (*ColumnFunc) (Decoder *self, const RsToken *token, guint depth);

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
take_core (Decoder *self, const RsToken *token, guint depth)
{
  DgCore *core = &self->core;

  if (depth == 0) {
    if (token->type != RS_TOKEN_END)
      *core = (DgCore){ .time = DG_NO_NUMBER };
    if (token->type == RS_TOKEN_OBJECT)
      return RS_STEP_ON;
    g_array_append_vals (self->worker.cores, core, 1);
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
take_id (Decoder *self, const RsToken *token, guint depth)
{
  const DgId *id = dg_id_reader_take (self->id_reader, token, depth);

  if (id != NULL)
    g_array_append_vals (self->worker.ids, id, 1);
  return RS_STEP_ON;
}

static RsStep
take_function (Decoder *self, const RsToken *token, guint depth)
{
  const char *name = rs_token_is_text (token) ? dg_token_keep (token, self->log->strings) : NULL;

  g_ptr_array_add (self->worker.functions, (gpointer) name);
  return RS_STEP_SKIP;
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
take_handle (Decoder *self, const RsToken *token, guint depth)
{
  DgPair pair;

  if (take_in_pair (self, token, depth, &pair))
    g_array_append_val (self->log->handles, pair);
  return RS_STEP_ON;
}

static RsStep
take_dependency (Decoder *self, const RsToken *token, guint depth)
{
  DgPair pair;

  if (take_in_pair (self, token, depth, &pair))
    g_array_append_vals (self->log->edges, &(DgPair){ .from = pair.to, .to = pair.from }, 1);
  return RS_STEP_ON;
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
hand_over_worker (Decoder *self)
{
  dg_log_add_worker (self->log, &self->worker);
  g_array_set_size (self->worker.cores, 0);
  g_array_set_size (self->worker.ids, 0);
  g_ptr_array_set_size (self->worker.functions, 0);
  self->has_columns = self->has_core = FALSE;
}

/* Columns of different lengths would give events each other's ids and names. */
static gboolean
end_worker (Decoder *self, GError **error)
{
  DgWorker *worker = &self->worker;
  guint n_events = worker->cores->len;

  if ((self->has_columns && !self->has_core) || worker->ids->len != n_events ||
      (worker->functions->len != 0 && worker->functions->len != n_events)) {
    g_set_error (
        error, TL_ERROR, TL_ERROR_INVALID,
        _ ("Worker %lld lacks the column “core” or “id”, or has columns of different lengths"),
        (long long) worker->number);
    g_array_set_size (worker->cores, 0);
    return FALSE;
  }
  hand_over_worker (self);
  return TRUE;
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
    return self->take_in_column (self, token, token->depth - DEPTH_ELEMENT);
  }
}

gboolean
dg_decode (TlInput *input, DgLog *log, GError **error)
{
  g_autoptr (GArray) cores = g_array_new (FALSE, FALSE, sizeof (DgCore));
  g_autoptr (GArray) ids = g_array_new (FALSE, FALSE, sizeof (DgId));
  g_autoptr (GPtrArray) functions = g_ptr_array_new ();
  g_autoptr (GString) core_key = g_string_new (NULL);
  Decoder decoder = {
    .log = log,
    .worker = { .cores = cores, .ids = ids, .functions = functions },
    .id_reader = dg_id_reader_new (log->strings),
    .core_key = core_key,
  };
  gboolean whole = rs_json_parse (input, take_token, &decoder, NULL, error);

  if (!whole)
    hand_over_worker (&decoder);
  dg_id_reader_free (decoder.id_reader);
  dg_log_finish (log);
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
