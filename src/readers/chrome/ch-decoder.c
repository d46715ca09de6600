#include "ch-decoder.h"

#include <glib/gi18n-lib.h>

#include "rs-decimal.h"
#include "rs-text.h"

#define EVENTS_KEY "traceEvents"

/* The first members are those of ChText. */
typedef enum {
  MEMBER_PHASE = CH_N_TEXTS,
  MEMBER_TIME,
  MEMBER_DURATION,
  MEMBER_ARGS,
  MEMBER_ID2,
  MEMBER_INSTANT_SCOPE,
  MEMBER_BINDING_POINT,
  MEMBER_FLOW_IN,
  MEMBER_FLOW_OUT,
  MEMBER_OTHER,
} Member;

typedef struct {
  ChEventFunc func;
  gpointer data;
  gboolean after_events_key;
  gboolean found_list;
  gboolean in_event;
  guint event_depth; /* 0 outside the list, 1 in a bare one, and 2 in a member */
  int member;
  ChEvent event;
} Decoder;

static inline int
identify_member (const RsToken *key)
{
  static const struct {
    const char *key;
    int member;
  } members[] = {
    { "ph", MEMBER_PHASE },          { "ts", MEMBER_TIME },          { "pid", CH_TEXT_PID },
    { "tid", CH_TEXT_TID },          { "name", CH_TEXT_NAME },       { "cat", CH_TEXT_CATEGORY },
    { "dur", MEMBER_DURATION },      { "args", MEMBER_ARGS },        { "id", CH_TEXT_ID },
    { "id2", MEMBER_ID2 },           { "scope", CH_TEXT_ID_SCOPE },  { "s", MEMBER_INSTANT_SCOPE },
    { "bp", MEMBER_BINDING_POINT },  { "bind_id", CH_TEXT_BIND_ID }, { "flow_in", MEMBER_FLOW_IN },
    { "flow_out", MEMBER_FLOW_OUT },
  };

  /* Unrolled, each test is a comparison with a constant. */
#pragma GCC unroll 16
  for (guint i = 0; i < G_N_ELEMENTS (members); i++)
    if (rs_token_is (key, members[i].key))
      return members[i].member;
  return MEMBER_OTHER;
}

static inline gint64
parse_microseconds (const RsToken *token)
{
  gint64 nanoseconds;

  return rs_decimal_parse (token->text, token->length, 3, &nanoseconds) ? nanoseconds : CH_NO_TIME;
}

static inline void
take_scalar (ChEvent *event, int member, const RsToken *token)
{
  switch (member) {
  case CH_TEXT_PID:
  case CH_TEXT_TID:
    rs_text_assign (event->texts[member],
                    token->type == RS_TOKEN_NUMBER ? CH_NUMBER_PREFIX : CH_STRING_PREFIX, 1);
    rs_text_append (event->texts[member], token->text, token->length);
    break;
  case MEMBER_PHASE:
    event->phase = token->length == 1 && g_ascii_isgraph (token->text[0]) ? token->text[0] : '?';
    break;
  case MEMBER_TIME:
    event->time = parse_microseconds (token);
    break;
  case MEMBER_DURATION:
    event->duration = parse_microseconds (token);
    break;
  case MEMBER_INSTANT_SCOPE:
    event->instant_scope = token->length > 0 ? token->text[0] : 't';
    break;
  case MEMBER_BINDING_POINT:
    event->binds_to_enclosing = rs_token_is (token, "e");
    break;
  case MEMBER_FLOW_IN:
    event->flows_in = rs_token_is (token, "true") || rs_token_is (token, "1");
    break;
  case MEMBER_FLOW_OUT:
    event->flows_out = rs_token_is (token, "true") || rs_token_is (token, "1");
    break;
  default:
    if (member < CH_N_TEXTS)
      rs_text_assign (event->texts[member], token->text, token->length);
  }
}

G_NO_INLINE static RsStep
take_value (Decoder *self, const RsToken *token)
{
  if (self->member == MEMBER_ID2) {
    if (token->type == RS_TOKEN_KEY)
      self->event.id_is_local = rs_token_is (token, "local");
    else if (rs_token_is_text (token))
      take_scalar (&self->event, CH_TEXT_ID, token);
    return RS_STEP_ON;
  }
  if (rs_token_is_text (token) || token->type == RS_TOKEN_BOOLEAN)
    take_scalar (&self->event, self->member, token);
  return RS_STEP_SKIP;
}

