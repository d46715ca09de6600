/* Both kinds of JSON, as Taskflow writes them and as other tools leave them. */

#include "support.h"

#include "tl-registry.h"

/* In these, ' stands for " to keep the text legible. */
#define EXECUTOR(name) \
  "{'executor':'0','data':[{'worker':0,'level':0,'data':[{'span':[1,2],'name':'" name \
  "','type':'static'}]}]}"
#define EVENT(name, ts, dur) \
  "{'cat':'ChromeObserver','name':'" name "','ph':'X','pid':1,'tid':0,'ts':" #ts ",'dur':" #dur "}"

#define ONE_TASK(name) "E0.W0/0 1000-2000 static " name "\n"

typedef struct {
  const char *id;
  const char *json;
  const char *tasks;
  const char *warning;
} Case;

static const Case cases[] = {
  { "empty-array", "[]\n", "" },
  { "idle-executor", "{}\n", "" },
  { "idle-first", "[\n{}\n," EXECUTOR ("a\\b") "\n]\n", "E1.W0/0 1000-2000 static a\\b\n" },
  { "windows", "\xef\xbb\xbf\r\n[\r\n\r\n" EXECUTOR ("C:\\new") "\r\n]\r\n\r\n",
    ONE_TASK ("C:\\new") },
  { "joined-files", EXECUTOR ("a") "\n" EXECUTOR ("b") "\n",
    ONE_TASK ("a") "E1.W0/0 1000-2000 static b\n", "cannot be aligned" },
  { "any-order",
    "[ { 'data': [ { 'data': [ { 'type': 'novel', 'more': { 'span': [ 0, [] ] }, 'name': 'b',\n"
    "'span': [ 7, 8 ] }, { 'span': [ 3, 4 ] } ], 'level': 1, 'worker': 10 },\n"
    "{ 'worker': 'worker 9', 'data': [ { 'name': 'a', 'span': [ 1, 2 ], 'type': 'async' } ] } ],\n"
    "'executor': 0 } ]",
    "E0.W9/0 1000-2000 async a\nE0.W10/1 3000-4000 untyped \nE0.W10/1 7000-8000 novel b\n" },
  { "fractions",
    "{'executor':0,'data':[{'worker':1.0,'data':[{'span':[0.001,1.5e3]},"
    "{'span':['2000',900000000000000.001]}]}]}",
    "E0.W1/0 1-1500000 untyped \nE0.W1/0 2000000-900000000000000001 untyped \n" },
  { "unusable-tasks",
    "{'executor':0,'data':[{'worker':0,'data':[{'span':[2,1]},{'span':[1]},{'span':[1,2,3]},"
    "{'span':[1,1e99]},null,{'span':[1,2],'type':'static'}]},{'data':[{'span':[1,2]}]}]}",
    ONE_TASK (""), "6 tasks were left out" },
  { "raw-quotes", EXECUTOR ("','name':'x\\"), ONE_TASK ("\",\"name\":\"x\\") },
  { "valid-and-wrong", "[\n" EXECUTOR ("\\\\host\\tmp") "\n]\n", ONE_TASK ("\\\\host\\tmp") },
  { "valid-and-doubtful", EXECUTOR ("C:\\new"), ONE_TASK ("C:\\new"), "Backslashes" },
  { "rewritten-array", "[" EXECUTOR ("a\\nb") "]", ONE_TASK ("a\nb") },
  { "rewritten-object", EXECUTOR ("\\'\\u00e9\\'\\t"), ONE_TASK ("\"é\"\t") },
  { "trailing-text", EXECUTOR ("a") "\ndone\n", ONE_TASK ("a"), "damaged at byte 100" },
  { "chrome-levels",
    "[" EVENT ("instant", 10, 0) "," EVENT ("leaf", 10, 2) "," EVENT ("middle", 10, 5) "," EVENT (
        "late", 16, 5) "," EVENT ("root", 10, 10) "," EVENT ("next", 30, 1) "]",
    "E0.W0/0 10000-10000 untyped instant\nE0.W0/0 10000-20000 untyped root\n"
    "E0.W0/0 30000-31000 untyped next\nE0.W0/1 10000-15000 untyped middle\n"
    "E0.W0/1 16000-21000 untyped late\nE0.W0/2 10000-12000 untyped leaf\n" },
  { "chrome-sorted-by-start", "[" EVENT ("root", 1, 9) "," EVENT ("leaf", 2, 1) "]",
    "E0.W0/0 1000-10000 untyped root\nE0.W0/1 2000-3000 untyped leaf\n" },
  { "chrome-rewritten",
    "[\n {'args': {'tid': 7}, 'dur': 0.5, 'name': 'a\\tb', 'cat': 'ChromeTracingObserver',"
    " 'tid': 3, 'ts': 1},\n {'ph': 'M', 'name': 'thread_name'},\n {'tid': 3, 'ts': 5}\n]",
    "E0.W3/0 1000-1500 untyped a\tb\n", "1 task was left out" },
};

