/* Flattens the “args” of one event. Objects become dotted keys, and an array stays one value. */
#pragma once

#include "rs-json.h"

#define CH_MAX_ARGS 1024
#define CH_MAX_KEY_LENGTH 255
#define CH_MAX_VALUE_LENGTH 1000

typedef struct {
  guint n_args;
  char *keys; /* each is a byte for its length, then its text */
  gsize keys_length;
  char *values; /* each ends in a NUL */
  gsize value_starts[CH_MAX_ARGS + 1];

  /*< private >*/
  gsize value_length; /* so far, of the one being read */
  char path[CH_MAX_KEY_LENGTH];
  gsize path_length;
  gsize prefix_lengths[RS_JSON_MAX_DEPTH + 1];
  guint n_objects; /* open, outside arrays */
  guint n_nested;  /* the outermost open array, and all that is open in it */
  gboolean needs_comma;
} ChArgs;

/* Returns: (transfer full) */
ChArgs *ch_args_new (void);
void ch_args_free (ChArgs *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (ChArgs, ch_args_free)

void ch_args_reset (ChArgs *self);

/* Takes each token of the value of “args”, from its first to its last.
 * Returns: RS_STEP_ON */
RsStep ch_args_take (ChArgs *self, const RsToken *token);

/* Returns: (transfer none) (nullable): the value of @key */
const char *ch_args_find (const ChArgs *self, const char *key);

/* Returns: (transfer none): the value at @index */
static inline const char *
ch_args_get_value (const ChArgs *self, guint index, gsize *length)
{
  *length = self->value_starts[index + 1] - self->value_starts[index] - 1;
  return self->values + self->value_starts[index];
}

/* Steps @keys over one key. Returns: (transfer none): its text, which is not terminated */
static inline const char *
ch_args_next_key (const char **keys, gsize *length)
{
  const char *key = *keys + 1;

  *length = (guint8) key[-1];
  *keys = key + *length;
  return key;
}
