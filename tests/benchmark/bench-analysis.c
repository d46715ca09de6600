/* The critical path and the comparison, on a ring of rows that each need their neighbour's last
 * step. The baseline is the time that it takes to index the same view. */
#include <stdio.h>

#include "bench.h"
#include "tl-diff.h"
#include "tl-link-index.h"
#include "tl-path.h"
#include "tl-view-builder.h"

#define N_ROWS 8
#define STEP_NS 1000
#define MAX_MS_PER_MILLION 1000

static guint32 seed;

typedef enum {
  NO_LINKS,
  DEPENDENCIES,
  MESSAGES,
} Links;

/* A burst of work, and then a wait for the neighbour's. */
static gboolean
add_step (TlViewBuilder *builder, Links links, guint32 id, gint64 length, guint n_names,
          GError **error)
{
  guint32 row = (id - 1) % N_ROWS;
  guint32 to = (row + 1) % N_ROWS;
  gint64 start = (gint64) ((id - 1) / N_ROWS) * STEP_NS;
  gint64 end = start + length;
  gint64 next = start + STEP_NS;
  TlShortText name = tl_short_text ("task %u", id % n_names);
  guint32 labels[] = { tl_view_builder_intern_label (builder, name.text, strlen (name.text), 0),
                       tl_view_builder_intern_label (builder, "wait", strlen ("wait"), 1) };
  TlSpanBatch batch = { sizeof batch,
                        row,
                        0,
                        links == MESSAGES ? 2 : 1,
                        (gint64[]){ start, end },
                        (gint64[]){ end, next },
                        labels,
                        .ids = links == DEPENDENCIES ? &id : NULL };
  TlLink link = { row, to, end, next, end, next };

  if (links == DEPENDENCIES) {
    link.from_span = id;
    link.to_span = id - row + N_ROWS + to;
  }
  return tl_view_builder_add_spans (builder, &batch, error) &&
         tl_view_builder_add_links (builder, &link, links != NO_LINKS, sizeof link, error);
}

/* @baseline: (out): the milliseconds that indexing took. Returns: (transfer full) */
static TlIndex *
build (const BenchOptions *options, guint n_steps, Links links, guint n_names, double *baseline,
       GError **error)
{
  TlViewInfo info = { sizeof info, "ring", "Ring", .has_dependencies = links == DEPENDENCIES };
  g_autoptr (TlViewBuilder) builder = tl_view_builder_new (&info, NULL);
  g_autoptr (GRand) rand = g_rand_new_with_seed (seed++);
  g_autoptr (TlView) view = NULL;
  TlIndex *index;
  double mark = 0;

  tl_view_builder_add_kind (builder, &(TlKindInfo){ sizeof (TlKindInfo), "work", TRUE });
  tl_view_builder_add_kind (builder, &(TlKindInfo){ sizeof (TlKindInfo), "wait", FALSE });
  for (guint row = 0; row < N_ROWS; row++)
    tl_view_builder_add_row (builder, &(TlRowInfo){ sizeof (TlRowInfo), "row", TL_NONE });
  for (guint32 id = 1; id <= n_steps; id++)
    if (!add_step (builder, links, id, g_rand_int_range (rand, 1, STEP_NS), n_names, error))
      return NULL;

  view = tl_view_builder_finish (builder, error);
  bench_lap (options, &mark);
  index = view != NULL ? tl_index_new (view, NULL, NULL, error) : NULL;
  *baseline = bench_lap (options, &mark);
  return index;
}

static void
report (const char *title, double ms, double baseline, guint millions)
{
  bench_print (title, ms, "ms", millions * MAX_MS_PER_MILLION);
  bench_print ("  as a multiple of indexing", ms / baseline, "times", BENCH_NO_TARGET);
}

static gboolean
measure_path (const BenchOptions *options, guint millions, GError **error)
{
  printf ("\nCritical path, %u M links\n", millions);
  for (Links links = DEPENDENCIES; links <= MESSAGES; links++) {
    double baseline = 0;
    double mark = 0;
    g_autoptr (TlIndex) index = build (options, millions * 1000000, links, 100, &baseline, error);
    g_autoptr (TlPath) path = NULL;
    g_autoptr (TlTable) names = NULL;

    bench_lap (options, &mark);
    path = index != NULL ? tl_path_new (index, NULL, error) : NULL;
    if (path == NULL)
      return FALSE;
    names = tl_path_tabulate_names (path);
    report (tl_short_text ("%s, %zu steps", links == MESSAGES ? "Messages" : "Dependencies",
                           path->n_steps)
                .text,
            bench_lap (options, &mark), baseline, millions);
  }
  return TRUE;
}

static gboolean
compare (const BenchOptions *options, guint millions, guint n_names, GError **error)
{
  g_autoptr (TlDiff) diff = tl_diff_new ();
  g_autoptr (TlTable) table = NULL;
  double indexing = 0;
  double comparing = 0;
  double mark = 0;

  for (TlRun run = 0; run < TL_N_RUNS; run++) {
    double baseline = 0;
    g_autoptr (TlIndex) index =
        build (options, millions * 1000000, NO_LINKS, n_names, &baseline, error);
    g_autoptr (TlScope) scope = index != NULL ? tl_scope_new (index, NULL, NULL) : NULL;

    bench_lap (options, &mark);
    if (scope == NULL || !tl_diff_add_spans (diff, run, scope, scope->view->extent, NULL, error))
      return FALSE;
    comparing += bench_lap (options, &mark);
    indexing += baseline;
  }

  bench_lap (options, &mark);
  tl_diff_sort (diff);
  table = tl_diff_tabulate (diff);
  report (tl_short_text ("%u names", table->n_rows).text, comparing + bench_lap (options, &mark),
          indexing, millions);
  return TRUE;
}

static gboolean
measure_diff (const BenchOptions *options, guint millions, GError **error)
{
  printf ("\nComparison, two runs of %u M spans\n", millions);
  return compare (options, millions, 100, error) &&
         compare (options, millions, millions * 100000, error);
}

gboolean
bench_path (const BenchOptions *options, GError **error)
{
  return bench_run_sizes (options, measure_path, error);
}

gboolean
bench_diff (const BenchOptions *options, GError **error)
{
  return bench_run_sizes (options, measure_diff, error);
}
