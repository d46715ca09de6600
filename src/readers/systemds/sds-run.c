#include "sds-run.h"

#include <math.h>

SdsRun *
sds_run_new (const char *title, guint64 line)
{
  return g_memdup2 (
      &(SdsRun){
          .title = title,
          .line = line,
          .totals = { NAN, NAN, NAN },
          .transfer_counts = { NAN, NAN, NAN },
          .transfer_times = { NAN, NAN, NAN },
          .metrics = g_array_new (FALSE, FALSE, sizeof (SdsMetric)),
          .hitters = g_array_new (FALSE, FALSE, sizeof (SdsHitter)),
      },
      sizeof (SdsRun));
}

void
sds_run_free (SdsRun *self)
{
  g_array_unref (self->metrics);
  g_array_unref (self->hitters);
  g_free (self);
}

gboolean
sds_run_has_transfer (const SdsRun *self, SdsTransfer transfer)
{
  return !isnan (self->transfer_counts[transfer]) || !isnan (self->transfer_times[transfer]);
}

const char *
sds_transfer_get_name (SdsTransfer transfer)
{
  static const char *const names[] = { "parallelize", "broadcast", "collect" };

  return names[transfer];
}

double
sds_time_per_call (double time, double count)
{
  return count > 0 ? time / count : NAN;
}
