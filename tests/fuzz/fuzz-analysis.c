#include <glib/gstdio.h>

#include "fuzz.h"
#include "tl-align.h"
#include "tl-copy.h"
#include "tl-diff.h"
#include "tl-path.h"

#define N_PAIRS 2

/* @table: (transfer full) */
static void
take_table (FuzzRun *run, TlTable *table)
{
  g_autoptr (TlTable) owned = table;

  fuzz_table (run, owned);
}

static void
follow_path (FuzzRun *run, TlIndex *index)
{
  g_autoptr (TlPath) path = tl_path_new (index, NULL, NULL);
  g_autoptr (TlSpanSet) spans = tl_path_find_spans (index, NULL, NULL);

  g_assert_true (path != NULL && spans != NULL);
  g_assert_true (0 <= path->waits && path->waits <= path->length);
  g_assert_cmpint (path->length, <=, tl_range_length (path->index->view->extent));
  fuzz_take_text (tl_path_describe (path));
  fuzz_take_text (tl_path_get_warning (path));
  take_table (run, tl_path_tabulate_steps (path, G_MAXUINT));
  take_table (run, tl_path_tabulate_names (path));
}

static void
write_retimed (const TlTrace *trace, const TlSkew *skew)
{
  const char *folder = fuzz_empty_folder ();
  g_autofree char *path = g_strconcat (folder, "/retimed", tl_get_retimed_suffix (trace), NULL);
  g_autoptr (GError) error = NULL;
  gboolean written;

  g_assert_no_errno (g_mkdir (folder, 0700));
  written = tl_write_retimed (trace, skew->view, skew->clocks, path, NULL, &error);
  fuzz_check_outcome (written, error);
}

/* Returns: (transfer full) (nullable) */
static TlSkew *
estimate_skew (FuzzRun *run, const TlTrace *trace, TlView *view)
{
  g_autoptr (GError) error = NULL;
  TlSkew *skew = tl_skew_new (view, NULL, &error);

  fuzz_check_outcome (skew != NULL, error);
  if (skew == NULL)
    return NULL;
  g_assert_cmpuint (skew->backwards_before, ==, tl_skew_count_backwards (view));
  fuzz_take_text (tl_skew_describe (skew));
  if (tl_skew_applies (view) && fuzz_takes (run, 4)) {
    g_autoptr (TlTrace) report = tl_skew_get_report (skew, trace->path, N_PAIRS, NULL, &error);

    fuzz_check_outcome (report != NULL, error);
    if (report != NULL)
      fuzz_figures (run, report);
  }
  if (tl_get_retimed_suffix (trace) != NULL && fuzz_takes (run, 4))
    write_retimed (trace, skew);
  return skew;
}

/* Corrects the clocks, and at times moves the start as a comparison does. */
static void
align (FuzzRun *run, const TlTrace *trace, TlIndex *recorded)
{
  static const gint64 starts[] = { 1, -TL_MAX_TIME, TL_MAX_TIME };
  const gint64 *start =
      fuzz_takes (run, 4) ? &starts[fuzz_roll (run, G_N_ELEMENTS (starts))] : NULL;
  g_autoptr (TlSkew) skew = estimate_skew (run, trace, recorded->view);
  g_autoptr (GError) error = NULL;
  g_autoptr (TlIndex) index = tl_align (recorded, skew, start, NULL, NULL, &error);

  fuzz_check_outcome (index != NULL, error);
  if (index == NULL || index == recorded)
    return;
  g_assert_cmpuint (index->view->n_spans, ==, recorded->view->n_spans);
  fuzz_index (run, index);
  follow_path (run, index);
}

static void
show_diff (FuzzRun *run, TlDiff *diff)
{
  tl_diff_sort (diff);
  fuzz_take_text (tl_diff_describe (diff));
  take_table (run, tl_diff_tabulate (diff));
}

/* Compares the whole view with its first half. */
static void
compare_spans (FuzzRun *run, TlIndex *index)
{
  g_autoptr (TlScope) scope = tl_scope_new (index, NULL, NULL);
  g_autoptr (TlDiff) diff = tl_diff_new ();
  TlRange whole = index->view->extent;
  TlRange half = { whole.from, whole.from + tl_range_length (whole) / 2 };

  g_assert_true (tl_diff_add_spans (diff, TL_RUN_BEFORE, scope, whole, NULL, NULL));
  g_assert_true (tl_diff_add_spans (diff, TL_RUN_AFTER, scope, half, NULL, NULL));
  for (guint i = 0; i < diff->entries->len; i++) {
    const TlDiffEntry *entry = &g_array_index (diff->entries, TlDiffEntry, i);

    g_assert_cmpint (entry->total[TL_RUN_AFTER], <=, entry->total[TL_RUN_BEFORE]);
  }
  show_diff (run, diff);
}

void
fuzz_compare_totals (FuzzRun *run, const TlTrace *trace)
{
  g_autoptr (TlDiff) diff = tl_diff_new ();

  for (TlRun which = 0; which < TL_N_RUNS; which++) {
    g_autoptr (GError) error = NULL;
    gboolean added = tl_diff_add_totals (diff, which, trace, &error);

    fuzz_check_outcome (added, error);
    if (!added)
      return;
  }
  show_diff (run, diff);
}

void
fuzz_analyse (FuzzRun *run, const TlTrace *trace, TlIndex *index)
{
  if (fuzz_takes (run, tl_skew_applies (index->view) ? 2 : 16))
    align (run, trace, index);
  if (fuzz_takes (run, index->view->n_links > 0 ? 2 : 16))
    follow_path (run, index);
  if (fuzz_takes (run, 16))
    compare_spans (run, index);
}
