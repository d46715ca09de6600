/* What every view and output needs to know of a trace that has been read. */
#pragma once

#include <tracelane/reader.h>

/* The names of the kept columns. */
#define PRV_KEPT_LAYOUT "layout"             /* one PrvLayout */
#define PRV_KEPT_PCF "pcf"                   /* text, ending in a NUL */
#define PRV_KEPT_ROW_TASKS "row-tasks"       /* guint32 per row: its task's number in the file */
#define PRV_KEPT_STATES "states"             /* see prv-states.c */
#define PRV_KEPT_STATE_INDEX "state-index"   /* see prv-states.c */
#define PRV_KEPT_EVENTS "events"             /* blocks: see prv-event-block.h */
#define PRV_KEPT_EVENT_BLOCKS "event-blocks" /* guint64 per block: where it starts */
#define PRV_KEPT_EVENT_TYPES "event-types"   /* PrvEventType, by number */

/* Records are kept in nanoseconds on the file's clock. Views show them less @shift. */
typedef struct {
  gint64 unit; /* the file's, in nanoseconds */
  gint64 shift;
  gint64 start; /* as shown */
  gint64 end;   /* as shown */
  guint32 n_rows;
  guint32 n_task_numbers; /* the most tasks that one of the file's applications has */
  gboolean start_was_cut;
} PrvLayout;

/* Returns: (transfer none) */
static inline const PrvLayout *
prv_layout_get (const TlTrace *trace)
{
  return tl_trace_get_kept (trace, PRV_KEPT_LAYOUT, NULL);
}
