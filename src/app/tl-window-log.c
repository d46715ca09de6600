/* The window's page of plots and tables: switching to it, and overlaying files. */
#include "tl-window-private.h"

#include <glib/gi18n.h>

#include "tl-actions.h"
#include "tl-dialogs.h"
#include "tl-overlay.h"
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

static GPtrArray *
list_traces (TlTrace *first)
{
  GPtrArray *traces = g_ptr_array_new_with_free_func ((GDestroyNotify) tl_trace_unref);

  g_ptr_array_add (traces, tl_trace_ref (first));
  return traces;
}

void
tl_window_take_log (TlWindow *self, TlTrace *trace, guint64 n_spans)
{
  const TlLogContents *before = tl_log_view_get_contents (self->log_view);
  gboolean is_reload =
      before != NULL && g_str_equal (tl_window_get_trace (self)->path, trace->path);
  /* A timeline of a bar or two, such as a log's runs, tells less than its plots. */
  gboolean on_log = is_reload ? tl_window_shows_log (self) : n_spans < trace->plots->len;
  GPtrArray *traces = list_traces (trace);

  for (guint i = 1; is_reload && i < before->traces->len; i++)
    if (tl_overlay_check (trace, g_ptr_array_index (before->traces, i), NULL))
      g_ptr_array_add (traces, tl_trace_ref (g_ptr_array_index (before->traces, i)));
  tl_log_view_set_contents (self->log_view, tl_log_contents_new (traces), is_reload);

  on_log = trace->views->len == 0 || (on_log && tl_log_view_get_shown (self->log_view) != NULL);
  tl_action_set_state (self, "page", g_variant_new_string (on_log ? "log" : "trace"));
}

void
tl_window_take_overlay (TlWindow *self, TlTrace *trace)
{
  const TlLogContents *before = tl_log_view_get_contents (self->log_view);
  g_autoptr (GError) error = NULL;
  GPtrArray *traces;

  if (!tl_overlay_check (tl_window_get_trace (self), trace, &error)) {
    tl_show_message (self, _ ("Cannot Overlay This File"), error->message);
    return;
  }
  traces = g_ptr_array_copy (before->traces, (GCopyFunc) (GCallback) tl_trace_ref, NULL);
  g_ptr_array_add (traces, tl_trace_ref (trace));
  tl_log_view_set_contents (self->log_view, tl_log_contents_new (traces), TRUE);
  tl_action_set_state (self, "page", g_variant_new_string ("log"));
  tl_window_tell_warnings (self, trace);
}

static void
overlay_path (gpointer self, const char *path, gpointer data)
{
  TlOpenRequest *request = tl_open_request_new (path);

  request->options = g_strdupv (TL_WINDOW (self)->options);
  request->is_overlay = TRUE;
  tl_window_open (self, request);
}

static void
on_overlay (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  tl_ask_for_file (self, _ ("Overlay Another File"), NULL, overlay_path, NULL, NULL);
}

static void
on_overlay_path (GSimpleAction *action, GVariant *path, gpointer self)
{
  overlay_path (self, g_variant_get_bytestring (path), NULL);
}

void
tl_window_remove_overlays (TlWindow *self)
{
  tl_log_view_set_contents (self->log_view,
                            tl_log_contents_new (list_traces (tl_window_get_trace (self))), TRUE);
  tl_window_update_page (self);
}

static void
on_remove_overlays (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  tl_window_remove_overlays (self);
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
    { "overlay", on_overlay },
    { "overlay-path", on_overlay_path, "ay" },
    { "remove-overlays", on_remove_overlays },
  };
  g_autoptr (GPropertyAction) shown = g_property_action_new ("log-entry", self->log_view, "shown");

  g_action_map_add_action_entries (G_ACTION_MAP (self), entries, G_N_ELEMENTS (entries), self);
  g_action_map_add_action (G_ACTION_MAP (self), G_ACTION (shown));
  for (gsize i = 0; i < G_N_ELEMENTS (entries); i++)
    tl_action_set_enabled (self, entries[i].name, FALSE);
}
