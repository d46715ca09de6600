/* Operations on text that run for each token of a file, and so are inline. */
#pragma once

#include <glib.h>

/* Most tokens are so short that calling memcpy() costs more than two loads that overlap. */
static inline void
rs_copy (char *to, const char *from, gsize length)
{
  if (length > 32) {
    memcpy (to, from, length);
  } else if (length >= 16) {
    memcpy (to, from, 16);
    memcpy (to + length - 16, from + length - 16, 16);
  } else if (length >= 8) {
    memcpy (to, from, 8);
    memcpy (to + length - 8, from + length - 8, 8);
  } else if (length >= 4) {
    memcpy (to, from, 4);
    memcpy (to + length - 4, from + length - 4, 4);
  } else if (length > 0) {
    to[0] = from[0];
    to[length / 2] = from[length / 2];
    to[length - 1] = from[length - 1];
  }
}

static inline void
rs_text_append (GString *self, const char *text, gsize length)
{
  if (G_LIKELY (self->len + length < self->allocated_len)) {
    char *end = self->str + self->len;

    self->len += length;
    rs_copy (end, text, length);
    end[length] = '\0';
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

static inline guint32
rs_load_32 (const char *bytes)
{
  guint32 word;

  memcpy (&word, bytes, sizeof word);
  return word;
}

static inline guint64
rs_load_64 (const char *bytes)
{
  guint64 word;

  memcpy (&word, bytes, sizeof word);
  return word;
}

/* Adds @text to @hash. The result is wide enough to stand for the text as a key. */
static inline guint64
rs_hash_text (guint64 hash, const char *text, gsize length)
{
  guint64 last = 0;

  hash += (length + 1) * G_GUINT64_CONSTANT (0xc2b2ae3d27d4eb4f);
  if (length >= 8) {
    for (gsize i = 0; i + 8 < length; i += 8)
      hash = rs_hash_mix (hash, rs_load_64 (text + i));
    last = rs_load_64 (text + length - 8);
  } else if (length >= 4) {
    last = (guint64) rs_load_32 (text) << 32 | rs_load_32 (text + length - 4);
  } else if (length > 0) {
    last = (guint8) text[0] << 16 | (guint8) text[length / 2] << 8 | (guint8) text[length - 1];
  }
  return rs_hash_mix (hash, last);
}
