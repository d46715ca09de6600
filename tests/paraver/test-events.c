#include "fixture.h"

#define NESTED EVENT "10:7:1\n" EVENT "20:7:2\n" EVENT "30:7:0\n" EVENT "40:7:0\n"

static void
assert_listed (const TlTrace *trace, const char *expected)
{
  g_autoptr (GString) ids = g_string_new (NULL);

  for (guint i = 0; i < trace->views->len; i++) {
    const TlViewInfo *info = &g_array_index (trace->views, TlViewInfo, i);

    if (!info->unlisted)
      g_string_append_printf (ids, "%s%s", i > 0 ? " " : "", info->id);
  }
  g_assert_cmpstr (ids->str, ==, expected);
}

static void
test_last_value (void)
{
  g_autoptr (TlTrace) trace =
      load (ONE_THREAD EVENT "60:7:3\n" EVENT "10:7:1:8:9\n" EVENT "20:7:2\n" EVENT "30:7:0\n");

  assert_spans (trace, "event:7", "10-20:1 20-30:2 60-100:3");
  assert_spans (trace, "event:8", "10-100:9");
}

static void
test_simultaneous (void)
{
  g_autoptr (TlTrace) trace =
      load (ONE_THREAD EVENT "50:7:4\n" EVENT "10:7:1:7:2\n" EVENT "50:7:3\n");

  assert_spans (trace, "event:7", "10-50:2 50-100:3");
}

static void
test_stacked (void)
{
  g_autoptr (TlTrace) trace = load (ONE_THREAD NESTED);

  assert_spans (trace, "event:7", "10-40:1 > 20-30:2");
  assert_spans (trace, "event:7:stacked", "10-40:1 > 20-30:2");
  assert_spans (trace, "event:7:last", "10-20:1 20-30:2");
}

static void
test_unbalanced_stack (void)
{
  g_autoptr (TlTrace) trace =
      load (ONE_THREAD EVENT "5:7:0\n" EVENT "10:7:1:7:2\n" EVENT "20:7:3:7:0\n" EVENT "30:7:0\n");

  assert_spans (trace, "event:7:stacked", "10-100:1 > 10-30:2");
}

static void
test_deep_stack (void)
{
  g_autoptr (GString) text = g_string_new (ONE_THREAD);
  g_autoptr (TlTrace) trace = NULL;
  g_autoptr (TlView) view = NULL;

  for (guint i = 0; i < 200; i++)
    g_string_append_printf (text, EVENT "%u:60000019:%u\n", i, i % 100 < 50 ? i % 100 + 1 : 0);
  trace = load (text->str);
  view = load_view (trace, "event:60000019");
  g_assert_cmpuint (view->n_lanes, ==, 50);
  for (guint i = 0; i < view->n_lanes; i++) {
    g_assert_cmpuint (view->lanes[i].n_spans, ==, 2);
    g_assert_cmpint (view->lanes[i].starts[1], ==, 100 + i);
    g_assert_cmpint (view->lanes[i].ends[1], ==, 199 - i);
  }
}

static void
test_alternatives (void)
{
  g_autoptr (TlTrace) trace = load (ONE_THREAD NESTED EVENT "0:8:1\n" EVENT "5:8:2\n");

  g_assert_cmpstr (tl_trace_find_view (trace, "event:7")->alternative, ==, "event:7:last");
  g_assert_cmpstr (tl_trace_find_view (trace, "event:7:last")->alternative, ==, "event:7");
  g_assert_cmpstr (tl_trace_find_view (trace, "event:8")->alternative, ==, "event:8:stacked");
  g_assert_cmpstr (tl_trace_find_view (trace, "event:8:stacked")->alternative, ==, "event:8");
  assert_listed (trace, "states event:7 event:8");
}

static void
test_mpi (void)
{
  g_autoptr (TlTrace) trace =
      load_with (TWO_TASKS EVENT "10:50000003:31\n" EVENT "20:50000003:0:50000001:1\n" EVENT
                                 "30:50000002:8:50000001:0\n"
                                 "2:0:1:2:1:40:50000001:0:50000006:5:50000002:10\n",
                 NULL, NULL);
  g_autoptr (TlView) view = load_view (trace, "mpi");

  assert_spans (trace, "mpi", "10-20:31 20-30:1 | 40-100:10");
  assert_kinds (trace, "mpi", "MPI_Send, MPI_Barrier, MPI_Allreduce, MPI_Init");
  g_assert_false (view->kinds[0].useful);
  g_assert_cmpint (view->info.span_noun, ==, TL_NOUN_CALL);
  g_assert_cmpstr (view->base->info.id, ==, "states");
}

static void
test_wide_numbers (void)
{
  g_autoptr (TlTrace) trace =
      load_with (ONE_THREAD EVENT "10:4294967306:18446744073709551614\n" EVENT "20:10:-5\n" EVENT
                                  "30:10:9007199254740993\n",
                 "EVENT_TYPE\n0 10 Wide\nVALUES\n18446744073709551614 Huge\n-5 Negative\n", NULL);

  assert_spans (trace, "event:10", "10-20:-2 20-30:-5 30-100:9007199254740993");
  assert_kinds (trace, "event:10", "Negative, Huge, Value 9007199254740993");
}

