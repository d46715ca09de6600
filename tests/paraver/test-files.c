#include <glib/gstdio.h>

#include "fixture.h"
#include "tl-copy.h"
#include "tl-pairing.h"

#define RUN ONE_THREAD STATE "0:10:1\n" STATE "10:100:5\n"

static void
assert_opens_with_names (const char *name)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (TlTrace) trace = try_open (name, NULL, &error);

  g_assert_no_error (error);
  assert_kinds (trace, "states", "Running, Waiting");
  assert_warnings (trace, "");
}

/* Writes all of the compressed @text, or the given share of it. */
static void
write_gzip (const char *name, const char *text, double share)
{
  g_autoptr (GZlibCompressor) compressor = g_zlib_compressor_new (G_ZLIB_COMPRESSOR_FORMAT_GZIP, 1);
  gsize capacity = strlen (text) + 1024;
  g_autofree char *packed = g_malloc (capacity);
  gsize n_read;
  gsize size;

  g_assert_cmpint (g_converter_convert (G_CONVERTER (compressor), text, strlen (text), packed,
                                        capacity, G_CONVERTER_INPUT_AT_END, &n_read, &size, NULL),
                   ==, G_CONVERTER_FINISHED);
  g_free (write_bytes (name, packed, (gssize) ((double) size * share)));
}

static void
test_any_of_the_three_opens (void)
{
  write_gzip ("run.8.prv.gz", RUN, 1);
  write_file ("run.8.pcf", PLAIN_PCF);
  write_file ("run.8.row", "LEVEL THREAD SIZE 1\nmain\n");
  assert_opens_with_names ("run.8.prv.gz");
  assert_opens_with_names ("run.8.pcf");
  assert_opens_with_names ("run.8.row");
}

