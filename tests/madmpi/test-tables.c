#include "log-support.h"
#include "sample.h"

#define RATIO_COLUMNS "param reference_us lat0_us ratio"

static void
test_layouts (void)
{
  g_autoptr (TlTrace) trace = load_log (
      BENCH ("a", "# size | latency | 10^6 B/s | MB/s | median | avg | max\n8 1 8 7.6 2 3 4\n")
          BENCH ("b",
                 "# size | latency | 10^6 B/s | MB/s | median | q1 | q3 | d1 | d9 | avg | max\n"
                 "8 -0.5 inf -nan 5 3 6 2 7 8 9\n")
              BENCH ("c", "# size (Bytes) | d1 | median | latency | stddev\n8 2 3 1 0.25\n"));

  g_assert_cmpstr (trace->format, ==, "madmpi");
  assert_table (trace, "measurements",
                "benchmark param size min_us median_us d1_us d9_us q3_us max_us peak_mb_s stddev",
                "mpi_bench_a|-|8|1|2|-|-|-|4|8|-\n"
                "mpi_bench_b|-|8|-0.5|5|2|7|6|9|-|-\n"
                "mpi_bench_c|-|8|1|3|2|-|-|-|-|0.25\n");
  assert_warnings (trace, NULL);
}

static void
test_saved_forms (void)
{
  static const char *const changes[][2] = {
    { "%", "%" },       { "%", "/" },
    { "%", "+" },       { "\n", "\r\n" },
    { "\n", "\n\n" },   { " ", "\u00a0" },
    { ".000", ",000" }, { "\n", "\n2 more processes have sent help\n" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (changes); i++) {
    g_autoptr (GString) text = g_string_new ("\xef\xbb\xbf" SENDRECV OVERLAP ("overlap_recv"));
    g_autoptr (TlTrace) trace = NULL;

    g_string_replace (text, changes[i][0], changes[i][1], 0);
    trace = load_log (g_string_prepend (text, BANNER)->str);
    assert_table (trace, "overlap", RATIO_COLUMNS, "0|40|2|-\n100|40|2|0.5\n");
    assert_warnings (trace, NULL);
  }
}

static void
test_references (void)
{
  static const char *const cases[][2] = {
    { OVERLAP ("overlap_sender"), "0|40|2|-\n100|40|2|0.5\n" },
    { OVERLAP ("overlap_bidir"), "0|40|0|-\n100|40|0|0.55\n" },
    { OVERLAP ("overlap_Nload"), "0|40|0|0.25\n100|40|0|2.05\n" },
    { OVERLAP ("rmaoverlap_put_noncontig"), "0|50|0|-\n100|50|0|0.44\n" },
    { OVERLAP ("colloverlap_ibcast"), "0|50|0|-\n100|50|0|0.44\n" },
    { OVERLAP ("overlap_send_overhead") ONE ("send_overhead", "4096 2 3"),
      "0|2|0|-\n100|2|0|11\n" },
    { ONE ("noncontig", "4096 200 201") OVERLAP ("overlap_sender_noncontig"),
      "0|200|2|-\n100|200|2|-0.8\n" },
    { BENCH ("noncontig", ONE ("noncontig%16", "4096 90 91") ONE ("noncontig%32", "4096 80 81"))
          OVERLAP ("overlap_sender_noncontig"),
      "0|80|2|-\n100|80|2|0.25\n" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++) {
    g_autofree char *text = g_strconcat (SENDRECV, cases[i][0], NULL);
    g_autoptr (TlTrace) trace = load_log (text);

    assert_table (trace, "overlap", RATIO_COLUMNS, cases[i][1]);
    assert_warnings (trace, NULL);
  }
}

static void
test_missing_references (void)
{
  g_autoptr (TlTrace) absent = load_log (SENDRECV OVERLAP ("overlap_sender_noncontig"));
  g_autoptr (TlTrace) no_lat0 = load_log (ONE ("sendrecv", "4096 40 41") OVERLAP ("overlap_recv"));
  g_autoptr (TlTrace) no_size = load_log (ONE ("sendrecv", "0 2 3") OVERLAP ("overlap_recv"));

  assert_table (absent, "overlap", RATIO_COLUMNS, "0|-|2|-\n100|-|2|-\n");
  assert_warnings (absent, "its reference, mpi_bench_noncontig%32", NULL);
  assert_table (no_lat0, "overlap", RATIO_COLUMNS, "0|40|-|-\n100|40|-|-\n");
  assert_warnings (no_lat0, "mpi_bench_sendrecv at size 0", NULL);
  assert_warnings (no_size, "1 size that is missing from its reference, mpi_bench_sendrecv", NULL);
}

static void
test_joined_runs (void)
{
  g_autoptr (TlTrace) trace = load_log (BANNER SENDRECV OVERLAP ("overlap_bidir") BANNER OVERLAP (
      "overlap_bidir") ONE ("sendrecv", "4096 11 12"));

  assert_table (trace, "overlap", "repeat reference_us ratio",
                "1|40|-\n1|40|0.55\n2|11|-\n2|11|2\n");
}

static void
test_four_ranks (void)
{
  g_autoptr (TlTrace) trace =
      load_log (BENCH ("bidir", HEADING "1 5 6\n" ONE ("bidir", "1 7 8") "2 9 9\n"));

  assert_table (trace, "measurements", "size min_us", "1|5\n2|9\n");
  assert_warnings (trace, "1 row repeats a size", NULL);
}

static void
test_damage (void)
{
  g_autoptr (TlTrace) cut =
      load_log ("# bench: mpi_bench_bidir begin\n" HEADING "1 5 6\n2 7\n4 8 9");
  g_autoptr (TlTrace) stray = load_log (ONE ("bidir", "1 5 6") "2 7 8\n");
  g_autoptr (TlTrace) unnamed = load_log (BENCH ("bidir", "# size | best\n1 5\n"));

  assert_table (cut, "measurements", "size", "1\n");
  assert_warnings (cut, "mpi_bench_bidir has no end", "2 rows were left out", NULL);
  assert_warnings (stray, "line 5", NULL);
  assert_warnings (unnamed, "line 2 lacks “latency”", NULL);
  assert_log_refused (BANNER, "no rows");
  assert_log_refused (BENCH ("bidir", "1 5 6\n"), "Line 2");
}

static void
test_every_cut (void)
{
  static const char whole[] = BANNER SENDRECV OVERLAP ("overlap_recv");
  static const char *const medians[] = { "", "2.5\n", "2.5\n64\n", "2.5\n64\n51\n",
                                         "2.5\n64\n51\n123\n" };

  for (gsize size = 0; size < sizeof whole; size++) {
    g_autoptr (GError) error = NULL;
    g_autoptr (TlTrace) trace = try_load_log (whole, size, &error);

    g_assert_true ((trace == NULL) == (error != NULL));
    if (trace != NULL)
      assert_table (trace, "measurements", "median_us",
                    medians[tl_trace_find_table (trace, "measurements")->n_rows]);
  }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/madmpi/layouts", test_layouts);
  g_test_add_func ("/madmpi/saved-forms", test_saved_forms);
  g_test_add_func ("/madmpi/references", test_references);
  g_test_add_func ("/madmpi/missing-references", test_missing_references);
  g_test_add_func ("/madmpi/joined-runs", test_joined_runs);
  g_test_add_func ("/madmpi/four-ranks", test_four_ranks);
  g_test_add_func ("/madmpi/damage", test_damage);
  g_test_add_func ("/madmpi/every-cut", test_every_cut);
  return g_test_run ();
}
