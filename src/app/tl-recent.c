#include "tl-recent.h"

/* GTK's file chooser also lists files under the program's name, exported figures among them. */
#define GROUP "tracelane-trace"

void
tl_recent_add (const char *path)
{
  g_autofree char *uri = g_filename_to_uri (path, NULL, NULL);
  GtkRecentData data = { .mime_type = "application/octet-stream",
                         .groups = (char *[]){ GROUP, NULL },
                         .app_name = "Tracelane",
                         .app_exec = "tracelane %f" };

  if (uri != NULL)
    gtk_recent_manager_add_full (gtk_recent_manager_get_default (), uri, &data);
}

static int
compare_latest_first (gconstpointer a, gconstpointer b)
{
  return g_date_time_compare (gtk_recent_info_get_modified ((GtkRecentInfo *) b),
                              gtk_recent_info_get_modified ((GtkRecentInfo *) a));
}

GStrv
tl_recent_list (guint limit)
{
  GList *items = g_list_sort (gtk_recent_manager_get_items (gtk_recent_manager_get_default ()),
                              compare_latest_first);
  g_autoptr (GStrvBuilder) paths = g_strv_builder_new ();

  for (GList *link = items; link != NULL && limit > 0; link = link->next) {
    if (gtk_recent_info_has_group (link->data, GROUP) && gtk_recent_info_exists (link->data)) {
      g_autofree char *path =
          g_filename_from_uri (gtk_recent_info_get_uri (link->data), NULL, NULL);

      g_strv_builder_add (paths, path);
      limit--;
    }
  }
  g_list_free_full (items, (GDestroyNotify) gtk_recent_info_unref);
  return g_strv_builder_end (paths);
}
