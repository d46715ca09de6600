#include "prv-cutter-writer.h"

#include <glib/gi18n-lib.h>

#include "prv-layout.h"

/* Paraver copies the list of tasks into fixed arrays without checking that it fits. */
#define MAX_TASK_RANGES 29
#define MAX_TASK_LIST_LENGTH 255

/* Returns: (transfer full): for each task number up to one past the last, whether it is wanted */
static guint8 *
mark_tasks (const TlTrace *trace, const TlWriteRequest *request)
{
  const PrvLayout *layout = prv_layout_get (trace);
  const guint32 *row_tasks = tl_trace_get_kept (trace, PRV_KEPT_ROW_TASKS, NULL);
  guint8 *wanted = g_new0 (guint8, layout->n_task_numbers + 2);
  gsize n_rows = request->rows != NULL ? request->n_rows : layout->n_rows;

  for (gsize i = 0; i < n_rows; i++) {
    guint32 row = request->rows != NULL ? request->rows[i] : i;

    if (row < layout->n_rows)
      wanted[row_tasks[row]] = TRUE;
  }
  return wanted;
}

/* Returns: (transfer full): a list such as “1-24,31” */
static char *
list_tasks (const TlTrace *trace, const TlWriteRequest *request, GError **error)
{
  g_autofree guint8 *wanted = mark_tasks (trace, request);
  g_autoptr (GString) list = g_string_new (NULL);
  guint n_ranges = 0;

  for (guint32 task = 1; task <= prv_layout_get (trace)->n_task_numbers; task++) {
    if (wanted[task] && !wanted[task - 1])
      g_string_append_printf (list, "%s%u", n_ranges++ > 0 ? "," : "", task);
    else if (wanted[task] && !wanted[task + 1])
      g_string_append_printf (list, "-%u", task);
  }

  if (n_ranges == 0)
    g_set_error_literal (error, TL_ERROR, TL_ERROR_USAGE, _ ("There are no rows to cut out"));
  else if (n_ranges > MAX_TASK_RANGES || list->len > MAX_TASK_LIST_LENGTH)
    g_set_error (
        error, TL_ERROR, TL_ERROR_USAGE,
        _ ("The rows make %u separate ranges of tasks, which is more than Paraver’s cutter can take"),
        n_ranges);
  else
    return g_strdup (list->str);
  return NULL;
}

gboolean
prv_write_cutter (const TlTrace *trace, const TlWriteRequest *request, GOutputStream *stream,
                  GCancellable *cancellable, GError **error)
{
  const PrvLayout *layout = prv_layout_get (trace);
  gint64 from = CLAMP (request->from, layout->start, layout->end) + layout->shift;
  gint64 to = CLAMP (request->to, layout->start, layout->end) + layout->shift;
  g_autofree char *tasks = NULL;

  if (from >= to) {
    g_set_error_literal (error, TL_ERROR, TL_ERROR_USAGE,
                         _ ("The time range holds no part of the trace"));
    return FALSE;
  }
  tasks = list_tasks (trace, request, error);
  return tasks != NULL && g_output_stream_printf (
                              stream, NULL, cancellable, error,
                              "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n"
                              "<config>\n"
                              "  <cutter>\n"
                              "    <tasks>%s</tasks>\n"
                              "    <max_trace_size>0</max_trace_size>\n"
                              "    <by_time>1</by_time>\n"
                              "    <minimum_time>%" G_GINT64_FORMAT "</minimum_time>\n"
                              "    <maximum_time>%" G_GINT64_FORMAT "</maximum_time>\n"
                              "    <minimum_time_percentage>0</minimum_time_percentage>\n"
                              "    <maximum_time_percentage>100</maximum_time_percentage>\n"
                              "    <original_time>0</original_time>\n"
                              "    <break_states>1</break_states>\n"
                              "    <remove_first_states>0</remove_first_states>\n"
                              "    <remove_last_states>0</remove_last_states>\n"
                              "    <keep_events>0</keep_events>\n"
                              "  </cutter>\n"
                              "</config>\n",
                              tasks, from / layout->unit, (to + layout->unit - 1) / layout->unit);
}
