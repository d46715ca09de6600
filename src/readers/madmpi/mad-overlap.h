/* Compares the benchmarks that compute while they communicate with their references. */
#pragma once

#include <tracelane/reader.h>

#include "mad-results.h"

typedef struct {
  const MadBenchmark *benchmark;
  gboolean by_threads;                     /* Nload: the parameter is no computation time */
  const char *reference_name;              /* without MAD_PREFIX or a parameter */
  gint64 reference_param;                  /* or MAD_NO_PARAM */
  const MadBenchmark *reference_benchmark; /* (nullable) */
  const MadBlock *reference;               /* (nullable) */
  double lat0;                             /* NAN if it is needed and missing */
} MadOverlap;

/* Returns: (transfer full): a MadOverlap for each such benchmark, which points into @results */
GArray *mad_list_overlaps (const MadResults *results);

/* Returns: (transfer none) (nullable): the one of @overlaps that is about @benchmark */
const MadOverlap *mad_find_overlap (const GArray *overlaps, const MadBenchmark *benchmark);

/* Returns: (transfer full): a name such as “mpi_bench_noncontig%32” */
char *mad_overlap_dup_reference_name (const MadOverlap *self);

/* Returns: the overhead of @measured, not clamped; or NAN where it has none */
double mad_overlap_get_ratio (const MadOverlap *self, gint64 size, gint64 param, double measured);

/* Says what is missing from the comparison, if anything. */
void mad_overlap_warn (const MadOverlap *self, TlTrace *trace);
