/* How the clocks of a view differ, as its messages tell. Frozen. */
#pragma once

#include "tl-scope.h"
#include "tl-skew-fit.h"
#include "tl-trace.h"

/* How many pairs a report shows unless told. */
#define TL_SKEW_DEFAULT_PAIRS 50

/* How the messages of a pair fare. Each array has the value before correction, then after. */
typedef struct {
  const TlPair *pair;
  guint32 n_backwards[2];
  gint64 least_delay[2];
} TlPairOutcome;

typedef struct {
  TlView *view;
  TlClockSkew *clocks; /* relative to the first; as tl_view_retime() takes them */
  guint32 backwards_before;
  guint32 backwards_after;
  GPtrArray *warnings; /* text: what cannot be known */
  TlTraffic *traffic;
  GArray *outcomes;               /* TlPairOutcome of the pairs with a line, worst first */
  guint32 *roots[TL_N_EVIDENCES]; /* see tl_skew_find_roots() */
} TlSkew;

/* Returns: whether @view has messages and several clocks, so that there is a skew to look for */
static inline gboolean
tl_skew_applies (const TlView *view)
{
  return view->n_clocks > 1 && view->n_links > 0 && !tl_view_has_dependencies (view);
}

/* Returns: how many messages arrive before they leave, by a scan of them all */
guint32 tl_skew_count_backwards (const TlView *view);

/* Blocks. Where no message between clocks runs backwards, every skew is zero.
 * Returns: (transfer full) */
TlSkew *tl_skew_new (TlView *view, GCancellable *cancellable, GError **error);
TlSkew *tl_skew_ref (TlSkew *self);
void tl_skew_unref (TlSkew *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TlSkew, tl_skew_unref)

/* Returns: whether correcting would move anything */
gboolean tl_skew_is_needed (const TlSkew *self);

/* Returns: (transfer full): a sentence or two on what was found and what correcting achieves */
char *tl_skew_describe (const TlSkew *self);

/* Returns: (transfer full): a trace without views. It has the tables “clocks” and “pairs”, the
 * plot “corrections”, and for each of the @max_pairs worst pairs the plots “before-N” and
 * “after-N”, where N is the pair's row in its table, from 1. */
TlTrace *tl_skew_get_figures (const TlSkew *self, guint max_pairs, GCancellable *cancellable,
                              GError **error);

/* The same for a file, whose numbers do not follow the locale. It is named after @trace_path, and
 * has the findings as a fact, and the warnings: all that tl_plot_report_save() needs.
 * Returns: (transfer full) */
TlTrace *tl_skew_get_report (const TlSkew *self, const char *trace_path, guint max_pairs,
                             GCancellable *cancellable, GError **error);
