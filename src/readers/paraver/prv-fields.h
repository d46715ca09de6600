/* Reads the numbers of one line of the body, 8 digits at a time.
 *
 * As in Paraver, any one character that is not a digit ends a field, and an empty field is 0. */
#pragma once

#include "prv-bytes.h"

/* What has been wrong with any field so far. */
typedef enum {
  PRV_FIELD_MISSING = 1 << 0,
  PRV_FIELD_NEGATIVE = 1 << 1,  /* where no sign is allowed */
  PRV_FIELD_IRREGULAR = 1 << 2, /* empty, or not ended by a colon */
} PrvFieldFlaws;

/* The byte at @end must be a colon, with 8 readable bytes after it. */
typedef struct {
  const char *at;
  const char *end;
  PrvFieldFlaws flaws;
} PrvFields;

typedef struct {
  guint64 magnitude; /* modulo 2⁶⁴ */
  gboolean negative;
  gboolean overflowed;
} PrvNumber;

#define PRV_EACH_BYTE(byte) (G_GUINT64_CONSTANT (0x0101010101010101) * (byte))

/* Returns: a word whose lowest set bit is the top bit of the first byte of @digits above 9 */
PRV_INLINE guint64
prv_find_non_digits (guint64 digits)
{
  return ((digits + PRV_EACH_BYTE (0x80 - 10)) | digits) & PRV_EACH_BYTE (0x80);
}

/* Joins neighbours into numbers of 2, 4 and then 8 digits. The lowest byte is the first digit. */
PRV_INLINE guint64
prv_join_digits (guint64 digits)
{
  digits = (digits * (1 + (10 << 8)) >> 8) & G_GUINT64_CONSTANT (0x00ff00ff00ff00ff);
  digits = (digits * (1 + (100 << 16)) >> 16) & G_GUINT64_CONSTANT (0x0000ffff0000ffff);
  return digits * (1 + (G_GUINT64_CONSTANT (10000) << 32)) >> 32;
}

PRV_INLINE void
prv_number_append (PrvNumber *self, guint64 scale, guint64 digits)
{
  self->overflowed |= __builtin_mul_overflow (self->magnitude, scale, &self->magnitude);
  self->overflowed |= __builtin_add_overflow (self->magnitude, digits, &self->magnitude);
}

/* Reads a field of any form. */
PRV_INLINE PrvNumber
prv_fields_scan_any (PrvFields *self)
{
  PrvNumber number = { .negative = *self->at == '-' };
  const char *first = self->at + number.negative;
  const char *at = first;

  for (; g_ascii_isdigit (*at); at++)
    prv_number_append (&number, 10, *at - '0');
  if (at == first || *at != ':')
    self->flaws |= PRV_FIELD_IRREGULAR;
  self->at = at + 1;
  return number;
}

PRV_INLINE PrvNumber
prv_fields_scan (PrvFields *self)
{
  static const guint32 scales[] = { 1, 10, 100, 1000, 10000, 100000, 1000000, 10000000 };
  const char *at = self->at;
  guint64 digits;
  guint64 stops;
  guint length;

  if (G_UNLIKELY (at >= self->end)) {
    self->flaws |= PRV_FIELD_MISSING;
    return (PrvNumber){ 0 };
  }

  digits = prv_load_word (at) ^ PRV_EACH_BYTE ('0');
  stops = prv_find_non_digits (digits);
  if (stops != 0) {
    length = (guint) __builtin_ctzll (stops) / 8;
    if (G_LIKELY (length > 0 && at[length] == ':')) {
      self->at = at + length + 1;
      return (PrvNumber){ prv_join_digits (digits << (64 - 8 * length)) };
    }
  } else {
    guint64 more = prv_load_word (at + 8) ^ PRV_EACH_BYTE ('0');

    stops = prv_find_non_digits (more);
    length = stops != 0 ? (guint) __builtin_ctzll (stops) / 8 : 0;
    if (G_LIKELY (at[8 + length] == ':')) {
      self->at = at + 8 + length + 1;
      return (PrvNumber){ prv_join_digits (digits) * scales[length] +
                          prv_join_digits (more << (56 - 8 * length) << 8) };
    }
  }
  return prv_fields_scan_any (self);
}

/* Returns: the number, or G_MAXUINT64 for one that is larger */
PRV_INLINE guint64
prv_fields_next_count (PrvFields *self)
{
  PrvNumber number = prv_fields_scan (self);

  if (G_UNLIKELY (number.negative))
    self->flaws |= PRV_FIELD_NEGATIVE;
  return G_UNLIKELY (number.overflowed) ? G_MAXUINT64 : number.magnitude;
}

/* Like prv_fields_next_count(), and faster where most numbers have one digit. */
PRV_INLINE guint64
prv_fields_next_small_count (PrvFields *self)
{
  const char *at = self->at;

  if (at < self->end && (guint8) (at[0] - '0') <= 9 && at[1] == ':') {
    self->at += 2;
    return at[0] - '0';
  }
  return prv_fields_next_count (self);
}

/* Returns: a state or an event type, which wrap at 32 bits */
PRV_INLINE guint32
prv_fields_next_code (PrvFields *self)
{
  PrvNumber number = prv_fields_scan (self);

  if (G_UNLIKELY (number.negative))
    self->flaws |= PRV_FIELD_NEGATIVE;
  return (guint32) number.magnitude;
}

/* Returns: a signed value, which wraps at 64 bits */
PRV_INLINE gint64
prv_fields_next_value (PrvFields *self)
{
  PrvNumber number = prv_fields_scan (self);

  return (gint64) (G_UNLIKELY (number.negative) ? -number.magnitude : number.magnitude);
}
