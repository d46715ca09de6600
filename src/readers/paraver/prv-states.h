/* Keeps state records, and draws them as Paraver's “State As Is”.
 *
 * States do not nest. A record is two marks on its thread: its state at its begin, and Idle at its
 * end. Marks are sorted by time, stably, and each holds until the next. */
#pragma once

#include "prv-pcf.h"
#include "prv-timeline.h"

#define PRV_NO_END (-1)

typedef struct {
  gint64 begin;
  gint64 end; /* may precede the begin, or be PRV_NO_END */
  guint32 row;
  guint32 value;
} PrvState;

typedef struct _PrvStateStore PrvStateStore;

/* @trace and @builder must outlive the store. Returns: (transfer full) */
PrvStateStore *prv_state_store_new (TlTrace *trace, TlViewBuilder *builder, guint32 n_rows);
void prv_state_store_free (PrvStateStore *self);

/* Adds the next records of the file. */
gboolean prv_state_store_add (PrvStateStore *self, const PrvState *states, gsize n_states,
                              GError **error);

/* Moves the marks to the trace's kept columns. */
gboolean prv_state_store_finish (PrvStateStore *self, GError **error);

/* Returns: whether any record is Running for some time */
gboolean prv_state_store_has_running (const PrvStateStore *self);

/* Fills the view of states from a finished store. */
gboolean prv_state_store_build_view (PrvStateStore *self, const PrvBuild *build, const PrvPcf *pcf,
                                     GError **error);

/* Sets @marks to those of @row, in order. Returns: (transfer full): the column that holds them */
TlColumn *prv_states_load_marks (const PrvBuild *build, guint32 row, PrvSamples *marks,
                                 GError **error);
