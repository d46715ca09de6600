#include <cairo.h>
#include <json-glib/json-glib.h>

#include "harness.h"

#define LOG "sample 1 words"
#define HOSTILE "=../<script>&\"\033[2J%s\xff"

static void
test_tables (void)
{
  const char *json;

  write_file ("a.log", LOG);
  g_assert_cmpstr (run_cli (0, "tables a.log --table runs --csv"), ==,
                   "name,count,time_s\nfirst,12345,0.1\nsecond,2,0.30000000000000004\n,,\n");
  assert_contains (run_cli (0, "tables a.log"), "first   12,345       0.1\n");

  json = run_cli (0, "tables a.log --table runs --json");
  assert_contains (json, "\"time_s\" : 0.1\n");
  assert_contains (json, "\"time_s\" : 0.30000000000000004\n");
  assert_contains (json, "\"time_s\" : null\n");
  assert_lacks (json, "words");

  assert_contains (run_cli (2, "tables a.log --csv"), "runs, text");
  assert_contains (run_cli (2, "tables a.log --table none"), "runs, text");
  run_cli (2, "tables a.log --csv --json");
  run_cli (1, "tables missing.log");
  assert_contains (run_cli (0, "tables run.json"), "no tables");
}

static void
test_tables_in_german (void)
{
  write_file ("a.log", LOG);
  if (!use_german ())
    return;
  assert_contains (run_cli (0, "tables a.log --table runs --csv"), "first,12345,0.1\n");
  assert_contains (run_cli (0, "tables a.log"), "12.345       0,1\n");
}

/* A reader words its facts as it reads. */
static void
test_facts_in_german (void)
{
  write_file ("a.dat", "# MadMPI benchmark\n# ACK latency: 0.5 usec.\n"
                       "# bench: mpi_bench_sendrecv begin\n# size | latency | median\n1 2 2\n"
                       "# bench: mpi_bench_sendrecv end\n");
  if (!use_german ())
    return;
  assert_contains (run_cli (0, "info a.dat --json"), "0.5 µs");
  assert_contains (run_cli (0, "info a.dat"), "0,5 µs");
}

static void
test_without_times (void)
{
  g_autoptr (JsonNode) root = NULL;
  JsonObject *info;
  JsonObject *plot;

  write_file ("a.log", LOG);
  root = json_from_string (run_cli (0, "info a.log --json"), NULL);
  info = json_node_get_object (root);
  plot = json_array_get_object_element (json_object_get_array_member (info, "plots"), 1);
  g_assert_true (json_object_get_null_member (info, "view"));
  g_assert_cmpuint (json_array_get_length (json_object_get_array_member (info, "tables")), ==, 2);
  g_assert_cmpstr (json_object_get_string_member (plot, "type"), ==, "histogram");

  assert_contains (run_cli (0, "info a.log"), "latency  lines");
  assert_contains (run_cli (2, "stats a.log"), "tracelane-cli tables");
  assert_contains (run_cli (2, "export a.log --panes load -o a.png"), "no timeline");

  run_cli (0, "export a.log -o default.svg");
  run_cli (0, "export a.log --plot mosaic -o mosaic.svg");
  g_assert_cmpstr (read_file ("default.svg"), ==, read_file ("mosaic.svg"));
}

static guint
count_pixels (const char *path, guint32 colour)
{
  cairo_surface_t *image = cairo_image_surface_create_from_png (path);
  const guint32 *pixels = (const guint32 *) cairo_image_surface_get_data (image);
  guint count = 0;

  g_assert_cmpint (cairo_image_surface_get_width (image), ==, 500);
  g_assert_cmpint (cairo_image_surface_get_height (image), ==, 300);
  for (int i = 0; i < 500 * 300; i++)
    count += (pixels[i] & 0xffffff) == colour;
  cairo_surface_destroy (image);
  return count;
}

static void
test_overlay (void)
{
  write_file ("a.log", LOG);
  write_file ("b.log", "sample 2 words");
  run_cli (0, "export a.log --plot latency --size 500x300 -o one.png");
  run_cli (0, "export a.log b.log --plot latency --size 500x300 --dark -o two.png");

  g_assert_cmpuint (count_pixels ("one.png", 0x4c8bd9), >, 50);
  g_assert_cmpuint (count_pixels ("one.png", 0xf29a38), ==, 0);
  g_assert_cmpuint (count_pixels ("two.png", 0xf29a38), >, 50);
  g_assert_cmpuint (count_pixels ("two.png", 0x1e1e1e), >, 100000);
}

static void
test_refusals (void)
{
  write_file ("a.log", LOG);
  write_file ("log.svg", LOG);
  assert_contains (run_cli (2, "export a.log --plot none -o a.png"), "no plot “none”");
  assert_contains (run_cli (2, "export run.json --plot mosaic -o a.png"), "no plots");
  assert_contains (run_cli (2, "export a.log run.json -o a.png"), "run.json: ");
  assert_contains (run_cli (2, "export a.log log.svg -o log.svg"), "replace the trace");
  assert_contains (run_cli (2, "export a.log --size 200x200 -o a.png"), "too low");
  run_cli (2, "export a.log --plot latency");
  run_cli (2, "export a.log --plot latency --from 1ms -o a.png");
  run_cli (2, "export a.log --all-plots . -o a.png");
  run_cli (2, "export a.log --all-plots . --format gif");
  run_cli (1, "export a.log missing.log -o a.png");
  run_cli (1, "export a.log --all-plots a.log/plots");
  run_cli (1, "export a.log -o missing/a.png");
  g_assert_cmpuint (count_files (), ==, 3);
  g_assert_cmpstr (read_file ("log.svg"), ==, LOG);
}

static void
test_hostile_text (void)
{
  g_autoptr (JsonNode) root = NULL;

  write_file ("a.log", "sample 1 " HOSTILE);
  g_assert_cmpstr (run_cli (0, "export a.log --all-plots . --format svg"), ==,
                   "./mosaic.svg\n./latency.svg\n./errors.svg\n./Errors-2.svg\n"
                   "./_..__script_____2J_s___.svg\n./_..__script_____2J_s___-2.svg\n");
  g_assert_cmpuint (count_files (), ==, 8);
  assert_lacks (read_file ("mosaic.svg"), "<script");

  assert_lacks (run_cli (0, "info a.log"), "\033");
  assert_lacks (run_cli (0, "tables a.log"), "\033");
  g_assert_cmpstr (
      run_cli (0, "tables a.log --table text --csv"), ==,
      "\"'=../<script>&\"\"\\x1b[2J%s\ufffd\"\n\"'=../<script>&\"\"\\x1b[2J%s\ufffd\"\n");
  root = json_from_string (run_cli (0, "tables a.log --json"), NULL);
  g_assert_nonnull (root);
}

int
main (int argc, char **argv)
{
  const char *readers = g_getenv ("TRACELANE_READER_PATH");
  g_autofree char *path = g_strjoin (G_SEARCHPATH_SEPARATOR_S, SAMPLE_READER_DIR, readers, NULL);

  g_setenv ("TRACELANE_READER_PATH", path, TRUE);
  g_test_init (&argc, &argv, NULL);
  harness_add_test ("/cli/tables", test_tables);
  harness_add_test ("/cli/tables-in-german", test_tables_in_german);
  harness_add_test ("/cli/facts-in-german", test_facts_in_german);
  harness_add_test ("/cli/without-times", test_without_times);
  harness_add_test ("/cli/overlay", test_overlay);
  harness_add_test ("/cli/refusals", test_refusals);
  harness_add_test ("/cli/hostile-text", test_hostile_text);
  return g_test_run ();
}
