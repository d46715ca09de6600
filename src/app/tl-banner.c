#include "tl-banner.h"

struct _TlBanner {
  AdwBin parent_instance;
  GtkInfoBar *bar;
  GtkBox *box;
  GtkLabel *label;
};

static void tl_banner_buildable_init (GtkBuildableIface *iface);

G_DEFINE_FINAL_TYPE_WITH_CODE (TlBanner, tl_banner, ADW_TYPE_BIN,
                               G_IMPLEMENT_INTERFACE (GTK_TYPE_BUILDABLE, tl_banner_buildable_init))

static guint dismissed_signal;

static void
add_child (GtkBuildable *buildable, GtkBuilder *builder, GObject *child, const char *type)
{
  gtk_widget_set_valign (GTK_WIDGET (child), GTK_ALIGN_CENTER);
  gtk_box_append (TL_BANNER (buildable)->box, GTK_WIDGET (child));
}

static void
tl_banner_buildable_init (GtkBuildableIface *iface)
{
  iface->add_child = add_child;
}

static void
on_closed (TlBanner *self)
{
  tl_banner_hide (self);
  g_signal_emit (self, dismissed_signal, 0);
}

static void
tl_banner_class_init (TlBannerClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  dismissed_signal = g_signal_new ("dismissed", TL_TYPE_BANNER, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                   NULL, G_TYPE_NONE, 0);

  gtk_widget_class_set_template_from_resource (widget_class, TL_RESOURCE_PATH "tl-banner.ui");
  gtk_widget_class_bind_template_child (widget_class, TlBanner, bar);
  gtk_widget_class_bind_template_child (widget_class, TlBanner, box);
  gtk_widget_class_bind_template_child (widget_class, TlBanner, label);
  gtk_widget_class_bind_template_callback (widget_class, on_closed);
}

static void
tl_banner_init (TlBanner *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

void
tl_banner_show (TlBanner *self, GtkMessageType type, const char *text)
{
  gtk_label_set_text (self->label, text);
  gtk_info_bar_set_message_type (self->bar, type);
  gtk_info_bar_set_revealed (self->bar, TRUE);
}

void
tl_banner_hide (TlBanner *self)
{
  gtk_info_bar_set_revealed (self->bar, FALSE);
}
