#include "log-support.h"
#include "sample.h"

static void
test_one_run (void)
{
  g_autoptr (TlTrace) trace = load_log (BLOCK);

  assert_plot_ids (trace, "heavy-hitters heavy-hitters-per-call spark-counts spark-times "
                          "spark-time-per-call phases timers");
  assert_series (trace, "heavy-hitters", ": m_fit,1200.5 -,8\n");
  assert_series (trace, "heavy-hitters-per-call", ": m_fit,1200.5 -,0.002\n");
  assert_series (trace, "spark-counts", ": parallelize,0 broadcast,4 collect,2\n");
  assert_series (trace, "spark-times", ": parallelize,0 broadcast,1 collect,30\n");
  assert_series (trace, "spark-time-per-call", ": parallelize,nan broadcast,0.25 collect,15\n");
  assert_series (trace, "phases", "Compilation: Run 1,2.25\nExecution: Run 1,10.25\n");
  assert_series (
      trace, "timers",
      ": Spark collect,30 Elapsed,12.5 Execution,10.25 Compilation,2.25 Spark broadcast,1\n");

  for (guint i = 0; i < trace->plots->len; i++) {
    const TlPlot *plot = g_ptr_array_index (trace->plots, i);

    g_assert_cmpint (plot->info.stacked, ==, g_str_equal (plot->info.id, "phases"));
  }
}

static void
test_side_by_side (void)
{
  g_autoptr (TlTrace) trace = load_log (BLOCK TABLE_HEAD "  1  exp  9.000  1\n  2  -  7.000  5\n");

  assert_series (trace, "heavy-hitters",
                 "Run 1: m_fit,1200.5 exp,nan -,8\nRun 2: m_fit,nan exp,9 -,7\n");
  assert_series (trace, "heavy-hitters-run-2", ": exp,9 -,7\n");
}

static void
test_many_runs (void)
{
  g_autoptr (GString) text = g_string_new (NULL);
  g_autoptr (TlTrace) trace = NULL;

  for (guint run = 1; run <= 7; run++)
    g_string_append_printf (text, TABLE_HEAD "  1  exp  %u.500  1\n", run);
  trace = load_log (text->str);
  g_assert_cmpint (get_plot (trace, "heavy-hitters")->info.type, ==, TL_PLOT_LINES);
  assert_series (trace, "heavy-hitters", "exp: 1,1.5 2,2.5 3,3.5 4,4.5 5,5.5 6,6.5 7,7.5\n");
}

static void
test_zero_totals (void)
{
  g_autoptr (TlTrace) trace = load_log (TITLE "Total elapsed time: 0.000 sec.\n"
                                              "Total execution time: 0.000 sec.\n"
                                              "Spark trans counts (par,bc,col):0/0/0.\n" TABLE);

  assert_plot_ids (trace, "heavy-hitters heavy-hitters-per-call");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/systemds/plots/one-run", test_one_run);
  g_test_add_func ("/systemds/plots/side-by-side", test_side_by_side);
  g_test_add_func ("/systemds/plots/many-runs", test_many_runs);
  g_test_add_func ("/systemds/plots/zero-totals", test_zero_totals);
  return g_test_run ();
}
