#include "prv-event-store.h"

#include <glib/gi18n-lib.h>

#include "prv-layout.h"

#define N_SAMPLED_EVENTS 4096
#define VARIETY_BITS 10

G_STATIC_ASSERT (1 << VARIETY_BITS == PRV_MAX_VARIETY);

typedef struct {
  PrvTypeCensus census;
  guint8 seen[PRV_MAX_VARIETY / 8];
} Type;

struct _PrvEventStore {
  TlColumn *blocks;
  TlColumn *offsets;
  GHashTable *types; /* number → Type */
};

PrvEventStore *
prv_event_store_new (TlTrace *trace)
{
  PrvEventStore *self = g_new (PrvEventStore, 1);

  self->blocks = tl_trace_keep (trace, PRV_KEPT_EVENTS);
  self->offsets = tl_trace_keep (trace, PRV_KEPT_EVENT_BLOCKS);
  self->types = g_hash_table_new_full (NULL, NULL, NULL, g_free);
  return self;
}

void
prv_event_store_free (PrvEventStore *self)
{
  g_hash_table_unref (self->types);
  g_free (self);
}

static void
sample_values (Type *type, const PrvRun *run)
{
  const guint8 *at = run->bytes.data;

  for (gsize i = 0; i < run->n_events && type->census.n_events + i < N_SAMPLED_EVENTS; i++) {
    guint hash;

    prv_take_varint (&at);
    hash = prv_hash (prv_take_varint (&at), VARIETY_BITS);
    type->census.variety += (type->seen[hash / 8] >> hash % 8 & 1) == 0;
    type->seen[hash / 8] |= 1 << hash % 8;
  }
}

static void
count_run (PrvEventStore *self, const PrvRun *run)
{
  Type *type = g_hash_table_lookup (self->types, GUINT_TO_POINTER (run->type));

  if (type == NULL) {
    type = g_new0 (Type, 1);
    type->census.type = run->type;
    g_hash_table_insert (self->types, GUINT_TO_POINTER (run->type), type);
  }
  sample_values (type, run);
  type->census.n_events += run->n_events;
  type->census.n_zeros += run->n_zeros;
}

gboolean
prv_event_store_add (PrvEventStore *self, const PrvEventBlock *block, const PrvBytes *packed,
                     GError **error)
{
  gsize size;

  if (block->n_events == 0)
    return TRUE;

  for (guint i = 0; i < block->runs->len; i++)
    count_run (self, g_ptr_array_index (block->runs, i));
  if (g_hash_table_size (self->types) > PRV_MAX_EVENT_TYPES) {
    g_set_error (error, TL_ERROR, TL_ERROR_LIMIT,
                 _ ("The trace has more than %d event types; a filter can leave some out"),
                 PRV_MAX_EVENT_TYPES);
    return FALSE;
  }

  tl_column_get_data (self->blocks, &size);
  return tl_column_append (self->offsets, &(guint64){ size }, sizeof (guint64), error) &&
         tl_column_append (self->blocks, packed->data, packed->size, error);
}

gboolean
prv_event_store_finish (PrvEventStore *self, GError **error)
{
  return prv_pad_column (self->blocks, error);
}

static int
compare_types (gconstpointer a, gconstpointer b)
{
  const PrvTypeCensus *x = a;
  const PrvTypeCensus *y = b;

  return (x->type > y->type) - (x->type < y->type);
}

GArray *
prv_event_store_take_census (const PrvEventStore *self)
{
  GArray *census = g_array_new (FALSE, FALSE, sizeof (PrvTypeCensus));
  GHashTableIter iter;
  gpointer type;

  g_hash_table_iter_init (&iter, self->types);
  while (g_hash_table_iter_next (&iter, NULL, &type))
    g_array_append_val (census, ((Type *) type)->census);
  g_array_sort (census, compare_types);
  return census;
}
