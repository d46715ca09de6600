/* The window's actions that start an analysis: the critical path, and a second run to compare. */
#include "tl-window-private.h"

#include <glib/gi18n.h>

#include "tl-actions.h"
#include "tl-dialogs.h"
#include "tl-recent.h"

void
tl_window_take_second_run (TlWindow *self, const TlOpenRequest *request)
{
  const TlTrace *first = tl_window_get_trace (self);

  if (first->has_totals && request->trace->has_totals) {
    tl_window_remove_overlays (self);
    tl_window_take_overlay (self, request->trace);
    g_object_set (self->log_view, "shown", TL_COMPARISON_ID, NULL);
  } else if (first->views->len > 0 && request->shading != NULL) {
    tl_session_compare (self->session, request->trace, request->shading);
    tl_workspace_show_tab (self->workspace, "comparison");
    g_action_group_activate_action (G_ACTION_GROUP (self), "page", g_variant_new_string ("trace"));
    tl_window_tell_warnings (self, request->trace);
    tl_window_start_watching (self);
  } else {
    tl_show_message (self, _ ("Cannot Compare These Files"),
                     _ ("Both need a timeline, or both need to be logs with totals by name."));
    return;
  }
  tl_recent_add (request->path);
}

static void
compare_with (gpointer parent, const char *path, gpointer data)
{
  TlWindow *self = parent;
  const TlPanel *panel = tl_session_get_active (self->session);
  TlOpenRequest *request = tl_open_request_new (path);

  request->options = g_strdupv (self->options);
  request->view = panel != NULL ? g_strdup (panel->index->view->info.id) : NULL;
  request->any_view = TRUE;
  request->is_second_run = TRUE;
  tl_window_open (self, request);
}

static void
on_compare (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  tl_ask_for_file (self, _ ("Compare With Another Run"), NULL, compare_with, NULL, NULL);
}

static void
on_compare_path (GSimpleAction *action, GVariant *path, gpointer self)
{
  compare_with (self, g_variant_get_bytestring (path), NULL);
}

static void
set_critical_path (GSimpleAction *action, GVariant *value, gpointer data)
{
  TlWindow *self = data;
  TlHighlight highlight = TL_NO_HIGHLIGHT;

  if (tl_session_get_active (self->session)->index->view->n_links == 0 &&
      g_variant_get_boolean (value)) {
    tl_window_announce (
        self, _ ("There are no messages or dependencies here, so there is no critical path"));
    return;
  }
  highlight.on_path = g_variant_get_boolean (value);
  tl_session_set_highlight (self->session, &highlight);
  if (highlight.on_path)
    tl_workspace_show_tab (self->workspace, "path");
}

static void
follow_session (TlWindow *self)
{
  tl_action_set_enabled (self, "critical-path", tl_session_get_trace (self->session) != NULL);
  tl_action_set_state (
      self, "critical-path",
      g_variant_new_boolean (tl_session_get_state (self->session)->highlight.on_path));
}

void
tl_window_init_analysis (TlWindow *self)
{
  static const GActionEntry entries[] = {
    { "compare", on_compare },
    { "compare-path", on_compare_path, "ay" },
    { "critical-path", NULL, NULL, "false", set_critical_path },
  };

  tl_actions_add_disabled (self, entries, G_N_ELEMENTS (entries));
  g_signal_connect_swapped (self->session, "changed", G_CALLBACK (follow_session), self);
}
