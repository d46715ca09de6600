/* What a file of benchmark results holds. Times are microseconds; an absent figure is NAN. */
#pragma once

#include <glib.h>

#define MAD_PREFIX "mpi_bench_"
#define MAD_NO_PARAM G_MININT64

/* A real file has some 60 benchmarks, with some 50 values of a parameter and 100 sizes for each. */
#define MAD_MAX_BENCHMARKS (1 << 17)
#define MAD_MAX_PARAMS (1 << 12)
#define MAD_MAX_ROWS (1 << 21)
#define MAD_MAX_NAME_LENGTH 200

/* The bytes in a piece of non-contiguous data, where one value must stand for all. */
#define MAD_TYPICAL_PIECE 32

typedef enum {
  MAD_MIN,
  MAD_MEDIAN,
  MAD_D1,
  MAD_D9,
  MAD_Q1,
  MAD_Q3,
  MAD_AVERAGE,
  MAD_MAX,
  MAD_DECIMAL_RATE,
  MAD_BINARY_RATE,
  MAD_N_KNOWN_FIGURES,
  /* The rest are columns of other releases. */
  MAD_N_FIGURES = MAD_N_KNOWN_FIGURES + 8,
} MadFigure;

typedef struct {
  gint64 size;
  double figures[MAD_N_FIGURES];
} MadRow;

/* The rows for one value of a benchmark's parameter. */
typedef struct {
  gint64 param;
  GArray *rows;  /* MadRow, by size */
  GString *text; /* its lines, if the parser keeps them */
} MadBlock;

typedef struct {
  char *name;
  guint position;    /* among the benchmarks */
  guint repeat;      /* from 1, among the benchmarks of this name */
  guint launch;      /* the number of banners before it */
  char *timing;      /* (nullable): what “measured time is” */
  GPtrArray *blocks; /* MadBlock, by parameter; none is empty */
  GString *text;     /* its lines, if the parser keeps them */
} MadBenchmark;

typedef struct {
  GPtrArray *benchmarks;     /* MadBenchmark, in the file's order; none is empty */
  GPtrArray *other_headings; /* of the figures from MAD_N_KNOWN_FIGURES on */
  char *host;                /* (nullable), as are the next three */
  char *build_date;
  char *ack_latency;
  char *barrier_latency;
  gboolean legacy; /* some parameter follows another mark than “%” */
} MadResults;

/* Returns: (transfer full) */
MadResults *mad_results_new (void);
void mad_results_free (MadResults *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (MadResults, mad_results_free)

/* Returns: (transfer none): a new, empty benchmark */
MadBenchmark *mad_results_add (MadResults *self, const char *name, guint launch);

/* Sorts what was added, drops what is empty, and numbers the repeats.
 * Returns: how many rows were dropped because their block already had that size */
gsize mad_results_settle (MadResults *self);

/* Returns: (transfer none): the block for @param, which is made if need be */
MadBlock *mad_benchmark_ensure_block (MadBenchmark *self, gint64 param);

/* Returns: (transfer none) (nullable) */
const MadBlock *mad_benchmark_find_block (const MadBenchmark *self, gint64 param);

/* Returns: (transfer none) (nullable): the block that stands for a non-contiguous benchmark */
const MadBlock *mad_benchmark_find_typical_block (const MadBenchmark *self);

/* Returns: (transfer none): the name without MAD_PREFIX */
const char *mad_benchmark_get_short_name (const MadBenchmark *self);

/* Returns: (transfer full): the name, with “-2” and so on for a repeat */
char *mad_benchmark_dup_id (const MadBenchmark *self);

/* Returns: (transfer full): the sizes of all its blocks, as ascending gint64 */
GArray *mad_benchmark_list_sizes (const MadBenchmark *self);

/* Returns: the least time for @size, or NAN if @self is NULL or lacks that size */
double mad_block_get_min (const MadBlock *self, gint64 size);
