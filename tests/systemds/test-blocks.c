#include "log-support.h"
#include "sample.h"

#define RUN_COLUMNS "run elapsed_s compile_s execution_s"
#define HITTER_COLUMNS "run rank name time_s count"

static void
assert_reads_as_block (const char *text)
{
  g_autoptr (TlTrace) trace = load_log (text);

  g_assert_cmpstr (trace->format, ==, "systemds");
  assert_table (trace, "runs", RUN_COLUMNS, "1|12.5|2.25|10.25\n");
  assert_table (trace, "spark", "run transfer count time_s time_per_call_s",
                "1|parallelize|0|0|-\n1|broadcast|4|1|0.25\n1|collect|2|30|15\n");
  assert_table (trace, "heavy-hitters", HITTER_COLUMNS, "1|1|m_fit|1200.5|1\n1|2|-|8|4000\n");
  assert_warnings (trace, NULL);
}

static void
test_surroundings (void)
{
  assert_reads_as_block (BLOCK);
  assert_reads_as_block (" -- 1) output\nloss: 3\n" TOTALS SPARK TABLE "loss: 2\nreal 4,5\n");
  assert_reads_as_block ("\xef\xbb\xbf" TOTALS SPARK TABLE);
  assert_reads_as_block ("[Stage 1:>  (0 + 2) / 2]\r    \r" TOTALS SPARK TABLE);
  assert_reads_as_block ("\033[32mSystemDS Statistics:\033[0m\n" TOTALS
                         "24/01/02 03:04:05 INFO spark.Cleaner: Cleaned: 5\n" SPARK TABLE);
  assert_reads_as_block ("Total execution time: 12 ms\n" BLOCK);
}

