/* “tracelane-cli path” and “tracelane-cli diff”. */
#include <json-glib/json-glib.h>

#include "../cli/harness.h"

#define DAGGER_DIR SHARED_DIR "/corpus/dagger"

static gint64
get_int (JsonObject *object, const char *key)
{
  return json_object_get_int_member (object, key);
}

static gboolean
has_edge (JsonArray *edges, gint64 from, gint64 to)
{
  for (guint i = 0; i < json_array_get_length (edges); i++) {
    JsonArray *edge = json_array_get_array_element (edges, i);

    if (json_array_get_int_element (edge, 0) == from && json_array_get_int_element (edge, 1) == to)
      return TRUE;
  }
  return FALSE;
}

/* Returns: (nullable): of the tasks that @waiter needs, or of all for NULL, the last to end */
static JsonObject *
find_last_task (JsonObject *run, JsonObject *waiter)
{
  JsonArray *tasks = json_object_get_array_member (run, "tasks");
  JsonArray *edges = json_object_get_array_member (run, "edges");
  JsonObject *last = NULL;

  for (guint i = 0; i < json_array_get_length (tasks); i++) {
    JsonObject *task = json_array_get_object_element (tasks, i);

    if ((last == NULL || get_int (task, "end_ns") > get_int (last, "end_ns")) &&
        (waiter == NULL || has_edge (edges, get_int (task, "id"), get_int (waiter, "id"))))
      last = task;
  }
  return last;
}

static gboolean
has_dependencies (JsonObject *run)
{
  JsonArray *tasks = json_object_get_array_member (run, "tasks");

  for (guint i = 0; i < json_array_get_length (tasks); i++)
    if (find_last_task (run, json_array_get_object_element (tasks, i)) != NULL)
      return TRUE;
  return FALSE;
}

/* Returns: how many steps the path has */
static guint
check_dagger_path (JsonObject *run, const char *file)
{
  g_autoptr (JsonNode) root =
      json_from_string (run_cli (0, "path '%s/data/%s' --json", DAGGER_DIR, file), NULL);
  JsonArray *spans = json_object_get_array_member (json_node_get_object (root), "spans");
  guint n_left = json_array_get_length (spans);
  JsonObject *last = find_last_task (run, NULL);
  JsonObject *first = last;

  if (!has_dependencies (run)) {
    g_assert_cmpuint (n_left, ==, 0);
    return 0;
  }
  for (JsonObject *task = last; task != NULL; task = find_last_task (run, task)) {
    JsonObject *span;

    g_assert_cmpuint (n_left, >, 0);
    span = json_array_get_object_element (spans, --n_left);
    g_assert_cmpstr (json_object_get_string_member (span, "name"), ==,
                     json_object_get_string_member (task, "name"));
    g_assert_cmpstr (json_object_get_string_member (span, "row"), ==,
                     json_object_get_string_member (task, "lane"));
    g_assert_cmpint (get_int (span, "start_ns"), ==, get_int (task, "start_ns"));
    g_assert_cmpint (get_int (span, "duration_ns"), ==,
                     get_int (task, "end_ns") - get_int (task, "start_ns"));
    first = task;
  }
  g_assert_cmpuint (n_left, ==, 0);
  g_assert_cmpint (get_int (json_node_get_object (root), "length_ns"), ==,
                   get_int (last, "end_ns") - get_int (first, "start_ns"));
  return json_array_get_length (spans);
}

static void
test_dagger (void)
{
  g_autoptr (JsonParser) parser = json_parser_new ();
  JsonObjectIter iter;
  const char *name;
  JsonNode *run;
  guint n_steps = 0;

  if (!json_parser_load_from_file (parser, DAGGER_DIR "/expected.json", NULL)) {
    g_test_skip ("The corpus is not there");
    return;
  }
  json_object_iter_init (&iter, json_object_get_object_member (
                                    json_node_get_object (json_parser_get_root (parser)), "runs"));
  while (json_object_iter_next (&iter, &name, &run)) {
    g_autofree char *file = g_strconcat (name, ".logs.json", NULL);

    n_steps += check_dagger_path (json_node_get_object (run), file);
  }
  g_assert_cmpuint (n_steps, >, 50);
}

