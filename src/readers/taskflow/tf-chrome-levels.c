#include "tf-chrome-levels.h"

#include "rs-cancel.h"

/* Start and duration are rounded down apart, so a child can seem to outlast its parent by this. */
#define ROUNDING 1000

/* @earlier precedes @later in the file. If it shares the start and took no time, it had ended
 * before @later began. */
static gboolean
is_inside (const TfTask *earlier, const TfTask *later)
{
  return earlier->end <= later->end + ROUNDING &&
         (earlier->start > later->start ||
          (earlier->start == later->start && earlier->end > earlier->start));
}

gboolean
tf_rebuild_levels (TfTask *tasks, gsize n_tasks, GCancellable *cancellable, GError **error)
{
  g_autoptr (GPtrArray) ancestors = g_ptr_array_new ();

  /* Tasks are written as they end, so going backwards meets each parent before its children. */
  for (gsize i = n_tasks; i > 0; i--) {
    TfTask *task = &tasks[i - 1];

    if (!rs_check_step (cancellable, i, error))
      return FALSE;
    while (ancestors->len > 0 &&
           !is_inside (task, g_ptr_array_index (ancestors, ancestors->len - 1)))
      g_ptr_array_remove_index (ancestors, ancestors->len - 1);
    task->level = ancestors->len;
    g_ptr_array_add (ancestors, task);
  }
  return TRUE;
}
