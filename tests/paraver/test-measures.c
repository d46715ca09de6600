#include "fixture.h"

#define READING(time, instructions, cycles) \
  EVENT #time ":42000050:" #instructions ":42000059:" #cycles "\n"

/* Two Running bursts with a wait between them. A sample falls inside the second. */
static const char run[] = ONE_THREAD "1:0:1:1:1:10:30:1\n"
                                     "1:0:1:1:1:30:40:5\n"
                                     "1:0:1:1:1:40:90:1\n"
                                     "2:0:1:1:1:10:42000050:0:42000059:0\n"
                                     "2:0:1:1:1:30:42000050:60:42000059:40\n"
                                     "2:0:1:1:1:40:42000050:5:42000059:20\n"
                                     "2:0:1:1:1:50:42000050:10:42000059:20\n"
                                     "2:0:1:1:1:90:42000050:160:42000059:80\n";

static void
test_useful_duration (void)
{
  g_autoptr (TlTrace) trace = load (run);

  assert_spans (trace, "useful-duration", "10-30:20 40-90:50");
}

static void
test_useful_instructions (void)
{
  g_autoptr (TlTrace) trace = load (run);

  assert_spans (trace, "useful-instructions", "10-30:60 40-50:10 50-90:160");
}

static void
test_ipc (void)
{
  g_autoptr (TlTrace) trace = load (run);

  assert_spans (trace, "ipc", "10-30:1.5 40-50:0.5 50-90:2");
}

static void
test_ipc_without_cycles (void)
{
  g_autoptr (TlTrace) trace =
      load (ONE_THREAD STATE "0:100:1\n" READING (10, 5, 0) READING (20, 6, 2));

  assert_spans (trace, "ipc", "10-20:3");
}

static void
test_reading_that_covers_two_bursts (void)
{
  g_autoptr (TlTrace) trace =
      load (ONE_THREAD STATE "0:10:1\n" STATE "20:30:1\n" READING (40, 8, 4));

  assert_spans (trace, "ipc", "0-10:2 20-30:2");
}

static void
test_rate (void)
{
  g_autoptr (TlTrace) trace = load (run);

  assert_spans (trace, "rate:42000050",
                "10-30:3000000000 30-40:500000000 40-50:1000000000 50-90:4000000000");
  g_assert_cmpstr (tl_trace_find_view (trace, "rate:42000050")->unit, ==, "/s");
}

static void
test_rate_in_microseconds (void)
{
  g_autoptr (TlTrace) trace = load (DATE "100:0:1:1(1:1)\n" READING (10, 5, 1));

  assert_spans (trace, "rate:42000050", "0-10000:500000");
}

static void
test_changing_counter_sets (void)
{
  g_autoptr (TlTrace) trace = load (ONE_THREAD "2:0:1:1:1:0:41999999:1\n"
                                               "2:0:1:1:1:10:42000001:10:41999999:2\n"
                                               "2:0:1:1:1:50:42000002:40:41999999:1\n"
                                               "2:0:1:1:1:60:42000001:20\n");

  assert_spans (trace, "rate:42000001", "0-10:1000000000 50-60:2000000000");
  assert_spans (trace, "rate:42000002", "10-50:1000000000");
}

static void
test_first_reading_after_a_cut (void)
{
  g_autoptr (TlTrace) trace = load_with (
      run, PLAIN_PCF, "<config><cutter><minimum_time>45</minimum_time></cutter></config>");

  assert_spans (trace, "rate:42000050", "50-90:4000000000");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/paraver/measures/useful-duration", test_useful_duration);
  g_test_add_func ("/paraver/measures/useful-instructions", test_useful_instructions);
  g_test_add_func ("/paraver/measures/ipc", test_ipc);
  g_test_add_func ("/paraver/measures/ipc-without-cycles", test_ipc_without_cycles);
  g_test_add_func ("/paraver/measures/reading-that-covers-two-bursts",
                   test_reading_that_covers_two_bursts);
  g_test_add_func ("/paraver/measures/rate", test_rate);
  g_test_add_func ("/paraver/measures/rate-in-microseconds", test_rate_in_microseconds);
  g_test_add_func ("/paraver/measures/changing-counter-sets", test_changing_counter_sets);
  g_test_add_func ("/paraver/measures/first-reading-after-a-cut", test_first_reading_after_a_cut);
  return g_test_run ();
}
