/* Writes files in the background. Closing a window, or the last one, does not lose them. */
#pragma once

#include <gtk/gtk.h>

typedef struct {
  gboolean (*write) (gpointer data, const char *path, GError **error); /* on another thread */
  GDestroyNotify free;
} TlSaver;

/* Called once @path is whole, unless @window has gone. It borrows @data. */
typedef void (*TlSavedFunc) (gpointer window, const char *path, gpointer data);

/* Takes over @data; @saver and @failure must be static. Requests for one path are written in turn.
 * @failure: the heading of the message that an error gets */
void tl_save_in_background (gpointer window, const char *path, const TlSaver *saver, gpointer data,
                            const char *failure, TlSavedFunc saved);
