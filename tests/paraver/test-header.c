#include "fixture.h"

#define BODY "\n" STATE "1:2:1\n"

static const char *
get_fact (const TlTrace *trace, const char *title)
{
  for (guint i = 0; i < trace->facts->len; i++)
    if (g_str_equal (g_array_index (trace->facts, TlFact, i).title, title))
      return g_array_index (trace->facts, TlFact, i).value;
  return NULL;
}

static void
test_units (void)
{
  static const struct {
    const char *duration;
    gint64 unit;
  } cases[] = {
    { "10_ns", 1 },       { "0000000000000000000000010_ns", 1 },
    { "10", 1000 },       { "10_us", 1000 },
    { "10_other", 1000 }, { "10_ms", 1000000 },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++) {
    g_autofree char *text = g_strconcat (DATE, cases[i].duration, ":0:1:1(1:1)" BODY, NULL);
    g_autoptr (TlTrace) trace = load (text);
    g_autoptr (TlView) view = load_view (trace, "states");

    assert_extent (trace, 0, 10 * cases[i].unit);
    g_assert_cmpint (view->lanes[0].starts[0], ==, cases[i].unit);
  }
}

static void
test_nodes_of_one_cpu (void)
{
  g_autoptr (TlTrace) trace = load (DATE "9_ns:4000000000:1:1(1:3)\n"
                                         "1:3:1:1:1:1:2:1\n"
                                         "1:2:1:1:1:3:4:1\n");

  assert_spans (trace, "states", "1-2:1");
  assert_warnings (trace, "*line 3*not on the node*");
}

static void
test_groups (void)
{
  static const char *const cases[][2] = {
    { "1(2):1:2(1:1,1:1)", "THREAD 1.1.1, THREAD 1.2.1" },
    { "0:1:1(2:0)", "THREAD 1.1.1, THREAD 1.1.2" },
    { "0:1:2(2:1,1:2)", "TASK 1.1/THREAD 1.1.1, TASK 1.1/THREAD 1.1.2, TASK 1.2/THREAD 1.2.1" },
    { "2:1:3(1:2,1:2,1:1)", "NODE 2/THREAD 1.1.1, NODE 2/THREAD 1.2.1, NODE 1/THREAD 1.3.1" },
    { "2:1:3(1:1,1:2,1:1)", "THREAD 1.1.1, THREAD 1.2.1, THREAD 1.3.1" },
    { "1:2:1(1:1),1(1:1),0", "APPL 1/THREAD 1.1.1, APPL 2/THREAD 2.1.1" },
    { "2:2:2(1:1,1:2):1(2:1)",
      "APPL 1/NODE 1/TASK 1.1/THREAD 1.1.1, APPL 1/NODE 2/TASK 1.2/THREAD 1.2.1, "
      "APPL 2/NODE 1/TASK 2.1/THREAD 2.1.1, APPL 2/NODE 1/TASK 2.1/THREAD 2.1.2" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++) {
    g_autofree char *text = g_strconcat (DATE "9_ns:", cases[i][0], BODY, NULL);
    g_autoptr (TlTrace) trace = load (text);

    assert_rows (trace, cases[i][1]);
  }
}

static void
test_refused (void)
{
  static const char *const cases[][2] = {
    { "#PARAVER (1/1/24 at 1:1):9:0:1:1(1:1)" BODY, "*does not start with “#Paraver”" },
    { "#Paraver (1/1/24 at 1:1" BODY, "*ends where it should have “)”" },
    { DATE "x:0:1:1(1:1)" BODY, "*column 32 should have the duration" },
    { DATE "9.5_ns:0:1:1(1:1)" BODY, "*should have a unit*" },
    { DATE "99999999999999999999999_ns:0:1:1(1:1)" BODY, "*146 years" },
    { DATE "9:2(4):1:1(1:1)" BODY, "*number of nodes is 2, but their list has 1" },
    { DATE "9:0:1:1(1:1)\r" STATE "1:2:1\r", "*carriage returns*" },
    { DATE "9:0:0" BODY, "*no applications" },
    { DATE "9:0:1:0()" BODY, "*application 1 has no tasks" },
    { DATE "9:1(1):1:2(1:1,0:0)" BODY, "*task 2 of application 1 has no threads" },
    { DATE "9:1(1):1:1(1:0)" BODY, "*node outside 1 to 1" },
    { DATE "9:1(1):1:1(1:2)" BODY, "*node outside 1 to 1" },
    { DATE "9:0:1:4000000000000(1:1)" BODY, "*but their list has 1" },
    { DATE "9:0:4000000000000:1(1:1)" BODY, "*ends where it should have “:”" },
    { DATE "9:0:1:1(1:1):1(1:1)" BODY, "*should have the end of the line" },
    { DATE "9:0:1:1(1:1),2\nc:1:1:1:1" BODY, "Line 3 should be communicator 2 of the 2 *" },
    { DATE "9:0:1:1(1:1),1\n", "Line 2 should be communicator 1 *" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    assert_refused (cases[i][0], NULL, TL_ERROR_INVALID, cases[i][1]);
}

static void
test_too_many_threads (void)
{
  assert_refused (DATE "9:0:1:2(4194304:1,1:1)" BODY, NULL, TL_ERROR_LIMIT, "*more than * threads");
  assert_refused (DATE "9:0:1:1(18446744073709551617:1)" BODY, NULL, TL_ERROR_LIMIT, "*threads");
}

static void
test_communicators_and_cuts (void)
{
  g_autoptr (TlTrace) trace = load (DATE "9:0:1:1(1:1),3\n"
                                         "c:1:1:1:-1\nC:1:2:1:1\ni:1:3:1:1:2:1\n"
                                         "#20240101000000:CUTTER:ORIGINAL:\"a:b.prv\":30:31:90\n"
                                         "#20240102000000:CUTTER:RUNAPP:\"c.prv\":4:4:13" BODY);

  assert_warnings (trace, "");
  g_assert_cmpstr (get_fact (trace, "Date"), ==, "01/02/2024 at 10:30");
  g_assert_cmpstr (get_fact (trace, "Cut from"), ==, "a:b.prv");
  g_assert_cmpstr (get_fact (trace, "Start in the uncut trace"), ==, "34000 ns");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/paraver/header/units", test_units);
  g_test_add_func ("/paraver/header/nodes-of-one-cpu", test_nodes_of_one_cpu);
  g_test_add_func ("/paraver/header/groups", test_groups);
  g_test_add_func ("/paraver/header/refused", test_refused);
  g_test_add_func ("/paraver/header/too-many-threads", test_too_many_threads);
  g_test_add_func ("/paraver/header/communicators-and-cuts", test_communicators_and_cuts);
  return g_test_run ();
}
