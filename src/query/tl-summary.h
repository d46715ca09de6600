/* The figures of a window by group, row, kind and name. Frozen. */
#pragma once

#include "tl-scope.h"
#include "tl-table.h"

typedef struct {
  gint64 spans;
  gint64 total; /* clipped to the window, over all lanes */
  gint64 self;  /* the part of that with no span on a deeper lane */
  gint64 full;  /* not clipped; so too are the next two */
  gint64 shortest;
  gint64 longest;
  /* The most rows at once: for a kind or name, that have it innermost; else that do useful work. */
  guint32 peak;
  guint32 n_rows; /* not for a kind or name; nor is the next */
  gint64 busy;
} TlFigures;

typedef struct {
  TlScope *scope;
  TlRange window;
  TlFigures all;
  TlFigures *groups; /* these four are indexed as in the view */
  TlFigures *rows;
  TlFigures *kinds;
  TlFigures *names;
} TlSummary;

/* Scans the window on all cores, and blocks.
 * Returns: (transfer full) (nullable): NULL if cancelled */
TlSummary *tl_summary_new (TlScope *scope, TlRange window, GCancellable *cancellable);
void tl_summary_free (TlSummary *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TlSummary, tl_summary_free)

typedef enum {
  TL_SUMMARY_GROUPS,
  TL_SUMMARY_ROWS,
  TL_SUMMARY_KINDS,
  TL_SUMMARY_NAMES,
  TL_N_SUMMARY_TABLES,
} TlSummaryTable;

/* Groups and rows are in display order; kinds and names by total time, the largest first.
 * The last three have the view's ids as their keys.
 * Returns: (transfer full) */
TlTable *tl_summary_make_table (const TlSummary *self, TlSummaryTable which);

/* Returns: (transfer full): a table of the TlSpanRef in @spans */
TlTable *tl_table_new_for_spans (const TlView *view, const GArray *spans);
