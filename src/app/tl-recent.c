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
tl_recent_list (void)
{
  GList *items = g_list_sort (gtk_recent_manager_get_items (gtk_recent_manager_get_default ()),
                              compare_latest_first);
  g_autoptr (GStrvBuilder) paths = g_strv_builder_new ();

  for (GList *link = items; link != NULL; link = link->next) {
    g_autofree char *path = g_filename_from_uri (gtk_recent_info_get_uri (link->data), NULL, NULL);

    if (path != NULL && gtk_recent_info_has_group (link->data, GROUP))
      g_strv_builder_add (paths, path);
  }
  g_list_free_full (items, (GDestroyNotify) gtk_recent_info_unref);
  return g_strv_builder_end (paths);
}

typedef struct {
  GStrv paths;
  guint limit;
} Request;

static void
request_free (gpointer request)
{
  g_strfreev (((Request *) request)->paths);
  g_free (request);
}

static gpointer
find_existing (gpointer data, GCancellable *cancellable)
{
  const Request *request = data;
  g_autoptr (GStrvBuilder) found = g_strv_builder_new ();
  guint n_found = 0;

  for (GStrv path = request->paths; *path != NULL && n_found < request->limit; path++) {
    if (g_file_test (*path, G_FILE_TEST_EXISTS)) {
      g_strv_builder_add (found, *path);
      n_found++;
    }
  }
  return g_strv_builder_end (found);
}

TlJob *
tl_recent_job_new (void (*done) (gpointer owner, gpointer paths), gpointer owner)
{
  return tl_job_new (&(TlJobType){ find_existing, request_free, (GDestroyNotify) g_strfreev, done },
                     owner);
}

void
tl_recent_job_start (TlJob *job, guint limit)
{
  tl_job_start (job, g_memdup2 (&(Request){ tl_recent_list (), limit }, sizeof (Request)));
}
