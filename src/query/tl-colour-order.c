#include "tl-colour-order.h"

typedef const char *(*NameFunc) (const TlView *view, guint32 id);

typedef struct {
  const TlView *view;
  const TlTally *ranked;
} Ranking;

static const char *
get_kind_name (const TlView *view, guint32 kind)
{
  return view->kinds[kind].name;
}

static guint8 *
deal (Ranking own, Ranking model, guint32 n_ids, NameFunc get_name)
{
  g_autoptr (GHashTable) places = g_hash_table_new (g_str_hash, g_str_equal);
  guint8 *colours = g_new0 (guint8, n_ids);
  guint32 next = model.view != NULL ? model.ranked->n_used : 0;

  for (guint32 place = next; place-- > 0;)
    g_hash_table_insert (places, (gpointer) get_name (model.view, model.ranked->used[place]),
                         GUINT_TO_POINTER (place + 1));

  for (guint32 i = 0; i < own.ranked->n_used; i++) {
    guint32 id = own.ranked->used[i];
    guint place = model.view != NULL
                      ? GPOINTER_TO_UINT (g_hash_table_lookup (places, get_name (own.view, id)))
                      : 0;

    colours[id] = (place > 0 ? place - 1 : next++) % TL_N_COLOURS;
  }
  return colours;
}

guint8 *
tl_colour_order_kinds (const TlIndex *index, const TlIndex *model)
{
  return deal ((Ranking){ index->view, &index->kinds },
               model != NULL ? (Ranking){ model->view, &model->kinds } : (Ranking){ NULL },
               index->view->n_kinds, get_kind_name);
}

typedef struct {
  const TlView *view;
  GCancellable *cancellable;
  GArray *tallies;
} Scan;

static void
tally_names (gsize item, guint worker, gpointer data)
{
  const Scan *scan = data;
  const TlLane *lane = &scan->view->lanes[item];
  const TlLabel *labels = scan->view->labels;
  /* A copy, because the workers' tallies share a cache line. */
  TlTally names = g_array_index (scan->tallies, TlTally, worker);

  for (TlSlice rest = { 0, lane->n_spans }, stride;
       tl_slice_take_stride (&rest, &stride, scan->cancellable);)
    for (guint32 i = stride.first; i < stride.last; i++)
      tl_tally_add (&names, labels[lane->labels[i]].name, tl_lane_get_duration (lane, i));
  g_array_index (scan->tallies, TlTally, worker) = names;
}

TlTally
tl_rank_names (const TlView *view, GCancellable *cancellable)
{
  g_autoptr (GArray) tallies = tl_tallies_new (tl_parallel_get_n_workers (), view->names.n_keys);
  TlTally ranked = tl_tally_new (view->names.n_keys);

  tl_parallel_for (view->n_lanes, tally_names, &(Scan){ view, cancellable, tallies });
  for (guint i = 0; i < tallies->len; i++)
    tl_tally_add_all (&ranked, &g_array_index (tallies, TlTally, i));
  tl_tally_sort (&ranked);
  return ranked;
}

guint8 *
tl_colour_order_names (const TlIndex *index, const TlTally *ranked, const TlIndex *model,
                       GCancellable *cancellable)
{
  g_auto (TlTally) model_ranked = { 0 };

  if (model != NULL)
    model_ranked = tl_rank_names (model->view, cancellable);
  return deal ((Ranking){ index->view, ranked },
               (Ranking){ model != NULL ? model->view : NULL, &model_ranked },
               index->view->names.n_keys, tl_view_get_name);
}
