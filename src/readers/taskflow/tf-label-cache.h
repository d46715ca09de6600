/* Remembers the labels of the short names seen lately. Asking the builder instead takes a lock and
 * a chain of loads for each task. */
#pragma once

#include <tracelane/reader.h>

#define TF_MAX_KEY_LENGTH 24

/* A name and a kind. Its pieces overlap, so that none takes a loop to copy or to compare. */
typedef struct {
  guint64 pieces[3];
  guint32 kind;
  guint32 length;
} TfLabelKey;

typedef struct _TfLabelCache TfLabelCache;

/* @builder must outlive the cache. Returns: (transfer full): to free with g_free() */
TfLabelCache *tf_label_cache_new (TlViewBuilder *builder);

/* Sets the label of each key, but passes over those longer than TF_MAX_KEY_LENGTH. Many at once
 * are faster, as their loads from memory overlap. */
void tf_label_cache_resolve (TfLabelCache *self, const TfLabelKey *keys, gsize n_keys,
                             guint32 *labels);

/* @length is at most TF_MAX_KEY_LENGTH. */
static inline void
tf_label_key_init (TfLabelKey *self, const guint8 *name, gsize length, guint32 kind)
{
  *self = (TfLabelKey){ .kind = kind, .length = length };
  if (length >= 8) {
    memcpy (&self->pieces[0], name, 8);
    memcpy (&self->pieces[1], name + (length - 8) / 2, 8);
    memcpy (&self->pieces[2], name + length - 8, 8);
  } else {
    memcpy (&self->pieces[0], name, length);
  }
}
