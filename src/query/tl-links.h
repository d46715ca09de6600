/* Questions about the links between rows. */
#pragma once

#include "tl-scope.h"
#include "tl-span-set.h"

/* Returns: from the earliest of the link's times to the latest */
static inline TlRange
tl_link_get_range (const TlLink *link)
{
  return (TlRange){
    MIN (MIN (link->logical_send, link->logical_receive),
         MIN (link->physical_send, link->physical_receive)),
    MAX (MAX (link->logical_send, link->logical_receive),
         MAX (link->physical_send, link->physical_receive)),
  };
}

/* Returns: whether @link touches @window, with both its ends on rows of @scope */
static inline gboolean
tl_link_is_within (const TlLink *link, const TlScope *scope, TlRange window)
{
  TlRange range = tl_link_get_range (link);

  return range.from <= window.to && range.to >= window.from &&
         scope->positions[link->from_row] != TL_NONE && scope->positions[link->to_row] != TL_NONE;
}

/* Counts those, by a scan of them all. */
guint32 tl_links_count (const TlScope *scope, TlRange window);

/* Finds the links within @window that have an end on one of @rows. If there are more than @limit,
 * it gives a smaller sample, spread over rows and time, that stays the same while panning.
 * Returns: (transfer full): guint32, the view's links in order */
GArray *tl_links_find (const TlScope *scope, TlRange window, const guint32 *rows, guint n_rows,
                       guint limit, gboolean *sampled);

/* Keeps at most @limit of @links, which are guint32, spread evenly. */
void tl_links_thin (GArray *links, guint limit);

/* Returns: the span with the reader's @id if a link ends on it, or else TL_NO_SPAN */
TlSpanRef tl_links_get_span (TlIndex *index, guint32 id);

/* Returns: (transfer full): the span @id, all that it waits for and all that waits for it, however
 * indirectly, with the links on the way */
TlSpanSet *tl_links_find_chain (const TlView *view, guint32 id, GCancellable *cancellable,
                                GError **error);
