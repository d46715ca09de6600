/* “tracelane-cli skew”, and the files that it writes. */
#include <glib/gstdio.h>
#include <json-glib/json-glib.h>

#include "harness.h"

#define GENERATOR SHARED_DIR "/tools/make-skewed-prv"
#define PCF "STATES\n0 Idle\n1 Running\n"
#define ROW "LEVEL NODE SIZE 3\nleft\nspare\nright\n"

/* The first task is on the last node, whose clock is 30 µs ahead. Messages take 5 µs. */
static const char skewed[] = "#Paraver (01/02/2024 at 10:30):0150:3:1:2(1:3,1:1),1\r\n"
                             "c:1:1:2:1:2\r\n"
                             "#first\r\n"
                             "1:0:1:2:1:0:100:1\r\n"
                             "3:0:1:2:1:8:10:0:1:1:1:40:45:64:7\r\n"
                             "1:0:1:1:1:20:60:1\r\n"
                             "\r\n"
                             "2:0:1:2:1:50:9:1:8:2\r\n"
                             "2:0:1:9:1:55:9:1\r\n"
                             "1:0:1:1:1:60:-1:1\r\n"
                             "3:0:1:1:1:70:70:0:1:2:1:45:45:64:7\r\n"
                             "2:0:1:1:1:140:9:0";

/* All is 10 µs later, or the first task would start before 0. */
static const char corrected[] = "#Paraver (01/02/2024 at 10:30):130:3:1:2(1:3,1:1),1\n"
                                "c:1:1:2:1:2\n"
                                "#first\n"
                                "1:0:1:1:1:0:40:1\n"
                                "1:0:1:2:1:10:110:1\n"
                                "3:0:1:2:1:18:20:0:1:1:1:20:25:64:7\n"
                                "1:0:1:1:1:40:-1:1\n"
                                "3:0:1:1:1:50:50:0:1:2:1:55:55:64:7\n"
                                "2:0:1:2:1:60:9:1:8:2\n"
                                "2:0:1:9:1:55:9:1\n"
                                "2:0:1:1:1:120:9:0\n";

static void
write_trace (void)
{
  write_file ("in.prv", skewed);
  write_file ("in.pcf", PCF);
  write_file ("in.row", ROW);
}

static void
test_print (void)
{
  write_trace ();
  assert_contains (run_cli (0, "skew in.prv"), "1 of 2 messages arrives before it leaves.");
  assert_contains (run_cli (0, "skew in.prv"), "\nright  30.0 µs ");
  assert_contains (run_cli (0, "skew in.prv --csv"), "right,30000,0,30000,30000,");
  assert_contains (run_cli (0, "skew in.prv --csv --table pairs"), "from,to,bytes,messages,");
  assert_contains (run_cli (0, "skew run.json"), "All rows share one clock");
  g_unlink ("in.row");
  assert_contains (run_cli (0, "skew in.prv --json"), "\"NODE 3\"");

  run_cli (2, "skew in.prv --csv --json");
  run_cli (2, "skew in.prv --table nodes");
  run_cli (2, "skew in.prv --pairs -1");
  run_cli (2, "skew in.prv --report out.png");
}

static void
test_write (void)
{
  write_trace ();
  run_cli (0, "skew in.row --write out.prv");
  g_assert_cmpstr (read_file ("out.prv"), ==, corrected);
  g_assert_cmpstr (read_file ("out.pcf"), ==, PCF);
  g_assert_cmpstr (read_file ("out.row"), ==, ROW);
  g_assert_cmpuint (count_files (), ==, 7);

  /* The names of the earlier copy must not pass for this one's. */
  g_unlink ("in.row");
  run_program (0, "gzip in.prv in.pcf");
  run_cli (0, "skew in.prv.gz --write out.prv");
  g_assert_cmpstr (read_file ("out.prv"), ==, corrected);
  g_assert_cmpstr (read_file ("out.pcf"), ==, PCF);
  g_assert_false (g_file_test ("out.row", G_FILE_TEST_EXISTS));
}

static void
test_write_filtered (void)
{
  write_trace ();
  write_file ("cut.xml", "<config><cutter><by_time>1</by_time><minimum_time>5</minimum_time>"
                         "<maximum_time>99</maximum_time><original_time>0</original_time>"
                         "</cutter></config>");
  run_cli (0, "skew in.prv --set filter=cut.xml --write out.prv");
  g_assert_cmpstr (read_file ("out.prv"), ==, corrected);
}

