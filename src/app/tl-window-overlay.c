/* Lays other files' plots over those of the open one. */
#include "tl-window-private.h"

#include <glib/gi18n.h>

#include "tl-actions.h"
#include "tl-dialogs.h"
#include "tl-overlay.h"

static GPtrArray *
list_traces (TlTrace *first)
{
  GPtrArray *traces = g_ptr_array_new_with_free_func ((GDestroyNotify) tl_trace_unref);

  g_ptr_array_add (traces, tl_trace_ref (first));
  return traces;
}

void
tl_window_list_log (TlWindow *self, TlTrace *trace, gboolean is_reload)
{
  const TlLogContents *before = tl_log_view_get_contents (self->log_view);
  GPtrArray *traces = list_traces (trace);

  for (guint i = 1; is_reload && i < before->traces->len; i++)
    if (tl_overlay_check (trace, g_ptr_array_index (before->traces, i), NULL))
      g_ptr_array_add (traces, tl_trace_ref (g_ptr_array_index (before->traces, i)));
  tl_log_view_set_contents (self->log_view, tl_log_contents_new (traces), is_reload);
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
tl_window_init_overlays (TlWindow *self)
{
  static const GActionEntry entries[] = {
    { "overlay", on_overlay },
    { "overlay-path", on_overlay_path, "ay" },
    { "remove-overlays", on_remove_overlays },
  };

  tl_actions_add_disabled (self, entries, G_N_ELEMENTS (entries));
}
