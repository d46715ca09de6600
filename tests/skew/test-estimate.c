/* Skews found in views whose truth is known. “-m thorough” tries many more seeds. */
#include <math.h>

#include "cluster.h"
#include "tl-retime.h"
#include "tl-skew.h"

#define N_SEEDS (g_test_thorough () ? 1000U : 8U)

#define assert_matches(text, pattern) \
  g_assert_cmpstr (g_pattern_match_simple (pattern, text) ? (pattern) : (text), ==, pattern)

/* Also holds the counts to those of the retimed view. Returns: (transfer full) */
static TlSkew *
estimate (const Cluster *cluster)
{
  g_autoptr (TlView) view = cluster_build_view (cluster);
  TlSkew *skew = tl_skew_new (view, NULL, NULL);
  g_autoptr (TlView) retimed = tl_view_retime (view, skew->clocks, NULL, NULL, NULL);

  g_assert_cmpuint (skew->backwards_before, ==, tl_skew_count_backwards (view));
  g_assert_cmpuint (skew->backwards_after, ==, tl_skew_count_backwards (retimed));
  g_assert_cmpuint (skew->backwards_after, <=, skew->backwards_before);
  g_assert_true (skew->clocks[0].offset == 0 && skew->clocks[0].drift == 0);
  return skew;
}

/* @warnings is a glob for all of them, a line each. */
static void
assert_says (const TlSkew *skew, const char *findings, const char *warnings)
{
  g_autofree char *description = tl_skew_describe (skew);
  g_autoptr (GString) lines = g_string_new (NULL);

  for (guint i = 0; i < skew->warnings->len; i++)
    g_string_append_printf (lines, "%s\n", (const char *) g_ptr_array_index (skew->warnings, i));
  assert_matches (description, findings);
  assert_matches (lines->str, warnings);
}

static void
assert_near_truth (const Cluster *cluster, const TlSkew *skew, double ppm, gint64 nanoseconds)
{
  for (guint node = 0; node < cluster->n_nodes; node++) {
    gint64 start =
        tl_clock_skew_correct (&skew->clocks[node], cluster_read_clock (cluster, node, 0));

    g_assert_cmpfloat_with_epsilon (skew->clocks[node].drift * 1e6,
                                    cluster->truth[node].drift * 1e6, ppm);
    g_assert_cmpint (ABS (start - cluster->start), <=, nanoseconds);
  }
}

static void
talk (Cluster *cluster, guint a, guint b, guint count)
{
  cluster_stream (cluster, a, b, count);
  cluster_stream (cluster, b, a, count);
}

static void
test_both_ways (gconstpointer since_1970)
{
  for (guint seed = 0; seed < N_SEEDS; seed++) {
    g_auto (Cluster) cluster = cluster_make (seed, 2 + seed % 15, 300000, 40);
    g_autoptr (TlSkew) skew = NULL;

    cluster.start = since_1970 != NULL ? G_GINT64_CONSTANT (1790000000000000000) : 0;
    for (guint node = 1; node < cluster.n_nodes; node++) {
      talk (&cluster, node, g_rand_int_range (cluster.rand, 0, node), 500);
      talk (&cluster, node, node - 1, 15);
    }
    skew = estimate (&cluster);
    assert_near_truth (&cluster, skew, 0.2, 1000);
    g_assert_cmpuint (skew->backwards_after, ==, 0);
    assert_says (skew, "* corrected, none does.", "");
  }
}

/* One clock counts from 1970, and the other from when its node was started. */
static void
test_far_apart (void)
{
  g_auto (Cluster) cluster = cluster_make (1, 2, 0, 40);
  g_autoptr (TlSkew) skew = NULL;

  cluster.truth[1].offset = G_GINT64_CONSTANT (1790000000000000000);
  talk (&cluster, 0, 1, 500);
  skew = estimate (&cluster);
  assert_near_truth (&cluster, skew, 0.2, 1000);
  g_assert_cmpuint (skew->backwards_after, ==, 0);
}

/* Two ranks on each node compute, send to the next and then receive. Messages pile up unread
 * before the slowest, so their delays say little. */