static void
test_every_length_of_value (void)
{
  g_autoptr (GString) text = g_string_new (ONE_THREAD);
  g_autoptr (GString) expected = g_string_new (NULL);
  g_autoptr (TlTrace) trace = NULL;

  for (guint i = 0; i < 126; i++) {
    gint64 value = (G_GINT64_CONSTANT (1) << i / 2) - 1 + (i % 2 == 1 || i == 0);

    g_string_append_printf (text, EVENT "%u:12345678:%" G_GINT64_FORMAT "\n", i, value);
    g_string_append_printf (expected, " %u-%u:%" G_GINT64_FORMAT, i, i + 1, value);
  }
  trace = load (g_string_append (text, EVENT "126:12345678:0\n")->str);
  assert_spans (trace, "event:12345678", expected->str + 1);
}

static void
test_precision (void)
{
  g_autoptr (TlTrace) trace = load_with (ONE_THREAD EVENT "10:7:12345:8:12345\n",
                                         "EVENT_TYPE\n0 7 Load\nPRECISION 2\n0 8 Later\n", NULL);

  assert_spans (trace, "event:7", "10-100:123.45");
  assert_spans (trace, "event:8", "10-100:12345");
  g_assert_cmpstr (tl_trace_find_view (trace, "event:7")->title, ==, "Load (7)");
}

static void
test_many_unnamed_values_are_a_quantity (void)
{
  g_autoptr (GString) text = g_string_new (ONE_THREAD);
  g_autoptr (TlTrace) trace = NULL;

  for (guint i = 1; i <= 1000; i++)
    g_string_append_printf (text, EVENT "%u:7:%u:8:%u\n", i, i, 1 + i % 5);
  trace = load (text->str);
  g_assert_cmpint (tl_trace_find_view (trace, "event:7")->measure, ==, TL_MEASURE_VALUE);
  g_assert_cmpint (tl_trace_find_view (trace, "event:8")->measure, ==, TL_MEASURE_NONE);
}

static void
test_menu (void)
{
  g_autoptr (TlTrace) plain = load (ONE_THREAD STATE "0:10:5\n");
  g_autoptr (TlTrace) rich =
      load (ONE_THREAD STATE "0:10:1\n" EVENT
                             "10:40000001:1:42000050:9:42000059:3:50000001:1:60000019:2:9:0\n");

  assert_listed (plain, "states");
  assert_listed (rich, "states mpi useful-duration ipc useful-instructions event:60000019 "
                       "rate:42000050 rate:42000059 event:50000001 event:40000001");
  g_assert_cmpstr (rich->default_view, ==, "states");
}

static void
test_default_without_useful_states (void)
{
  static const char *const cases[][2] = {
    { ONE_THREAD EVENT "1:40000001:1:5:1:6:1\n", "event:6" },
    { ONE_THREAD EVENT "1:6:1:50000001:1\n", "mpi" },
    { ONE_THREAD EVENT "1:40000001:1:42000050:8\n", "rate:42000050" },
    { ONE_THREAD STATE "0:100:1\n" EVENT "1:8000001:1:8000000:1\n", "event:8000000" },
    { "#Paraver (19/01/38 at 03:14):100_ns:0:1:1(1:1)\n" EVENT "1:6:1:13:11\n", "event:13" },
    { ONE_THREAD EVENT "1:6:0\n", "states" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++) {
    g_autoptr (TlTrace) trace = load_with (cases[i][0], "EVENT_TYPE\n0 6 A\nVALUES\n1 B\n", NULL);

    g_assert_cmpstr (trace->default_view, ==, cases[i][1]);
  }
}

static void
test_cancelled (void)
{
  g_autoptr (TlTrace) trace = load (ONE_THREAD NESTED);
  g_autoptr (GCancellable) cancellable = g_cancellable_new ();
  g_autoptr (GError) error = NULL;

  g_cancellable_cancel (cancellable);
  g_assert_null (tl_trace_load_view (trace, "event:7", cancellable, &error));
  g_assert_error (error, G_IO_ERROR, G_IO_ERROR_CANCELLED);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/paraver/events/last-value", test_last_value);
  g_test_add_func ("/paraver/events/simultaneous", test_simultaneous);
  g_test_add_func ("/paraver/events/stacked", test_stacked);
  g_test_add_func ("/paraver/events/unbalanced-stack", test_unbalanced_stack);
  g_test_add_func ("/paraver/events/deep-stack", test_deep_stack);
  g_test_add_func ("/paraver/events/alternatives", test_alternatives);
  g_test_add_func ("/paraver/events/mpi", test_mpi);
  g_test_add_func ("/paraver/events/wide-numbers", test_wide_numbers);
  g_test_add_func ("/paraver/events/every-length-of-value", test_every_length_of_value);
  g_test_add_func ("/paraver/events/precision", test_precision);
  g_test_add_func ("/paraver/events/many-unnamed-values-are-a-quantity",
                   test_many_unnamed_values_are_a_quantity);
  g_test_add_func ("/paraver/events/menu", test_menu);
  g_test_add_func ("/paraver/events/default-without-useful-states",
                   test_default_without_useful_states);
  g_test_add_func ("/paraver/events/cancelled", test_cancelled);
  return g_test_run ();
}
