#include "tl-panel-view.h"

#include <glib/gi18n.h>

#include "tl-describe.h"
#include "tl-format.h"
#include "tl-legend-view.h"
#include "tl-timeline-view.h"
#include "tl-workspace.h"

struct _TlPanelView {
  TlSessionWidget parent_instance;
  GtkWidget *header;
  GtkLabel *title_label;
  GtkButton *alternative_button;
  GtkWidget *close_button;
  TlTimelineView *timeline;
  TlLegendView *legend;
  guint position;
};

G_DEFINE_FINAL_TYPE (TlPanelView, tl_panel_view, TL_TYPE_SESSION_WIDGET)

static const TlViewInfo *
get_info (TlPanelView *self)
{
  const TlPanel *panel = tl_session_get_panel (tl_widget_get_session (self), self->position);

  return panel != NULL ? &panel->index->view->info : NULL;
}

static char *
make_title (TlSession *session, guint position)
{
  const TlPanel *panel = tl_session_get_panel (session, position);
  return tl_session_is_comparing (session)
             ? tl_describe_run (panel->trace->path, panel->index->view, position)
             : tl_format_printable (panel->index->view->info.title);
}

static void
tl_panel_view_changed (TlSessionWidget *widget, TlChange change)
{
  TlPanelView *self = TL_PANEL_VIEW (widget);
  TlSession *session = tl_widget_get_session (self);
  const TlViewInfo *info = get_info (self);
  gboolean stacked = tl_session_get_n_panels (session) > 1;
  const char *closing =
      tl_session_is_comparing (session) ? _ ("Stop Comparing") : _ ("Remove This View");
  g_autofree char *title = NULL;

  if (info == NULL || !(change & TL_CHANGE_PANELS))
    return;

  title = make_title (session, self->position);
  gtk_label_set_text (self->title_label, title);
  gtk_button_set_label (self->alternative_button,
                        info->alternative != NULL ? info->alternative_title : "");
  gtk_widget_set_visible (GTK_WIDGET (self->alternative_button), info->alternative != NULL);
  gtk_widget_set_visible (self->close_button,
                          tl_session_is_comparing (session) ? self->position > 0 : stacked);
  gtk_widget_set_tooltip_text (self->close_button, closing);
  gtk_accessible_update_property (GTK_ACCESSIBLE (self->close_button),
                                  GTK_ACCESSIBLE_PROPERTY_LABEL, closing, -1);
  gtk_accessible_update_property (GTK_ACCESSIBLE (self), GTK_ACCESSIBLE_PROPERTY_LABEL, title, -1);
  gtk_widget_set_visible (self->header, stacked || info->alternative != NULL);
  if (stacked && self->position == tl_session_get_active_position (session))
    gtk_widget_add_css_class (self->header, "active");
  else
    gtk_widget_remove_css_class (self->header, "active");
}

static void
on_header_pressed (TlPanelView *self)
{
  tl_session_set_active (tl_widget_get_session (self), self->position);
}

static void
on_alternative_clicked (TlPanelView *self)
{
  on_header_pressed (self);
  gtk_widget_activate_action (GTK_WIDGET (self), "win.show-view", "s",
                              get_info (self)->alternative);
}

static void
on_close_clicked (TlPanelView *self)
{
  GtkWidget *workspace = gtk_widget_get_ancestor (GTK_WIDGET (self), TL_TYPE_WORKSPACE);

  /* First too, because GTK leaks a widget that has the focus as its tab goes. */
  gtk_widget_grab_focus (workspace);
  tl_session_remove_panel (tl_widget_get_session (self), self->position);
  gtk_widget_grab_focus (workspace);
}

static gboolean
tl_panel_view_grab_focus (GtkWidget *widget)
{
  return gtk_widget_grab_focus (GTK_WIDGET (TL_PANEL_VIEW (widget)->timeline));
}

static void
tl_panel_view_class_init (TlPanelViewClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  widget_class->focus = tl_widget_focus_child;
  widget_class->grab_focus = tl_panel_view_grab_focus;
  TL_SESSION_WIDGET_CLASS (klass)->changed = tl_panel_view_changed;

  g_type_ensure (TL_TYPE_LEGEND_VIEW);
  g_type_ensure (TL_TYPE_TIMELINE_VIEW);
  gtk_widget_class_set_layout_manager_type (widget_class, GTK_TYPE_BIN_LAYOUT);
  gtk_widget_class_set_template_from_resource (widget_class, TL_RESOURCE_PATH "tl-panel-view.ui");
  gtk_widget_class_bind_template_child (widget_class, TlPanelView, header);
  gtk_widget_class_bind_template_child (widget_class, TlPanelView, title_label);
  gtk_widget_class_bind_template_child (widget_class, TlPanelView, alternative_button);
  gtk_widget_class_bind_template_child (widget_class, TlPanelView, close_button);
  gtk_widget_class_bind_template_child (widget_class, TlPanelView, timeline);
  gtk_widget_class_bind_template_child (widget_class, TlPanelView, legend);
  gtk_widget_class_bind_template_callback (widget_class, on_header_pressed);
  gtk_widget_class_bind_template_callback (widget_class, on_alternative_clicked);
  gtk_widget_class_bind_template_callback (widget_class, on_close_clicked);
}

static void
tl_panel_view_init (TlPanelView *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

GtkWidget *
tl_panel_view_new (TlSession *session, guint position)
{
  TlPanelView *self = g_object_new (TL_TYPE_PANEL_VIEW, "session", session, NULL);

  self->position = position;
  tl_timeline_view_set_panel (self->timeline, position);
  tl_legend_view_set_panel (self->legend, position);
  tl_panel_view_changed (TL_SESSION_WIDGET (self), TL_CHANGE_ALL);
  return GTK_WIDGET (self);
}