/* What is left of the time would pass for an early one, and move the whole trace. */
static void
test_write_cut_short (void)
{
  static const char *const stumps[] = { "1:0:1:1:1:141:1", "2:0:1:1:1:1",
                                        "3:0:1:2:1:99:99:0:1:1:1:130:1" };

  for (gsize i = 0; i < G_N_ELEMENTS (stumps); i++) {
    g_autofree char *cut = g_strconcat (skewed, "\n", stumps[i], NULL);
    g_autofree char *expected = g_strconcat (corrected, stumps[i], "\n", NULL);

    write_file ("in.prv", cut);
    run_cli (0, "skew in.prv --write out.prv");
    g_assert_cmpstr (read_file ("out.prv"), ==, expected);
  }
}

static void
test_refusals (void)
{
  write_trace ();
  assert_contains (run_cli (2, "skew in.prv --write ./in.prv"), "would replace the trace");
  assert_contains (run_cli (2, "skew in.pcf --write in.prv"), "would replace the trace");
  assert_contains (run_cli (2, "skew in.prv --write in.pcf"), "must end in .prv");
  assert_contains (run_cli (2, "skew run.json --write out.prv"), "cannot write a corrected trace");
  assert_contains (run_cli (1, "skew in.prv --write none/out.prv"), "cannot be written");
  g_assert_cmpstr (read_file ("in.prv"), ==, skewed);

  run_program (0, "gzip in.prv");
  assert_contains (run_cli (2, "skew in.prv.gz --write in.prv"), "“in.pcf” would replace");
  g_assert_cmpuint (count_files (), ==, 4);
}

static gboolean
generate (const char *options)
{
  g_autofree char *tool = g_shell_quote (GENERATOR);
  g_autofree char *command = g_strdup_printf ("python3 %s in %s", tool, options);

  if (!g_file_test (GENERATOR, G_FILE_TEST_EXISTS)) {
    g_test_skip ("The shared folder is missing");
    return FALSE;
  }
  run_program (0, command);
  return TRUE;
}

static void
assert_found (double ppm, double nanoseconds)
{
  g_autoptr (JsonNode) truth_node = json_from_string (read_file ("in.truth.json"), NULL);
  g_autoptr (JsonNode) found_node = json_from_string (run_cli (0, "skew in.prv --json"), NULL);
  JsonObject *truth = json_node_get_object (truth_node);
  JsonObject *found = json_node_get_object (found_node);
  JsonArray *drifts = json_object_get_array_member (truth, "drift_ppm");
  JsonArray *offsets = json_object_get_array_member (truth, "offset_ns");
  JsonArray *clocks = json_object_get_array_member (found, "clocks");

  g_assert_cmpuint (json_array_get_length (clocks), ==, json_array_get_length (drifts));
  for (guint i = 0; i < json_array_get_length (clocks); i++) {
    JsonObject *clock = json_array_get_object_element (clocks, i);

    g_assert_cmpfloat_with_epsilon (json_object_get_double_member (clock, "drift_ppm"),
                                    json_array_get_double_element (drifts, i), ppm);
    g_assert_cmpfloat_with_epsilon (json_object_get_int_member (clock, "offset_ns"),
                                    json_array_get_int_element (offsets, i), nanoseconds);
  }
  g_assert_cmpint (json_object_get_int_member (found, "backwards_before"), ==,
                   json_object_get_int_member (truth, "received_before_sent"));
  g_assert_cmpint (json_object_get_int_member (found, "backwards_after"), ==, 0);
}

/* Returns: the number in the field @position of a line, from 0 */
static gint64
get_field (const char *line, guint position)
{
  for (; position > 0; line++)
    position -= *line == ':';
  return g_ascii_strtoll (line, NULL, 10);
}

