#include "tl-dialogs.h"

#include <glib/gi18n.h>

#include "tl-format.h"

#define CHOOSER_KEY "tl-file-chooser"

static void
on_response (GtkFileChooser *chooser, int response, gpointer chosen)
{
  GtkWindow *parent = gtk_native_dialog_get_transient_for (GTK_NATIVE_DIALOG (chooser));
  g_autoptr (GListModel) files =
      response == GTK_RESPONSE_ACCEPT ? gtk_file_chooser_get_files (chooser) : NULL;
  g_auto (GStrv) paths = NULL;

  if (files == NULL || g_list_model_get_n_items (files) == 0 || parent == NULL)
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
  if (gtk_file_chooser_get_select_multiple (chooser))
    ((TlFilesFunc) chosen) (parent, (const char *const *) paths);
  else
    ((TlFileFunc) chosen) (parent, paths[0]);
}

/* Takes over @chooser. */
static void
show_chooser (GtkFileChooserNative *chooser, gpointer parent, gpointer chosen)
{
  /* GTK does not keep a native dialog alive, so its parent does. */
  g_object_set_data_full (parent, CHOOSER_KEY, chooser, g_object_unref);
  g_signal_connect (chooser, "response", G_CALLBACK (on_response), chosen);
  gtk_native_dialog_set_modal (GTK_NATIVE_DIALOG (chooser), TRUE);
  gtk_native_dialog_show (GTK_NATIVE_DIALOG (chooser));
}

void
tl_ask_for_file (gpointer parent, const char *title, const char *suggestion, TlFileFunc chosen)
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
  show_chooser (chooser, parent, chosen);
}

void
tl_ask_for_files (gpointer parent, const char *title, TlFilesFunc chosen)
{
  GtkFileChooserNative *chooser =
      gtk_file_chooser_native_new (title, parent, GTK_FILE_CHOOSER_ACTION_OPEN, NULL, NULL);

  gtk_file_chooser_set_select_multiple (GTK_FILE_CHOOSER (chooser), TRUE);
  show_chooser (chooser, parent, chosen);
}

void
tl_ask_for_folder (gpointer parent, const char *title, TlFileFunc chosen)
{
  show_chooser (gtk_file_chooser_native_new (title, parent, GTK_FILE_CHOOSER_ACTION_SELECT_FOLDER,
                                             NULL, NULL),
                parent, chosen);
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
