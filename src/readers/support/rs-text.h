/* Operations on text that run for each token of a file, and so are inline. */
#pragma once

#include <glib.h>

static inline void
rs_text_append (GString *self, const char *text, gsize length)
{
  if (G_LIKELY (self->len + length < self->allocated_len)) {
    memcpy (self->str + self->len, text, length);
    self->len += length;
    self->str[self->len] = '\0';
  } else {
    g_string_append_len (self, text, (gssize) length);
  }
}

static inline void
rs_text_truncate (GString *self, gsize length)
{
  self->len = length;
  self->str[length] = '\0';
}

static inline void
rs_text_assign (GString *self, const char *text, gsize length)
{
  self->len = 0;
  rs_text_append (self, text, length);
}

static inline guint64
rs_hash_mix (guint64 hash, guint64 word)
{
  hash = (hash ^ word) * G_GUINT64_CONSTANT (0x9e3779b97f4a7c15);
  hash = (hash ^ hash >> 32) * G_GUINT64_CONSTANT (0xd6e8feb86659fd93);
  return hash ^ hash >> 32;
}

/* Adds @text to @hash. The result is wide enough to stand for the text as a key. */
static inline guint64
rs_hash_text (guint64 hash, const char *text, gsize length)
{
  guint64 word;

  hash = rs_hash_mix (hash, length + 1);
  for (; length >= sizeof word; text += sizeof word, length -= sizeof word) {
    memcpy (&word, text, sizeof word);
    hash = rs_hash_mix (hash, word);
  }
  for (word = 0; length > 0; length--)
    word = word << 8 | (guint8) *text++;
  return rs_hash_mix (hash, word);
}