/* Thread 2 waits from 200 to 700 for a message that thread 1 sends at 600. */
static void
test_messages (void)
{
  write_file ("run.prv", "#Paraver (01/01/2020 at 00:00):1000_ns:1(2):1:2(1:1,1:1)\n"
                         "1:1:1:1:1:0:600:1\n"
                         "1:2:1:2:1:0:200:1\n"
                         "1:2:1:2:1:200:700:3\n"
                         "2:2:1:2:1:200:50000001:2\n"
                         "1:1:1:1:1:600:650:4\n"
                         "3:1:1:1:1:600:610:2:1:2:1:200:700:8:1\n"
                         "1:2:1:2:1:700:1000:1\n"
                         "2:2:1:2:1:700:50000001:0\n");
  g_assert_cmpstr (run_cli (0, "path run.prv --csv"), ==,
                   "name,row,start_ns,duration_ns,wait_ns\n"
                   "Running,THREAD 1.1.1,0,600,0\n"
                   "Running,THREAD 1.2.1,700,300,100\n");
  g_assert_cmpstr (run_cli (0, "path run.prv --view mpi --csv --table names"), ==,
                   "name,spans,total_ns,share\nRunning,2,900,0.900000\n");
  assert_contains (run_cli (0, "path run.prv"), "takes 1.00 µs over 2 bursts, and 100 ns of that");

  assert_contains (run_cli (0, "path run.prv --table names"), "90.0 %");
  assert_lacks (run_cli (0, "path run.prv --table names"), "THREAD");
  assert_lacks (run_cli (0, "path run.prv --table spans"), "90.0 %");
  assert_contains (run_cli (0, "path run.prv --table spans --top 1"), "and 1 more");
  run_cli (2, "path run.prv --table names --json");
}

/* The first two tasks share a node, so no correction helps the message between them. */
static void
test_backwards (void)
{
  const char *output;

  write_file ("run.prv", "#Paraver (01/01/2020 at 00:00):1000_ns:2:1:3(1:1,1:1,1:2)\n"
                         "1:0:1:1:1:0:1000:1\n"
                         "3:0:1:1:1:600:600:0:1:2:1:100:200:8:1\n"
                         "3:0:1:1:1:700:700:0:1:3:1:100:200:8:1\n");
  assert_contains (run_cli (0, "path run.prv --json"), "not followed. Correct the clocks first.");
  output = run_cli (0, "path run.prv --json --correct-clocks");
  assert_contains (output, "1 message arrives before it leaves, and is not followed.\"");
  assert_contains (output, "With messages one way only");

  write_file ("run.prv", "#Paraver (01/01/2020 at 00:00):1000_ns:1:1:2(1:1,1:1)\n"
                         "1:0:1:1:1:0:1000:1\n"
                         "3:0:1:1:1:600:600:0:1:2:1:100:200:8:1\n");
  assert_contains (run_cli (0, "path run.prv --json"), "not followed.\"");
}

/* “main” starts “job” at 20 µs, and goes on until @main_end. */
static void
write_flow (int main_end)
{
  g_autofree char *text =
      g_strdup_printf ("[{'ph':'X','pid':1,'tid':1,'name':'main','ts':0,'dur':%d},"
                       "{'ph':'X','pid':1,'tid':2,'name':'job','ts':20,'dur':80},"
                       "{'ph':'s','pid':1,'tid':1,'id':1,'cat':'c','name':'f','ts':10},"
                       "{'ph':'f','bp':'e','pid':1,'tid':2,'id':1,'cat':'c','name':'f','ts':21}]",
                       main_end);

  write_file ("flow.json", g_strdelimit (text, "'", '"'));
}

static void
test_flows (void)
{
  write_flow (90);
  g_assert_cmpstr (run_cli (0, "path flow.json --csv --table names"), ==,
                   "name,spans,total_ns,share\njob,1,80000,0.800000\nmain,1,20000,0.200000\n");
  assert_lacks (run_cli (0, "path flow.json --json"), "whole path");
  write_flow (110);
  assert_contains (run_cli (0, "path flow.json --json"), "whole path");
}

static void
test_no_path (void)
{
  assert_contains (run_cli (0, "path run.json"), "no critical path");
  assert_contains (run_cli (0, "path run.json --json"), "\"spans\" : []");
  assert_contains (run_cli (0, "path run.json --json"), "no critical path");
}

