#include "tl-history.h"

#define MAX_STEPS 200
#define RUN_GAP (700 * G_TIME_SPAN_MILLISECOND)

static void
clear_zoom (gpointer data)
{
  g_clear_pointer (&((TlZoom *) data)->rows_outside, g_bytes_unref);
}

void
tl_history_init (TlHistory *self)
{
  *self = (TlHistory){ g_array_new (FALSE, FALSE, sizeof (TlZoom)),
                       g_array_new (FALSE, FALSE, sizeof (TlZoom)) };
  g_array_set_clear_func (self->past, clear_zoom);
  g_array_set_clear_func (self->future, clear_zoom);
}

void
tl_history_clear (TlHistory *self)
{
  g_clear_pointer (&self->past, g_array_unref);
  g_clear_pointer (&self->future, g_array_unref);
}

void
tl_history_record (TlHistory *self, const TlZoom *current, TlStep step)
{
  gint64 now = g_get_monotonic_time ();

  if (step == TL_STEP_SINGLE || (step == TL_STEP_REPEATED && now > self->run_ends)) {
    if (self->past->len == MAX_STEPS)
      g_array_remove_index (self->past, 0);
    if (current->rows_outside != NULL)
      g_bytes_ref (current->rows_outside);
    g_array_append_vals (self->past, current, 1);
  }
  g_array_set_size (self->future, 0);
  self->run_ends = step == TL_STEP_REPEATED ? now + RUN_GAP : 0;
}

void
tl_history_forget_rows (TlHistory *self)
{
  for (guint i = 0; i < self->past->len; i++)
    clear_zoom (&g_array_index (self->past, TlZoom, i));
  for (guint i = 0; i < self->future->len; i++)
    clear_zoom (&g_array_index (self->future, TlZoom, i));
}

gboolean
tl_history_travel (TlHistory *self, TlZoom *current, gboolean forward)
{
  GArray *from = forward ? self->future : self->past;
  TlZoom *next;

  if (from->len == 0)
    return FALSE;
  next = &g_array_index (from, TlZoom, from->len - 1);
  g_array_append_vals (forward ? self->past : self->future, current, 1);
  *current = (TlZoom){ next->window, g_steal_pointer (&next->rows_outside) };
  g_array_set_size (from, from->len - 1);
  self->run_ends = 0;
  return TRUE;
}