static void
test_saved_forms (void)
{
  static const char *const changes[][2] = {
    { "\n", "\r\n" },     { "\n", "\r" }, { "\n", "\n\n" },
    { "\n", "  \n    " }, { "\t", " " },  { "  ", " \u00a0" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (changes); i++) {
    g_autoptr (GString) text = g_string_new (BLOCK);

    g_string_replace (text, changes[i][0], changes[i][1], 0);
    assert_reads_as_block (text->str);
  }
}

static void
test_locales (void)
{
  static const char *const times[] = {
    "1.200,500",    "1\u00a0200,500", "1\u202f200,500", "1 200,500",
    "1\240200,500", "1?200,500",      "1’200.500",      "١٬٢٠٠٫٥٠٠",
  };

  for (guint i = 0; i < G_N_ELEMENTS (times); i++) {
    g_autoptr (GString) text = g_string_new (BLOCK);

    g_string_replace (text, "1,200.500", times[i], 0);
    g_string_replace (text, "12.500", "12,500", 0);
    g_string_replace (text, "0.000/1.000", "0,000/1,000", 0);
    assert_reads_as_block (text->str);
  }
}

static void
test_late_block (void)
{
  g_autoptr (GString) text = g_string_new (NULL);

  while (text->len < 3 * TL_PROBE_SIZE)
    g_string_append (text, "iteration 7: loss 0.25\n");
  assert_log_refused (text->str, "without SystemDS statistics");
  assert_reads_as_block (g_string_append (text, BLOCK)->str);
}

static void
test_several_blocks (void)
{
  g_autoptr (TlTrace) trace = load_log (
      "15/01/02 03:04:05 INFO api.DMLScript: SystemML Statistics:\n"
      "Total execution time:\t\t0,125 sec.\n\n" TABLE TOTALS "Heavy hitter instructions:\n-\n"
      "Federated Worker " BLOCK "  #  Instruction  Time(s)  Count\n  1  rand  0.100  2\n");

  assert_table (trace, "runs", "run elapsed_s execution_s title",
                "1|-|0.125|SystemML Statistics\n2|-|-|-\n3|12.5|10.25|-\n"
                "4|12.5|10.25|Federated Worker SystemDS Statistics\n5|-|-|-\n");
  assert_table (trace, "heavy-hitters", "run name", "2|m_fit\n2|-\n4|m_fit\n4|-\n5|rand\n");
  assert_warnings (trace, NULL);
}

static void
test_old_table (void)
{
  g_autoptr (TlTrace) trace = load_log ("Heavy hitter instructions (name, time, count):\n"
                                        "-- 1) \tba+* \t3,150 sec \t12\n"
                                        "-- 2) \t- \t0,021 sec \t1\n");

  assert_table (trace, "heavy-hitters", HITTER_COLUMNS, "1|1|ba+*|3.15|12\n1|2|-|0.021|1\n");
}

static void
test_wrapped_names (void)
{
  g_autoptr (TlTrace) trace = load_log ("Heavy hitter instructions:\n"
                                        " #  Instruction  Time(s)  Count  Misc Timers\n"
                                        " 1  leftIndex      2.000      3  aqrd[0.500\n"
                                        "    [a.dml 1:2                   s,2], rlsi\n"
                                        "    -3:4]                        [0.000s,1\n"
                                        "                                 ]\n"
                                        " 2  normaliseA     1.000      1\n"
                                        "    ll\n"
                                        "output that follows\n");

  assert_table (trace, "heavy-hitters", "name count timers",
                "leftIndex [a.dml 1:2-3:4]|3|aqrd[0.500s,2], rlsi[0.000s,1]\nnormaliseAll|1|-\n");
  assert_warnings (trace, NULL);
}

static void
test_metrics (void)
{
  g_autoptr (TlTrace) trace =
      load_log (TITLE "Cache times (ACQr/m, RLS, EXP):\t1,5/2,0/3,0/4,0 sec.\n"
                      "GPU mem tx count (alloc/free):\t7/8/9.\n"
                      "GPU mem alloc time (alloc(ok/fail) / set0):\t0.3(0.2/0.1) / 0.4 sec.\n"
                      "Fed Put Bytes (Mat/Frame):\t64/0 Bytes.\n"
                      "CPU usage %: 150.5\n"
                      "TransformEncode build time:\t5.000 sec.\n"
                      "\tRecode build time:\t4.000 sec.\n"
                      "Future figure  :\tfast\n" TABLE "Heavy hitter objects:\n  1  X  8 MB\n");

  assert_table (trace, "metrics", "label part value unit within text",
                "Cache times (ACQr/m, RLS, EXP)|ACQr|1.5|s|-|-\n"
                "Cache times (ACQr/m, RLS, EXP)|ACQm|2|s|-|-\n"
                "Cache times (ACQr/m, RLS, EXP)|RLS|3|s|-|-\n"
                "Cache times (ACQr/m, RLS, EXP)|EXP|4|s|-|-\n"
                "GPU mem tx count (alloc/free)|1|7|-|-|-\n"
                "GPU mem tx count (alloc/free)|2|8|-|-|-\n"
                "GPU mem tx count (alloc/free)|3|9|-|-|-\n"
                "GPU mem alloc time (alloc(ok/fail) / set0)|alloc|0.3|s|-|-\n"
                "GPU mem alloc time (alloc(ok/fail) / set0)|ok|0.2|s|-|-\n"
                "GPU mem alloc time (alloc(ok/fail) / set0)|fail|0.1|s|-|-\n"
                "GPU mem alloc time (alloc(ok/fail) / set0)|set0|0.4|s|-|-\n"
                "Fed Put Bytes (Mat/Frame)|Mat|64|Bytes|-|-\n"
                "Fed Put Bytes (Mat/Frame)|Frame|0|Bytes|-|-\n"
                "CPU usage %|-|150.5|%|-|-\n"
                "TransformEncode build time|-|5|s|-|-\n"
                "Recode build time|-|4|s|TransformEncode build time|-\n"
                "Future figure|-|-|-|-|fast\n"
                "Heavy hitter objects|-|-|-|-|1  X  8 MB\n");
  assert_table (trace, "heavy-hitters", "name", "m_fit\n-\n");
}

static void
test_transferred_bytes (void)
{
  g_autoptr (TlTrace) trace = load_log ("SystemDS Federated Statistics:\n"
                                        "Transferred bytes (Host/Datetime/ByteAmount):\n"
                                        "node1/2023-01-02T10:11:12.5/400.\n"
                                        "10.0.0.2/2023-01-02T10:11:13/500.\n"
                                        "10.0.0.3/2023-01-02T10:11:14/600.\n"
                                        "Cache hits (Mem/WB/FS):\t1/2/3.\n");

  assert_table (trace, "metrics", "run value text",
                "1|-|-\n1|400|node1/2023-01-02T10:11:12.5\n1|500|10.0.0.2/2023-01-02T10:11:13\n"
                "1|600|10.0.0.3/2023-01-02T10:11:14\n1|1|-\n1|2|-\n1|3|-\n");
  assert_warnings (trace, NULL);
}

static void
test_damage (void)
{
  g_autoptr (TlTrace) in_count = load_log (TABLE "  3  rand             1.000   12");
  g_autoptr (TlTrace) in_total =
      load_log (TITLE "Total elapsed time: 9.0 sec.\nTotal compilation time: 1");
  g_autoptr (TlTrace) in_table = load_log (TABLE "  3  rand\n  4  exp  0.500  1\n");
  g_autoptr (TlTrace) after_heading = load_log (TITLE TOTALS TABLE_HEAD);

  assert_table (in_count, "heavy-hitters", "name", "m_fit\n-\n");
  assert_warnings (in_count, "line 5", NULL);
  assert_table (in_total, "runs", RUN_COLUMNS, "1|9|-|-\n");
  assert_warnings (in_total, "line 3", "before its heavy hitters", NULL);
  assert_table (in_table, "heavy-hitters", "rank name", "1|m_fit\n2|-\n4|exp\n");
  assert_warnings (in_table, "line 5", NULL);
  assert_warnings (after_heading, "before its heavy hitters", NULL);

  assert_log_refused ("x\n> " TITLE "> Total elapsed time: 1.000 sec.\n", "Line 2");
  assert_log_refused ("{\"text\": \"SystemDS Statistics:\"}", "none of the formats");
}

/* Wherever the log is cut, no heavy hitter has a wrong count. */
static void
test_every_cut (void)
{
  static const char *const hitters[] = { "", "m_fit|1\n", "m_fit|1\n-|4000\n" };

  for (gsize size = 0; size <= strlen (BLOCK); size++) {
    g_autoptr (GError) error = NULL;
    g_autoptr (TlTrace) trace = try_load_log (BLOCK, size, &error);

    g_assert_true ((trace == NULL) == (error != NULL));
    if (trace != NULL)
      assert_table (trace, "heavy-hitters", "name count",
                    hitters[tl_trace_find_table (trace, "heavy-hitters")->n_rows]);
  }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/systemds/surroundings", test_surroundings);
  g_test_add_func ("/systemds/saved-forms", test_saved_forms);
  g_test_add_func ("/systemds/locales", test_locales);
  g_test_add_func ("/systemds/late-block", test_late_block);
  g_test_add_func ("/systemds/several-blocks", test_several_blocks);
  g_test_add_func ("/systemds/old-table", test_old_table);
  g_test_add_func ("/systemds/wrapped-names", test_wrapped_names);
  g_test_add_func ("/systemds/metrics", test_metrics);
  g_test_add_func ("/systemds/transferred-bytes", test_transferred_bytes);
  g_test_add_func ("/systemds/damage", test_damage);
  g_test_add_func ("/systemds/every-cut", test_every_cut);
  return g_test_run ();
}
