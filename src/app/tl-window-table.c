/* Saves any of the window's tables as CSV. */
#include "tl-window-private.h"

#include <glib/gi18n.h>

#include "tl-dialogs.h"

#define EXPORT_KEY "tl-table-export"

typedef struct {
  TlTable *table;
  GArray *rows;
  char *path;
} TableExport;

static void
table_export_free (gpointer data)
{
  TableExport *export = data;

  tl_table_unref (export->table);
  g_array_unref (export->rows);
  g_free (export->path);
  g_free (export);
}

static void
save_table_in_thread (GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
  const TableExport *export = data;
  g_autofree char *csv = tl_table_to_csv (export->table, export->rows);
  GError *error = NULL;

  if (g_file_set_contents (export->path, csv, -1, &error))
    g_task_return_boolean (task, TRUE);
  else
    g_task_return_error (task, error);
}

static void
on_table_saved (GObject *source, GAsyncResult *result, gpointer data)
{
  const TableExport *export = g_task_get_task_data (G_TASK (result));
  gboolean is_open = gtk_widget_get_realized (GTK_WIDGET (source));
  g_autoptr (GError) error = NULL;

  if (!g_task_propagate_boolean (G_TASK (result), &error))
    tl_show_message (is_open ? source : NULL, _ ("Cannot Export the Table"), error->message);
  else if (is_open)
    tl_window_announce_file (TL_WINDOW (source), export->path);
  g_application_release (g_application_get_default ());
}

static void
save_table (gpointer self, const char *path)
{
  const GPtrArray *traces = tl_log_view_get_contents (TL_WINDOW (self)->log_view)->traces;
  g_autoptr (GTask) task = NULL;
  TableExport *export;

  for (guint i = 0; i < traces->len; i++) {
    g_autoptr (GError) error = NULL;

    if (!tl_check_spares_trace (path, ((const TlTrace *) g_ptr_array_index (traces, i))->path,
                                &error)) {
      tl_show_message (self, _ ("Cannot Export the Table"), error->message);
      return;
    }
  }

  export = g_object_steal_data (self, EXPORT_KEY);
  export->path = g_strdup (path);
  g_application_hold (g_application_get_default ());
  task = g_task_new (self, NULL, on_table_saved, NULL);
  g_task_set_task_data (task, export, table_export_free);
  g_task_run_in_thread (task, save_table_in_thread);
}

void
tl_window_export_table (TlWindow *self, TlTable *table, GArray *rows)
{
  TableExport export = { tl_table_ref (table), rows };
  g_autofree char *stem = tl_make_file_stem (table->id != NULL ? table->id : "summary");
  g_autofree char *suffix = g_strconcat ("-", stem, ".csv", NULL);
  g_autofree char *suggestion = tl_suggest_path (tl_window_get_trace (self)->path, suffix);

  g_object_set_data_full (G_OBJECT (self), EXPORT_KEY, g_memdup2 (&export, sizeof export),
                          table_export_free);
  tl_ask_for_file (self, _ ("Export Table"), suggestion, save_table);
}