static void
run_ring (Cluster *cluster)
{
  guint n_ranks = 2 * cluster->n_nodes;
  double work[2 * MAX_NODES] = { 0 };
  gint64 sent[2 * MAX_NODES] = { 0 };
  gint64 now[2 * MAX_NODES] = { 0 };

  for (guint rank = 0; rank < n_ranks; rank++)
    work[rank] = g_rand_double_range (cluster->rand, 1.4e6, 2e6);
  for (guint step = 0; step < 2000; step++) {
    gint64 bytes = step % 2 == 0 ? 1024 : 65536;

    for (guint rank = 0; rank < n_ranks; rank++)
      sent[rank] = now[rank] + llround (work[rank] * g_rand_double_range (cluster->rand, 0.6, 1.4));
    for (guint rank = 0; rank < n_ranks; rank++) {
      guint source = (rank + n_ranks - 1) % n_ranks;
      gint64 arrival = sent[source] + bytes / 10 + cluster_draw_delay (cluster);

      now[rank] = MAX (arrival, sent[rank] + 1600);
      cluster_send (cluster, source / 2, rank / 2, sent[source], now[rank] - sent[source], bytes);
    }
  }
}

static void
test_one_way_ring (void)
{
  for (guint seed = 0; seed < 2 * N_SEEDS; seed++) {
    g_auto (Cluster) cluster = cluster_make (seed, seed % 2 == 0 ? 4 : 16, 300000, 40);
    g_autoptr (TlSkew) skew = NULL;
    double worst = 0;

    run_ring (&cluster);
    skew = estimate (&cluster);
    for (guint node = 0; node < cluster.n_nodes; node++)
      worst = fmax (worst, fabs (skew->clocks[node].drift - cluster.truth[node].drift) * 1e6);
    g_test_message ("Seed %u, %u nodes: %.3f ppm", seed, cluster.n_nodes, worst);
    g_assert_cmpfloat (worst, <, 0.5);
    g_assert_cmpuint (skew->backwards_after, ==, 0);
  }
}

/* n0 sends to n1, which talks with n2. Those two must move together, and no further than needed. */
static void
test_one_way_pair (void)
{
  g_auto (Cluster) cluster = cluster_make (1, 3, 0, 20);
  g_autoptr (TlSkew) skew = NULL;

  cluster.truth[1].offset = -200000;
  cluster.truth[2].offset = 50000;
  cluster_stream (&cluster, 0, 1, 1000);
  talk (&cluster, 1, 2, 1000);
  skew = estimate (&cluster);
  g_assert_cmpfloat_with_epsilon (skew->clocks[1].offset, -200000 + 1500, 100);
  g_assert_cmpfloat_with_epsilon (skew->clocks[2].offset - skew->clocks[1].offset, 250000, 100);
  assert_says (skew, "* none does.", "With messages one way only*offset of n1, n2 is*\n");
}

static void
test_apart (void)
{
  g_auto (Cluster) cluster = cluster_make (1, 5, 300000, 40);
  g_autoptr (TlSkew) skew = NULL;

  talk (&cluster, 0, 1, 500);
  talk (&cluster, 2, 3, 500);
  skew = estimate (&cluster);
  g_assert_cmpint (skew->clocks[2].offset, ==, 0);
  g_assert_cmpint (skew->clocks[4].offset, ==, 0);
  g_assert_cmpfloat_with_epsilon (skew->clocks[3].offset,
                                  cluster.truth[3].offset - cluster.truth[2].offset, 1000);
  assert_says (skew, "* none does.", "No chain of messages joins the first clock to n2, n3, n4,*");
}

/* Without a line the drift is unknown, and yet no offset alone will do. */
static void
test_few (void)
{
  for (guint seed = 0; seed < 8 * N_SEEDS; seed++) {
    g_auto (Cluster) cluster = cluster_make (seed, 3 + seed % 6, 300000, 40);
    g_autoptr (TlSkew) skew = NULL;

    for (guint node = 0; node < cluster.n_nodes; node++)
      talk (&cluster, node, (node + 1) % cluster.n_nodes, TL_MIN_PAIR_MESSAGES - 1);
    skew = estimate (&cluster);
    g_assert_cmpuint (skew->outcomes->len, ==, 0);
    assert_says (skew, "* none does.", "Messages are too few*drift of n1, n2*");
  }
}

