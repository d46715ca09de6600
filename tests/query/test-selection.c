/* The queries that pick spans: rank, Criticality, Cluster and search. */
#include "sample.h"
#include "tl-rank.h"
#include "tl-search.h"
#include "tl-segments.h"

#define assert_same_span(a, b) g_assert_cmpint (compare_places (&(a), &(b)), ==, 0)

static int
compare_places (gconstpointer a, gconstpointer b)
{
  const TlSpanRef *x = a;
  const TlSpanRef *y = b;

  return x->lane != y->lane ? COMPARE (x->lane, y->lane) : COMPARE (x->index, y->index);
}

static int
compare_lengths (gconstpointer a, gconstpointer b, gpointer view)
{
  return COMPARE (tl_range_length (tl_view_get_span_range (view, *(const TlSpanRef *) b)),
                  tl_range_length (tl_view_get_span_range (view, *(const TlSpanRef *) a)));
}

static int
compare_starts (gconstpointer a, gconstpointer b, gpointer view)
{
  return COMPARE (tl_view_get_span_range (view, *(const TlSpanRef *) a).from,
                  tl_view_get_span_range (view, *(const TlSpanRef *) b).from);
}

static GArray *
select_spans (const Sample *sample, gboolean (*test) (TlRange span, TlRange window))
{
  g_autoptr (GArray) spans = sample_list_spans (sample);
  GArray *selected = g_array_new (FALSE, FALSE, sizeof (TlSpanRef));

  for (guint i = 0; i < spans->len; i++)
    if (test (tl_view_get_span_range (sample->view, SPAN_AT (spans, i)), sample->window))
      g_array_append_val (selected, SPAN_AT (spans, i));
  return selected;
}

/* The sort is stable, so ties stay in order of row, level and start. */
static void
keep_longest (const Sample *sample, GArray *spans, guint limit)
{
  g_array_sort_with_data (spans, compare_lengths, (gpointer) sample->view);
  g_array_set_size (spans, MIN (spans->len, limit));
}

static guint
choose_limit (const Sample *sample)
{
  return sample_below (sample->rand, 2 << sample_below (sample->rand, 10));
}

static void
check_rank (const Sample *sample)
{
  guint limit = choose_limit (sample);
  g_autoptr (GArray) expected = select_spans (sample, is_in_window);
  g_autoptr (GArray) ranked = tl_rank_spans (sample->scope, sample->window, tl_lane_find, limit);

  keep_longest (sample, expected, limit);
  g_assert_cmpuint (ranked->len, ==, expected->len);
  for (guint i = 0; i < ranked->len; i++)
    assert_same_span (SPAN_AT (ranked, i), SPAN_AT (expected, i));
}

static void
check_criticality (const Sample *sample)
{
  guint limit = choose_limit (sample);
  g_autoptr (GArray) expected = select_spans (sample, touches);
  g_autoptr (GArray) segments =
      tl_segments_find (sample->scope, sample->window, TL_DETAIL_CRITICALITY, limit, NULL);

  keep_longest (sample, expected, limit);
  g_array_sort (expected, compare_places);
  g_assert_cmpuint (segments->len, ==, expected->len);
  for (guint i = 0; i < segments->len; i++) {
    TlSegment segment = g_array_index (segments, TlSegment, i);
    TlSlice on_lane = tl_segments_on_lane (segments, segment.lane);

    g_assert_cmpuint (segment.lane, ==, SPAN_AT (expected, i).lane);
    g_assert_cmpuint (segment.spans.first, ==, SPAN_AT (expected, i).index);
    g_assert_cmpuint (segment.spans.last, ==, segment.spans.first + 1);
    g_assert_true (i >= on_lane.first && i < on_lane.last);
  }
}

/* The segments must divide up the spans, with no boundary kept that is lighter than one dissolved.
 */