/* Returns: how many records it has, which must be in order and run forwards if @is_corrected */
static guint
check_records (const char *path, gboolean is_corrected)
{
  g_autoptr (GIOChannel) file = g_io_channel_new_file (path, "r", NULL);
  g_autoptr (GString) line = g_string_new (NULL);
  gint64 last = 0;
  guint count = 0;

  g_io_channel_set_encoding (file, NULL, NULL);
  while (g_io_channel_read_line_string (file, line, NULL, NULL) == G_IO_STATUS_NORMAL) {
    if (count++ > 0 && is_corrected) {
      gint64 time = get_field (line->str, line->str[0] == '3' ? 6 : 5);

      g_assert_cmpint (time, >=, last);
      g_assert_true (line->str[0] != '3' || get_field (line->str, 12) >= time);
      last = time;
    }
  }
  return count;
}

static void
test_generated (void)
{
  static const char *const cases[] = { "--seed 1", "--seed 2 --nodes 16 --steps 1000",
                                       "--seed 18 --one-way", "--seed 13 --nodes 16 --one-way" };

  for (gsize i = 0; i < G_N_ELEMENTS (cases) && generate (cases[i]); i++) {
    gboolean one_way = strstr (cases[i], "--one-way") != NULL;

    assert_found (one_way ? 0.5 : 0.2, one_way ? G_MAXDOUBLE : 1000);
    run_cli (0, "skew in.prv --write out.prv");
    g_assert_cmpuint (check_records ("out.prv", TRUE), ==, check_records ("in.prv", FALSE));
  }
}

static void
test_generated_clean (void)
{
  if (!generate ("--ppm 0 --offset-us 0 --steps 100"))
    return;
  assert_contains (run_cli (0, "skew in.prv --write out.prv"), "nothing to correct");
  g_assert_true (g_str_equal (read_file ("out.prv"), read_file ("in.prv")));
}

/* Eight nodes in a ring, with two pairs of twelve messages between each and the next. */
static void
write_ring (void)
{
  g_autoptr (GString) text = g_string_new (
      "#Paraver (01/02/2024 at 10:30):20000000_ns:8:1:8(1:1,1:2,1:3,1:4,1:5,1:6,1:7,1:8)\n");

  for (guint i = 0; i < 8 * 2 * 12; i++) {
    guint from = (i + i / 8 % 2) % 8;
    guint to = (i + 1 - i / 8 % 2) % 8;
    guint send = 100000 * i + 9000 * from;
    guint receive = 100000 * i + 9000 * to + 2000;

    g_string_append_printf (text, "3:0:1:%u:1:%u:%u:0:1:%u:1:%u:%u:64:0\n", from + 1, send, send,
                            to + 1, receive, receive);
  }
  write_file ("in.prv", text->str);
}

static void
test_report (void)
{
  g_autofree char *pdftotext = g_find_program_in_path ("pdftotext");
  g_auto (GStrv) pages = NULL;

  if (pdftotext == NULL) {
    g_test_skip ("pdftotext is not installed");
    return;
  }
  write_ring ();
  run_cli (0, "skew in.prv --report out.pdf --pairs 3");
  pages = g_strsplit (run_program (0, "pdftotext out.pdf -"), "\f", -1);
  g_assert_cmpuint (g_strv_length (pages), ==, 1 + 3 + 1);
  assert_contains (pages[0], "96 of 192 messages");
  assert_contains (pages[0], "63.0 µs");
  assert_contains (pages[0], "Corrections");
  assert_contains (pages[1], "1. NODE 8 → NODE 1");
  assert_contains (pages[3], "After correction");
}

static void
test_report_locale (void)
{
  g_autofree char *pdftotext = g_find_program_in_path ("pdftotext");

  if (pdftotext == NULL) {
    g_test_skip ("pdftotext is not installed");
  } else if (use_german ()) {
    write_ring ();
    assert_contains (run_cli (0, "skew in.prv --report out.pdf"), "2,00 µs");
    assert_contains (run_program (0, "pdftotext out.pdf -"), "Least delay: 2.00 µs");
  }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  harness_add_test ("/skew/print", test_print);
  harness_add_test ("/skew/write", test_write);
  harness_add_test ("/skew/write-filtered", test_write_filtered);
  harness_add_test ("/skew/write-cut-short", test_write_cut_short);
  harness_add_test ("/skew/refusals", test_refusals);
  harness_add_test ("/skew/generated", test_generated);
  harness_add_test ("/skew/generated-clean", test_generated_clean);
  harness_add_test ("/skew/report", test_report);
  harness_add_test ("/skew/report-locale", test_report_locale);
  return g_test_run ();
}
