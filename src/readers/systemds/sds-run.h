/* The figures of one statistics block. Its strings belong to a GStringChunk of the parser's. A
 * number that the log does not give is NAN. */
#pragma once

#include <glib.h>

/* Of a label or a unit, which any number of figures may repeat. */
#define SDS_MAX_LABEL_LENGTH 200

typedef enum {
  SDS_ELAPSED,
  SDS_COMPILE,
  SDS_EXECUTION,
  SDS_N_TOTALS,
} SdsTotal;

typedef enum {
  SDS_PARALLELIZE,
  SDS_BROADCAST,
  SDS_COLLECT,
  SDS_N_TRANSFERS,
} SdsTransfer;

typedef struct {
  const char *label;
  const char *part;   /* (nullable): which of the label's values this is */
  const char *unit;   /* (nullable) */
  const char *within; /* (nullable): the label that this one breaks down */
  const char *text;   /* (nullable): what stands there in place of a number */
  double value;
} SdsMetric;

typedef struct {
  guint rank;
  const char *name;
  const char *timers; /* (nullable): of the fine-grained mode */
  double time;
  double count;
} SdsHitter;

typedef struct {
  const char *title; /* (nullable) */
  guint64 line;
  double totals[SDS_N_TOTALS];
  double transfer_counts[SDS_N_TRANSFERS];
  double transfer_times[SDS_N_TRANSFERS];
  gboolean has_table;
  GArray *metrics; /* SdsMetric */
  GArray *hitters; /* SdsHitter */
} SdsRun;

/* Returns: (transfer full) */
SdsRun *sds_run_new (const char *title, guint64 line);
void sds_run_free (SdsRun *self);

gboolean sds_run_has_transfer (const SdsRun *self, SdsTransfer transfer);

/* Returns: (transfer none): Spark's word for it */
const char *sds_transfer_get_name (SdsTransfer transfer);

/* Returns: NAN if there was no call */
double sds_time_per_call (double time, double count);
