/* The files behind the open traces: noticing that they change, and finding those that are missing.
 */
#include "tl-window-private.h"

#include <errno.h>
#include <glib/gi18n.h>

#include "tl-dialogs.h"

/* A GFileMonitor would miss what another machine writes, as a job does on a cluster. */
#define WATCH_INTERVAL_S 2

typedef struct {
  char *path;
  gboolean is_gone; /* it is the trace itself, so there is nothing to reload */
} Change;

static void
change_free (gpointer data)
{
  Change *change = data;

  g_free (change->path);
  g_free (change);
}

static gpointer
find_change (gpointer data, GCancellable *cancellable)
{
  const GPtrArray *source_lists = data;

  for (guint list = 0; list < source_lists->len; list++) {
    const GArray *sources = g_ptr_array_index (source_lists, list);

    for (guint i = 0; i < sources->len; i++) {
      const TlSourceFile *source = &g_array_index (sources, TlSourceFile, i);

      if (!tl_file_is_unchanged (source->path, &source->identity)) {
        Change change = { g_strdup (source->path),
                          i == 0 && tl_file_identify (source->path).fault == ENOENT };

        return g_memdup2 (&change, sizeof change);
      }
    }
  }
  return NULL;
}

static void
show_change (gpointer owner, gpointer result)
{
  TlWindow *self = owner;
  Change *change = result;
  g_autofree char *name = NULL;
  g_autofree char *text = NULL;

  if (change == NULL) {
    tl_banner_hide (self->change_banner);
    return;
  }
  name = tl_get_display_name (change->path);
  text = g_strdup_printf (change->is_gone ? _ ("“%s” has been moved or deleted.")
                                          : _ ("“%s” has changed on disk."),
                          name);
  gtk_widget_set_visible (self->reload_button, !change->is_gone);
  tl_banner_show (self->change_banner, GTK_MESSAGE_INFO, text);
  change_free (change);
}

static gboolean
look_for_changes (gpointer data)
{
  TlWindow *self = data;
  GPtrArray *source_lists;

  if (tl_job_is_pending (self->watch_job))
    return G_SOURCE_CONTINUE;

  source_lists = g_ptr_array_new_with_free_func ((GDestroyNotify) g_array_unref);
  g_ptr_array_add (source_lists, g_array_ref (tl_window_get_trace (self)->sources));
  if (tl_session_is_comparing (self->session))
    g_ptr_array_add (source_lists,
                     g_array_ref (tl_session_get_panel (self->session, 1)->trace->sources));
  tl_job_start (self->watch_job, source_lists);
  return G_SOURCE_CONTINUE;
}

void
tl_window_stop_watching (TlWindow *self)
{
  g_clear_handle_id (&self->watch_source, g_source_remove);
  tl_job_cancel (self->watch_job);
}

void
tl_window_start_watching (TlWindow *self)
{
  tl_window_stop_watching (self);
  tl_banner_hide (self->change_banner);
  self->watch_source = g_timeout_add_seconds (WATCH_INTERVAL_S, look_for_changes, self);
}

static void
on_folder_chosen (gpointer data, const char *folder)
{
  TlWindow *self = data;
  g_autoptr (GStrvBuilder) side_files = g_strv_builder_new ();

  g_strv_builder_add (side_files, folder);
  for (GStrv given = self->side_files; given != NULL && *given != NULL; given++)
    if (!g_str_equal (*given, folder))
      g_strv_builder_add (side_files, *given);
  tl_window_reopen (self, g_strdupv (self->options), g_strv_builder_end (side_files));
}

static void
on_find_side_files (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  tl_ask_for_folder (self, _ ("Choose the Folder With the Missing Files"), on_folder_chosen);
}

void
tl_window_init_sources (TlWindow *self)
{
  static const GActionEntry entries[] = { { "find-side-files", on_find_side_files } };

  self->watch_job = tl_job_new (
      &(TlJobType){ find_change, (GDestroyNotify) g_ptr_array_unref, change_free, show_change },
      self);
  g_action_map_add_action_entries (G_ACTION_MAP (self), entries, G_N_ELEMENTS (entries), self);
  g_signal_connect_swapped (self->change_banner, "dismissed", G_CALLBACK (tl_window_stop_watching),
                            self);
}
