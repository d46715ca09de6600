#include "tl-search-bar.h"

#include <glib/gi18n.h>

#include "tl-format.h"
#include "tl-search.h"
struct _TlSearchBar {
  TlSessionWidget parent_instance;
  GtkSearchBar *bar;
  GtkEditable *entry;
  GtkLabel *count_label;
  int waiting_step; /* 1 or -1 if Enter came before the matches did */
};

G_DEFINE_FINAL_TYPE (TlSearchBar, tl_search_bar, TL_TYPE_SESSION_WIDGET)

static void
take_waiting_step (TlSearchBar *self)
{
  TlSession *session = tl_widget_get_session (self);
  gboolean forward = self->waiting_step > 0;

  if (self->waiting_step == 0 || tl_panel_is_stale (tl_session_get_active (session)))
    return;
  self->waiting_step = 0;
  tl_session_step (session, forward);
}

static void
on_text_changed (TlSearchBar *self)
{
  TlHighlight *highlight = &tl_widget_get_state (self)->highlight;
  const char *text = gtk_editable_get_text (self->entry);

  if (g_str_equal (text, highlight->text != NULL ? highlight->text : ""))
    return;
  g_free (highlight->text);
  highlight->text = *text != '\0' ? g_strdup (text) : NULL;
  self->waiting_step = 0;
  tl_session_commit (tl_widget_get_session (self), TL_CHANGE_SHADING);
}

static void
step (GtkWidget *widget, const char *action, GVariant *parameter)
{
  TlSearchBar *self = TL_SEARCH_BAR (widget);

  self->waiting_step = g_str_equal (action, "search.next") ? 1 : -1;
  take_waiting_step (self);
}

static void
on_mode_changed (TlSearchBar *self)
{
  if (!gtk_search_bar_get_search_mode (self->bar))
    gtk_widget_activate_action (GTK_WIDGET (self), "workspace.focus-timeline", NULL);
}

/* A saved view brings a search of its own. */
static void
show_search (TlSearchBar *self)
{
  const char *text = tl_widget_get_state (self)->highlight.text;

  if (g_str_equal (gtk_editable_get_text (self->entry), text != NULL ? text : ""))
    return;
  g_signal_handlers_block_by_func (self->entry, on_text_changed, self);
  gtk_search_bar_set_search_mode (self->bar, text != NULL);
  gtk_editable_set_text (self->entry, text != NULL ? text : "");
  g_signal_handlers_unblock_by_func (self->entry, on_text_changed, self);
}

static void
tl_search_bar_changed (TlSessionWidget *widget, TlChange change)
{
  TlSearchBar *self = TL_SEARCH_BAR (widget);
  const TlPanel *panel = tl_session_get_active (tl_widget_get_session (self));
  const TlShading *shading = panel->scene.palette->shading;

  if (!(change & (TL_CHANGE_SHADING | TL_CHANGE_FILTER | TL_CHANGE_RESULTS)))
    return;

  if (change & TL_CHANGE_PANELS)
    show_search (self);
  tl_widget_set_stale (self->count_label, tl_panel_is_stale (panel));
  if (shading->highlight.text == NULL) {
    gtk_label_set_text (self->count_label, "");
  } else {
    guint64 count = tl_search_count (shading, panel->scene.scope);

    gtk_label_set_text (self->count_label,
                        count == 0 ? _ ("No matches")
                                   : tl_short_text (ngettext ("%s match", "%s matches", count),
                                                    tl_format_count ((gint64) count).text)
                                         .text);
  }
  take_waiting_step (self);
}

static void
tl_search_bar_class_init (TlSearchBarClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  TL_SESSION_WIDGET_CLASS (klass)->changed = tl_search_bar_changed;
  gtk_widget_class_install_action (widget_class, "search.next", NULL, step);
  gtk_widget_class_install_action (widget_class, "search.previous", NULL, step);

  gtk_widget_class_set_layout_manager_type (widget_class, GTK_TYPE_BIN_LAYOUT);
  gtk_widget_class_set_template_from_resource (widget_class, TL_RESOURCE_PATH "tl-search-bar.ui");
  gtk_widget_class_bind_template_child (widget_class, TlSearchBar, bar);
  gtk_widget_class_bind_template_child (widget_class, TlSearchBar, entry);
  gtk_widget_class_bind_template_child (widget_class, TlSearchBar, count_label);
  gtk_widget_class_bind_template_callback (widget_class, on_text_changed);
  gtk_widget_class_bind_template_callback (widget_class, on_mode_changed);
}

static void
tl_search_bar_init (TlSearchBar *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  gtk_search_bar_connect_entry (self->bar, self->entry);
}

void
tl_search_bar_start (TlSearchBar *self)
{
  gtk_search_bar_set_search_mode (self->bar, TRUE);
  gtk_widget_grab_focus (GTK_WIDGET (self->entry));
  gtk_editable_select_region (self->entry, 0, -1);
}
