#include "tf-label-cache.h"

#define SLOT_BITS 17
#define N_SLOTS (1U << SLOT_BITS)
#define MAX_ENTRIES (N_SLOTS / 4)

/* How many lookups overlap. */
#define GROUP_SIZE 64

struct _TfLabelCache {
  TfLabelKey keys[MAX_ENTRIES + 1]; /* entries count from 1 */
  guint32 labels[MAX_ENTRIES + 1];
  guint16 slots[N_SLOTS]; /* an entry, or 0 */
  guint n_entries;
  TlViewBuilder *builder;
};

TfLabelCache *
tf_label_cache_new (TlViewBuilder *builder)
{
  TfLabelCache *self = g_new0 (TfLabelCache, 1);

  self->builder = builder;
  return self;
}

static inline guint
hash_key (const TfLabelKey *key)
{
  guint64 hash = (key->pieces[0] + key->length) * G_GUINT64_CONSTANT (0x9e3779b97f4a7c15) +
                 (key->pieces[1] + key->kind) * G_GUINT64_CONSTANT (0xc2b2ae3d27d4eb4f) +
                 key->pieces[2] * G_GUINT64_CONSTANT (0x165667b19e3779f9);

  return (hash ^ hash >> 32) * G_GUINT64_CONSTANT (0x9e3779b97f4a7c15) >> (64 - SLOT_BITS);
}

static guint32
ask_builder (TfLabelCache *self, const TfLabelKey *key)
{
  char name[TF_MAX_KEY_LENGTH];

  memcpy (name, &key->pieces[0], 8);
  if (key->length >= 8) {
    memcpy (name + (key->length - 8) / 2, &key->pieces[1], 8);
    memcpy (name + key->length - 8, &key->pieces[2], 8);
  }
  return tl_view_builder_intern_label (self->builder, name, key->length, key->kind);
}

static inline guint32
look_up (TfLabelCache *self, const TfLabelKey *key, guint slot)
{
  guint entry;

  for (; self->slots[slot] != 0; slot = (slot + 1) % N_SLOTS)
    if (memcmp (&self->keys[self->slots[slot]], key, sizeof *key) == 0)
      return self->labels[self->slots[slot]];

  entry = ++self->n_entries;
  self->slots[slot] = entry;
  self->keys[entry] = *key;
  self->labels[entry] = ask_builder (self, key);
  if (entry == MAX_ENTRIES) {
    memset (self->slots, 0, sizeof self->slots);
    self->n_entries = 0;
  }
  return self->labels[entry];
}

void
tf_label_cache_resolve (TfLabelCache *self, const TfLabelKey *keys, gsize n_keys, guint32 *labels)
{
  for (gsize first = 0; first < n_keys; first += GROUP_SIZE) {
    gsize n = MIN (n_keys - first, GROUP_SIZE);
    guint slots[GROUP_SIZE];

    for (gsize i = 0; i < n; i++) {
      slots[i] = hash_key (&keys[first + i]);
      __builtin_prefetch (&self->slots[slots[i]]);
    }
    for (gsize i = 0; i < n; i++) {
      __builtin_prefetch (&self->keys[self->slots[slots[i]]]);
      __builtin_prefetch (&self->labels[self->slots[slots[i]]]);
    }
    for (gsize i = 0; i < n; i++)
      if (keys[first + i].length <= TF_MAX_KEY_LENGTH)
        labels[first + i] = look_up (self, &keys[first + i], slots[i]);
  }
}