static void
write_runs (void)
{
  write_file ("before.csv",
              "row,name,start_ns,end_ns\nA,same,0,100\nA,slower,100,300\nA,gone,950,1000\n");
  write_file ("after.csv", "row,name,start_ns,end_ns\nB,same,5000,5100\nB,slower,5100,5400\n"
                           "B,slower,5400,5600\nB,=new,5980,6050\n");
}

static void
test_diff (void)
{
  g_autoptr (JsonNode) root = NULL;
  g_autofree char *compact = NULL;

  write_runs ();
  root = json_from_string (run_cli (0, "diff before.csv after.csv --json"), NULL);
  compact = json_to_string (root, FALSE);
  g_assert_cmpstr (g_strdelimit (compact, "\"", '\''), ==,
                   "{'wall_ns':[1000,1050],'names':["
                   "{'name':'slower','spans':[1,2],'total_ns':[200,500]},"
                   "{'name':'=new','spans':[0,1],'total_ns':[0,70]},"
                   "{'name':'gone','spans':[1,0],'total_ns':[50,0]},"
                   "{'name':'same','spans':[1,1],'total_ns':[100,100]}],'warnings':[]}");
  assert_contains (
      run_cli (0, "diff before.csv after.csv --csv"),
      "slower,,200,500,300,1.500000,1,2,1,200,250,50\n'=new,new,0,70,70,,0,1,1,,70,\ngone,vanished,");
  assert_contains (run_cli (0, "diff before.csv after.csv"), "from 1.00 µs to 1.05 µs (+5.0 %)");
  assert_contains (run_cli (0, "diff before.csv after.csv"), "+300 ns");
  assert_contains (run_cli (0, "diff before.csv run.json --csv"), "load,new,");
}

static void
test_fail_above (void)
{
  write_runs ();
  run_cli (0, "diff before.csv after.csv --fail-above 5");
  run_cli (0, "diff after.csv before.csv --fail-above 0");
  assert_contains (run_cli (3, "diff before.csv after.csv --fail-above 4.99 --json"), "+5.0 %");
  assert_contains (run_cli (2, "diff before.csv after.csv --fail-above much"), "much");
  assert_contains (run_cli (2, "diff before.csv"), "two trace files");
  assert_contains (run_cli (1, "diff before.csv lost.csv"), "lost.csv");
  if (use_german ())
    run_cli (3, "diff before.csv after.csv --fail-above 4.99");
}

static void
test_empty_run (void)
{
  write_file ("empty.json", "[\n{}]\n");
  assert_contains (run_cli (0, "diff run.json empty.json --fail-above 5 --json"),
                   "empty.json: This run has nothing to compare.");
  assert_lacks (run_cli (0, "diff run.json run.json --json"), "nothing to compare");
}

static void
test_heavy_hitters (void)
{
  write_file ("before.log", "SystemDS Statistics:\nTotal elapsed time:\t\t2.000 sec.\n"
                            "Heavy hitter instructions:\n #  Instruction  Time(s)  Count\n"
                            " 1  ba+*           1.500     10\n 2  rand           0.100      1\n");
  write_file ("after.log", "SystemDS Statistics:\nTotal elapsed time:\t\t2.500 sec.\n"
                           "Heavy hitter instructions:\n #  Instruction  Time(s)  Count\n"
                           " 1  ba+*           1.250     10\n 2  tsmm           0.900      3\n");
  assert_contains (run_cli (0, "diff before.log after.log --csv"),
                   "\ntsmm,new,0,900000000,900000000,,0,3,3,,300000000,\n"
                   "ba+*,,1500000000,1250000000,-250000000,");
  assert_contains (run_cli (3, "diff before.log after.log --fail-above 24"), "+25.0 %");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  harness_add_test ("/path/dagger", test_dagger);
  harness_add_test ("/path/messages", test_messages);
  harness_add_test ("/path/backwards", test_backwards);
  harness_add_test ("/path/flows", test_flows);
  harness_add_test ("/path/none", test_no_path);
  harness_add_test ("/diff/names", test_diff);
  harness_add_test ("/diff/fail-above", test_fail_above);
  harness_add_test ("/diff/empty-run", test_empty_run);
  harness_add_test ("/diff/heavy-hitters", test_heavy_hitters);
  return g_test_run ();
}
