/* The window's page of plots and tables: when it is shown, and what the window then offers. */
#include "tl-window-private.h"

#include <glib/gi18n.h>

#include "tl-actions.h"
#include "tl-plot-figure.h"

TlTrace *
tl_window_get_trace (TlWindow *self)
{
  const TlLogContents *contents = tl_log_view_get_contents (self->log_view);

  return contents != NULL ? g_ptr_array_index (contents->traces, 0) : NULL;
}

gboolean
tl_window_shows_log (TlWindow *self)
{
  g_autoptr (GVariant) page = g_action_group_get_action_state (G_ACTION_GROUP (self), "page");

  return g_str_equal (g_variant_get_string (page, NULL), "log");
}

void
tl_window_focus_page (TlWindow *self)
{
  if (self->log_view != NULL)
    gtk_widget_grab_focus (tl_window_shows_log (self) ? GTK_WIDGET (self->log_view)
                                                      : GTK_WIDGET (self->workspace));
}

static void
describe_log (TlWindow *self, const TlLogContents *contents)
{
  guint n_plots = contents->plots->len;
  guint n_tables = tl_window_get_trace (self)->tables->len;
  g_autofree char *text = g_strconcat (
      tl_short_text (ngettext ("%s plot", "%s plots", n_plots), tl_format_count (n_plots).text)
          .text,
      " · ",
      tl_short_text (ngettext ("%s table", "%s tables", n_tables), tl_format_count (n_tables).text)
          .text,
      NULL);

  adw_window_title_set_subtitle (self->title, text);
}

void
tl_window_update_page (TlWindow *self)
{
  const TlLogContents *contents = tl_log_view_get_contents (self->log_view);
  const TlTrace *trace = tl_window_get_trace (self);
  gboolean on_log = tl_window_shows_log (self);
  gboolean has_both;

  gtk_stack_set_visible_child_name (self->pages, trace == NULL ? "start"
                                                 : on_log      ? "log"
                                                               : "trace");
  if (trace == NULL)
    return;

  has_both = trace->views->len > 0 && contents->entries->len > 0;
  gtk_widget_set_visible (self->page_buttons, has_both);
  gtk_widget_set_visible (self->zoom_buttons, !on_log);
  gtk_widget_set_visible (self->filter_button, !on_log);
  gtk_widget_set_visible (GTK_WIDGET (self->display_button), !on_log);
  gtk_widget_set_visible (GTK_WIDGET (self->view_button), !on_log && trace->views->len > 1);
  tl_action_set_enabled (self, "page", has_both);
  tl_action_set_enabled (self, "show-view", trace->views->len > 0);
  tl_action_set_enabled (self, "add-view",
                         trace->views->len > 0 && !tl_session_is_comparing (self->session));
  tl_action_set_enabled (self, "compare", trace->views->len > 0 || trace->has_totals);
  tl_action_set_enabled (self, "compare-path", trace->views->len > 0 || trace->has_totals);
  tl_action_set_enabled (self, "export", !on_log || contents->entries->len > 0);
  tl_action_set_enabled (self, "overlay", trace->plots->len > 0);
  tl_action_set_enabled (self, "overlay-path", trace->plots->len > 0);
  tl_action_set_enabled (self, "remove-overlays", contents->traces->len > 1);
  if (trace->views->len == 0)
    describe_log (self, contents);
}

static void
set_page (GSimpleAction *action, GVariant *page, gpointer self)
{
  if (!g_strv_contains ((const char *[]){ "trace", "log", NULL },
                        g_variant_get_string (page, NULL)))
    return;
  g_simple_action_set_state (action, page);
  tl_window_update_page (self);
  tl_window_focus_page (self);
}

void
tl_window_take_log (TlWindow *self, TlTrace *trace, guint64 n_spans)
{
  const TlLogContents *before = tl_log_view_get_contents (self->log_view);
  gboolean is_reload =
      before != NULL && g_str_equal (tl_window_get_trace (self)->path, trace->path);
  /* A timeline of a bar or two, such as a log's runs, tells less than its plots. */
  gboolean on_log = is_reload ? tl_window_shows_log (self) : n_spans < trace->plots->len;

  tl_window_list_log (self, trace, is_reload);
  on_log = trace->views->len == 0 || (on_log && tl_log_view_get_shown (self->log_view) != NULL);
  tl_action_set_state (self, "page", g_variant_new_string (on_log ? "log" : "trace"));
}

void
tl_window_export_log (TlWindow *self)
{
  const TlLogContents *contents = tl_log_view_get_contents (self->log_view);
  const TlEntry *entry = tl_log_view_get_shown (self->log_view);

  if (entry->table != NULL)
    tl_log_view_export_table (self->log_view);
  else
    tl_export_dialog_present (self->export_dialog, tl_window_describe (self),
                              &(TlPlotChoice){ contents->plots, entry->plot });
}

void
tl_window_init_log (TlWindow *self)
{
  static const GActionEntry entries[] = {
    { "page", NULL, "s", "'trace'", set_page },
  };
  g_autoptr (GPropertyAction) shown = g_property_action_new ("log-entry", self->log_view, "shown");

  tl_actions_add_disabled (self, entries, G_N_ELEMENTS (entries));
  g_action_map_add_action (G_ACTION_MAP (self), G_ACTION (shown));
}
