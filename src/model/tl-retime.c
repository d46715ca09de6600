#include "tl-retime.h"

#include <math.h>

#include "tl-column.h"

/* How many times a core corrects between looks at the cancellable. */
#define STRETCH TL_CANCEL_STRIDE

/* Up to these 3 days, doubles are good to a tenth of a nanosecond whatever the drift. */
#define MAX_NEAR_TIME (G_GINT64_CONSTANT (1) << 48)

typedef struct {
  TlView *copy;
  const TlClockSkew *skews;
  GCancellable *cancellable;
} Work;

/* A double cannot hold a time since 1970 to the nanosecond. */
static gint64
correct_far_time (TlClockSkew skew, gint64 recorded)
{
  long double exact = ((long double) recorded - skew.offset) / (1.0L + skew.drift);

  return llrintl (CLAMP (exact, -TL_MAX_TIME, TL_MAX_TIME));
}

static inline gint64
correct (TlClockSkew skew, gint64 recorded)
{
  gint64 elapsed;
  double gain;

  if (__builtin_sub_overflow (recorded, skew.offset, &elapsed) || elapsed > MAX_NEAR_TIME ||
      elapsed < -MAX_NEAR_TIME)
    return correct_far_time (skew, recorded);
  gain = (double) elapsed * (skew.drift / (1 + skew.drift));
  return elapsed - (gint64) (gain + copysign (0.5, gain));
}

gint64
tl_clock_skew_correct (const TlClockSkew *self, gint64 recorded)
{
  return correct (*self, recorded);
}

static void
retime_lane (gsize item, guint worker, gpointer data)
{
  const Work *work = data;
  const TlLane *from = &work->copy->recorded->lanes[item];
  TlClockSkew skew = work->skews[work->copy->rows[from->row].clock];
  gint64 *starts = (gint64 *) work->copy->lanes[item].starts;
  gint64 *ends = (gint64 *) work->copy->lanes[item].ends;

  for (guint32 i = 0; i < from->n_spans && starts != from->starts; i++) {
    if (i % STRETCH == 0 && g_cancellable_is_cancelled (work->cancellable))
      return;
    starts[i] = correct (skew, from->starts[i]);
    ends[i] = correct (skew, from->ends[i]);
  }
}

static void
retime_links (gsize item, guint worker, gpointer data)
{
  const Work *work = data;
  const TlView *view = work->copy->recorded;
  gsize last = MIN ((item + 1) * STRETCH, view->n_links);

  if (g_cancellable_is_cancelled (work->cancellable))
    return;
  for (gsize i = item * STRETCH; i < last; i++) {
    TlLink link = view->links[i];
    TlClockSkew sender = work->skews[view->rows[link.from_row].clock];
    TlClockSkew receiver = work->skews[view->rows[link.to_row].clock];

    link.logical_send = correct (sender, link.logical_send);
    link.physical_send = correct (sender, link.physical_send);
    link.logical_receive = correct (receiver, link.logical_receive);
    link.physical_receive = correct (receiver, link.physical_receive);
    ((TlLink *) work->copy->links)[i] = link;
  }
}

static gboolean
moves (const Work *work, const TlLane *lane)
{
  const TlClockSkew *skew = &work->skews[work->copy->rows[lane->row].clock];

  return skew->offset != 0 || skew->drift != 0;
}

static TlView *
share (TlView *view)
{
  TlView *copy = tl_view_new (&view->info);
  GStringChunk *strings = copy->strings;
  GArray *columns = copy->columns;

  *copy = *view;
  copy->strings = strings;
  copy->columns = columns;
  copy->base = copy->marks = copy->counters = NULL;
  copy->recorded = tl_view_ref (view);
  copy->lanes = g_memdup2 (view->lanes, view->n_lanes * sizeof (TlLane));
  return copy;
}

static gboolean
copy_spans (Work *work, GError **error)
{
  TlView *copy = work->copy;
  g_auto (TlColumn) column = tl_view_new_column (copy, work->cancellable);
  const gint64 *times;
  gsize n_times = 0;

  for (guint32 i = 0; i < copy->n_lanes; i++)
    n_times += moves (work, &copy->lanes[i]) ? 2 * (gsize) copy->lanes[i].n_spans : 0;
  if (!tl_column_grow (&column, n_times * sizeof *times, error))
    return FALSE;

  times = tl_view_adopt_column (copy, &column);
  for (guint32 i = 0; i < copy->n_lanes; i++) {
    TlLane *lane = &copy->lanes[i];

    if (moves (work, lane)) {
      lane->starts = times;
      lane->ends = times + lane->n_spans;
      times = lane->ends + lane->n_spans;
    }
  }
  tl_parallel_for (copy->n_lanes, retime_lane, work);
  return !g_cancellable_set_error_if_cancelled (work->cancellable, error);
}

static gboolean
copy_links (Work *work, GError **error)
{
  TlView *copy = work->copy;
  g_auto (TlColumn) column = tl_view_new_column (copy, work->cancellable);

  if (!tl_column_grow (&column, copy->n_links * sizeof (TlLink), error))
    return FALSE;
  copy->links = tl_view_adopt_column (copy, &column);
  tl_parallel_for (((gsize) copy->n_links + STRETCH - 1) / STRETCH, retime_links, work);
  return !g_cancellable_set_error_if_cancelled (work->cancellable, error);
}

static void
fit_extent (TlView *copy, const TlClockSkew *first)
{
  TlRange *extent = &copy->extent;

  *extent = copy->base != NULL ? copy->base->extent
                               : (TlRange){ tl_clock_skew_correct (first, extent->from),
                                            tl_clock_skew_correct (first, extent->to) };
  for (guint32 i = 0; i < copy->n_lanes; i++) {
    const TlLane *lane = &copy->lanes[i];

    extent->from = MIN (extent->from, lane->starts[0]);
    extent->to = MAX (extent->to, lane->ends[lane->n_spans - 1]);
  }
}

TlView *
tl_view_retime (TlView *view, const TlClockSkew *skews, TlView *sibling, GCancellable *cancellable,
                GError **error)
{
  g_autoptr (TlView) copy = NULL;
  Work work = { NULL, skews, cancellable };

  for (TlView *known = sibling; known != NULL; known = known->base)
    if (known->recorded == view)
      return tl_view_ref (known);

  copy = work.copy = share (view);
  if ((view->base != NULL &&
       (copy->base = tl_view_retime (view->base, skews, sibling, cancellable, error)) == NULL) ||
      (view->marks != NULL &&
       (copy->marks = tl_view_retime (view->marks, skews, NULL, cancellable, error)) == NULL) ||
      (view->counters != NULL &&
       (copy->counters = tl_view_retime (view->counters, skews, NULL, cancellable, error)) == NULL))
    return NULL;

  if (copy->base != NULL)
    copy->links = copy->base->links;
  else if (!copy_links (&work, error))
    return NULL;
  if (!copy_spans (&work, error))
    return NULL;
  fit_extent (copy, skews);
  return g_steal_pointer (&copy);
}
