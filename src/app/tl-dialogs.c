#include "tl-dialogs.h"

#include <glib/gi18n.h>

#include "tl-format.h"

#define CHOOSER_KEY "tl-file-chooser"
#define QUESTION_KEY "tl-question"

typedef struct {
  TlFileFunc one_chosen; /* one of these two */
  TlFilesFunc all_chosen;
  gpointer data;
  GDestroyNotify free_data;
} Question;

static void
question_free (Question *question)
{
  if (question->data != NULL && question->free_data != NULL)
    question->free_data (question->data);
  g_free (question);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (Question, question_free)

static void
on_response (GtkFileChooser *chooser, int response)
{
  g_autoptr (Question) question = g_object_steal_data (G_OBJECT (chooser), QUESTION_KEY);
  GtkWindow *parent = gtk_native_dialog_get_transient_for (GTK_NATIVE_DIALOG (chooser));
  g_autoptr (GListModel) files =
      response == GTK_RESPONSE_ACCEPT ? gtk_file_chooser_get_files (chooser) : NULL;
  g_auto (GStrv) paths = NULL;

  if (question == NULL || files == NULL || g_list_model_get_n_items (files) == 0 || parent == NULL)
    return;

  paths = g_new0 (char *, g_list_model_get_n_items (files) + 1);
  for (guint i = 0; i < g_list_model_get_n_items (files); i++) {
    g_autoptr (GFile) file = g_list_model_get_item (files, i);

    paths[i] = g_file_get_path (file);
    if (paths[i] == NULL) {
      tl_show_message (parent, _ ("Cannot Use This File"),
                       _ ("Choose a file on this computer, or in a mounted folder."));
      return;
    }
  }
  if (question->all_chosen != NULL)
    question->all_chosen (parent, (const char *const *) paths);
  else
    question->one_chosen (parent, paths[0], g_steal_pointer (&question->data));
}

/* Takes over @chooser. */
static void
show_chooser (GtkFileChooserNative *chooser, gpointer parent, Question question)
{
  /* GTK does not keep a native dialog alive, so its parent does. */
  g_object_set_data_full (parent, CHOOSER_KEY, chooser, g_object_unref);
  g_object_set_data_full (G_OBJECT (chooser), QUESTION_KEY, g_memdup2 (&question, sizeof question),
                          (GDestroyNotify) question_free);
  g_signal_connect (chooser, "response", G_CALLBACK (on_response), NULL);
  gtk_native_dialog_set_modal (GTK_NATIVE_DIALOG (chooser), TRUE);
  gtk_native_dialog_show (GTK_NATIVE_DIALOG (chooser));
}

void
tl_ask_for_file (gpointer parent, const char *title, const char *suggestion, TlFileFunc chosen,
                 gpointer data, GDestroyNotify free_data)
{
  GtkFileChooserNative *chooser = gtk_file_chooser_native_new (
      title, parent,
      suggestion != NULL ? GTK_FILE_CHOOSER_ACTION_SAVE : GTK_FILE_CHOOSER_ACTION_OPEN, NULL, NULL);

  if (suggestion != NULL) {
    g_autoptr (GFile) file = g_file_new_for_path (suggestion);
    g_autoptr (GFile) folder = g_file_get_parent (file);
    g_autofree char *name = g_filename_display_basename (suggestion);

    gtk_file_chooser_set_current_folder (GTK_FILE_CHOOSER (chooser), folder, NULL);
    gtk_file_chooser_set_current_name (GTK_FILE_CHOOSER (chooser), name);
  }
  show_chooser (chooser, parent, (Question){ chosen, NULL, data, free_data });
}

void
tl_ask_for_files (gpointer parent, const char *title, TlFilesFunc chosen)
{
  GtkFileChooserNative *chooser =
      gtk_file_chooser_native_new (title, parent, GTK_FILE_CHOOSER_ACTION_OPEN, NULL, NULL);

  gtk_file_chooser_set_select_multiple (GTK_FILE_CHOOSER (chooser), TRUE);
  show_chooser (chooser, parent, (Question){ .all_chosen = chosen });
}

void
tl_ask_for_folder (gpointer parent, const char *title, TlFileFunc chosen)
{
  show_chooser (gtk_file_chooser_native_new (title, parent, GTK_FILE_CHOOSER_ACTION_SELECT_FOLDER,
                                             NULL, NULL),
                parent, (Question){ chosen });
}

void
tl_show_message (gpointer parent, const char *heading, const char *body)
{
  g_autofree char *valid = g_utf8_make_valid (body, -1);
  AdwMessageDialog *dialog = ADW_MESSAGE_DIALOG (adw_message_dialog_new (parent, heading, NULL));
  /* Unlike the dialog's own body, this can be copied: a message may hold a command. */
  GtkWidget *label = g_object_new (GTK_TYPE_LABEL, "label", valid, "selectable", TRUE, "wrap", TRUE,
                                   "wrap-mode", PANGO_WRAP_WORD_CHAR, "width-chars", 36,
                                   "max-width-chars", 48, "justify", GTK_JUSTIFY_CENTER, NULL);

  adw_message_dialog_set_extra_child (dialog, label);
  adw_message_dialog_add_response (dialog, "close", _ ("_Close"));
  adw_message_dialog_set_default_response (dialog, "close");
  /* With its window closed, only the message keeps the application running. */
  if (parent == NULL)
    gtk_application_add_window (GTK_APPLICATION (g_application_get_default ()),
                                GTK_WINDOW (dialog));
  gtk_window_present (GTK_WINDOW (dialog));
}

char *
tl_get_display_name (const char *path)
{
  g_autofree char *name = g_filename_display_basename (path);

  return tl_format_printable (name);
}

char *
tl_suggest_path (const char *path, const char *suffix)
{
  const char *dot = strrchr (path, '.');
  g_autofree char *stem = g_strndup (
      path, dot != NULL && strchr (dot, '/') == NULL ? (gsize) (dot - path) : strlen (path));

  return g_strconcat (stem, suffix, NULL);
}
