#include "tl-interner.h"

#include <glib/gi18n-lib.h>

#define MAX_KEYS (1U << 30)

typedef struct {
  guint32 hash;
  guint32 id; /* TL_NONE in a free slot */
} Slot;

static inline guint64
mix (guint64 hash, guint64 word)
{
  hash = (hash ^ word) * G_GUINT64_CONSTANT (0x9e3779b97f4a7c15);
  return hash ^ (hash >> 32);
}

static inline guint64
load_word (const guint8 *bytes, gsize size)
{
  guint64 word = 0;

  memcpy (&word, bytes, size);
  return word;
}

/* The last load overlaps the one before it, which spares a loop over the odd bytes. */
static inline guint32
hash_key (const guint8 *key, gsize length)
{
  guint64 hash = mix (0, length);

  if (length >= 8) {
    for (gsize i = 0; i + 8 < length; i += 8)
      hash = mix (hash, load_word (key + i, 8));
    hash = mix (hash, load_word (key + length - 8, 8));
  } else if (length >= 4) {
    hash = mix (hash, load_word (key, 4) << 32 | load_word (key + length - 4, 4));
  } else if (length > 0) {
    hash = mix (hash, key[0] << 16 | key[length / 2] << 8 | key[length - 1]);
  }
  return mix (hash, 0);
}

static inline Slot *
find_slot (const TlInterner *self, guint32 hash, const void *key, gsize length)
{
  Slot *slots = self->slots.data;
  const gsize *ends = self->ends.data;
  gsize mask = self->slots.size / sizeof (Slot) - 1;

  for (gsize i = hash & mask;; i = (i + 1) & mask) {
    guint32 id = slots[i].id;

    if (id == TL_NONE)
      return &slots[i];
    if (slots[i].hash == hash) {
      const char *stored = tl_interner_get (self, id);

      if (stored + length == (const char *) self->bytes.data + ends[id] &&
          memcmp (stored, key, length) == 0)
        return &slots[i];
    }
  }
}

static gboolean
grow_slots (TlInterner *self, GError **error)
{
  const Slot *old = self->slots.data;
  gsize n_old = self->slots.size / sizeof (Slot);
  gsize n_slots = MAX (n_old * 2, 64);
  TlColumn column = { 0 };
  Slot *slots;

  if (!tl_column_grow (&column, n_slots * sizeof (Slot), error))
    return FALSE;
  slots = memset (column.data, 0xff, column.size);

  for (gsize i = 0; i < n_old; i++) {
    gsize at = old[i].hash & (n_slots - 1);

    if (old[i].id == TL_NONE)
      continue;
    while (slots[at].id != TL_NONE)
      at = (at + 1) & (n_slots - 1);
    slots[at] = old[i];
  }
  tl_column_clear (&self->slots);
  self->slots = column;
  return TRUE;
}

TlInterner
tl_interner_new (TlStore *store)
{
  return (TlInterner){ .bytes = tl_column_new (store), .ends = tl_column_new (store) };
}

guint32
tl_interner_find (const TlInterner *self, const void *key, gsize length)
{
  return self->n_keys == 0 ? TL_NONE : find_slot (self, hash_key (key, length), key, length)->id;
}

guint32
tl_interner_add (TlInterner *self, const void *key, gsize length, GError **error)
{
  guint32 hash = hash_key (key, length);
  gsize end = self->bytes.size + length;
  Slot *slot;

  if (self->n_keys == MAX_KEYS) {
    g_set_error (error, TL_ERROR, TL_ERROR_LIMIT, _ ("The trace has more than %u names"), MAX_KEYS);
    return TL_NONE;
  }
  if (self->n_keys >= self->slots.size / sizeof (Slot) / 2 && !grow_slots (self, error))
    return TL_NONE;

  slot = find_slot (self, hash, key, length);
  if (slot->id != TL_NONE)
    return slot->id;

  if (!tl_column_append (&self->bytes, key, length, error) ||
      !tl_column_append (&self->bytes, "", 1, error) ||
      !tl_column_append (&self->ends, &end, sizeof end, error))
    return TL_NONE;
  *slot = (Slot){ hash, self->n_keys++ };
  return slot->id;
}

void
tl_interner_freeze (TlInterner *self)
{
  tl_column_clear (&self->slots);
  tl_column_trim (&self->bytes);
  tl_column_trim (&self->ends);
}

void
tl_interner_clear (TlInterner *self)
{
  tl_column_clear (&self->slots);
  tl_column_clear (&self->bytes);
  tl_column_clear (&self->ends);
  self->n_keys = 0;
}
