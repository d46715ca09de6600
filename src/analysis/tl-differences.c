#include "tl-differences.h"

#include "tracelane/builder.h"

#define MAX_FIT_ROUNDS 200
#define FIT_TOLERANCE 1e-19L /* of the residual, against the first */

/* Keeps rounding from making a cycle whose sum is 0 look negative. */
#define BOUND_TOLERANCE 1e-3L

/* The spanning forest of the heaviest differences. */
typedef struct {
  guint32 n_nodes;
  guint32 *order;   /* children before their parents */
  guint32 *parents; /* a root is its own */
  double *weights;  /* of the edge to the parent */
} Forest;

static guint32
find_root (guint32 *roots, guint32 node)
{
  while (roots[node] != node)
    node = roots[node] = roots[roots[node]];
  return node;
}

static gboolean
join (guint32 *roots, const TlDifference *difference)
{
  guint32 a = find_root (roots, difference->from);
  guint32 b = find_root (roots, difference->to);

  roots[MAX (a, b)] = MIN (a, b);
  return a != b;
}

static guint32 *
count_up (guint32 n)
{
  guint32 *numbers = g_new0 (guint32, MAX (n, 1));

  for (guint32 i = 0; i < n; i++)
    numbers[i] = i;
  return numbers;
}

guint32 *
tl_differences_find_roots (const GArray *differences, guint32 n_nodes)
{
  guint32 *roots = count_up (n_nodes);

  for (guint i = 0; i < differences->len; i++)
    join (roots, &g_array_index (differences, TlDifference, i));
  for (guint32 node = 0; node < n_nodes; node++)
    roots[node] = roots[roots[node]];
  return roots;
}

static int
compare_weights (gconstpointer a, gconstpointer b)
{
  return (((const TlDifference *) a)->weight < ((const TlDifference *) b)->weight) -
         (((const TlDifference *) a)->weight > ((const TlDifference *) b)->weight);
}

/* Kruskal's method, and then leaves are plucked in turn. A node keeps the exclusive or of its
 * edges, which for a leaf is its one edge. */
static Forest
grow_forest (const GArray *differences, guint32 n_nodes)
{
  g_autoptr (GArray) edges = g_array_copy ((GArray *) differences);
  g_autofree guint32 *roots = count_up (n_nodes);
  g_autofree guint32 *degrees = g_new0 (guint32, n_nodes);
  g_autofree guint32 *mixes = g_new0 (guint32, n_nodes);
  Forest self = { 0, g_new (guint32, n_nodes), count_up (n_nodes), g_new0 (double, n_nodes) };

  g_array_sort (edges, compare_weights);
  for (guint i = 0; i < edges->len; i++) {
    const TlDifference *edge = &g_array_index (edges, TlDifference, i);

    if (join (roots, edge)) {
      degrees[edge->from]++;
      degrees[edge->to]++;
      mixes[edge->from] ^= i;
      mixes[edge->to] ^= i;
    }
  }
  for (guint32 first = 0; first < n_nodes; first++) {
    for (guint32 leaf = first; degrees[leaf] == 1 && roots[leaf] != leaf;
         leaf = self.parents[leaf]) {
      const TlDifference *edge = &g_array_index (edges, TlDifference, mixes[leaf]);
      guint32 parent = edge->from ^ edge->to ^ leaf;

      self.order[self.n_nodes++] = leaf;
      self.parents[leaf] = parent;
      self.weights[leaf] = edge->weight;
      mixes[parent] ^= mixes[leaf];
      degrees[parent]--;
      degrees[leaf]--;
    }
  }
  return self;
}

static void
clear_forest (Forest *self)
{
  g_free (self->order);
  g_free (self->parents);
  g_free (self->weights);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Forest, clear_forest)

/* Solves the forest's own normal equations for @forces. Returns: @forces · @moves */
static long double
relax_forest (const Forest *self, guint32 n_nodes, const long double *forces, long double *moves)
{
  long double product = 0;

  memcpy (moves, forces, n_nodes * sizeof *moves);
  for (guint32 i = 0; i < self->n_nodes; i++)
    moves[self->parents[self->order[i]]] += moves[self->order[i]];
  for (guint32 node = 0; node < n_nodes; node++)
    moves[node] = self->parents[node] == node ? 0 : moves[node];
  for (guint32 i = self->n_nodes; i-- > 0;) {
    guint32 node = self->order[i];

    product += moves[node] * moves[node] / self->weights[node];
    moves[node] = moves[self->parents[node]] + moves[node] / self->weights[node];
  }
  return product;
}