static void
test_other_extensions (void)
{
  static const char *const names[][2] = {
    { "a.txt", "a.pcf" },
    { "b", "b.pcf" },
    { "c.8", "c.8.pcf" },
    { "D.PRV", "D.PCF" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (names); i++) {
    write_file (names[i][0], RUN);
    write_file (names[i][1], PLAIN_PCF);
    assert_opens_with_names (names[i][0]);
  }
}

static void
test_side_file_alone (void)
{
  g_autoptr (GError) error = NULL;

  write_file ("run.pcf", PLAIN_PCF);
  g_assert_null (try_open ("run.pcf", NULL, &error));
  g_assert_error (error, G_IO_ERROR, G_IO_ERROR_NOT_FOUND);
  g_assert_nonnull (strstr (error->message, "“run.prv”"));
}

static void
test_pairing (void)
{
  /* The files that are opened together, then each trace with those it gets from other folders. */
  static const char *const cases[][2] = {
    { "a/r.pcf a/r.prv a/r.row", "a/r.prv" },
    { "a/r.prv.gz b/r.PCF c/r.row.xz", "a/r.prv.gz+b/r.PCF+c/r.row.xz" },
    { "a/r.8 b/r.8.pcf", "a/r.8+b/r.8.pcf" },
    { "a/r.row a/r.pcf", "a/r.pcf" },
    { "a/r.prv b/r.pcf b/r.row", "a/r.prv+b/r.pcf+b/r.row" },
    { "a/r.prv a/r.pcf b/r.prv", "a/r.prv b/r.prv" },
    { "a/r.prv a/r2.pcf a/r.tfp", "a/r.prv a/r2.pcf a/r.tfp" },
    { "a/r.pcf b/r.pcf", "a/r.pcf b/r.pcf" },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++) {
    g_auto (GStrv) given = g_strsplit (cases[i][0], " ", -1);
    const char *const *paths = (const char *const *) given;
    g_autoptr (GString) traces = g_string_new (NULL);

    for (guint at = 0; paths[at] != NULL; at++) {
      g_auto (GStrv) sides = tl_pairing_list_side_files (paths, paths[at]);

      if (tl_pairing_is_side_file (paths, paths[at]))
        continue;
      g_string_append_printf (traces, "%s%s", traces->len > 0 ? " " : "", paths[at]);
      for (guint side = 0; sides != NULL && sides[side] != NULL; side++)
        g_string_append_printf (traces, "+%s", sides[side]);
    }
    g_assert_cmpstr (traces->str, ==, cases[i][1]);
  }
}

static void
test_gzip_cut_short (void)
{
  g_autoptr (GString) text = g_string_new (DATE "1000000_ns:0:1:1(1:1)\n");
  g_autoptr (GError) error = NULL;
  g_autoptr (TlTrace) trace = NULL;
  g_autoptr (TlView) view = NULL;

  for (guint i = 0; i < 100000; i++)
    g_string_append_printf (text, STATE "%u:%u:1\n", 10 * i, 10 * i + 5);
  write_gzip ("run.prv.gz", text->str, 0.5);
  trace = try_open ("run.prv.gz", NULL, &error);
  g_assert_no_error (error);
  assert_warnings (trace, "*damaged or cut short*");
  view = load_view (trace, "states");
  g_assert_cmpuint (view->n_spans, >, 30000);
  g_assert_cmpuint (view->n_spans, <, 60000);
}

static gboolean
write_copy (const TlTrace *trace, const char *path, GError **error)
{
  g_autoptr (TlView) view = load_view (trace, "states");

  return tl_write_retimed (trace, view, &(TlClockSkew){ 0 }, path, NULL, error);
}

static void
test_copy_with_pcf_elsewhere (void)
{
  g_autofree char *prv = write_bytes ("run.prv", RUN, -1);
  g_autofree char *elsewhere = g_dir_make_tmp ("tracelane-names-XXXXXX", NULL);
  g_autofree char *pcf = g_build_filename (elsewhere, "run.pcf", NULL);
  g_autofree char *beside_pcf = g_build_filename (elsewhere, "run.prv", NULL);
  g_autofree char *copy = write_bytes ("copy.prv", "", -1);
  TlInputContext context = { .side_files = (const char *[]){ elsewhere, NULL } };
  g_autoptr (TlTrace) trace = NULL;
  g_autoptr (GError) error = NULL;

  g_assert_true (g_file_set_contents (pcf, PLAIN_PCF, -1, NULL));
  trace = tl_load_trace (prv, NULL, &context, NULL);
  g_assert_true (write_copy (trace, copy, NULL));
  assert_opens_with_names ("copy.prv");

  g_assert_false (write_copy (trace, beside_pcf, &error));
  g_assert_error (error, TL_ERROR, TL_ERROR_USAGE);
  g_assert_no_errno (g_remove (pcf));
  g_assert_no_errno (g_rmdir (elsewhere));
}

static void
test_copy_of_another_run (void)
{
  g_autoptr (TlTrace) trace = load (RUN);
  g_autofree char *copy = write_bytes ("copy.prv", "", -1);
  g_autoptr (GError) error = NULL;

  write_file ("run.prv", ONE_THREAD STATE "0:50:1\n");
  g_assert_false (write_copy (trace, copy, &error));
  g_assert_error (error, TL_ERROR, TL_ERROR_INVALID);
}

static void
test_without_pcf (void)
{
  g_autoptr (TlTrace) missing = load_with (RUN, NULL, NULL);
  g_autoptr (TlTrace) empty = load_with (RUN, "", NULL);

  assert_kinds (missing, "states", "Running, Synchronization");
  assert_warnings (missing, "There is no “run.pcf” beside it. *Extrae*");
  g_assert_true (missing->lacks_side_file);
  g_assert_false (empty->lacks_side_file);
  assert_kinds (empty, "states", "Running, Synchronization");
  assert_warnings (empty, "The .pcf file is empty*Extrae*");
}

static void
test_pcf (void)
{
  g_autoptr (TlTrace) trace = load_with (RUN EVENT "1:7:1:8:1:9:1\n" EVENT "2:7:2:8:2\n",
                                         "\xef\xbb\xbfSTATES\r\n"
                                         "5 Replaced\r\n"
                                         "\r\n"
                                         "# 1 Comment\r\n"
                                         "nonsense\r\n"
                                         " \t5\tWaiting\tfor a lock \r\n"
                                         "GRADIENT_NAMES\r\n"
                                         "1 Gradient 1\r\n"
                                         "EVENT_TYPE\r\n"
                                         "0 7 First\r\n"
                                         "0 8 Second\r\n"
                                         "VALUES\r\n"
                                         "1 One\r\n"
                                         "\r\n"
                                         "2 Caf\xe9\r\n"
                                         "EVENT_TYPE\r\n"
                                         "0 8 Renamed\r\n"
                                         "VALUES\r\n"
                                         "2 One",
                                         NULL);

  assert_kinds (trace, "states", "Running, Waiting for a lock");
  assert_kinds (trace, "event:7", "One, Caf\xef\xbf\xbd");
  assert_kinds (trace, "event:8", "One, One");
  assert_spans (trace, "event:8", "1-2:1 2-100:2");
  assert_kinds (trace, "event:9", "Value 1");
  g_assert_cmpstr (tl_trace_find_view (trace, "event:8")->title, ==, "Renamed (8)");
  g_assert_cmpstr (tl_trace_find_view (trace, "event:9")->title, ==, "Event type 9");
}

static void
test_colours (void)
{
  g_autoptr (TlTrace) trace = load_with (RUN EVENT "1:7:5\n" EVENT "2:7:1000\n",
                                         "STATES_COLOR\n1 {1,2}\n5 {  1, 130 ,200 }\n", NULL);
  g_autoptr (TlView) states = load_view (trace, "states");
  g_autoptr (TlView) events = load_view (trace, "event:7");

  g_assert_true (states->kinds[0].has_colour);
  g_assert_cmphex (states->kinds[0].colour, ==, 0x0000ff);
  g_assert_cmphex (states->kinds[1].colour, ==, 0x0182c8);
  g_assert_cmphex (events->kinds[0].colour, ==, 0x0182c8);
  g_assert_false (events->kinds[1].has_colour);
}

static void
test_row (void)
{
  g_autoptr (TlTrace) trace = NULL;

  write_file ("run.row", "LEVEL CPU SIZE 1\r\nLEVEL TASK SIZE 1\r\nskipped\r\n"
                         "LEVEL THREAD SIZE 4\r\nmain\r\n\r\n spaced \r\nsurplus\r\n"
                         "LEVEL NODE SIZE 1\r\nalpha\r\n\r\n"
                         "LEVEL TASK SIZE 99999999999\r\n\r\nrank 1");
  trace = load (DATE "9:2:1:2(2:1,1:2)\n" STATE "0:1:1\n");
  assert_rows (trace, "alpha/TASK 1.1/main, alpha/TASK 1.1/THREAD 1.1.2, NODE 2/rank 1/ spaced ");
  assert_warnings (trace, "");
}

static void
test_unusable_row (void)
{
  static const char *const texts[] = {
    "something else\n",
    "LEVEL CPU SIZE 1\ncpu\n\nLEVEL\u00a0THREAD SIZE 1\nmain\n",
  };

  for (gsize i = 0; i < G_N_ELEMENTS (texts); i++) {
    g_autoptr (TlTrace) trace = NULL;

    write_file ("run.row", texts[i]);
    trace = load (RUN);
    assert_rows (trace, "THREAD 1.1.1");
    assert_warnings (trace, "The .row file *");
  }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/paraver/files/any-of-the-three-opens", test_any_of_the_three_opens);
  g_test_add_func ("/paraver/files/other-extensions", test_other_extensions);
  g_test_add_func ("/paraver/files/side-file-alone", test_side_file_alone);
  g_test_add_func ("/paraver/files/pairing", test_pairing);
  g_test_add_func ("/paraver/files/gzip-cut-short", test_gzip_cut_short);
  g_test_add_func ("/paraver/files/copy-with-pcf-elsewhere", test_copy_with_pcf_elsewhere);
  g_test_add_func ("/paraver/files/copy-of-another-run", test_copy_of_another_run);
  g_test_add_func ("/paraver/files/without-pcf", test_without_pcf);
  g_test_add_func ("/paraver/files/pcf", test_pcf);
  g_test_add_func ("/paraver/files/colours", test_colours);
  g_test_add_func ("/paraver/files/row", test_row);
  g_test_add_func ("/paraver/files/unusable-row", test_unusable_row);
  return g_test_run ();
}
