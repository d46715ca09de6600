#include "sds-totals.h"

#include <math.h>

#include "sds-run.h"

static gint64
to_integer (double value)
{
  return isnan (value) ? 0 : llround (CLAMP (value, 0, 1e18));
}

void
sds_add_totals (TlTrace *trace, const GPtrArray *runs)
{
  double wall = 0;

  if (runs->len == 0)
    return;
  for (guint r = 0; r < runs->len; r++) {
    const SdsRun *run = runs->pdata[r];

    /* Without -stats, a run gives only its execution time. */
    wall += run->totals[isnan (run->totals[SDS_ELAPSED]) ? SDS_EXECUTION : SDS_ELAPSED];
    for (guint i = 0; i < run->hitters->len; i++) {
      const SdsHitter *hitter = &g_array_index (run->hitters, SdsHitter, i);

      tl_trace_add_total (trace, hitter->name, to_integer (hitter->count),
                          to_integer (hitter->time * 1e9));
    }
  }
  tl_trace_set_wall_time (trace, isnan (wall) ? TL_NO_INTEGER : to_integer (wall * 1e9));
}