static void
check_cluster (const Sample *sample)
{
  guint limit = choose_limit (sample);
  g_autoptr (GArray) spans = select_spans (sample, touches);
  g_autoptr (GArray) segments =
      tl_segments_find (sample->scope, sample->window, TL_DETAIL_CLUSTER, limit, NULL);
  gint64 lightest_kept = G_MAXINT64;
  gint64 heaviest_dissolved = 0;
  guint n_lanes = 0;
  guint n_seen = 0;

  for (guint i = 0; i < segments->len; i++) {
    TlSegment segment = g_array_index (segments, TlSegment, i);
    const TlLane *lane = &sample->view->lanes[segment.lane];

    g_assert_cmpuint (segment.spans.first, <, segment.spans.last);
    for (guint32 j = segment.spans.first; j < segment.spans.last; j++, n_seen++) {
      TlSpanRef span = { segment.lane, j };

      g_assert_cmpuint (n_seen, <, spans->len);
      assert_same_span (span, SPAN_AT (spans, n_seen));
      if (n_seen == 0 || SPAN_AT (spans, n_seen - 1).lane != segment.lane)
        n_lanes++;
      else if (j == segment.spans.first)
        lightest_kept = MIN (lightest_kept, lane->ends[j] - lane->starts[j - 1]);
      else
        heaviest_dissolved = MAX (heaviest_dissolved, lane->ends[j] - lane->starts[j - 1]);
    }
  }
  g_assert_cmpuint (n_seen, ==, spans->len);
  g_assert_cmpuint (segments->len, ==, MIN (spans->len, MAX (limit, n_lanes)));
  g_assert_cmpint (lightest_kept, >=, heaviest_dissolved);
}

/* Returns: the nearest match in @ordered from @position on, in one direction and around the end */
static TlSpanRef
walk_to_match (const TlShading *shading, const GArray *ordered, gint64 position, gboolean forward)
{
  for (guint i = 0; i < ordered->len; i++, position += forward ? 1 : -1) {
    TlSpanRef span = SPAN_AT (ordered, (position + ordered->len) % ordered->len);

    if (sample_is_highlighted (shading, span))
      return span;
  }
  return TL_NO_SPAN;
}

static void
check_steps (const Sample *sample, const TlShading *shading, const GArray *ordered,
             gboolean forward)
{
  gint64 time = sample->window.from;
  TlSpanRef found = tl_search_step (shading, sample->scope, TL_NO_SPAN, time, forward);
  TlSpanRef expected;
  gint64 n_before = 0;

  while (n_before < ordered->len &&
         tl_view_get_span_range (sample->view, SPAN_AT (ordered, n_before)).from < time + !forward)
    n_before++;
  expected = walk_to_match (shading, ordered, n_before - !forward, forward);
  assert_same_span (found, expected);

  for (guint i = 0; i < 8 && expected.lane != TL_NONE; i++) {
    gint64 position = i < 2 ? i * (ordered->len - 1) : sample_below (sample->rand, ordered->len);

    found = tl_search_step (shading, sample->scope, SPAN_AT (ordered, position), 0, forward);
    expected = walk_to_match (shading, ordered, position + (forward ? 1 : -1), forward);
    assert_same_span (found, expected);
  }
}

static void
check_search (const Sample *sample)
{
  g_autoptr (TlShading) shading = sample_shade (sample);
  g_autoptr (GArray) spans = sample_list_spans (sample);
  guint64 count = 0;

  for (guint i = 0; i < spans->len; i++) {
    gboolean matches = sample_is_highlighted (shading, SPAN_AT (spans, i));

    g_assert_cmpint (tl_shading_get_key (shading, SPAN_AT (spans, i)) & TL_KEY_DIMMED, ==,
                     !matches);
    count += matches;
  }
  g_assert_cmpuint (tl_search_count (shading, sample->scope), ==, count);

  g_array_sort_with_data (spans, compare_starts, (gpointer) sample->view);
  check_steps (sample, shading, spans, TRUE);
  check_steps (sample, shading, spans, FALSE);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  sample_add_test ("/selection/rank", check_rank);
  sample_add_test ("/selection/criticality", check_criticality);
  sample_add_test ("/selection/cluster", check_cluster);
  sample_add_test ("/selection/search", check_search);
  return g_test_run ();
}
