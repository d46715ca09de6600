/* Clock skew, on a ring of ranks that exchange messages. The views are built in memory. */
#include <math.h>
#include <stdio.h>

#include "bench.h"
#include "tl-retime.h"
#include "tl-skew.h"
#include "tl-view-builder.h"

#define N_RANKS 64
#define RANKS_PER_NODE 2
#define STEP_NS 100000
#define MAX_MS_PER_MILLION 1000

static gint64
read_clock (guint32 rank, gint64 time)
{
  guint32 node = rank / RANKS_PER_NODE;

  return time + llround (sin (node) * (300000 + 40e-6 * (double) time));
}

/* Each rank sends to both neighbours in turn, and has two spans for each message. */
static gboolean
add_step (TlViewBuilder *builder, GRand *rand, guint32 label, gint64 step, GError **error)
{
  for (guint32 rank = 0; rank < N_RANKS; rank++) {
    guint32 to = (rank + (step % 2 == 0 ? RANKS_PER_NODE : N_RANKS - RANKS_PER_NODE)) % N_RANKS;
    gint64 start = (step + 10) * STEP_NS;
    gint64 sent = start + g_rand_int_range (rand, STEP_NS / 4, STEP_NS / 2);
    gint64 send = read_clock (rank, sent);
    gint64 receive = read_clock (to, sent + llround (1500 - 2000 * log1p (-g_rand_double (rand))));
    TlLink link = { rank, to, send, receive, send, receive, 1024 << (step / 2 % 4) };
    TlSpanBatch batch = { sizeof batch,
                          rank,
                          0,
                          2,
                          (gint64[]){ read_clock (rank, start), send },
                          (gint64[]){ send, send + 800 },
                          (guint32[]){ label, label } };

    if (!tl_view_builder_add_spans (builder, &batch, error) ||
        !tl_view_builder_add_links (builder, &link, 1, sizeof link, error))
      return FALSE;
  }
  return TRUE;
}

static TlView *
build_view (guint n_links, GError **error)
{
  g_autoptr (TlViewBuilder) builder =
      tl_view_builder_new (&(TlViewInfo){ sizeof (TlViewInfo), "ring", "Ring" }, NULL);
  g_autoptr (GRand) rand = g_rand_new_with_seed (1);
  TlKindInfo kind = { sizeof kind, "Running", TRUE };
  guint32 label =
      tl_view_builder_intern_label (builder, "", 0, tl_view_builder_add_kind (builder, &kind));

  for (guint32 rank = 0; rank < N_RANKS; rank++) {
    TlRowInfo row = { sizeof row, "rank", TL_NONE, rank, rank / RANKS_PER_NODE };

    if (rank % RANKS_PER_NODE == 0)
      tl_view_builder_add_clock (builder, "node");
    tl_view_builder_add_row (builder, &row);
  }
  for (guint step = 0; step < n_links / N_RANKS; step++)
    if (!add_step (builder, rand, label, step, error))
      return NULL;
  return tl_view_builder_finish (builder, error);
}

static gboolean
measure_switch (const BenchOptions *options, const TlSkew *skew, GError **error)
{
  g_autoptr (TlIndex) recorded = NULL;
  g_autoptr (TlView) retimed = NULL;
  g_autoptr (TlIndex) index = NULL;
  double mark = 0;
  double baseline;
  double copying;
  double indexing;

  bench_lap (options, &mark);
  recorded = tl_index_new (skew->view, NULL, NULL, error);
  baseline = bench_lap (options, &mark);
  retimed = recorded != NULL ? tl_view_retime (skew->view, skew->clocks, NULL, NULL, error) : NULL;
  copying = bench_lap (options, &mark);
  index = retimed != NULL ? tl_index_new (retimed, NULL, NULL, error) : NULL;
  indexing = bench_lap (options, &mark);
  if (index == NULL)
    return FALSE;

  bench_print ("Switch to corrected clocks", copying + indexing, "ms", BENCH_NO_TARGET);
  bench_print ("  retiming", copying, "ms", BENCH_NO_TARGET);
  bench_print ("  index", indexing, "ms", BENCH_NO_TARGET);
  bench_print ("Switch / index as recorded", (copying + indexing) / baseline, "times",
               BENCH_NO_TARGET);
  bench_print ("Messages still backwards", tl_skew_count_backwards (retimed), "", BENCH_NO_TARGET);
  return TRUE;
}

static gboolean
measure (const BenchOptions *options, guint millions, GError **error)
{
  g_autoptr (TlView) view = build_view (millions * 1000000, error);
  g_autoptr (TlSkew) skew = NULL;
  g_autoptr (TlTrace) figures = NULL;
  double mark = 0;
  double scan;
  double estimate;

  if (view == NULL)
    return FALSE;
  bench_lap (options, &mark);
  printf ("\nClock skew, %u M messages (%u backwards) and %u M spans on %d nodes\n", millions,
          tl_skew_count_backwards (view), 2 * millions, N_RANKS / RANKS_PER_NODE);
  scan = bench_lap (options, &mark);
  skew = tl_skew_new (view, NULL, error);
  estimate = bench_lap (options, &mark);
  figures = skew != NULL ? tl_skew_get_figures (skew, TL_SKEW_DEFAULT_PAIRS, NULL, error) : NULL;
  if (figures == NULL)
    return FALSE;

  bench_print ("Tables and plots", bench_lap (options, &mark), "ms", BENCH_NO_TARGET);
  bench_print ("Estimate", estimate, "ms", millions * MAX_MS_PER_MILLION);
  bench_print ("Count of backwards messages", scan, "ms", BENCH_NO_TARGET);
  bench_print ("Estimate / count", estimate / scan, "times", BENCH_NO_TARGET);
  return measure_switch (options, skew, error);
}

gboolean
bench_skew (const BenchOptions *options, GError **error)
{
  return bench_run_sizes (options, measure, error);
}
