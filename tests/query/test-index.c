#include "sample.h"
#include "tl-activity.h"

static void
check_lane (const Sample *sample, guint32 id)
{
  const TlView *view = sample->view;
  const TlLane *lane = &view->lanes[id];
  TlSlice found = tl_lane_find (lane, sample->window);
  TlSlice touching = tl_lane_find_touching (lane, sample->window);
  guint32 first_later = tl_lane_find_start (lane, sample->window.from);
  g_autofree gint64 *by_kind = g_new0 (gint64, view->n_kinds);
  g_auto (TlTally) tally = tl_tally_new (view->n_kinds);
  guint32 longest = found.first;
  gint64 time = 0;

  for (guint32 i = 0; i < lane->n_spans; i++) {
    TlRange span = { lane->starts[i], lane->ends[i] };

    g_assert_cmpint (i >= found.first && i < found.last, ==, is_in_window (span, sample->window));
    g_assert_cmpint (i >= touching.first && i < touching.last, ==, touches (span, sample->window));
    g_assert_cmpint (i >= first_later, ==, span.from >= sample->window.from);
    time += get_overlap (span, sample->window);
    by_kind[view->labels[lane->labels[i]].kind] += get_overlap (span, sample->window);
    if (is_in_window (span, sample->window) &&
        tl_range_length (span) > tl_lane_get_duration (lane, longest))
      longest = i;
  }

  g_assert_cmpint (tl_tree_get_time (&sample->index->trees[id], sample->window), ==, time);
  if (found.first < found.last)
    g_assert_cmpuint (tl_tree_find_longest (&sample->index->trees[id], found), ==, longest);
  tl_index_tally_kinds (sample->index, id, sample->window, &tally);
  for (guint32 kind = 0; kind < view->n_kinds; kind++)
    g_assert_cmpint (tl_tally_get (&tally, kind), ==, by_kind[kind]);
}

static void
check_lanes (const Sample *sample)
{
  for (guint32 lane = 0; lane < sample->view->n_lanes; lane++)
    check_lane (sample, lane);
}

static void
check_counts (const Sample *sample)
{
  g_autoptr (GArray) spans = sample_list_spans (sample);
  guint64 n_spans = 0;
  guint32 n_rows = 0;

  for (guint i = 0; i < spans->len; i++)
    n_spans +=
        is_in_window (tl_view_get_span_range (sample->view, SPAN_AT (spans, i)), sample->window);
  for (guint32 row = 0; row < sample->view->n_rows; row++)
    g_assert_cmpuint (sample->scope->positions[row], ==,
                      sample->hidden_rows[row] ? TL_NONE : n_rows++);

  g_assert_cmpuint (tl_scope_count_spans (sample->scope, sample->window), ==, n_spans);
  g_assert_cmpuint (sample->scope->n_rows, ==, n_rows);
}

static void
check_efficiency (const Sample *sample)
{
  double length = (double) tl_range_length (sample->window);
  TlEfficiency efficiency;
  double sum = 0;
  double most = 0;
  int n_busy = 0;

  for (guint32 i = 0; i < sample->scope->n_rows; i++) {
    gint64 busy = sample_get_busy (sample, sample->scope->rows[i], sample->window);

    g_assert_cmpint (tl_index_get_busy (sample->index, sample->scope->rows[i], sample->window), ==,
                     busy);
    sum += (double) busy;
    most = MAX (most, (double) busy);
    n_busy += busy > 0;
  }

  g_assert_cmpint (tl_efficiency_measure (sample->scope, sample->window, &efficiency), ==,
                   n_busy > 0);
  if (n_busy > 0) {
    g_assert_cmpfloat_with_epsilon (efficiency.load_balance, sum / n_busy / most, 1e-12);
    g_assert_cmpfloat_with_epsilon (efficiency.communication_efficiency, most / length, 1e-12);
    g_assert_cmpfloat_with_epsilon (efficiency.parallel_efficiency, sum / n_busy / length, 1e-12);
  }
}

static gboolean
has_useful_span (const TlView *view)
{
  for (const TlLane *lane = view->lanes; lane < view->lanes + view->n_lanes; lane++)
    for (guint32 i = 0; i < lane->n_spans; i++)
      if (view->kinds[view->labels[lane->labels[i]].kind].useful)
        return TRUE;
  return FALSE;
}

static gint64
get_first_lane_time (const TlView *view, guint32 row, TlRange window)
{
  TlSpanRef span = { view->rows[row].first_lane, 0 };
  gint64 time = 0;

  for (; view->rows[row].n_lanes > 0 && span.index < view->lanes[span.lane].n_spans; span.index++)
    time += get_overlap (tl_view_get_span_range (view, span), window);
  return time;
}

static void
check_activity (const Sample *sample)
{
  guint n_bins = 1 + sample_below (sample->rand, 24);
  gint64 length = tl_range_length (sample->window);
  g_autoptr (TlActivity) activity = tl_activity_new (sample->scope, sample->window, n_bins, NULL);

  g_assert_cmpint (
      activity->of_spans, ==,
      !has_useful_span (sample->view->base != NULL ? sample->view->base : sample->view));
  g_assert_cmpint (activity->n_bins, ==, CLAMP (length, 1, n_bins));
  g_assert_cmpint (activity->edges[0], ==, sample->window.from);
  g_assert_cmpint (activity->edges[activity->n_bins], ==, sample->window.to);

  for (guint i = 0; i < activity->n_bins; i++) {
    TlRange bin = { activity->edges[i], activity->edges[i + 1] };
    gint64 busy = 0;

    for (guint32 row = 0; row < sample->scope->n_rows; row++)
      busy += activity->of_spans ? get_first_lane_time (sample->view, sample->scope->rows[row], bin)
                                 : sample_get_busy (sample, sample->scope->rows[row], bin);
    g_assert_cmpuint (tl_range_length (bin) - length / activity->n_bins, <=, 1);
    g_assert_cmpint (activity->times[i], ==, busy);
    g_assert_cmpfloat_with_epsilon (tl_activity_get_mean (activity, ((TlSlice){ i, i + 1 })),
                                    (double) busy / (double) MAX (tl_range_length (bin), 1), 1e-12);
  }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  sample_add_test ("/index/lanes", check_lanes);
  sample_add_test ("/index/counts", check_counts);
  sample_add_test ("/index/efficiency", check_efficiency);
  sample_add_test ("/index/activity", check_activity);
  return g_test_run ();
}
