/* Time per key, where keys are many and few are used: emptying it costs only the keys used. */
#pragma once

#include <glib.h>

typedef struct {
  guint32 n_used;
  guint32 *used; /* the keys, in order of first use */
  gint64 *times; /* by key; one more than the time, so that 0 means unused */
} TlTally;

static inline TlTally
tl_tally_new (gsize n_keys)
{
  /* Small tallies of different threads would otherwise share a cache line. */
  gsize padded = n_keys + 32;

  return (TlTally){ 0, g_new (guint32, padded), g_new0 (gint64, padded) };
}

static inline void
tl_tally_clear (TlTally *self)
{
  g_clear_pointer (&self->used, g_free);
  g_clear_pointer (&self->times, g_free);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (TlTally, tl_tally_clear)

/* @time may be negative, as long as the key's sum is not. The key is always written after the used
 * ones, because a branch on whether it is new would often be mispredicted. */
static inline void
tl_tally_add (TlTally *self, guint32 key, gint64 time)
{
  guint32 n_used = self->n_used;
  gboolean is_new = self->times[key] == 0;

  self->times[key] += time + is_new;
  self->used[n_used] = key;
  self->n_used = n_used + is_new;
}

static inline gint64
tl_tally_get (const TlTally *self, guint32 key)
{
  return MAX (self->times[key] - 1, 0);
}

static inline void
tl_tally_empty (TlTally *self)
{
  while (self->n_used > 0)
    self->times[self->used[--self->n_used]] = 0;
}

static inline void
tl_tally_add_all (TlTally *self, const TlTally *other)
{
  for (guint32 i = 0; i < other->n_used; i++)
    tl_tally_add (self, other->used[i], tl_tally_get (other, other->used[i]));
}

static inline int
tl_tally_compare_keys (gconstpointer a, gconstpointer b, gpointer tally)
{
  guint32 x = *(const guint32 *) a;
  guint32 y = *(const guint32 *) b;
  const gint64 *times = ((const TlTally *) tally)->times;

  return times[x] != times[y] ? (times[x] < times[y]) - (times[x] > times[y]) : (x > y) - (x < y);
}

/* Puts the used keys in order of time, the largest first. */
static inline void
tl_tally_sort (TlTally *self)
{
  g_qsort_with_data (self->used, (int) self->n_used, sizeof (guint32), tl_tally_compare_keys, self);
}

/* Returns: (transfer full): @n tallies, one for each worker of a parallel loop */
static inline GArray *
tl_tallies_new (guint n, gsize n_keys)
{
  GArray *tallies = g_array_sized_new (FALSE, FALSE, sizeof (TlTally), n);

  g_array_set_clear_func (tallies, (GDestroyNotify) tl_tally_clear);
  while (tallies->len < n) {
    TlTally tally = tl_tally_new (n_keys);

    g_array_append_val (tallies, tally);
  }
  return tallies;
}
