/* Two runs compared by name. */
#pragma once

#include "tl-scope.h"
#include "tl-trace.h"

typedef enum {
  TL_RUN_BEFORE,
  TL_RUN_AFTER,
  TL_N_RUNS,
} TlRun;

typedef struct {
  guint32 name;
  gint64 spans[TL_N_RUNS];
  gint64 total[TL_N_RUNS];
  gboolean present[TL_N_RUNS];
} TlDiffEntry;

typedef struct {
  gint64 wall[TL_N_RUNS]; /* TL_NO_INTEGER where a log does not say */
  GArray *entries;        /* TlDiffEntry */
  TlInterner names;
} TlDiff;

/* Returns: (transfer full): a comparison to add each run to, once, and then to sort */
TlDiff *tl_diff_new (void);
void tl_diff_free (TlDiff *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TlDiff, tl_diff_free)

/* Adds the spans in @window, clipped to it. Scans on all cores, and blocks. */
gboolean tl_diff_add_spans (TlDiff *self, TlRun run, const TlScope *scope, TlRange window,
                            GCancellable *cancellable, GError **error);

/* Adds the totals that a log gives in place of spans. */
gboolean tl_diff_add_totals (TlDiff *self, TlRun run, const TlTrace *trace, GError **error);

/* Puts the largest change in total time first. */
void tl_diff_sort (TlDiff *self);

/* Returns: how much the wall time grew, in percent; NAN if either is unknown */
double tl_diff_get_growth (const TlDiff *self);

/* Returns: (transfer full): a row for each entry */
TlTable *tl_diff_tabulate (const TlDiff *self);

/* Returns: (transfer full): a line on the wall times */
char *tl_diff_describe (const TlDiff *self);

/* Returns: whether any span or total was added for @run */
gboolean tl_diff_has_names (const TlDiff *self, TlRun run);
