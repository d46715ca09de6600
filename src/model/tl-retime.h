/* Copies of a view on other clocks. The view that was read stays as it is. */
#pragma once

#include "tl-view.h"

/* Copies the times of spans, marks and links, corrected, and shares all the rest, so that rows,
 * lanes and spans keep their numbers. Counters go by the first clock. The extent only widens, less
 * the first clock's error. Blocks.
 * @skews: one for each clock of @view, or a single one if it names none
 * @sibling: (nullable): a copy made with the same @skews, to share a base with
 * Returns: (transfer full) */
TlView *tl_view_retime (TlView *view, const TlClockSkew *skews, TlView *sibling,
                        GCancellable *cancellable, GError **error);

/* Returns: (transfer none): the view as it was read */
static inline const TlView *
tl_view_get_recorded (const TlView *self)
{
  while (self->recorded != NULL)
    self = self->recorded;
  return self;
}