/* Conjugate gradients. With the forest as preconditioner, weights may differ by any factor. */
long double *
tl_differences_fit (const GArray *differences, guint32 n_nodes)
{
  const TlDifference *all = (const TlDifference *) differences->data;
  g_auto (Forest) forest = grow_forest (differences, n_nodes);
  g_autofree long double *forces = g_new0 (long double, n_nodes);
  g_autofree long double *moves = g_new0 (long double, n_nodes);
  g_autofree long double *direction = g_new0 (long double, n_nodes);
  long double *values = g_new0 (long double, n_nodes);
  long double first = 0;
  long double last = 0;

  for (guint round = 0; round < MAX_FIT_ROUNDS; round++) {
    long double residual;
    long double curvature = 0;
    long double descent = 0;

    memset (forces, 0, n_nodes * sizeof *forces);
    for (guint i = 0; i < differences->len; i++) {
      long double force =
          all[i].weight * (all[i].value - (values[all[i].to] - values[all[i].from]));

      forces[all[i].to] += force;
      forces[all[i].from] -= force;
    }
    residual = relax_forest (&forest, n_nodes, forces, moves);
    first = round == 0 ? residual : first;
    if (residual <= first * FIT_TOLERANCE * FIT_TOLERANCE)
      break;

    for (guint32 node = 0; node < n_nodes; node++) {
      direction[node] = moves[node] + (round > 0 ? residual / last * direction[node] : 0);
      descent += direction[node] * forces[node];
    }
    for (guint i = 0; i < differences->len; i++) {
      long double stretch = direction[all[i].to] - direction[all[i].from];

      curvature += all[i].weight * stretch * stretch;
    }
    if (curvature == 0)
      break;
    for (guint32 node = 0; node < n_nodes; node++)
      values[node] += descent / curvature * direction[node];
    last = residual;
  }
  return values;
}

/* @causes has for each node the bound that last moved it. Returns: whether they form a cycle */
static gboolean
find_cycles (const GArray *bounds, const guint32 *causes, guint32 n_nodes, GArray *cycles)
{
  const TlDifference *all = (const TlDifference *) bounds->data;
  g_autofree guint32 *walks = g_new0 (guint32, n_nodes);

  for (guint32 start = 0; start < n_nodes; start++) {
    guint32 node = start;

    for (; walks[node] == 0 && causes[node] != TL_NONE; node = all[causes[node]].from)
      walks[node] = start + 1;
    if (walks[node] != start + 1)
      continue;
    if (cycles == NULL)
      return TRUE;
    for (; walks[node] != TL_NONE; node = all[causes[node]].from) {
      g_array_append_val (cycles, causes[node]);
      walks[node] = TL_NONE;
    }
    g_array_append_vals (cycles, &(guint32){ TL_NONE }, 1);
  }
  return cycles != NULL && cycles->len > 0;
}

/* Bellman and Ford's method, once only lowering values and once only raising them. Both results
 * keep the bounds, and so does their mean, which favours neither senders nor receivers. */
gboolean
tl_differences_bound (const GArray *bounds, guint32 n_nodes, long double *values, GArray *cycles)
{
  g_autofree long double *low = g_memdup2 (values, n_nodes * sizeof *values);
  g_autofree long double *high = g_memdup2 (values, n_nodes * sizeof *values);
  g_autofree guint32 *causes = g_new (guint32, n_nodes);
  gboolean moved = TRUE;

  if (cycles != NULL)
    g_array_set_size (cycles, 0);
  memset (causes, 0xff, n_nodes * sizeof *causes);
  for (guint32 round = 0; moved; round++) {
    moved = FALSE;
    for (guint step = 0; step < bounds->len; step++) {
      guint i = round % 2 == 0 ? step : bounds->len - 1 - step;
      const TlDifference *bound = &g_array_index (bounds, TlDifference, i);

      if (low[bound->to] > low[bound->from] + bound->value + BOUND_TOLERANCE) {
        low[bound->to] = low[bound->from] + bound->value;
        causes[bound->to] = i;
        moved = TRUE;
      }
      if (high[bound->from] < high[bound->to] - bound->value - BOUND_TOLERANCE) {
        high[bound->from] = high[bound->to] - bound->value;
        moved = TRUE;
      }
    }
    if (moved && (find_cycles (bounds, causes, n_nodes, cycles) || round > n_nodes))
      return FALSE;
  }
  for (guint32 node = 0; node < n_nodes; node++)
    values[node] = (low[node] + high[node]) / 2;
  return TRUE;
}
