/* Comparing two runs, against a plain scan. */
#include "../query/sample.h"
#include "tl-align.h"
#include "tl-diff.h"
#include "tl-view-builder.h"

static void
check_entry (const Sample *sample, const GArray *spans, const TlDiff *diff,
             const TlDiffEntry *entry)
{
  const TlRange windows[] = { sample->view->extent, sample->window };

  for (TlRun run = 0; run < TL_N_RUNS; run++) {
    gint64 count = 0;
    gint64 total = 0;

    for (guint i = 0; i < spans->len; i++) {
      TlRange range = tl_view_get_span_range (sample->view, SPAN_AT (spans, i));
      guint32 name = tl_view_get_span_label (sample->view, SPAN_AT (spans, i)).name;

      if (is_in_window (range, windows[run]) &&
          g_str_equal (tl_view_get_name (sample->view, name),
                       tl_interner_get (&diff->names, entry->name))) {
        count++;
        total += get_overlap (range, windows[run]);
      }
    }
    g_assert_cmpint (entry->spans[run], ==, count);
    g_assert_cmpint (entry->total[run], ==, total);
    g_assert_cmpint (entry->present[run], ==, count > 0);
  }
}

/* The whole view stands for the run before, and the window for the run after. */
static void
check_sums (const Sample *sample)
{
  g_autoptr (TlDiff) diff = tl_diff_new ();
  g_autoptr (GArray) spans = sample_list_spans (sample);
  gint64 last_change = G_MAXINT64;
  gint64 n_spans = 0;

  g_assert_true (
      tl_diff_add_spans (diff, TL_RUN_BEFORE, sample->scope, sample->view->extent, NULL, NULL));
  g_assert_true (tl_diff_add_spans (diff, TL_RUN_AFTER, sample->scope, sample->window, NULL, NULL));
  tl_diff_sort (diff);

  for (guint i = 0; i < diff->entries->len; i++) {
    const TlDiffEntry *entry = &g_array_index (diff->entries, TlDiffEntry, i);
    gint64 change = ABS (entry->total[TL_RUN_AFTER] - entry->total[TL_RUN_BEFORE]);

    if (i < 10)
      check_entry (sample, spans, diff, entry);
    g_assert_cmpint (change, <=, last_change);
    last_change = change;
    n_spans += entry->spans[TL_RUN_BEFORE];
  }
  g_assert_cmpint (n_spans, ==, spans->len);
}

static void
check_alignment (const Sample *sample)
{
  gint64 start = sample_below (sample->rand, 1000000);
  gint64 shift = start - sample->view->extent.from;
  g_autoptr (TlIndex) moved = tl_align (sample->index, NULL, &start, NULL, NULL, NULL);
  g_autoptr (GArray) spans = sample_list_spans (sample);

  g_assert_cmpint (moved->view->extent.from, ==, start);
  g_assert_cmpint (moved->view->extent.to, ==, sample->view->extent.to + shift);
  for (guint i = 0; i < spans->len; i++) {
    TlRange range = tl_view_get_span_range (sample->view, SPAN_AT (spans, i));

    g_assert_true (tl_range_equal (tl_view_get_span_range (moved->view, SPAN_AT (spans, i)),
                                   (TlRange){ range.from + shift, range.to + shift }));
  }
}

/* Each of @names is a kind too, and takes more time than the one before it. */
static TlIndex *
build_run (const char *names)
{
  TlViewInfo info = { sizeof info, "view", "View" };
  g_autoptr (TlViewBuilder) builder = tl_view_builder_new (&info, NULL);
  g_autoptr (TlView) view = NULL;

  tl_view_builder_add_row (builder, &(TlRowInfo){ sizeof (TlRowInfo), "row", TL_NONE });
  for (gint64 i = 0; names[i] != '\0'; i++) {
    const char name[] = { names[i], '\0' };
    guint32 kind =
        tl_view_builder_add_kind (builder, &(TlKindInfo){ sizeof (TlKindInfo), name, TRUE });
    guint32 label = tl_view_builder_intern_label (builder, name, 1, kind);
    gint64 start = i * 100;
    gint64 end = start + i + 1;

    g_assert_true (tl_view_builder_add_spans (
        builder, &(TlSpanBatch){ sizeof (TlSpanBatch), 0, 0, 1, &start, &end, &label }, NULL));
  }
  view = tl_view_builder_finish (builder, NULL);
  return tl_index_new (view, NULL, NULL, NULL);
}

static void
test_same_colours (void)
{
  g_autoptr (TlIndex) before = build_run ("abc");
  g_autoptr (TlIndex) after = build_run ("can");
  g_autoptr (TlShading) first = tl_shading_new (before, TL_COLOUR_BY_NAME, NULL, NULL, NULL);
  g_autoptr (TlShading) second = tl_shading_new_in_context (
      after, TL_COLOUR_BY_NAME, NULL, &(TlShadingContext){ .model = before }, NULL, NULL);
  const guint8 first_colours[] = { 2, 1, 0 };
  const guint8 second_colours[] = { 0, 2, 3 };

  g_assert_cmpmem (first->name_colours, 3, first_colours, 3);
  g_assert_cmpmem (first->kind_colours, 3, first_colours, 3);
  g_assert_cmpmem (second->name_colours, 3, second_colours, 3);
  g_assert_cmpmem (second->kind_colours, 3, second_colours, 3);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  sample_add_test ("/diff/sums", check_sums);
  sample_add_test ("/diff/alignment", check_alignment);
  g_test_add_func ("/diff/same-colours", test_same_colours);
  return g_test_run ();
}
