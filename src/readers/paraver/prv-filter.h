/* Paraver's cutter and filter: which records to keep while reading. Times are nanoseconds. */
#pragma once

#include "prv-header.h"
#include "prv-states.h"

typedef struct {
  guint64 first;
  guint64 last;
} PrvNumberRange;

/* Matches a range of event types, or one value of them. */
typedef struct {
  PrvNumberRange types;
  gboolean has_value;
  gint64 value;
} PrvEventRule;

typedef struct {
  /* The cutter */
  gint64 from;
  gint64 to;
  gboolean by_percentage;
  gboolean shifts; /* the first record that is kept moves to time 0 */
  gboolean clips_states;
  gboolean drops_first_states;
  gboolean drops_last_states;
  GArray *tasks; /* PrvNumberRange; empty for all */

  /* The filter */
  gboolean drops_states;
  gboolean drops_events;
  gboolean drops_messages;
  GArray *states; /* (nullable): guint32; NULL for all */
  gint64 min_state_time;
  GArray *event_rules; /* PrvEventRule; empty for all */
  gboolean rules_discard;
  gint64 min_message_size;
} PrvFilter;

/* Returns: (transfer full): a filter that keeps everything */
PrvFilter *prv_filter_new (void);
void prv_filter_free (PrvFilter *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PrvFilter, prv_filter_free)

/* Numbers the rows of @header again, without the tasks that are left out. */
gboolean prv_filter_choose_rows (const PrvFilter *self, PrvHeader *header, GError **error);

/* Clips @state if the cutter does. Returns: whether to keep it */
gboolean prv_filter_cut_state (const PrvFilter *self, PrvState *state);

gboolean prv_filter_keeps_event (const PrvFilter *self, guint32 type, gint64 value);
gboolean prv_filter_keeps_message (const PrvFilter *self, const TlLink *message);

static inline gboolean
prv_filter_keeps_events_at (const PrvFilter *self, gint64 time)
{
  return !self->drops_events && time >= self->from && time <= self->to;
}
