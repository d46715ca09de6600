#include "log-support.h"
#include "sample.h"

static void
test_curves (void)
{
  g_autoptr (TlTrace) trace = load_log (SENDRECV ONE ("sendrecv", "8 1 2"));
  const TlPlotInfo *latency = &get_plot (trace, "mpi_bench_sendrecv-lat")->info;

  assert_plot_ids (trace, "mpi_bench_sendrecv-lat mpi_bench_sendrecv-bw mpi_bench_sendrecv-time "
                          "mpi_bench_sendrecv-2-lat mpi_bench_sendrecv-2-time");
  assert_series (trace, "mpi_bench_sendrecv-lat", ": 4096,64[50,128]\n");
  assert_series (trace, "mpi_bench_sendrecv-bw", ": 4096,64[32,81.92]\n");
  assert_series (trace, "mpi_bench_sendrecv-2-lat", ": 8,2\n");
  g_assert_true (latency->x->log && latency->x->bytes && latency->y->log);
}

static void
test_families (void)
{
  g_autoptr (TlTrace) trace = load_log (
      ONE ("noise_nocomm", "100 4 5") ONE ("reqs_burst", "10 20 30")
          BENCH ("noncontig", ONE ("noncontig%32", "4096 1 2") ONE ("noncontig%4", "4096 3 4"))
              BENCH ("thread_NtoN", ONE ("thread_NtoN%1", "8 1 2") ONE ("thread_NtoN%2", "8 3 4")));

  assert_series (trace, "mpi_bench_noise_nocomm-spread", ": 100,1.25\n");
  assert_series (trace, "mpi_bench_reqs_burst-per-request", ": 10,3\n");
  g_assert_false (get_plot (trace, "mpi_bench_reqs_burst-time")->info.x->bytes);
  assert_series (trace, "mpi_bench_noncontig-bw", "32 B blocks: 4096,2048\n");
  assert_series (trace, "mpi_bench_noncontig-bw-blocks",
                 "4 B blocks: 4096,1024\n32 B blocks: 4096,2048\n");
  assert_series (trace, "mpi_bench_thread_NtoN-lat", "1 thread: 8,2\n2 threads: 8,4\n");
}

static void
test_heat_maps (void)
{
  g_autoptr (TlTrace) trace =
      load_log (SENDRECV OVERLAP ("overlap_recv") OVERLAP ("overlap_Nload"));
  const TlPlotInfo *overlap = &get_plot (trace, "mpi_bench_overlap_recv")->info;
  const TlPlotInfo *load = &get_plot (trace, "mpi_bench_overlap_Nload")->info;

  assert_series (trace, overlap->id, ": 4096,100=0.5\nCommunication alone: 4096,40\n");
  g_assert_true (overlap->y->log && !overlap->colour->log);
  g_assert_cmpfloat (overlap->colour->max, ==, 2);
  g_assert_nonnull (strstr (overlap->note, "sendrecv; lat0: 2000 ns"));

  assert_series (trace, load->id, ": 4096,0=0.25 4096,100=2.05\n");
  g_assert_true (!load->y->log && load->colour->log);
}

static void
test_without_reference (void)
{
  g_autoptr (TlTrace) trace = load_log (OVERLAP ("overlap_recv"));

  assert_plot_ids (trace, "mpi_bench_overlap_recv-time");
  assert_series (trace, "mpi_bench_overlap_recv-time",
                 "0 µs of computation: 4096,51\n100 µs of computation: 4096,123\n");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/madmpi/plots/curves", test_curves);
  g_test_add_func ("/madmpi/plots/families", test_families);
  g_test_add_func ("/madmpi/plots/heat-maps", test_heat_maps);
  g_test_add_func ("/madmpi/plots/without-reference", test_without_reference);
  return g_test_run ();
}
