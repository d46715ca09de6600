#include "tl-traffic.h"

#include <math.h>
#include <stdlib.h>

/* How many messages pass between looks at the cancellable. */
#define STRETCH (1 << 16)

/* The messages of one sender, receiver and size. */
typedef struct {
  guint32 from;
  guint32 to;
  gint64 bytes;
  guint32 count;
  guint32 pair;
} Class;

/* An open-addressed index over the classes, which a trace can have millions of. */
typedef struct {
  GArray *classes;
  guint32 *slots; /* a class + 1, or 0 */
  guint bits;
} Classes;

typedef struct {
  TlTraffic *traffic;
  GCancellable *cancellable;
} Work;

static guint32 *
find_slot (const Classes *self, const Class *key)
{
  const guint64 golden = G_GUINT64_CONSTANT (0x9e3779b97f4a7c15);
  guint64 hash = (((guint64) key->from << 32 | key->to) * golden + (guint64) key->bytes) * golden;

  for (gsize at = hash >> (64 - self->bits);; at = (at + 1) & (((gsize) 1 << self->bits) - 1)) {
    const Class *known;

    if (self->slots[at] == 0)
      return &self->slots[at];
    known = &g_array_index (self->classes, Class, self->slots[at] - 1);
    if (known->from == key->from && known->to == key->to && known->bytes == key->bytes)
      return &self->slots[at];
  }
}

static void
index_classes (Classes *self, guint bits)
{
  g_free (self->slots);
  self->bits = bits;
  self->slots = g_new0 (guint32, (gsize) 1 << bits);
  for (guint i = 0; i < self->classes->len; i++)
    *find_slot (self, &g_array_index (self->classes, Class, i)) = i + 1;
}

static void
clear_classes (Classes *self)
{
  g_array_unref (self->classes);
  g_free (self->slots);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Classes, clear_classes)

/* Returns: the class of @link, or TL_NONE if it stays on one clock */
static guint32
classify (Classes *self, const TlView *view, const TlLink *link)
{
  Class key = { view->rows[link->from_row].clock, view->rows[link->to_row].clock, link->bytes };
  guint32 *slot;

  if (key.from == key.to)
    return TL_NONE;
  if (self->classes->len >= (gsize) 1 << (self->bits - 1))
    index_classes (self, self->bits + 1);
  slot = find_slot (self, &key);
  if (*slot == 0)
    *slot = g_array_append_val (self->classes, key)->len;
  return *slot - 1;
}

static gint64
get_pair_size (const Class *class)
{
  return class->count >= TL_MIN_PAIR_MESSAGES ? class->bytes : TL_MIXED_SIZES;
}

static int
compare_classes (const void *a, const void *b)
{
  const Class *first = a;
  const Class *second = b;

  if (first->from != second->from)
    return first->from < second->from ? -1 : 1;
  if (first->to != second->to)
    return first->to < second->to ? -1 : 1;
  return (get_pair_size (first) > get_pair_size (second)) -
         (get_pair_size (first) < get_pair_size (second));
}

/* Gives each class a pair, and each pair room for its delays. */
static void
make_pairs (TlTraffic *self, Classes *classes)
{
  GArray *pairs = g_array_new (FALSE, FALSE, sizeof (TlPair));
  TlDelay *room = self->delays;

  g_array_sort (classes->classes, compare_classes);
  index_classes (classes, classes->bits);
  for (guint i = 0; i < classes->classes->len; i++) {
    Class *class = &g_array_index (classes->classes, Class, i);
    TlPair pair = { class->from, class->to, get_pair_size (class), .delays = room };

    if (i == 0 || compare_classes (class - 1, class) != 0)
      g_array_append_val (pairs, pair);
    class->pair = pairs->len - 1;
    room += class->count;
  }
  self->n_pairs = pairs->len;
  self->pairs = (TlPair *) g_array_free (pairs, FALSE);
}

static int
compare_routes (const void *a, const void *b)
{
  const TlRoute *first = a;
  const TlRoute *second = b;

  if (first->from != second->from)
    return first->from < second->from ? -1 : 1;
  return (first->to > second->to) - (first->to < second->to);
}

