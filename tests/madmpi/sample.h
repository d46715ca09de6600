/* Pieces of a benchmark's output, with few columns and figures that are easy to follow. */
#pragma once

#define BANNER \
  "# MadMPI benchmark - copyright (C) 2015-2018 INRIA\n" \
  "# running on host: node7; build date: Jan  2 2018\n"

#define HEADING "# size \t| latency \t| median\n"

#define BENCH(name, lines) \
  "# bench: mpi_bench_" name " begin\n" lines "# bench: mpi_bench_" name " end\n"

/* A benchmark or an inner block with one row. */
#define ONE(name, row) BENCH (name, HEADING row "\n")

#define SENDRECV \
  BENCH ("sendrecv", "# size | latency | median | d1 | d9\n" \
                     "     0\t  2.000\t  2.500\t  2.000\t  3.000\n" \
                     "  4096\t 40.000\t 64.000\t 50.000\t128.000\n")

/* With lat0 = 2 and a reference of 40, the ratio at 100 µs is (122 - 2 - 100) / 40. */
#define OVERLAP(name) BENCH (name, ONE (name "%0", "4096 50 51") ONE (name "%100", "4096 122 123"))
