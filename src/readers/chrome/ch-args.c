#include "ch-args.h"

#include "rs-text.h"

#define ELLIPSIS "…"

ChArgs *
ch_args_new (void)
{
  ChArgs *self = g_new0 (ChArgs, 1);

  self->keys = g_string_new (NULL);
  self->values = g_string_new (NULL);
  self->path = g_string_new (NULL);
  return self;
}

void
ch_args_free (ChArgs *self)
{
  g_string_free (self->keys, TRUE);
  g_string_free (self->values, TRUE);
  g_string_free (self->path, TRUE);
  g_free (self);
}

void
ch_args_reset (ChArgs *self)
{
  self->n_args = self->n_objects = self->n_nested = 0;
  self->keys->len = self->values->len = self->path->len = 0;
}

/* Keeps one byte more than fits, which shows that the value was cut. */
static inline void
extend_value (ChArgs *self, const char *text, gsize length)
{
  gsize used = self->values->len - self->value_starts[self->n_args];

  rs_text_append (self->values, text, MIN (length, CH_MAX_VALUE_LENGTH + 1 - used));
}

static void
cut_value (GString *values, gsize start)
{
  gsize end = start + CH_MAX_VALUE_LENGTH;

  while (end > start && (values->str[end] & 0xc0) == 0x80)
    end--;
  g_string_append (g_string_truncate (values, end), ELLIPSIS);
}

static inline void
end_value (ChArgs *self)
{
  gsize start = self->value_starts[self->n_args];
  char key_length;

  if (self->n_args == CH_MAX_ARGS) {
    rs_text_truncate (self->values, start);
    return;
  }
  if (self->values->len - start > CH_MAX_VALUE_LENGTH)
    cut_value (self->values, start);
  rs_text_append (self->values, "", 1);
  self->value_starts[++self->n_args] = self->values->len;

  key_length = (char) self->path->len;
  rs_text_append (self->keys, &key_length, 1);
  rs_text_append (self->keys, self->path->str, self->path->len);
}

static inline void
extend_path (ChArgs *self, const char *text, gsize length)
{
  rs_text_append (self->path, text, MIN (length, CH_MAX_KEY_LENGTH - self->path->len));
}

static void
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
}

void
ch_args_take (ChArgs *self, const RsToken *token)
{
  if (self->n_nested > 0 || token->type == RS_TOKEN_ARRAY) {
    take_in_array (self, token);
  } else if (token->type == RS_TOKEN_KEY) {
    self->path->len = self->prefix_lengths[self->n_objects];
    extend_path (self, token->text, token->length);
  } else if (token->type == RS_TOKEN_OBJECT) {
    if (self->n_objects == 0)
      self->path->len = 0;
    else
      extend_path (self, ".", 1);
    self->prefix_lengths[++self->n_objects] = self->path->len;
  } else if (token->type == RS_TOKEN_END) {
    self->n_objects--;
  } else {
    extend_value (self, token->text, token->length);
    end_value (self);
  }
}

const char *
ch_args_find (const ChArgs *self, const char *key)
{
  const char *keys = self->keys->str;

  for (guint i = 0; i < self->n_args; i++) {
    gsize length;
    const char *text = ch_args_next_key (&keys, &length);

    if (length == strlen (key) && memcmp (text, key, length) == 0)
      return ch_args_get_value (self, i, &length);
  }
  return NULL;
}