static char *
requote (const char *json)
{
  return g_strdelimit (g_strdup (json), "'", '"');
}

static void
test_case (gconstpointer data)
{
  const Case *expected = data;
  g_autofree char *json = requote (expected->json);
  g_autoptr (TlTrace) trace = load_text (json);

  assert_tasks (trace, expected->tasks);
  assert_warning (trace, expected->warning);
}

static void
test_foreign (void)
{
  static const char *const others[] = {
    "[{'cat':'gc','name':'a','ph':'X','pid':1,'tid':0,'ts':1,'dur':1}]",
    "[{},{'name':'a','ph':'B','args':{'executor':1,'cat':'ChromeObserver'}}]",
    "{'traceEvents':[" EVENT ("a", 1, 1) "]}",
    "{'data':[1,2]}",
    "[1,2]",
    "[[]]",
    "'executor'",
  };

  for (gsize i = 0; i < G_N_ELEMENTS (others); i++) {
    g_autofree char *json = requote (others[i]);
    TlProbe probe = { sizeof probe, "other.json", (const guint8 *) json, strlen (json), TRUE };

    g_assert_cmpint (tl_registry_find ("taskflow")->probe (&probe), ==, TL_PROBE_NO);
  }
}

static void
test_no_data (void)
{
  const char *json = "{\"executor\": \"local\", \"cores\": 4}";

  assert_refused (json, strlen (json), NULL, TL_ERROR_INVALID, "no “data”");
}

/* Repairs fall on the edges of the read buffer, and the one name that proves the file unescaped
 * comes last. */
static void
test_long_repair (void)
{
  const guint n_tasks = 40000;
  g_autoptr (GString) json = g_string_new ("[");
  g_autoptr (GString) expected = g_string_new (NULL);
  g_autoptr (TlTrace) trace = NULL;

  for (guint i = 0; i < n_tasks; i++) {
    g_autofree char *name =
        g_strdup_printf ("%.*s\\n%s", i % 13, "abcdefghijklm", i + 1 == n_tasks ? "\"" : "");

    g_string_append_printf (json,
                            "%s{\"cat\":\"ExecutorObserver\",\"name\":\"%s\",\"ph\":\"X\","
                            "\"pid\":1,\"tid\":0,\"ts\":%u,\"dur\":0}",
                            i > 0 && i < n_tasks / 4 ? "," : "", name, i + 1);
    g_string_append_printf (expected, "E0.W0/0 %u000-%u000 untyped %s\n", i + 1, i + 1, name);
  }
  g_string_append (json, "]\n");

  trace = load (json, NULL);
  assert_warning (trace, NULL);
  assert_tasks (trace, expected->str);
}

/* Sorted keys put the executor's id beyond what a probe sees, and the worker after its tasks. */
static void
test_long_sorted (void)
{
  g_autoptr (GString) json = g_string_new ("[{\"data\": [{\"data\": [");
  g_autoptr (TlTrace) trace = NULL;

  for (guint i = 0; i < 20000; i++)
    g_string_append_printf (json, "%s{\"span\": [%u, %u], \"type\": \"static\"}", i > 0 ? ", " : "",
                            i, i + 1);
  g_string_append (json, "], \"level\": 2, \"worker\": 5}], \"executor\": \"0\"}]");

  trace = load (json, NULL);
  assert_rows (trace, "E0.W5");
  assert_kinds (trace, "static=20000");
  g_assert_cmpuint (get_view (trace)->n_lanes, ==, 1);
  g_assert_cmpuint (get_view (trace)->lanes[0].level, ==, 2);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++) {
    g_autofree char *path = g_strconcat ("/taskflow/json/", cases[i].id, NULL);

    g_test_add_data_func (path, &cases[i], test_case);
  }
  g_test_add_func ("/taskflow/json/foreign", test_foreign);
  g_test_add_func ("/taskflow/json/no-data", test_no_data);
  g_test_add_func ("/taskflow/json/long-repair", test_long_repair);
  g_test_add_func ("/taskflow/json/long-sorted", test_long_sorted);
  return g_test_run ();
}
