#include "tl-links.h"

guint32
tl_links_count (const TlScope *scope, TlRange window)
{
  guint32 count = 0;

  for (guint32 i = 0; i < scope->view->n_links; i++) {
    const TlLink *link = &scope->view->links[i];
    TlRange range = tl_link_get_range (link);

    count +=
        range.from <= window.to && range.to >= window.from &&
        (scope->positions[link->from_row] != TL_NONE || scope->positions[link->to_row] != TL_NONE);
  }
  return count;
}
