#include "ch-flows.h"

#include "rs-sort.h"

#define MAX_BUCKET_BITS 17

static inline guint
get_bucket (const ChFlowPoint *point, guint bits)
{
  return point->flow >> (64 - bits);
}

static inline int
compare_times (gconstpointer a, gconstpointer b)
{
  return CH_COMPARE (((const ChFlowPoint *) a)->time, ((const ChFlowPoint *) b)->time);
}

RS_DEFINE_SORT (sort_by_time, ChFlowPoint, compare_times)

static inline int
compare_flows (gconstpointer a, gconstpointer b)
{
  const ChFlowPoint *x = a;
  const ChFlowPoint *y = b;

  if (x->flow != y->flow)
    return CH_COMPARE (x->flow, y->flow);
  return x->time != y->time ? CH_COMPARE (x->time, y->time) : (int) x->role - (int) y->role;
}

RS_DEFINE_SORT (sort_by_flow, ChFlowPoint, compare_flows)

/* Returns: (nullable): the last span of @open to start among those that reach @time */
static const ChSpan *
close_before (GPtrArray *open, gint64 time)
{
  for (; open->len > 0; g_ptr_array_remove_index_fast (open, open->len - 1)) {
    const ChSpan *span = g_ptr_array_index (open, open->len - 1);

    if (span->end >= time)
      return span;
  }
  return NULL;
}

gboolean
ch_flows_bind (ChTrack *track, GCancellable *cancellable, GError **error)
{
  g_autoptr (GPtrArray) open = g_ptr_array_new ();
  ChSpan *spans = track->spans.items;
  guint n_spans = track->spans.len;
  guint n_started = 0; /* by the time of the point */
  guint n_earlier = 0; /* that start before it */

  if (!sort_by_time (&track->flow_points, cancellable, error))
    return FALSE;
  for (guint i = 0; i < track->flow_points.len; i++) {
    ChFlowPoint *point = &rs_array_index (&track->flow_points, ChFlowPoint, i);
    const ChSpan *enclosing;

    if (!rs_check_step (cancellable, i, error))
      return FALSE;
    for (; n_started < n_spans && spans[n_started].start <= point->time; n_started++)
      if (spans[n_started].end >= point->time)
        g_ptr_array_add (open, &spans[n_started]);
    while (n_earlier < n_spans && spans[n_earlier].start < point->time)
      n_earlier++;
    enclosing = close_before (open, point->time);

    point->row = track->row;
    if (point->binds_to_next && n_earlier < n_spans) {
      point->span = spans[n_earlier].id;
      point->time = spans[n_earlier].start;
    } else if (!point->binds_to_next && point->span == 0 && enclosing != NULL) {
      point->span = enclosing->id;
    }
  }
  return TRUE;
}

static gboolean
add_link (TlViewBuilder *view, const ChFlowPoint *from, const ChFlowPoint *to, GError **error)
{
  TlLink link = {
    .from_row = from->row,
    .to_row = to->row,
    .logical_send = from->time,
    .logical_receive = to->time,
    .physical_send = from->time,
    .physical_receive = to->time,
    .from_span = from->span,
    .to_span = to->span,
  };

  return tl_view_builder_add_links (view, &link, 1, sizeof link, error);
}

/* @points are those of one id in time order, which may serve several flows in turn. */
static gboolean
link_flow (ChFlowPoint *points, guint n_points, TlViewBuilder *view, gulong *n_loose,
           GError **error)
{
  const ChFlowPoint *from = NULL;
  gboolean from_is_linked = FALSE;

  /* A device's clock can put the end of a flow before its start. */
  if (n_points == 2 && points[0].role != CH_FLOW_START && points[1].role == CH_FLOW_START) {
    ChFlowPoint start = points[1];

    points[1] = points[0];
    points[0] = start;
  }

  *n_loose += n_points;
  for (guint i = 0; i < n_points; i++) {
    const ChFlowPoint *point = &points[i];
    gboolean linked = point->role != CH_FLOW_START && from != NULL && from->span != 0 &&
                      point->span != 0 && point->span != from->span;

    if (linked) {
      if (!add_link (view, from, point, error))
        return FALSE;
      *n_loose -= from_is_linked ? 1 : 2;
      from_is_linked = TRUE;
    }
    if (point->role == CH_FLOW_END) {
      from = NULL;
    } else if (point->role == CH_FLOW_START || (point->role == CH_FLOW_STEP && point->span != 0)) {
      from = point;
      from_is_linked = linked;
    }
  }
  return TRUE;
}

/* Moves the points of all tracks to @all, by flow and time. Dealing them out by the top of their
 * hash leaves the sort little to do. */
static gboolean
gather_points (const ChRecording *recording, RsArray *all, GError **error)
{
  const GPtrArray *tracks = recording->tracks;
  guint bits = MIN (g_bit_storage (recording->n_events), MAX_BUCKET_BITS);
  guint n_buckets = 1U << bits;
  g_autofree guint *places = g_new0 (guint, n_buckets + 1);

  for (guint i = 0; i < tracks->len; i++) {
    const RsArray *points = &((const ChTrack *) g_ptr_array_index (tracks, i))->flow_points;

    for (guint j = 0; j < points->len; j++)
      places[get_bucket (&rs_array_index (points, ChFlowPoint, j), bits) + 1]++;
  }
  for (guint i = 0; i < n_buckets; i++)
    places[i + 1] += places[i];
  if (!rs_array_reserve (all, places[n_buckets], sizeof (ChFlowPoint), error))
    return FALSE;
  all->len = places[n_buckets];

  for (guint i = 0; i < tracks->len; i++) {
    RsArray *points = &((ChTrack *) g_ptr_array_index (tracks, i))->flow_points;

    for (guint j = 0; j < points->len; j++) {
      const ChFlowPoint *point = &rs_array_index (points, ChFlowPoint, j);

      if (!rs_check_step (recording->cancellable, j, error))
        return FALSE;
      rs_array_index (all, ChFlowPoint, places[get_bucket (point, bits)]++) = *point;
    }
    rs_array_clear (points);
  }
  return sort_by_flow (all, recording->cancellable, error);
}

gboolean
ch_flows_add_links (ChRecording *recording, TlViewBuilder *view, GError **error)
{
  g_auto (RsArray) all = { NULL };
  ChFlowPoint *points;

  if (!gather_points (recording, &all, error))
    return FALSE;
  points = all.items;
  for (guint first = 0, end = 0, i = 0; first < all.len; first = end) {
    while (end < all.len && points[end].flow == points[first].flow)
      end++;
    if (!rs_check_step (recording->cancellable, i++, error) ||
        !link_flow (&points[first], end - first, view, &recording->losses.n_loose_flow_points,
                    error))
      return FALSE;
  }
  return TRUE;
}
