/* The critical path: from the last span to end, back through whatever released each. Frozen. */
#pragma once

#include "tl-index.h"
#include "tl-span-set.h"
#include "tl-table.h"

typedef struct {
  TlSpanRef span;
  /* All of a task. Among messages, only what follows the arrival that ended a wait, or precedes the
   * send that was waited for. */
  TlRange range;
} TlPathStep;

typedef struct {
  TlIndex *index;          /* the base's, for a view that has one: only there are the waits spans */
  gsize n_steps;           /* 0 in a view without links */
  const TlPathStep *steps; /* in time order */
  gint64 length;
  gint64 waits;        /* the part of that between steps */
  guint32 n_backwards; /* messages that were passed over, since they arrive before they leave */

  /*< private >*/
  TlColumn step_column;
  GArray *links;
} TlPath;

/* Takes time in proportion to the links and spans, and blocks. Returns: (transfer full) */
TlPath *tl_path_new (TlIndex *index, GCancellable *cancellable, GError **error);
void tl_path_free (TlPath *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TlPath, tl_path_free)

/* Finds the path's spans. Those of a view that has a base count where they overlap a step. Blocks.
 * Returns: (transfer full) */
TlSpanSet *tl_path_find_spans (TlIndex *index, GCancellable *cancellable, GError **error);

/* Returns: the time between the step before @step and it */
static inline gint64
tl_path_get_wait (const TlPath *self, gsize step)
{
  return step > 0 ? MAX (self->steps[step].range.from - self->steps[step - 1].range.to, 0) : 0;
}

/* Returns: (transfer full): the first @limit steps */
TlTable *tl_path_tabulate_steps (const TlPath *self, guint limit);

/* Returns: (transfer full): the time on the path by name, the most first */
TlTable *tl_path_tabulate_names (const TlPath *self);

/* Returns: (transfer full): a line on the path's length, or on why there is none */
char *tl_path_describe (const TlPath *self);

/* Returns: (transfer full) (nullable): why the path may be wrong */
char *tl_path_get_warning (const TlPath *self);
