#include <glib/gstdio.h>

#include "log-support.h"
#include "sample.h"
#include "tl-folder.h"

#define LEGACY BENCH ("multi", ONE ("multi/2", "  8\t  1.000\t  2.000"))

static char *folder;

static void
remove_tree (const char *path)
{
  g_autoptr (GDir) dir = g_dir_open (path, 0, NULL);
  const char *name;

  while (dir != NULL && (name = g_dir_read_name (dir)) != NULL) {
    g_autofree char *inner = g_build_filename (path, name, NULL);

    remove_tree (inner);
  }
  g_assert_no_errno (g_remove (path));
}

static void
remove_folder (gpointer data)
{
  remove_tree (folder);
  g_clear_pointer (&folder, g_free);
}

/* GLib's isolated directories would do, but they leak under the address sanitizer.
 * Returns: (transfer none): a folder that lasts until the running test ends */
static const char *
ensure_folder (void)
{
  if (folder == NULL) {
    folder = g_dir_make_tmp ("tracelane-XXXXXX", NULL);
    g_assert_nonnull (folder);
    g_test_queue_destroy (remove_folder, NULL);
  }
  return folder;
}

static char *
make_path (const char *name)
{
  return g_build_filename (ensure_folder (), name, NULL);
}

static gboolean
extract (const TlTrace *trace, GError **error)
{
  return tl_write_folder (trace, TL_OUTPUT_EXTRACT, ensure_folder (), NULL, error);
}

static void
assert_file (const char *name, const char *expected)
{
  g_autofree char *path = make_path (name);
  g_autofree char *text = NULL;

  g_file_get_contents (path, &text, NULL, NULL);
  g_assert_cmpstr (text, ==, expected);
}

static void
test_overlap (void)
{
  g_autoptr (TlTrace) trace =
      load_log (SENDRECV BENCH ("overlap_recv", ONE ("overlap_recv%0", "0 3 4\n4096 50 51")
                                                    ONE ("overlap_recv%100", "4096 122 123")));

  g_assert_true (extract (trace, NULL));
  assert_file ("mpi_bench_overlap_recv-ref.dat",
               "# bench: mpi_bench_overlap_recv; reference: mpi_bench_sendrecv; lat0 = 2.000\n"
               "# size param measured reference\n"
               "0 0 3.000 2.000\n0 100 NaN 2.000\n\n"
               "4096 0 50.000 40.000\n4096 100 122.000 40.000\n\n");
  assert_file ("mpi_bench_overlap_recv-series/mpi_bench_overlap_recv-s4096.dat",
               "# bench: mpi_bench_overlap_recv; reference: mpi_bench_sendrecv; lat0 = 2.000\n"
               "# size = 4096; reference = 40.000\n"
               "# param measured ratio\n"
               "0 50.000 NaN\n100 122.000 0.500000\n");
  assert_file ("input.dat", NULL);
}

static void
test_reference_blocks (void)
{
  g_autoptr (TlTrace) trace = load_log (BANNER BENCH ("noncontig", ONE ("noncontig%32", "8 1 2"))
                                            OVERLAP ("rmaoverlap_get"));

  g_assert_true (extract (trace, NULL));
  assert_file ("mpi_bench_noncontig%32.dat",
               "# mpi_bench_noncontig%32, extracted by Tracelane\n"
               "# build date: Jan  2 2018; host: node7\n" ONE ("noncontig%32", "8\t1\t2"));
  assert_file ("mpi_bench_rmaoverlap_get%0.dat",
               "# mpi_bench_rmaoverlap_get%0, extracted by Tracelane\n"
               "# build date: Jan  2 2018; host: node7\n" ONE ("rmaoverlap_get%0", "4096\t50\t51"));
}

static void
test_legacy (void)
{
  g_autoptr (TlTrace) trace = load_log (BANNER "a launcher’s message\n" LEGACY);

  g_assert_true (extract (trace, NULL));
  assert_file ("input.dat", BANNER BENCH ("multi", ONE ("multi%2", "8\t1.000\t2.000")));
  assert_file ("mpi_bench_multi.dat", "# mpi_bench_multi, extracted by Tracelane\n"
                                      "# build date: Jan  2 2018; host: node7\n" BENCH (
                                          "multi", ONE ("multi%2", "8\t1.000\t2.000")));
}

static void
test_spares_trace (void)
{
  g_autofree char *path = make_path ("input.dat");
  g_autoptr (TlTrace) trace = NULL;
  g_autoptr (GError) error = NULL;

  g_assert_true (g_file_set_contents (path, LEGACY, -1, NULL));
  trace = tl_load_trace (path, NULL, &(TlInputContext){ NULL }, NULL);
  g_assert_false (extract (trace, &error));
  g_assert_error (error, TL_ERROR, TL_ERROR_USAGE);
  assert_file ("input.dat", LEGACY);
}

static void
test_refusals (void)
{
  g_autoptr (TlTrace) escaping = load_log (BANNER "# bench: ../out begin\n" HEADING "8 1 2\n");
  g_autoptr (TlTrace) other = load_log ("SystemDS Statistics:\nTotal execution time: 1.0 sec.\n");
  g_autoptr (GError) error = NULL;

  g_assert_false (extract (escaping, &error));
  g_assert_cmpstr (error->message, ==, "“../out.dat” is not a plain file name");
  g_clear_error (&error);
  g_assert_false (extract (other, &error));
  g_assert_error (error, TL_ERROR, TL_ERROR_USAGE);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/madmpi/extract/overlap", test_overlap);
  g_test_add_func ("/madmpi/extract/reference-blocks", test_reference_blocks);
  g_test_add_func ("/madmpi/extract/legacy", test_legacy);
  g_test_add_func ("/madmpi/extract/spares-trace", test_spares_trace);
  g_test_add_func ("/madmpi/extract/refusals", test_refusals);
  return g_test_run ();
}