static inline RsStep
take_in_event (Decoder *self, const RsToken *token)
{
  gboolean is_direct = token->depth == self->event_depth + 1;

  if (is_direct && token->type == RS_TOKEN_KEY) {
    self->member = identify_member (token);
    self->event.has_members = TRUE;
    return RS_STEP_ON;
  }
  if (self->member != MEMBER_ARGS || (is_direct && token->type == RS_TOKEN_NULL))
    return take_value (self, token);
  return ch_args_take (self->event.args, token);
}

static void
reset_event (ChEvent *event)
{
  event->phase = 0;
  event->instant_scope = 't';
  event->has_members = event->id_is_local = event->binds_to_enclosing = FALSE;
  event->flows_in = event->flows_out = FALSE;
  event->time = event->duration = CH_NO_TIME;
  for (guint i = 0; i < CH_N_TEXTS; i++)
    rs_text_truncate (event->texts[i], 0);
  ch_args_reset (event->args);
}

G_NO_INLINE static RsStep
take_element (Decoder *self, const RsToken *token, GError **error)
{
  self->in_event = token->type == RS_TOKEN_OBJECT;
  if (token->type != RS_TOKEN_END) {
    reset_event (&self->event);
    if (self->in_event)
      return RS_STEP_ON;
    self->event.has_members = TRUE;
  }
  return self->func (&self->event, self->data, error) ? RS_STEP_SKIP : RS_STEP_STOP;
}

static RsStep
take_outside_list (Decoder *self, const RsToken *token)
{
  self->event_depth = 0;
  if (token->type == RS_TOKEN_KEY) {
    self->after_events_key = rs_token_is (token, EVENTS_KEY);
  } else if (token->type == RS_TOKEN_ARRAY && (token->depth == 0 || self->after_events_key)) {
    self->event_depth = token->depth + 1;
    self->found_list = TRUE;
  } else if (token->depth > 0) {
    return RS_STEP_SKIP;
  }
  return RS_STEP_ON;
}

/* This runs for every token. What it calls is kept out of line, so that it saves no registers. */
static RsStep
take_token (const RsToken *token, gpointer data, GError **error)
{
  Decoder *self = data;

  if (self->in_event && token->depth > self->event_depth)
    return take_in_event (self, token);
  if (self->event_depth > 0 && token->depth == self->event_depth)
    return take_element (self, token, error);
  return take_outside_list (self, token);
}

static void
clear_decoder (Decoder *self)
{
  for (guint i = 0; i < CH_N_TEXTS; i++)
    g_string_free (self->event.texts[i], TRUE);
  ch_args_free (self->event.args);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Decoder, clear_decoder)

gboolean
ch_decode (TlInput *input, ChEventFunc func, gpointer data, GError **error)
{
  g_auto (Decoder) decoder = { .func = func, .data = data, .event.args = ch_args_new () };
  g_autoptr (GError) fault = NULL;
  gboolean cut;

  for (guint i = 0; i < CH_N_TEXTS; i++)
    decoder.event.texts[i] = g_string_new (NULL);

  /* The format lets a bare list go without its closing bracket. */
  if (!rs_json_parse (input, take_token, &decoder, &cut, &fault) &&
      !(cut && decoder.event_depth == 1 && !decoder.in_event)) {
    g_propagate_error (error, g_steal_pointer (&fault));
    return FALSE;
  }
  if (!decoder.found_list)
    g_set_error (error, TL_ERROR, TL_ERROR_INVALID, _ ("The JSON has no list named “%s”"),
                 EVENTS_KEY);
  return decoder.found_list;
}

typedef struct {
  int score;
  gboolean in_array;
} Verdict;

static RsStep
look (const RsToken *token, gpointer data, GError **error)
{
  Verdict *self = data;

  if (token->depth == 0) {
    /* The list may follow members that are longer than the head. */
    self->score = token->type == RS_TOKEN_OBJECT ? TL_PROBE_MAYBE : TL_PROBE_NO;
    self->in_array = token->type == RS_TOKEN_ARRAY;
    return rs_token_opens (token) ? RS_STEP_ON : RS_STEP_STOP;
  }
  if (token->type == RS_TOKEN_KEY && rs_token_is (token, self->in_array ? "ph" : EVENTS_KEY)) {
    /* Writers with readers of their own use the bare list too. */
    self->score = self->in_array ? TL_PROBE_LIKELY : TL_PROBE_SURE;
    return RS_STEP_STOP;
  }
  return self->in_array && token->depth == 1 ? RS_STEP_ON : RS_STEP_SKIP;
}

int
ch_probe (const TlProbe *probe)
{
  Verdict verdict = { TL_PROBE_NO };

  rs_json_parse_head (probe, look, &verdict);
  return verdict.score == TL_PROBE_MAYBE && probe->whole ? TL_PROBE_NO : verdict.score;
}
