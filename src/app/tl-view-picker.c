#include "tl-view-picker.h"

#include <glib/gi18n.h>

#include "tl-counter-list.h"
#include "tl-format.h"

struct _TlViewPicker {
  TlSessionWidget parent_instance;
  GtkEditable *search_entry;
  TlCounterList *list;
  GPtrArray *matches; /* TlViewInfo, which the trace owns */
};

G_DEFINE_FINAL_TYPE (TlViewPicker, tl_view_picker, TL_TYPE_SESSION_WIDGET)

static void
clear_matches (TlViewPicker *self)
{
  tl_counter_list_reset (self->list, 0);
  g_ptr_array_set_size (self->matches, 0);
}

static void
list_views (TlViewPicker *self)
{
  const TlTrace *trace = tl_session_get_active (tl_widget_get_session (self))->trace;
  const char *wanted = gtk_editable_get_text (self->search_entry);

  clear_matches (self);
  for (guint i = 0; i < trace->views->len && gtk_widget_get_mapped (GTK_WIDGET (self)); i++) {
    TlViewInfo *info = &g_array_index (trace->views, TlViewInfo, i);

    if (!info->unlisted &&
        (strcasestr (info->title, wanted) != NULL || strcasestr (info->id, wanted) != NULL))
      g_ptr_array_add (self->matches, info);
  }
  tl_counter_list_reset (self->list, self->matches->len);
}

static void
on_map (TlViewPicker *self)
{
  gtk_editable_set_text (self->search_entry, "");
  list_views (self);
}

static void
choose (GtkWidget *widget, const char *action, const char *id)
{
  gtk_widget_activate_action (widget, action, "s", id);
  tl_widget_close_popover (widget);
}

static void
on_activate (TlViewPicker *self, guint position)
{
  if (position < self->matches->len)
    choose (GTK_WIDGET (self), "win.show-view",
            ((const TlViewInfo *) g_ptr_array_index (self->matches, position))->id);
}

static void
on_search_activate (TlViewPicker *self)
{
  on_activate (self, 0);
}

static void
on_add_clicked (GtkWidget *button, GtkListItem *item)
{
  TlViewPicker *self = TL_VIEW_PICKER (gtk_widget_get_ancestor (button, TL_TYPE_VIEW_PICKER));
  const TlViewInfo *info = g_ptr_array_index (self->matches, gtk_list_item_get_position (item));

  choose (button, "win.add-view", info->id);
}

static void
on_setup (TlViewPicker *self, GtkListItem *item)
{
  GtkWidget *box = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 6);
  GtkWidget *button = g_object_new (GTK_TYPE_BUTTON, "icon-name", "list-add-symbolic", "has-frame",
                                    FALSE, "tooltip-text", _ ("Add Below the Others"), NULL);

  gtk_box_append (GTK_BOX (box), g_object_new (GTK_TYPE_LABEL, "xalign", 0.0, "hexpand", TRUE,
                                               "ellipsize", PANGO_ELLIPSIZE_MIDDLE, NULL));
  gtk_box_append (GTK_BOX (box), button);
  g_signal_connect_object (button, "clicked", G_CALLBACK (on_add_clicked), item, 0);
  gtk_list_item_set_child (item, box);
}

static void
on_bind (TlViewPicker *self, GtkListItem *item)
{
  const TlViewInfo *info = g_ptr_array_index (self->matches, gtk_list_item_get_position (item));
  g_autofree char *title = tl_format_printable (info->title);

  gtk_label_set_text (GTK_LABEL (gtk_widget_get_first_child (gtk_list_item_get_child (item))),
                      title);
}

static void
tl_view_picker_changed (TlSessionWidget *widget, TlChange change)
{
  if (change & TL_CHANGE_PANELS)
    list_views (TL_VIEW_PICKER (widget));
}

static void
tl_view_picker_finalize (GObject *object)
{
  g_ptr_array_unref (TL_VIEW_PICKER (object)->matches);

  G_OBJECT_CLASS (tl_view_picker_parent_class)->finalize (object);
}

static void
tl_view_picker_class_init (TlViewPickerClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = tl_view_picker_finalize;
  TL_SESSION_WIDGET_CLASS (klass)->changed = tl_view_picker_changed;

  g_type_ensure (TL_TYPE_COUNTER_LIST);
  gtk_widget_class_set_layout_manager_type (widget_class, GTK_TYPE_BIN_LAYOUT);
  gtk_widget_class_set_template_from_resource (widget_class, TL_RESOURCE_PATH "tl-view-picker.ui");
  gtk_widget_class_bind_template_child (widget_class, TlViewPicker, search_entry);
  gtk_widget_class_bind_template_child (widget_class, TlViewPicker, list);
  gtk_widget_class_bind_template_callback (widget_class, list_views);
  gtk_widget_class_bind_template_callback (widget_class, tl_widget_close_popover);
  gtk_widget_class_bind_template_callback (widget_class, on_map);
  gtk_widget_class_bind_template_callback (widget_class, on_activate);
  gtk_widget_class_bind_template_callback (widget_class, on_search_activate);
  gtk_widget_class_bind_template_callback (widget_class, on_setup);
  gtk_widget_class_bind_template_callback (widget_class, on_bind);
}

static void
tl_view_picker_init (TlViewPicker *self)
{
  self->matches = g_ptr_array_new ();
  gtk_widget_init_template (GTK_WIDGET (self));
  g_signal_connect (self, "cleared", G_CALLBACK (clear_matches), NULL);
}