static void
test_few_on_many_nodes (void)
{
  g_auto (Cluster) cluster = cluster_make (1, MAX_NODES, 300000, 40);
  g_autoptr (TlSkew) skew = NULL;

  for (guint a = 0; a < MAX_NODES; a++)
    for (guint b = 0; b < a; b++)
      talk (&cluster, a, b, 3);
  skew = estimate (&cluster);
  g_assert_cmpuint (skew->backwards_after, ==, 0);
}

static void
test_mixed_sizes (void)
{
  g_auto (Cluster) cluster = cluster_make (1, 2, 300000, 40);
  g_autoptr (TlSkew) skew = NULL;

  talk (&cluster, 0, 1, 2000);
  for (guint i = 0; i < 3000; i++)
    g_array_index (cluster.links, TlLink, i).bytes = 100 + i;
  skew = estimate (&cluster);
  g_assert_cmpuint (skew->outcomes->len, ==, 3);
  assert_near_truth (&cluster, skew, 0.2, 1000);
}

static void
test_stray (void)
{
  g_auto (Cluster) cluster = cluster_make (1, 2, 300000, 40);
  g_autoptr (TlSkew) skew = NULL;

  talk (&cluster, 0, 1, 500);
  cluster_send (&cluster, 0, 1, 2000000000, -5000000, 64);
  cluster_send (&cluster, 1, 1, 1000000000, -100, 64);
  skew = estimate (&cluster);
  assert_near_truth (&cluster, skew, 0.2, 1000);
  assert_says (skew, "*: 2 remain.", "");
}

/* The second clock is set back by 1 ms, and later forward again. */
static void
test_step (void)
{
  g_auto (Cluster) cluster = cluster_make (1, 2, 0, 0);
  g_autoptr (TlSkew) skew = NULL;

  for (gint64 i = 0; i < 1000; i++) {
    cluster.truth[1].offset = i >= 450 && i < 550 ? -1300000 : -300000;
    cluster_send (&cluster, 0, 1, i * 4000000, cluster_draw_delay (&cluster), 64);
    cluster_send (&cluster, 1, 0, i * 4000000, cluster_draw_delay (&cluster), 64);
  }
  skew = estimate (&cluster);
  assert_says (skew, "1,000 of 2,000 messages *: 100 remain.", "");
}

static void
test_nothing_needed (void)
{
  g_auto (Cluster) clean = cluster_make (1, 2, 500, 0);
  g_auto (Cluster) silent = cluster_make (1, 2, 300000, 40);
  g_auto (Cluster) single = cluster_make (1, 1, 0, 0);
  const struct {
    const Cluster *cluster;
    const char *findings;
  } cases[] = {
    { &clean, "No message arrives before it leaves, so there is nothing to correct." },
    { &silent, "No message passes between clocks, so there is nothing to correct." },
    { &single, "1 of 1 messages * All rows share one clock, so there is nothing to correct." },
  };

  talk (&clean, 0, 1, 100);
  cluster_send (&single, 0, 0, 1000, -10, 64);
  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++) {
    g_autoptr (TlSkew) skew = estimate (cases[i].cluster);
    g_autoptr (TlTrace) figures = tl_skew_get_figures (skew, 5, NULL, NULL);

    g_assert_false (tl_skew_is_needed (skew));
    assert_says (skew, cases[i].findings, "");
    g_assert_cmpuint (tl_trace_find_table (figures, "clocks")->n_rows, ==,
                      cases[i].cluster->n_nodes);
  }
}

