#include "log-support.h"
#include "sample.h"

#define MILLISECOND G_GINT64_CONSTANT (1000000)

/* 2 January 2024, 03:04:00 */
#define ORIGIN_MS G_GINT64_CONSTANT (1704164640000)

#define RECORD(seconds, rest) "24/01/02 03:04:" seconds " " rest "\n"
#define RUN(word, seconds) \
  RECORD (seconds, "INFO api.DMLScript: " word " DML run 01/02/2024 03:04:" seconds)
#define TRACED(seconds, text, duration) \
  RECORD (seconds, "TRACE c.ProgramBlock: Instruction: " text " (executed in " duration "s).")

/* @expected has a line like “0 1000-1500 CP rand” for each span: lane, milliseconds and label. */
static void
assert_spans (const TlTrace *trace, const char *id, const char *expected)
{
  g_autoptr (TlView) view = tl_trace_load_view (trace, id, NULL, NULL);
  g_autoptr (GString) text = g_string_new (NULL);

  g_assert_nonnull (view);
  for (guint32 l = 0; l < view->n_lanes; l++)
    for (guint32 i = 0; i < view->lanes[l].n_spans; i++) {
      const TlLane *lane = &view->lanes[l];
      TlLabel label = view->labels[lane->labels[i]];

      g_string_append_printf (text, "%u %d-%d %s %s\n", l,
                              (int) (lane->starts[i] / MILLISECOND - ORIGIN_MS),
                              (int) (lane->ends[i] / MILLISECOND - ORIGIN_MS),
                              view->kinds[label.kind].name, tl_view_get_name (view, label.name));
    }
  g_assert_cmpstr (text->str, ==, expected);
}

static void
assert_first_fact (const TlTrace *trace, const char *part)
{
  g_assert_cmpuint (trace->facts->len, >, 0);
  g_assert_nonnull (strstr (g_array_index (trace->facts, TlFact, 0).value, part));
}

static void
test_none_invented (void)
{
  g_autoptr (TlTrace) trace = load_log (RECORD ("01", "WARN util.Loader: No library") BLOCK);

  g_assert_cmpuint (trace->views->len, ==, 0);
}

static void
test_runs (void)
{
  const char *const parts[] = {
    RUN ("BEGIN", "01"), RECORD ("03", "ERROR api.DMLScript: Out of memory"),
    RUN ("BEGIN", "10"), BLOCK,
    RUN ("END", "23"),   NULL,
  };
  g_autofree char *text = g_strjoinv ("", (char **) parts);
  g_autoptr (TlTrace) trace = load_log (text);
  g_autoptr (TlView) view = tl_trace_load_view (trace, "runs", NULL, NULL);

  assert_spans (trace, "runs",
                "0 1000-3000 Run without an end Run without statistics\n0 10000-23000 Run Run 1\n");
  g_assert_cmpstr (view->marks->kinds[0].name, ==, "ERROR");
  g_assert_cmpint (view->marks->lanes[0].starts[0], ==, (ORIGIN_MS + 3000) * MILLISECOND);
  assert_first_fact (trace, "Whole seconds");
  assert_warnings (trace, "1 run has no END", NULL);
}

static void
test_instructions (void)
{
  const char *const parts[] = {
    TRACED ("05", "CP°rand°10", "0.250"),
    TRACED ("05", "SPARK?tsmm?X", "0,500"),
    TRACED ("08", "CP\260solve\260A", "2.000"),
    TRACED ("08", "CP°fcall°.defaultNS°fit°true", "3.500"),
    RECORD ("09", "TRACE c.ProgramBlock: Instruction: CP°exp°X (exec"),
    BLOCK,
    NULL,
  };
  g_autofree char *text = g_strjoinv ("", (char **) parts);
  g_autoptr (TlTrace) trace = load_log (text);

  assert_spans (trace, NULL,
                "0 4500-8000 Function fit\n1 4750-5000 CP rand\n"
                "1 5000-5500 SPARK sp_tsmm\n1 6000-8000 CP solve\n");
  assert_first_fact (trace, "up to 1 s");
  assert_warnings (trace, "1 traced instruction was left out", NULL);
}

static void
test_milliseconds (void)
{
  g_autoptr (TlTrace) trace = load_log (
      "2024-01-02 03:04:05,750 [main] TRACE ProgramBlock: Instruction: CP°exp (executed in 0.5s).\n");

  assert_spans (trace, "instructions", "0 5250-5750 CP exp\n");
  assert_first_fact (trace, "up to 0.001 s");
  assert_warnings (trace, "no statistics", NULL);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/systemds/timeline/none-invented", test_none_invented);
  g_test_add_func ("/systemds/timeline/runs", test_runs);
  g_test_add_func ("/systemds/timeline/instructions", test_instructions);
  g_test_add_func ("/systemds/timeline/milliseconds", test_milliseconds);
  return g_test_run ();
}
