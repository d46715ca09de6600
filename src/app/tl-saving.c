#include "tl-saving.h"

#include "tl-dialogs.h"

typedef struct {
  GtkWindow *window; /* (nullable): weak */
  char *path;
  const TlSaver *saver;
  gpointer data;
  const char *failure;
  TlSavedFunc saved;
} Saving;

/* Of those for one path, the first is being written and the others wait. */
static GQueue savings = G_QUEUE_INIT;

static void start (Saving *saving);

static void
saving_free (Saving *saving)
{
  g_clear_weak_pointer (&saving->window);
  saving->saver->free (saving->data);
  g_free (saving->path);
  g_free (saving);
}

/* Returns: (transfer none) (nullable) */
static Saving *
find_first (const char *path)
{
  for (GList *link = savings.head; link != NULL; link = link->next)
    if (g_str_equal (((Saving *) link->data)->path, path))
      return link->data;
  return NULL;
}

static void
write_in_thread (GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
  const Saving *saving = data;
  GError *error = NULL;

  if (saving->saver->write (saving->data, saving->path, &error))
    g_task_return_boolean (task, TRUE);
  else
    g_task_return_error (task, error);
}

/* Returns: (transfer none) (nullable): @window, or failing that what it is a dialog of */
static GtkWindow *
find_shown (GtkWindow *window)
{
  while (window != NULL && !gtk_widget_get_visible (GTK_WIDGET (window)))
    window = gtk_window_get_transient_for (window);
  return window;
}

static void
on_written (GObject *source, GAsyncResult *result, gpointer data)
{
  g_autoptr (GError) error = NULL;
  Saving *saving = data;
  Saving *next;

  g_queue_remove (&savings, saving);
  next = find_first (saving->path);
  if (next != NULL)
    start (next);

  if (!g_task_propagate_boolean (G_TASK (result), &error))
    tl_show_message (find_shown (saving->window), saving->failure, error->message);
  else if (saving->window != NULL)
    saving->saved (saving->window, saving->path, saving->data);
  saving_free (saving);
  g_application_release (g_application_get_default ());
}

static void
start (Saving *saving)
{
  g_autoptr (GTask) task = g_task_new (NULL, NULL, on_written, saving);

  g_task_set_task_data (task, saving, NULL);
  g_task_run_in_thread (task, write_in_thread);
}

void
tl_save_in_background (gpointer window, const char *path, const TlSaver *saver, gpointer data,
                       const char *failure, TlSavedFunc saved)
{
  Saving *saving = g_new (Saving, 1);

  *saving = (Saving){ NULL, g_strdup (path), saver, data, failure, saved };
  g_set_weak_pointer (&saving->window, window);
  g_application_hold (g_application_get_default ());
  g_queue_push_tail (&savings, saving);
  if (find_first (path) == saving)
    start (saving);
}
