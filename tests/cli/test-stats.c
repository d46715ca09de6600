#include <json-glib/json-glib.h>

#include "harness.h"

/* @expected lists what the JSONPath @path finds in @json. */
static void
assert_json (const char *json, const char *path, const char *expected)
{
  g_autoptr (JsonNode) root = json_from_string (json, NULL);
  g_autoptr (JsonNode) found = json_path_query (path, root, NULL);
  g_autofree char *text = json_to_string (found, FALSE);

  g_assert_cmpstr (g_strdelimit (text, "\"", '\''), ==, expected);
}

static void
test_whole (void)
{
  static const char *const values[][2] = {
    { "$.format", "['taskflow']" },
    { "$.view", "['tasks']" },
    { "$.start_ns", "[100000]" },
    { "$.end_ns", "[500000]" },
    { "$.spans", "[4]" },
    { "$.total_ns", "[560000]" },
    { "$.links", "[0]" },
    { "$.rows[*].name", "['E0.W0','E0.W1']" },
    { "$.rows[*].lanes", "[2,1]" },
    { "$.rows[*].spans", "[3,1]" },
    { "$.rows[*].total_ns", "[360000,200000]" },
    { "$.rows[*].busy_ns", "[300000,200000]" },
    { "$.groups[*].peak", "[2]" },
    { "$.kinds[*].name", "['static','condition']" },
    { "$.kinds[*].value", "[null,null]" },
    { "$.names[*].name", "['load','check','solve']" },
    { "$.names[*].self_ns", "[140000,200000,160000]" },
    { "$.names[*].mean_ns", "[200000,200000,80000]" },
    { "$.longest[*].row", "['E0.W0','E0.W1','E0.W0','E0.W0']" },
    { "$.longest[*].level", "[0,0,0,1]" },
    { "$.longest[*].start_ns", "[100000,200000,400000,120000]" },
    { "$.efficiency.communication_efficiency", "[0.75]" },
    { "$.efficiency.parallel_efficiency", "[0.625]" },
    { "$.warnings", "[[]]" },
  };
  const char *json = run_cli (0, "stats --json run.json");

  for (gsize i = 0; i < G_N_ELEMENTS (values); i++)
    assert_json (json, values[i][0], values[i][1]);
  assert_json (run_cli (0, "info --json run.json"), "$.row_count", "[2]");
  assert_contains (run_cli (0, "readers"), "taskflow");
}

static void
test_selection (void)
{
  const char *json = run_cli (0, "stats --json --from 150us --to 0.3ms run.json");

  assert_json (json, "$.start_ns", "[250000]");
  assert_json (json, "$.rows[*].total_ns", "[50000,150000]");
  assert_json (json, "$.longest[*].duration_ns", "[200000,200000]");
  assert_json (run_cli (0, "stats --json --to 1s run.json"), "$.end_ns", "[500000]");
  assert_json (run_cli (0, "stats --json --rows '*.W1' run.json"), "$.names[*].name", "['check']");
  assert_json (run_cli (0, "stats --json --top 1 run.json"), "$.longest[*].name", "['load']");
}

static void
test_empty (void)
{
  write_file ("empty.json", "[{\"executor\":\"0\",\"data\":[]}]");
  assert_json (run_cli (0, "stats --json empty.json"), "$.spans", "[0]");
  assert_json (run_cli (0, "stats --json empty.json"), "$.efficiency", "[null]");
}

static void
test_statuses (void)
{
  static const char *const misuses[] = {
    "",
    "frobnicate",
    "stats",
    "stats run.json run.json",
    "stats --loud run.json",
    "stats --from 5 run.json",
    "stats --from 1s run.json",
    "stats --from 2us --to 1us run.json",
    "stats --top -1 run.json",
    "stats --rows none run.json",
    "stats --csv --json run.json",
    "stats --view none run.json",
    "stats --reader none run.json",
  };

  for (gsize i = 0; i < G_N_ELEMENTS (misuses); i++)
    run_cli (2, "%s", misuses[i]);
  write_file ("prose.json", "Not a trace.\n");
  assert_contains (run_cli (1, "stats prose.json"), "prose.json");
  assert_contains (run_cli (1, "stats missing.json"), "missing.json");
  run_cli (1, "stats .");
}

static void
test_csv (void)
{
  static const char *const lines[] = {
    "\n'=1+1,", "\n'+1,", "\n'-1,", "\n'@A1,", "\n' =1,", "\n\\t=1,", "\n\"a,\"\"b\"\"\",",
  };
  const char *csv;

  assert_contains (run_cli (0, "stats --csv run.json"),
                   "\nE0.W0,3,360000,300000,60000,120000,200000,0.750000,2,300000\n");
  write_names ("names.json",
               (const char *[]){ "=1+1", "+1", "-1", "@A1", " =1", "\\t=1", "a,\\\"b\\\"", NULL });
  csv = run_cli (0, "stats --csv --table names names.json");
  for (gsize i = 0; i < G_N_ELEMENTS (lines); i++)
    assert_contains (csv, lines[i]);
}

static void
assert_printable (const char *text)
{
  g_assert_true (g_utf8_validate (text, -1, NULL));
  for (; *text != '\0'; text = g_utf8_next_char (text))
    g_assert_true (*text == '\n' || !g_unichar_iscntrl (g_utf8_get_char (text)));
}

static void
test_control_characters (void)
{
  const char *json;

  write_names ("names.json", (const char *[]){ "a\\u001b[2J", "b\\u001f", "c\\u009b", "d\\u007f\\r",
                                               "e\xff", NULL });
  assert_contains (run_cli (0, "stats names.json"), "a\\x1b[2J");
  assert_printable (run_cli (0, "stats names.json"));
  assert_printable (run_cli (0, "stats --csv --table longest names.json"));
  assert_printable (run_cli (1, "stats '\x1b[2J.json'"));

  json = run_cli (0, "stats --json names.json");
  assert_contains (json, "\"b\\u001f\"");
  assert_contains (json, "\"e\xef\xbf\xbd\"");
  assert_json (json, "$.spans", "[5]");
  assert_lacks (json, "\x1b");
}

static void
test_locale (void)
{
  const char *json = run_cli (0, "stats --json --from 0.05ms run.json");
  const char *csv = run_cli (0, "stats --csv run.json");

  if (use_german ()) {
    g_assert_cmpstr (run_cli (0, "stats --json --from 0.05ms run.json"), ==, json);
    g_assert_cmpstr (run_cli (0, "stats --csv run.json"), ==, csv);
  }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  harness_add_test ("/stats/whole", test_whole);
  harness_add_test ("/stats/selection", test_selection);
  harness_add_test ("/stats/empty", test_empty);
  harness_add_test ("/stats/statuses", test_statuses);
  harness_add_test ("/stats/csv", test_csv);
  harness_add_test ("/stats/control-characters", test_control_characters);
  harness_add_test ("/stats/locale", test_locale);
  return g_test_run ();
}
