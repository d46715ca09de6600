#include "tl-workspace.h"

#include "tl-chart-view.h"
#include "tl-clock-banner.h"
#include "tl-clocks-view.h"
#include "tl-describe.h"
#include "tl-diff-view.h"
#include "tl-overview-view.h"
#include "tl-panel-view.h"
#include "tl-path-view.h"
#include "tl-search-bar.h"
#include "tl-selection-view.h"
#include "tl-summary-view.h"

/* Counting searches every lane, so the status line is not updated for every event of a drag. */
#define STATUS_DELAY_MS 30

/* Until the user moves the divider. Plots need more room than the other tabs. */
#define TABS_HEIGHT 190
#define CLOCKS_HEIGHT 300

struct _TlWorkspace {
  TlSessionWidget parent_instance;
  TlSearchBar *search_bar;
  GtkBox *panels;
  GtkStack *tabs;
  GtkStack *tab_controls;
  GtkBox *spread_views;
  GtkLabel *status_label;
  GtkWidget *highlight_button;
  GtkWidget *filter_button;
  GPtrArray *panel_views;
  guint status_source;
  int chosen_height; /* of the tabs, in an earlier window; or 0 */
};

G_DEFINE_FINAL_TYPE (TlWorkspace, tl_workspace, TL_TYPE_SESSION_WIDGET)

static gboolean
tl_workspace_grab_focus (GtkWidget *widget)
{
  TlWorkspace *self = TL_WORKSPACE (widget);
  guint active = tl_session_get_active_position (tl_widget_get_session (self));

  return active < self->panel_views->len &&
         gtk_widget_grab_focus (g_ptr_array_index (self->panel_views, active));
}

static void
update_panels (TlWorkspace *self)
{
  TlSession *session = tl_widget_get_session (self);

  while (self->panel_views->len > tl_session_get_n_panels (session))
    gtk_box_remove (self->panels,
                    g_ptr_array_steal_index (self->panel_views, self->panel_views->len - 1));
  while (self->panel_views->len < tl_session_get_n_panels (session)) {
    GtkWidget *view = tl_panel_view_new (session, self->panel_views->len);

    g_ptr_array_add (self->panel_views, view);
    gtk_box_append (self->panels, view);
  }
}

static void
offer_tab (TlWorkspace *self, const char *name, gboolean offered)
{
  gtk_stack_page_set_visible (
      gtk_stack_get_page (self->tabs, gtk_stack_get_child_by_name (self->tabs, name)), offered);
}

static void
update_tabs (TlWorkspace *self)
{
  TlSession *session = tl_widget_get_session (self);
  const TlView *view = tl_session_get_active (session)->index->view;

  for (guint pane = TL_PANE_RANK; pane < TL_N_PANES; pane++)
    offer_tab (self, tl_pane_ids[pane], tl_pane_suits (pane, view));
  offer_tab (self, "clocks", tl_skew_applies (view));
  offer_tab (self, "path", view->n_links > 0);
  offer_tab (self, "comparison", tl_session_is_comparing (session));
}

/* The views whose spread analysts look at are a click away from that tab. */
static void
update_spread_views (TlWorkspace *self)
{
  const GArray *views = tl_session_get_active (tl_widget_get_session (self))->trace->views;
  GtkWidget *button;

  while ((button = gtk_widget_get_first_child (GTK_WIDGET (self->spread_views))) != NULL)
    gtk_box_remove (self->spread_views, button);
  for (guint i = 0; i < views->len; i++) {
    const TlViewInfo *info = &g_array_index (views, TlViewInfo, i);

    if (info->shows_balance)
      gtk_box_append (self->spread_views,
                      g_object_new (GTK_TYPE_BUTTON, "label", info->title, "focus-on-click", FALSE,
                                    "action-target", g_variant_new_string (info->id), "action-name",
                                    "win.show-view", NULL));
  }
}

static void
update_status (gpointer data)
{
  TlWorkspace *self = data;
  const TlPanel *panel = tl_session_get_active (tl_widget_get_session (self));
  g_autofree char *window = NULL;
  g_autofree char *counts = NULL;
  g_autofree char *status = NULL;

  self->status_source = 0;
  if (panel == NULL)
    return;
  window = tl_describe_window (panel->scene.scope->view, panel->scene.window);
  counts = tl_describe_counts (panel->scene.scope, panel->scene.window);
  status = g_strjoin (" · ", window, counts, NULL);
  gtk_label_set_text (self->status_label, status);
}

static void
tl_workspace_changed (TlSessionWidget *widget, TlChange change)
{
  TlWorkspace *self = TL_WORKSPACE (widget);
  const TlState *state = tl_widget_get_state (self);
  TlHighlight highlight = state->highlight;

  if (change & TL_CHANGE_PANELS) {
    update_panels (self);
    update_tabs (self);
    update_spread_views (self);
  }
  if (change & (TL_CHANGE_PANELS | TL_CHANGE_WINDOW | TL_CHANGE_FILTER) && self->status_source == 0)
    self->status_source = g_timeout_add_once (STATUS_DELAY_MS, update_status, self);

  highlight.text = NULL;
  gtk_widget_set_visible (self->highlight_button, tl_highlight_is_set (&highlight));
  gtk_widget_set_visible (self->filter_button, state->hidden_rows != NULL ||
                                                   state->hidden_levels != NULL ||
                                                   state->zoom.rows_outside != NULL);
}

