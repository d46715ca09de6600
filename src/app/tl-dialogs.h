/* Small questions and messages. */
#pragma once

#include <adwaita.h>

/* Called with @parent, and only if a file was chosen while that still exists. */
typedef void (*TlFileFunc) (gpointer parent, const char *path);
typedef void (*TlFilesFunc) (gpointer parent, const char *const *paths);

/* @suggestion: (nullable): the path to offer for saving; NULL asks for a file to open */
void tl_ask_for_file (gpointer parent, const char *title, const char *suggestion,
                      TlFileFunc chosen);
void tl_ask_for_files (gpointer parent, const char *title, TlFilesFunc chosen);
void tl_ask_for_folder (gpointer parent, const char *title, TlFileFunc chosen);

/* @parent: (nullable). The other two are plain text. */
void tl_show_message (gpointer parent, const char *heading, const char *body);

/* Returns: (transfer full): the name of @path, fit to show */
char *tl_get_display_name (const char *path);

/* Returns: (transfer full): a path beside @path, with @suffix in place of its last one */
char *tl_suggest_path (const char *path, const char *suffix);
