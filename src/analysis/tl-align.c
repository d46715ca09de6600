#include "tl-align.h"

#include "tl-retime.h"

static TlView *
shift (TlView *view, gint64 start, GCancellable *cancellable, GError **error)
{
  guint32 n_clocks = MAX (view->n_clocks, 1);
  g_autofree TlClockSkew *skews = g_new (TlClockSkew, n_clocks);

  for (guint32 i = 0; i < n_clocks; i++)
    skews[i] = (TlClockSkew){ view->extent.from - start };
  return tl_view_retime (view, skews, NULL, cancellable, error);
}

TlIndex *
tl_align (TlIndex *recorded, const TlSkew *skew, const gint64 *start, TlIndex *sibling,
          GCancellable *cancellable, GError **error)
{
  g_autoptr (TlView) corrected =
      skew != NULL && tl_skew_is_needed (skew)
          ? tl_view_retime (recorded->view, skew->clocks, sibling != NULL ? sibling->view : NULL,
                            cancellable, error)
          : tl_view_ref (recorded->view);
  g_autoptr (TlView) view = NULL;

  if (corrected == NULL)
    return NULL;
  view = start != NULL && *start != corrected->extent.from
             ? shift (corrected, *start, cancellable, error)
             : tl_view_ref (corrected);
  if (view == recorded->view)
    return tl_index_ref (recorded);
  return view != NULL ? tl_index_new (view, sibling, cancellable, error) : NULL;
}
