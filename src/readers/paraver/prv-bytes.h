/* A growing buffer, and the variable-length integers in which records are kept.
 *
 * The count of low zero bits in an integer's first byte gives its length, so that neither writing
 * nor reading branches on it. Both touch 8 bytes at a time. */
#pragma once

#include <tracelane/reader.h>

/* The most bytes that writing or reading one integer touches. */
#define PRV_VARINT_SIZE ((gsize) 9)

/* For the few functions that run for every field of a file. */
#define PRV_INLINE static inline __attribute__ ((always_inline))

typedef struct {
  guint8 *data;
  gsize size;
  gsize capacity;
} PrvBytes;

static inline void
prv_bytes_clear (PrvBytes *self)
{
  g_free (self->data);
  *self = (PrvBytes){ 0 };
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (PrvBytes, prv_bytes_clear)

/* Returns: (transfer none): the end of the bytes, with room for @size more */
PRV_INLINE guint8 *
prv_bytes_reserve (PrvBytes *self, gsize size)
{
  if (G_UNLIKELY (self->size + size > self->capacity)) {
    self->capacity = MAX (self->size + size, 2 * self->capacity);
    self->data = g_realloc (self->data, self->capacity);
  }
  return self->data + self->size;
}

/* Takes in what was written, up to @end, after prv_bytes_reserve(). */
PRV_INLINE void
prv_bytes_extend (PrvBytes *self, const guint8 *end)
{
  self->size = end - self->data;
}

PRV_INLINE guint64
prv_load_word (const void *at)
{
  guint64 word;

  memcpy (&word, at, sizeof word);
  return GUINT64_FROM_LE (word);
}

PRV_INLINE void
prv_store_word (void *at, guint64 word)
{
  word = GUINT64_TO_LE (word);
  memcpy (at, &word, sizeof word);
}

/* Returns: (transfer none): the byte after the integer */
PRV_INLINE guint8 *
prv_put_varint (guint8 *at, guint64 value)
{
  guint extra;

  if (G_UNLIKELY (value >> 56 != 0)) {
    *at = 0;
    prv_store_word (at + 1, value);
    return at + PRV_VARINT_SIZE;
  }
  /* Below 64, multiplying by 37/256 divides by the 7 bits that a byte holds. */
  extra = (63 ^ (guint) __builtin_clzll (value | 1)) * 37 >> 8;
  prv_store_word (at, (2 * value + 1) << extra);
  return at + extra + 1;
}

/* The same as prv_put_varint(), and faster where nearly every value is below 128. */
PRV_INLINE guint8 *
prv_put_small_varint (guint8 *at, guint64 value)
{
  if (G_UNLIKELY (value >= 128))
    return prv_put_varint (at, value);
  *at = 2 * value + 1;
  return at + 1;
}

PRV_INLINE guint64
prv_take_varint (const guint8 **at)
{
  guint64 word = prv_load_word (*at);
  guint length;

  if (G_UNLIKELY ((word & 0xff) == 0)) {
    word = prv_load_word (*at + 1);
    *at += PRV_VARINT_SIZE;
    return word;
  }
  length = (guint) __builtin_ctzll (word) + 1;
  *at += length;
  return word << (64 - 8 * length) >> (64 - 7 * length);
}

/* The same as prv_take_varint(), and faster where nearly every value is below 128. */
PRV_INLINE guint64
prv_take_small_varint (const guint8 **at)
{
  return G_LIKELY (**at & 1) ? *(*at)++ >> 1 : prv_take_varint (at);
}

/* These two keep small negative numbers short. */

PRV_INLINE guint8 *
prv_put_signed_varint (guint8 *at, gint64 value)
{
  return prv_put_varint (at, (guint64) value << 1 ^ -(guint64) (value < 0));
}

PRV_INLINE gint64
prv_take_signed_varint (const guint8 **at)
{
  guint64 folded = prv_take_varint (at);

  return (gint64) (folded >> 1 ^ -(folded & 1));
}

/* Ends a column of integers, so that reading the last one stays inside it. */
static inline gboolean
prv_pad_column (TlColumn *column, GError **error)
{
  static const guint8 padding[PRV_VARINT_SIZE] = { 0 };

  return tl_column_append (column, padding, sizeof padding, error);
}

/* Returns: @bits bits that depend on all of @key */
PRV_INLINE guint
prv_hash (guint64 key, guint bits)
{
  return key * G_GUINT64_CONSTANT (0x9e3779b97f4a7c15) >> (64 - bits);
}
