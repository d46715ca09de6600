#include "tl-start-page.h"

#include "tl-dialogs.h"
#include "tl-recent.h"
#include "tl-registry.h"

#define MAX_RECENT 5

struct _TlStartPage {
  AdwBin parent_instance;
  GtkWidget *recent_group;
  GtkListBox *recent_list;
  GtkListBox *recording_list;
  TlJob *recent_job;
};

G_DEFINE_FINAL_TYPE (TlStartPage, tl_start_page, ADW_TYPE_BIN)

static GtkWidget *
add_row (GtkListBox *list, const char *title, const char *subtitle)
{
  g_autofree char *title_markup = g_markup_escape_text (title, -1);
  g_autofree char *subtitle_markup = g_markup_escape_text (subtitle, -1);
  GtkWidget *row = g_object_new (ADW_TYPE_ACTION_ROW, "title", title_markup, "subtitle",
                                 subtitle_markup, "title-lines", 1, NULL);

  gtk_list_box_append (list, row);
  return row;
}

static void
list_recent (gpointer owner, gpointer result)
{
  TlStartPage *self = owner;
  g_auto (GStrv) paths = result;

  for (guint i = 0; paths[i] != NULL; i++) {
    g_autofree char *name = tl_get_display_name (paths[i]);
    g_autofree char *folder = g_path_get_dirname (paths[i]);
    g_autofree char *folder_name = g_filename_display_name (folder);
    GtkWidget *row = add_row (self->recent_list, name, folder_name);

    gtk_list_box_row_set_activatable (GTK_LIST_BOX_ROW (row), TRUE);
    gtk_actionable_set_action_target_value (GTK_ACTIONABLE (row),
                                            g_variant_new_bytestring (paths[i]));
    gtk_actionable_set_action_name (GTK_ACTIONABLE (row), "win.open-path");
  }
  gtk_widget_set_visible (self->recent_group, paths[0] != NULL);
}

static void
tl_start_page_dispose (GObject *object)
{
  g_clear_pointer (&TL_START_PAGE (object)->recent_job, tl_job_free);
  G_OBJECT_CLASS (tl_start_page_parent_class)->dispose (object);
}

static void
tl_start_page_class_init (TlStartPageClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = tl_start_page_dispose;
  gtk_widget_class_set_template_from_resource (widget_class, TL_RESOURCE_PATH "tl-start-page.ui");
  gtk_widget_class_bind_template_child (widget_class, TlStartPage, recent_group);
  gtk_widget_class_bind_template_child (widget_class, TlStartPage, recent_list);
  gtk_widget_class_bind_template_child (widget_class, TlStartPage, recording_list);
}

static void
tl_start_page_init (TlStartPage *self)
{
  const GPtrArray *readers = tl_registry_get ()->readers;

  gtk_widget_init_template (GTK_WIDGET (self));
  self->recent_job = tl_recent_job_new (list_recent, self);
  tl_recent_job_start (self->recent_job, MAX_RECENT);

  for (guint i = 0; i < readers->len; i++) {
    const TlReader *reader = g_ptr_array_index (readers, i);

    if (reader->how_to_record != NULL)
      gtk_widget_add_css_class (
          add_row (self->recording_list, reader->title, reader->how_to_record), "command");
  }
}
