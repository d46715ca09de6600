#include "tl-skew.h"

guint32
tl_skew_count_backwards (const TlView *view)
{
  guint32 count = 0;

  for (guint32 i = 0; i < view->n_links && !tl_view_has_dependencies (view); i++)
    count += view->links[i].physical_receive < view->links[i].physical_send;
  return count;
}
