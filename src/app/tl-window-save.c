/* Asks for a file's name, and writes it in the background. */
#include "tl-window-private.h"

#include <glib/gi18n.h>

#include "tl-dialogs.h"

#define SAVING_KEY "tl-saving"

typedef struct {
  const TlSaver *saver;
  gpointer data;
  char *path;
} Saving;

static void
saving_free (gpointer data)
{
  Saving *saving = data;

  saving->saver->free (saving->data);
  g_free (saving->path);
  g_free (saving);
}

static void
save_in_thread (GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
  const Saving *saving = data;
  GError *error = NULL;

  if (saving->saver->write (saving->data, saving->path, &error))
    g_task_return_boolean (task, TRUE);
  else
    g_task_return_error (task, error);
}

static void
on_saved (GObject *source, GAsyncResult *result, gpointer data)
{
  const Saving *saving = g_task_get_task_data (G_TASK (result));
  gboolean is_open = gtk_widget_get_realized (GTK_WIDGET (source));
  g_autoptr (GError) error = NULL;

  if (!g_task_propagate_boolean (G_TASK (result), &error))
    tl_show_message (is_open ? source : NULL, _ ("Cannot Save the File"), error->message);
  else if (is_open)
    tl_window_announce_file (TL_WINDOW (source), saving->path);
  g_application_release (g_application_get_default ());
}

static void
save (gpointer self, const char *path)
{
  g_autoptr (TlLook) look = tl_window_describe (self);
  g_autoptr (GError) error = NULL;
  g_autoptr (GTask) task = NULL;
  Saving *saving;

  if (!tl_look_check_spares (look, path, &error)) {
    tl_show_message (self, _ ("Cannot Save the File"), error->message);
    return;
  }

  saving = g_object_steal_data (self, SAVING_KEY);
  saving->path = g_strdup (path);
  /* Closing the window does not lose the file. */
  g_application_hold (g_application_get_default ());
  task = g_task_new (self, NULL, on_saved, NULL);
  g_task_set_task_data (task, saving, saving_free);
  g_task_run_in_thread (task, save_in_thread);
}

void
tl_window_ask_to_save (TlWindow *self, const char *title, const char *suffix, const TlSaver *saver,
                       gpointer data)
{
  const TlPanel *panel = tl_session_get_active (self->session);
  g_autofree char *suggestion =
      tl_suggest_path ((panel != NULL ? panel->trace : tl_window_get_trace (self))->path, suffix);

  g_object_set_data_full (G_OBJECT (self), SAVING_KEY,
                          g_memdup2 (&(Saving){ saver, data }, sizeof (Saving)), saving_free);
  tl_ask_for_file (self, title, suggestion, save);
}