static void
on_tab_changed (TlWorkspace *self)
{
  const char *name = gtk_stack_get_visible_child_name (self->tabs);
  int height;

  gtk_widget_get_size_request (GTK_WIDGET (self->tabs), NULL, &height);
  if (height > 0 && self->chosen_height == 0)
    gtk_widget_set_size_request (GTK_WIDGET (self->tabs), -1,
                                 g_strcmp0 (name, "clocks") == 0 ? CLOCKS_HEIGHT : TABS_HEIGHT);
  if (name != NULL)
    gtk_stack_set_visible_child_name (
        self->tab_controls,
        gtk_stack_get_child_by_name (self->tab_controls, name) != NULL ? name : "none");
}

/* The request only gives the first height. Kept, it would crop a chart that could shrink. */
static void
on_divider_moved (TlWorkspace *self)
{
  gtk_widget_set_size_request (GTK_WIDGET (self->tabs), -1, -1);
}

static void
on_ranks_changed (TlWorkspace *self, GtkAdjustment *adjustment)
{
  tl_widget_get_state (self)->charts.n_ranks = (guint) gtk_adjustment_get_value (adjustment);
  tl_session_commit (tl_widget_get_session (self), TL_CHANGE_CHARTS);
}

static void
show_tab (GtkWidget *widget, const char *action, GVariant *name)
{
  tl_workspace_show_tab (TL_WORKSPACE (widget), g_variant_get_string (name, NULL));
}

static void
focus_timeline (GtkWidget *widget, const char *action, GVariant *parameter)
{
  gtk_widget_grab_focus (widget);
}

static void
tl_workspace_dispose (GObject *object)
{
  TlWorkspace *self = TL_WORKSPACE (object);

  g_clear_handle_id (&self->status_source, g_source_remove);
  g_signal_handlers_disconnect_by_data (self->tabs, self);
  g_ptr_array_set_size (self->panel_views, 0);

  G_OBJECT_CLASS (tl_workspace_parent_class)->dispose (object);
}

static void
tl_workspace_finalize (GObject *object)
{
  g_ptr_array_unref (TL_WORKSPACE (object)->panel_views);

  G_OBJECT_CLASS (tl_workspace_parent_class)->finalize (object);
}

static void
tl_workspace_class_init (TlWorkspaceClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = tl_workspace_dispose;
  G_OBJECT_CLASS (klass)->finalize = tl_workspace_finalize;
  widget_class->focus = tl_widget_focus_child;
  widget_class->grab_focus = tl_workspace_grab_focus;
  TL_SESSION_WIDGET_CLASS (klass)->changed = tl_workspace_changed;
  gtk_widget_class_install_action (widget_class, "workspace.show-tab", "s", show_tab);
  gtk_widget_class_install_action (widget_class, "workspace.focus-timeline", NULL, focus_timeline);

  g_type_ensure (TL_TYPE_CHART_VIEW);
  g_type_ensure (TL_TYPE_CLOCK_BANNER);
  g_type_ensure (TL_TYPE_CLOCKS_VIEW);
  g_type_ensure (TL_TYPE_DIFF_VIEW);
  g_type_ensure (TL_TYPE_OVERVIEW_VIEW);
  g_type_ensure (TL_TYPE_PATH_VIEW);
  g_type_ensure (TL_TYPE_SEARCH_BAR);
  g_type_ensure (TL_TYPE_SELECTION_VIEW);
  g_type_ensure (TL_TYPE_SUMMARY_VIEW);
  gtk_widget_class_set_layout_manager_type (widget_class, GTK_TYPE_BIN_LAYOUT);
  gtk_widget_class_set_template_from_resource (widget_class, TL_RESOURCE_PATH "tl-workspace.ui");
  gtk_widget_class_bind_template_child (widget_class, TlWorkspace, search_bar);
  gtk_widget_class_bind_template_child (widget_class, TlWorkspace, panels);
  gtk_widget_class_bind_template_child (widget_class, TlWorkspace, tabs);
  gtk_widget_class_bind_template_child (widget_class, TlWorkspace, tab_controls);
  gtk_widget_class_bind_template_child (widget_class, TlWorkspace, spread_views);
  gtk_widget_class_bind_template_child (widget_class, TlWorkspace, status_label);
  gtk_widget_class_bind_template_child (widget_class, TlWorkspace, highlight_button);
  gtk_widget_class_bind_template_child (widget_class, TlWorkspace, filter_button);
  gtk_widget_class_bind_template_callback (widget_class, on_divider_moved);
  gtk_widget_class_bind_template_callback (widget_class, on_ranks_changed);
}

static void
tl_workspace_init (TlWorkspace *self)
{
  self->panel_views = g_ptr_array_new ();
  gtk_widget_init_template (GTK_WIDGET (self));
  g_signal_connect_swapped (self->tabs, "notify::visible-child", G_CALLBACK (on_tab_changed), self);
}

void
tl_workspace_show_tab (TlWorkspace *self, const char *name)
{
  gtk_stack_set_visible_child_name (self->tabs, name);
}

int
tl_workspace_get_tabs_height (TlWorkspace *self)
{
  int request;

  gtk_widget_get_size_request (GTK_WIDGET (self->tabs), NULL, &request);
  return request < 0 ? gtk_widget_get_height (GTK_WIDGET (self->tabs)) : 0;
}

void
tl_workspace_set_tabs_height (TlWorkspace *self, int height)
{
  self->chosen_height = height;
  if (height > 0)
    gtk_widget_set_size_request (GTK_WIDGET (self->tabs), -1, height);
}

void
tl_workspace_start_search (TlWorkspace *self)
{
  tl_search_bar_start (self->search_bar);
}