static void
make_routes (TlTraffic *self)
{
  TlRoute *route = NULL;

  self->routes = g_new (TlRoute, self->n_pairs);
  for (guint32 i = 0; i < self->n_pairs; i++) {
    const TlPair *pair = &self->pairs[i];

    if (route == NULL || route->from != pair->from || route->to != pair->to) {
      route = &self->routes[self->n_routes++];
      *route = (TlRoute){ pair->from, pair->to, .pairs = pair, .delays = pair->delays };
    }
    route->n_pairs++;
    route->n_delays += pair->n_delays;
  }
  for (guint32 i = 0; i < self->n_routes; i++) {
    const TlRoute *back = bsearch (&(TlRoute){ self->routes[i].to, self->routes[i].from },
                                   self->routes, self->n_routes, sizeof *back, compare_routes);

    self->routes[i].back = back != NULL ? (guint32) (back - self->routes) : TL_NONE;
  }
}

static void
fit_pair (gsize item, guint worker, gpointer data)
{
  const Work *work = data;
  TlPair *pair = &work->traffic->pairs[item];

  if (g_cancellable_is_cancelled (work->cancellable))
    return;
  tl_delays_sort (pair->delays, pair->n_delays);
  pair->envelope = tl_envelope_new (pair->delays, pair->n_delays);
  pair->closest = pair->surest = (TlDelayLine){ .slope = NAN, .error = INFINITY };
  if (pair->n_delays >= TL_MIN_PAIR_MESSAGES) {
    pair->closest = tl_envelope_get_closest (pair->envelope, pair->delays, pair->n_delays);
    pair->surest =
        tl_envelope_get_surest (pair->envelope, pair->delays, pair->n_delays, pair->closest);
  }
}

TlTraffic *
tl_traffic_new (const TlView *view, GCancellable *cancellable, GError **error)
{
  g_autoptr (TlTraffic) self = g_new0 (TlTraffic, 1);
  g_auto (Classes) classes = { g_array_new (FALSE, FALSE, sizeof (Class)) };
  guint32 n_links = view->n_clocks > 1 && !tl_view_has_dependencies (view) ? view->n_links : 0;

  self->n_clocks = MAX (view->n_clocks, 1);
  self->origin = TL_MAX_TIME;
  index_classes (&classes, 10);
  for (guint32 i = 0; i < n_links; i++) {
    guint32 class = classify (&classes, view, &view->links[i]);

    if (i % STRETCH == 0 && g_cancellable_set_error_if_cancelled (cancellable, error))
      return NULL;
    if (class != TL_NONE) {
      g_array_index (classes.classes, Class, class).count++;
      self->n_delays++;
      self->origin = MIN (self->origin, view->links[i].physical_send);
    }
  }

  if (!tl_column_grow (&self->storage, self->n_delays * sizeof (TlDelay), error))
    return NULL;
  self->delays = self->storage.data;
  make_pairs (self, &classes);
  for (guint32 i = 0; i < n_links; i++) {
    const TlLink *link = &view->links[i];
    guint32 class = classify (&classes, view, link);

    if (i % STRETCH == 0 && g_cancellable_set_error_if_cancelled (cancellable, error))
      return NULL;
    if (class != TL_NONE) {
      TlPair *pair = &self->pairs[g_array_index (classes.classes, Class, class).pair];

      pair->delays[pair->n_delays++] =
          (TlDelay){ link->physical_send, link->physical_receive - link->physical_send };
    }
  }

  make_routes (self);
  tl_parallel_for (self->n_pairs, fit_pair, &(Work){ self, cancellable });
  return g_cancellable_set_error_if_cancelled (cancellable, error) ? NULL : g_steal_pointer (&self);
}

void
tl_traffic_free (TlTraffic *self)
{
  for (guint32 i = 0; i < self->n_pairs; i++)
    g_clear_pointer (&self->pairs[i].envelope, g_array_unref);
  g_free (self->pairs);
  g_free (self->routes);
  tl_column_clear (&self->storage);
  g_free (self);
}
