/* Asks for a file's name, and writes it in the background. */
#include "tl-window-private.h"

#include <glib/gi18n.h>

#include "tl-dialogs.h"

typedef struct {
  const TlSaver *saver;
  gpointer data;
} Contents;

static void
contents_free (gpointer data)
{
  Contents *contents = data;

  contents->saver->free (contents->data);
  g_free (contents);
}

static void
on_saved (gpointer self, const char *path, gpointer data)
{
  tl_window_announce_file (self, path);
}

static void
save (gpointer self, const char *path, gpointer data)
{
  g_autofree Contents *contents = data;
  g_autoptr (TlLook) look = tl_window_describe (self);
  g_autoptr (GError) error = NULL;
  const char *failure = _ ("Cannot Save the File");

  if (tl_look_check_spares (look, path, &error)) {
    tl_save_in_background (self, path, contents->saver, contents->data, failure, on_saved);
  } else {
    tl_show_message (self, failure, error->message);
    contents->saver->free (contents->data);
  }
}

void
tl_window_ask_to_save (TlWindow *self, const char *title, const char *suffix, const TlSaver *saver,
                       gpointer data)
{
  const TlPanel *panel = tl_session_get_active (self->session);
  g_autofree char *suggestion =
      tl_suggest_path ((panel != NULL ? panel->trace : tl_window_get_trace (self))->path, suffix);

  tl_ask_for_file (self, title, suggestion, save,
                   g_memdup2 (&(Contents){ saver, data }, sizeof (Contents)), contents_free);
}
