#include "prv-filter.h"

#include <glib/gi18n-lib.h>

PrvFilter *
prv_filter_new (void)
{
  PrvFilter *self = g_new0 (PrvFilter, 1);

  self->to = TL_MAX_TIME;
  self->tasks = g_array_new (FALSE, FALSE, sizeof (PrvNumberRange));
  self->event_rules = g_array_new (FALSE, FALSE, sizeof (PrvEventRule));
  return self;
}

void
prv_filter_free (PrvFilter *self)
{
  g_array_unref (self->tasks);
  g_clear_pointer (&self->states, g_array_unref);
  g_array_unref (self->event_rules);
  g_free (self);
}

static gboolean
range_has (PrvNumberRange range, guint64 number)
{
  return number >= range.first && number <= range.last;
}

static gboolean
keeps_task (const PrvFilter *self, guint32 number)
{
  for (guint i = 0; i < self->tasks->len; i++)
    if (range_has (g_array_index (self->tasks, PrvNumberRange, i), number))
      return TRUE;
  return self->tasks->len == 0;
}

gboolean
prv_filter_choose_rows (const PrvFilter *self, PrvHeader *header, GError **error)
{
  header->n_rows = 0;
  for (guint i = 0; i < header->tasks->len; i++) {
    PrvTask *task = prv_header_get_task (header, i);

    task->first_row = keeps_task (self, task->number) ? header->n_rows : TL_NONE;
    if (task->first_row != TL_NONE)
      header->n_rows += task->n_threads;
  }
  if (header->n_rows == 0)
    g_set_error_literal (error, TL_ERROR, TL_ERROR_USAGE,
                         _ ("The trace has none of the tasks that the filter keeps"));
  return header->n_rows > 0;
}

static gboolean
keeps_state_value (const PrvFilter *self, guint32 value)
{
  if (self->states == NULL)
    return TRUE;
  for (guint i = 0; i < self->states->len; i++)
    if (g_array_index (self->states, guint32, i) == value)
      return TRUE;
  return FALSE;
}

gboolean
prv_filter_cut_state (const PrvFilter *self, PrvState *state)
{
  gboolean ends = state->end != PRV_NO_END;

  if (self->drops_states || !keeps_state_value (self, state->value))
    return FALSE;
  if ((self->from > 0 && ends && state->end <= self->from) || state->begin > self->to)
    return FALSE;
  if ((self->drops_first_states && state->begin < self->from) ||
      (self->drops_last_states && state->end > self->to))
    return FALSE;

  if (self->clips_states) {
    state->begin = MAX (state->begin, self->from);
    state->end = MIN (state->end, self->to);
  }
  return self->min_state_time == 0 || !ends || state->end - state->begin >= self->min_state_time;
}

gboolean
prv_filter_keeps_event (const PrvFilter *self, guint32 type, gint64 value)
{
  for (guint i = 0; i < self->event_rules->len; i++) {
    const PrvEventRule *rule = &g_array_index (self->event_rules, PrvEventRule, i);

    if (range_has (rule->types, type) && (!rule->has_value || rule->value == value))
      return !self->rules_discard;
  }
  return self->rules_discard || self->event_rules->len == 0;
}

gboolean
prv_filter_keeps_message (const PrvFilter *self, const TlLink *message)
{
  return !self->drops_messages &&
         (self->min_message_size == 0 || message->bytes >= self->min_message_size) &&
         MIN (message->logical_send, message->logical_receive) >= self->from &&
         MAX (message->physical_send, message->physical_receive) <= self->to;
}
