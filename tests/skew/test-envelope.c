/* The line under the delays, and the solvers over graphs, against brute force. */
#include <math.h>

#include "tl-differences.h"
#include "tl-envelope.h"

#define MAX_DELAYS 40
#define MAX_NODES 12

/* Returns: the sum of the distances to @line, or infinity if a delay is under it */
static double
get_cost (const TlDelayLine *line, const TlDelay *delays, guint n)
{
  double sum = 0;

  for (guint i = 0; i < n; i++) {
    double excess = tl_delay_line_get_excess (line, delays[i]);

    sum += excess < -1e-6 ? INFINITY : excess;
  }
  return sum;
}

static double
find_least_cost (const TlDelay *delays, guint n)
{
  double least = INFINITY;

  for (const TlDelay *a = delays; a < delays + n; a++) {
    for (const TlDelay *b = delays; b < delays + n; b++) {
      if (a->send < b->send) {
        TlDelayLine line = { *a, (double) (b->delay - a->delay) / (double) (b->send - a->send) };

        least = fmin (least, get_cost (&line, delays, n));
      }
    }
  }
  return least;
}

static void
test_closest (void)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (1);

  for (guint round = 0; round < 1500; round++) {
    /* Narrow ranges make ties, and points in a line. */
    int range = round % 3 == 0 ? 6 : 100000;
    gint64 start = round % 2 == 0 ? 0 : G_GINT64_CONSTANT (1790000000000000000);
    guint n = g_rand_int_range (rand, 1, MAX_DELAYS);
    g_autoptr (GArray) envelope = NULL;
    TlDelay delays[MAX_DELAYS];
    TlDelayLine line;
    double least;

    for (guint i = 0; i < n; i++)
      delays[i] = (TlDelay){ start + g_rand_int_range (rand, 0, range),
                             g_rand_int_range (rand, -range, range) };
    least = find_least_cost (delays, n);
    tl_delays_sort (delays, n);
    envelope = tl_envelope_new (delays, n);
    line = tl_envelope_get_closest (envelope, delays, n);
    if (isinf (least))
      g_assert_true (isnan (line.slope));
    else
      g_assert_cmpfloat_with_epsilon (get_cost (&line, delays, n), least, 1e-4);
  }
}

/* The receiver waits in the first third of the run, and then falls further and further behind. */
static void
test_surest (void)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (2);
  g_autoptr (GArray) envelope = NULL;
  TlDelay delays[900];
  TlDelayLine closest;

  for (gint64 i = 0; i < 900; i++)
    delays[i] = (TlDelay){ i * 4000000, i * 80 + g_rand_int_range (rand, 0, 2000) +
                                            (i > 300 ? 1000000 + i * 5000 : 0) };
  envelope = tl_envelope_new (delays, 900);
  closest = tl_envelope_get_closest (envelope, delays, 900);
  g_assert_cmpfloat (closest.slope, >, 1000e-6);
  g_assert_cmpfloat_with_epsilon (tl_envelope_get_surest (envelope, delays, 900, closest).slope,
                                  20e-6, 0.2e-6);
}

static GArray *
draw_graph (GRand *rand, guint n_nodes)
{
  GArray *edges = g_array_new (FALSE, FALSE, sizeof (TlDifference));

  for (int i = g_rand_int_range (rand, 0, 3 * n_nodes); i > 0; i--) {
    TlDifference edge = { g_rand_int_range (rand, 0, n_nodes) };

    edge.to = (edge.from + g_rand_int_range (rand, 1, n_nodes)) % n_nodes;
    edge.value = g_rand_int_range (rand, -50, 100);
    edge.weight = pow (10, g_rand_double_range (rand, -5, 5));
    g_array_append_val (edges, edge);
  }
  return edges;
}

/* At the least squares, the pulls on each node cancel. */
static void
test_fit (void)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (3);

  for (guint round = 0; round < 500; round++) {
    guint n = g_rand_int_range (rand, 2, MAX_NODES);
    g_autoptr (GArray) edges = draw_graph (rand, n);
    g_autofree long double *values = tl_differences_fit (edges, n);
    g_autofree guint32 *roots = tl_differences_find_roots (edges, n);
    long double pulls[MAX_NODES] = { 0 };

    for (guint i = 0; i < edges->len; i++) {
      TlDifference edge = g_array_index (edges, TlDifference, i);

      pulls[edge.to] += edge.weight * (edge.value - values[edge.to] + values[edge.from]);
      pulls[edge.from] -= edge.weight * (edge.value - values[edge.to] + values[edge.from]);
      g_assert_cmpuint (roots[edge.from], ==, roots[edge.to]);
    }
    for (guint node = 0; node < n; node++) {
      g_assert_cmpfloat (fabsl (pulls[node]), <, 1e-8);
      g_assert_cmpfloat (values[roots[node]], ==, 0);
    }
  }
}

/* By Floyd and Warshall's method. */
static gboolean
has_negative_cycle (const GArray *edges, guint n)
{
  double lengths[MAX_NODES][MAX_NODES];
  gboolean found = FALSE;

  for (guint i = 0; i < MAX_NODES * MAX_NODES; i++)
    lengths[i / MAX_NODES][i % MAX_NODES] = INFINITY;
  for (guint i = 0; i < edges->len; i++) {
    TlDifference edge = g_array_index (edges, TlDifference, i);

    lengths[edge.from][edge.to] = fmin (lengths[edge.from][edge.to], (double) edge.value);
  }
  for (guint via = 0; via < n; via++)
    for (guint from = 0; from < n; from++)
      for (guint to = 0; to < n; to++)
        lengths[from][to] = fmin (lengths[from][to], lengths[from][via] + lengths[via][to]);
  for (guint node = 0; node < n; node++)
    found |= lengths[node][node] < 0;
  return found;
}

static void
assert_negative_cycles (const TlDifference *edges, const GArray *cycles)
{
  const guint32 *listed = (const guint32 *) cycles->data;

  for (guint i = 0; i < cycles->len; i++) {
    guint first = i;
    long double sum = 0;

    for (; listed[i] != G_MAXUINT32; i++) {
      sum += edges[listed[i]].value;
      g_assert_cmpuint (edges[listed[i]].from, ==,
                        edges[listed[listed[i + 1] != G_MAXUINT32 ? i + 1 : first]].to);
    }
    g_assert_cmpfloat (sum, <, 0);
  }
}

static void
test_bound (void)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (4);

  for (guint round = 0; round < 2000; round++) {
    guint n = g_rand_int_range (rand, 2, MAX_NODES);
    g_autoptr (GArray) edges = draw_graph (rand, n);
    g_autoptr (GArray) cycles = g_array_new (FALSE, FALSE, sizeof (guint32));
    const TlDifference *all = (const TlDifference *) edges->data;
    long double values[MAX_NODES] = { 0 };
    gboolean kept = tl_differences_bound (edges, n, values, cycles);

    g_assert_cmpint (kept, !=, has_negative_cycle (edges, n));
    for (guint i = 0; i < edges->len && kept; i++)
      g_assert_cmpfloat (values[all[i].to] - values[all[i].from], <=, all[i].value);
    g_assert_cmpint (cycles->len == 0, ==, kept);
    assert_negative_cycles (all, cycles);
  }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/envelope/closest", test_closest);
  g_test_add_func ("/envelope/surest", test_surest);
  g_test_add_func ("/differences/fit", test_fit);
  g_test_add_func ("/differences/bound", test_bound);
  return g_test_run ();
}