/* Whatever the times, nothing overflows and the counts are right. */
static void
test_wild (void)
{
  for (guint seed = 0; seed < 25 * N_SEEDS; seed++) {
    g_auto (Cluster) cluster = cluster_make (seed, 2 + seed % 4, 0, 0);
    g_autoptr (TlSkew) skew = NULL;
    g_autoptr (TlTrace) figures = NULL;
    double reach = seed % 2 == 0 ? 0.999 * (double) TL_MAX_TIME : pow (10, seed % 19);

    for (guint i = 0; i < seed % 100; i++) {
      gint64 send = llround (g_rand_double_range (cluster.rand, -reach, reach));
      gint64 receive = llround (g_rand_double_range (cluster.rand, -reach, reach));

      cluster_send (&cluster, i % cluster.n_nodes, i / 3 % cluster.n_nodes, send, receive - send,
                    1);
    }
    skew = estimate (&cluster);
    figures = tl_skew_get_figures (skew, 3, NULL, NULL);
    g_assert_nonnull (figures);
  }
}

static void
test_figures (void)
{
  static const char *const ids[] = { "corrections", "before-1", "after-1" };
  g_auto (Cluster) cluster = cluster_make (1, 2, 0, 0);
  g_autoptr (TlSkew) skew = NULL;
  g_autoptr (TlTrace) figures = NULL;
  const TlSeriesInfo *forwards;
  const TlTable *pairs;
  double least = INFINITY;

  cluster.truth[1] = (TlClockSkew){ 300000, 10e-6 };
  talk (&cluster, 0, 1, 20000);
  skew = estimate (&cluster);
  figures = tl_skew_get_figures (skew, 1, NULL, NULL);
  pairs = tl_trace_find_table (figures, "pairs");
  g_assert_cmpuint (pairs->n_rows, ==, 2);
  g_assert_cmpstr (tl_table_get (pairs, 0, 0).text, ==, "n1");
  g_assert_cmpfloat_with_epsilon (tl_table_get (pairs, 0, 4).real, -10, 0.01);
  g_assert_cmpuint (figures->plots->len, ==, G_N_ELEMENTS (ids));
  for (guint i = 0; i < G_N_ELEMENTS (ids); i++)
    g_assert_cmpstr (((TlPlot *) g_ptr_array_index (figures->plots, i))->info.id, ==, ids[i]);

  /* The sample is small, and has the quickest message. */
  forwards = &tl_plot_get_series (g_ptr_array_index (figures->plots, 2), 0)->info;
  g_assert_cmpuint (forwards->n_points, <=, 800);
  for (gsize i = 0; i < forwards->n_points; i++)
    least = fmin (least, forwards->y[i]);
  g_assert_cmpint (llround (least * 1e3), ==, tl_table_get (pairs, 0, 9).integer);
}

static void
test_cancel (void)
{
  g_auto (Cluster) cluster = cluster_make (1, 2, 300000, 40);
  g_autoptr (GCancellable) cancellable = g_cancellable_new ();
  g_autoptr (GError) error = NULL;
  g_autoptr (TlView) view = NULL;

  talk (&cluster, 0, 1, 20);
  view = cluster_build_view (&cluster);
  g_cancellable_cancel (cancellable);
  g_assert_null (tl_skew_new (view, cancellable, &error));
  g_assert_error (error, G_IO_ERROR, G_IO_ERROR_CANCELLED);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_data_func ("/estimate/both-ways", NULL, test_both_ways);
  g_test_add_data_func ("/estimate/since-1970", "", test_both_ways);
  g_test_add_func ("/estimate/far-apart", test_far_apart);
  g_test_add_func ("/estimate/one-way-ring", test_one_way_ring);
  g_test_add_func ("/estimate/one-way-pair", test_one_way_pair);
  g_test_add_func ("/estimate/apart", test_apart);
  g_test_add_func ("/estimate/few", test_few);
  g_test_add_func ("/estimate/few-on-many-nodes", test_few_on_many_nodes);
  g_test_add_func ("/estimate/mixed-sizes", test_mixed_sizes);
  g_test_add_func ("/estimate/stray", test_stray);
  g_test_add_func ("/estimate/step", test_step);
  g_test_add_func ("/estimate/nothing-needed", test_nothing_needed);
  g_test_add_func ("/estimate/wild", test_wild);
  g_test_add_func ("/estimate/figures", test_figures);
  g_test_add_func ("/estimate/cancel", test_cancel);
  return g_test_run ();
}
