#include "ch-args.h"

#include "rs-text.h"

#define ELLIPSIS "…"

/* The buffers hold the most that the limits allow, and one value more for those past them. */
ChArgs *
ch_args_new (void)
{
  ChArgs *self = g_new0 (ChArgs, 1);

  self->keys = g_malloc_n (CH_MAX_ARGS, 1 + CH_MAX_KEY_LENGTH);
  self->values = g_malloc_n (CH_MAX_ARGS + 1, CH_MAX_VALUE_LENGTH + sizeof ELLIPSIS);
  return self;
}

void
ch_args_free (ChArgs *self)
{
  g_free (self->keys);
  g_free (self->values);
  g_free (self);
}

void
ch_args_reset (ChArgs *self)
{
  self->n_args = self->n_objects = self->n_nested = 0;
  self->keys_length = self->value_length = self->path_length = 0;
}

static inline char *
get_open_value (ChArgs *self)
{
  return self->values + self->value_starts[self->n_args];
}

/* Keeps one byte more than fits, which shows that the value was cut. */
static inline void
extend_value (ChArgs *self, const char *text, gsize length)
{
  gsize used = self->value_length;

  if (G_LIKELY (used + length <= CH_MAX_VALUE_LENGTH)) {
    self->value_length = used + length;
    rs_copy (get_open_value (self) + used, text, length);
  } else {
    self->value_length = CH_MAX_VALUE_LENGTH + 1;
    memcpy (get_open_value (self) + used, text, self->value_length - used);
  }
}

/* Returns: the new length */
static gsize
cut_value (char *value)
{
  gsize end = CH_MAX_VALUE_LENGTH;

  while (end > 0 && (value[end] & 0xc0) == 0x80)
    end--;
  return g_stpcpy (value + end, ELLIPSIS) - value;
}

static inline void
end_value (ChArgs *self)
{
  char *value = get_open_value (self);
  char *key = self->keys + self->keys_length;
  gsize length = self->value_length > CH_MAX_VALUE_LENGTH ? cut_value (value) : self->value_length;

  self->value_length = 0;
  if (self->n_args == CH_MAX_ARGS)
    return;
  self->value_starts[++self->n_args] = value + length + 1 - self->values;
  self->keys_length += 1 + self->path_length;

  value[length] = '\0';
  key[0] = (char) self->path_length;
  rs_copy (key + 1, self->path, self->path_length);
}

static inline void
extend_path (ChArgs *self, const char *text, gsize length)
{
  gsize used = self->path_length;

  self->path_length = MIN (used + length, CH_MAX_KEY_LENGTH);
  rs_copy (self->path + used, text, self->path_length - used);
}

G_NO_INLINE static RsStep
take_in_array (ChArgs *self, const RsToken *token)
{
  gboolean quoted = token->type == RS_TOKEN_STRING || token->type == RS_TOKEN_KEY;

  if (self->n_nested > 0 && self->needs_comma && token->type != RS_TOKEN_END)
    extend_value (self, ", ", 2);
  if (quoted)
    extend_value (self, "\"", 1);
  extend_value (self, token->text, token->length);
  if (quoted)
    extend_value (self, "\"", 1);
  if (token->type == RS_TOKEN_KEY)
    extend_value (self, ": ", 2);

  self->needs_comma = token->type != RS_TOKEN_KEY && !rs_token_opens (token);
  if (rs_token_opens (token))
    self->n_nested++;
  else if (token->type == RS_TOKEN_END && --self->n_nested == 0)
    end_value (self);
  return RS_STEP_ON;
}

RsStep
ch_args_take (ChArgs *self, const RsToken *token)
{
  if (self->n_nested > 0 || token->type == RS_TOKEN_ARRAY)
    return take_in_array (self, token);

  if (token->type == RS_TOKEN_KEY) {
    self->path_length = self->prefix_lengths[self->n_objects];
    extend_path (self, token->text, token->length);
  } else if (token->type == RS_TOKEN_OBJECT) {
    if (self->n_objects == 0)
      self->path_length = 0;
    else if (self->path_length < CH_MAX_KEY_LENGTH)
      self->path[self->path_length++] = '.';
    self->prefix_lengths[++self->n_objects] = self->path_length;
  } else if (token->type == RS_TOKEN_END) {
    self->n_objects--;
  } else {
    extend_value (self, token->text, token->length);
    end_value (self);
  }
  return RS_STEP_ON;
}

const char *
ch_args_find (const ChArgs *self, const char *key)
{
  const char *keys = self->keys;

  for (guint i = 0; i < self->n_args; i++) {
    gsize length;
    const char *text = ch_args_next_key (&keys, &length);

    if (length == strlen (key) && memcmp (text, key, length) == 0)
      return ch_args_get_value (self, i, &length);
  }
  return NULL;
}
