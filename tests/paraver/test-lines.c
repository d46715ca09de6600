#include "fixture.h"

/* Task 1 runs on node 1, with CPUs 1 and 2; task 2 on node 2, with CPU 3. */
#define TWO_NODES DATE "100_ns:2(2,1):1:2(1:1,1:2)\n"
#define GOOD_LINE "1:2:1:1:1:0:10:1\n"

static void
test_dropped (void)
{
  static const char *const cases[][2] = {
    { "1:0:2:1:1:20:30:1", "thread is not in the header" },
    { "1:0:1:3:1:20:30:1", "thread is not in the header" },
    { "1:0:1:1:2:20:30:1", "thread is not in the header" },
    { "1:0:1:0:1:20:30:1", "thread is not in the header" },
    { "1:0:1:18446744073709551617:1:20:30:1", "thread is not in the header" },
    { "1:4:1:1:1:20:30:1", "CPU is not in the header" },
    { "1:3:1:1:1:20:30:1", "CPU is not on the node*" },
    { "2:2:1:2:1:20:7:1", "CPU is not on the node*" },
    { "3:1:1:1:1:1:2:1:1:2:1:3:4:8:0", "CPU is not on the node*" },
    { "3:1:1:1:1:1:2:3:1:2:2:3:4:8:0", "thread is not in the header" },
    { "1:1:1:1:1:20:30", "fields are missing" },
    { "1:1:1:1:1:20:30:", "fields are missing" },
    { "2:1:1:1:1:20", "fields are missing" },
    { "3:1:1:1:1:1:2:3:1:2:1:3:4:8", "fields are missing" },
    { "1", "fields are missing" },
    { "1:1:1:1:1:-20:30:1", "minus sign" },
    { "1:1:1:1:1:20:30:-1", "minus sign" },
    { "1:-1:1:1:1:20:30:1", "minus sign" },
    { "3:1:1:1:1:1:2:3:1:2:1:3:-4:8:0", "minus sign" },
    { "1:1:1:1:1:20:4611686018427387904:1", "146 years" },
    { "2:1:1:1:1:18446744073709551636:7:1", "146 years" },
    { "c:1:1:2:1:2", "not a state, an event or a message" },
    { "d:1:2", "not a state, an event or a message" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++) {
    g_autofree char *text = g_strconcat (TWO_NODES GOOD_LINE, cases[i][0], "\n" GOOD_LINE, NULL);
    g_autofree char *warning =
        g_strconcat ("1 line was left out (line 3): *", cases[i][1], ".", NULL);
    g_autoptr (TlTrace) trace = load (text);
    g_autoptr (TlView) view = load_view (trace, "states");

    assert_warnings (trace, warning);
    assert_spans (trace, "states", "0-10:1 |");
    g_assert_cmpuint (view->n_links, ==, 0);
    g_assert_null (tl_trace_find_view (trace, "event:7"));
  }
}

static void
test_counted_by_cause (void)
{
  g_autoptr (TlTrace) trace = load (DATE "100_ns:0:1:1(1:1),1\n"
                                         "c:1:1:1:1\n"
                                         "\n"
                                         "1:1:1:1:1:0:10:1\n"
                                         "1:0:1:1:1:0:10:1\n"
                                         "junk\n"
                                         "2:1:1:1:1:0:7:1\n");

  assert_warnings (trace,
                   "1 line was left out (line 6): it is not a state*\n"
                   "2 lines were left out (the first is line 4): the CPU is not in the header.");
}

static void
test_time_overflows_with_its_unit (void)
{
  g_autoptr (TlTrace) trace =
      load (DATE "1_ms:0:1:1(1:1)\n" STATE "0:1:1\n" STATE "1:9000000000000:1\n");

  assert_warnings (trace, "1 line was left out (line 3): a time is more than 146 years.");
  assert_extent (trace, 0, 1000000);
}

static void
test_broken_pair (void)
{
  g_autoptr (TlTrace) trace = load (ONE_THREAD EVENT "10:7:1:8\n" EVENT "20:7:2:-8:1:7:3\n");

  assert_spans (trace, "event:7", "10-20:1 20-100:2");
  g_assert_null (tl_trace_find_view (trace, "event:8"));
  assert_warnings (trace, "The ends of 2 lines were left out (the first is line 2): *");
}

static void
test_tolerated (void)
{
  g_autoptr (TlTrace) trace = load ("\xef\xbb\xbf\r\n" DATE "100_ns:0:1:1(1:1),1\r\n"
                                    "\r\n"
                                    "c:1:1:1:1\r\n"
                                    "# a comment\r\n"
                                    "1:0:1:1:1:0:10:1:extra:fields\r\n"
                                    "  \r\n"
                                    "4:0:1:1:1:5:1:0:0:0:0\r\n"
                                    "2:0:1:1:1:00000000000000000000000010:7:1:\r\n"
                                    "2:0:1:1:1:20:7:0   \r\n"
                                    "1:0:1:1:1:50:100:5");

  assert_spans (trace, "states", "0-10:1 50-100:5");
  assert_spans (trace, "event:7", "10-20:1");
  assert_warnings (trace, "");
}

static void
test_other_separators (void)
{
  g_autoptr (TlTrace) trace = load (ONE_THREAD STATE "10:70.5:1\n" EVENT ":7:1\n");

  assert_spans (trace, "states", "10-70:5");
  assert_spans (trace, "event:7", "0-100:1");
  assert_warnings (trace, "2 lines may have been misread (the first is line 2): *");
}

static void
test_cut_short (void)
{
  static const char whole[] = ONE_THREAD STATE "0:20:1\n" STATE "20:40:13\n";
  gsize last_line = strlen (ONE_THREAD STATE "0:20:1\n");

  for (gsize length = last_line + 1; length < strlen (whole); length++) {
    g_autofree char *text = g_strndup (whole, length);
    g_autoptr (TlTrace) trace = load (text);

    assert_warnings (trace, "*The file may be cut short: it stops in line 3,*");
  }
}

static void
test_long_line (void)
{
  g_autoptr (GString) text = g_string_new (ONE_THREAD EVENT "10");
  g_autoptr (TlTrace) trace = NULL;

  for (guint i = 1; i <= 300000; i++)
    g_string_append_printf (text, ":7:%u", i);
  trace = load (g_string_append (text, "\n" EVENT "20:7:0\n")->str);
  assert_spans (trace, "event:7", "10-20:300000");
}

static void
test_no_valid_record (void)
{
  assert_refused (ONE_THREAD "# nothing\n", NULL, TL_ERROR_INVALID, "*no records");
  assert_refused (ONE_THREAD "1:0:1:2:1:0:10:1\n", NULL, TL_ERROR_INVALID,
                  "*no valid record*line 2*not in the header.");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/paraver/lines/dropped", test_dropped);
  g_test_add_func ("/paraver/lines/counted-by-cause", test_counted_by_cause);
  g_test_add_func ("/paraver/lines/time-overflows-with-its-unit",
                   test_time_overflows_with_its_unit);
  g_test_add_func ("/paraver/lines/broken-pair", test_broken_pair);
  g_test_add_func ("/paraver/lines/tolerated", test_tolerated);
  g_test_add_func ("/paraver/lines/other-separators", test_other_separators);
  g_test_add_func ("/paraver/lines/cut-short", test_cut_short);
  g_test_add_func ("/paraver/lines/long-line", test_long_line);
  g_test_add_func ("/paraver/lines/no-valid-record", test_no_valid_record);
  return g_test_run ();
}
