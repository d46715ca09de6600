/* Saved views: writing the window's own, and showing one that has been read. */
#include "tl-window-private.h"

#include <glib/gi18n.h>

#include "tl-dialogs.h"
#include "tl-format.h"
#include "tl-look-file.h"
#include "tl-registry.h"
#include "tl-session-look.h"

#define LOST_KEY "tl-lost-opening"

static void
describe_options (TlWindow *self, TlLook *look)
{
  g_autoptr (GStrvBuilder) plain = g_strv_builder_new ();
  g_autoptr (GStrvBuilder) files = g_strv_builder_new ();

  for (GStrv pair = self->options; pair != NULL && *pair != NULL; pair++) {
    g_autofree char *key = g_strndup (*pair, strcspn (*pair, "="));
    const TlReaderOption *option = tl_registry_find_option (key);

    g_strv_builder_add (option != NULL && option->choices == NULL ? files : plain, *pair);
  }
  look->options = g_strv_builder_end (plain);
  look->option_files = g_strv_builder_end (files);
}

TlLook *
tl_window_describe (TlWindow *self)
{
  const GPtrArray *traces = tl_log_view_get_contents (self->log_view)->traces;
  const TlEntry *entry = tl_log_view_get_shown (self->log_view);
  TlLook *look = tl_session_describe (self->session);

  look->trace = g_strdup (tl_window_get_trace (self)->path);
  describe_options (self, look);
  look->side_files = g_strdupv (self->side_files);
  look->overlays = g_new0 (char *, traces->len);
  for (guint i = 1; i < traces->len; i++)
    look->overlays[i - 1] = g_strdup (((const TlTrace *) g_ptr_array_index (traces, i))->path);
  if (tl_window_shows_log (self))
    look->plot =
        g_strdup (entry != NULL && entry->plot != NULL ? entry->plot->info.id : TL_MOSAIC_ID);
  return look;
}

static void
restore_log (TlWindow *self, const TlOpening *opening)
{
  const char *plot = opening->look->plot;
  g_autofree char *entry = NULL;

  g_action_group_activate_action (G_ACTION_GROUP (self), "remove-overlays", NULL);
  for (guint i = 0; i < opening->overlays->len; i++)
    tl_window_take_overlay (self, g_ptr_array_index (opening->overlays, i));
  if (tl_log_view_get_shown (self->log_view) == NULL)
    return;

  if (plot != NULL) {
    entry = g_strconcat (g_str_equal (plot, TL_MOSAIC_ID) ? "" : "plot:", plot, NULL);
    g_object_set (self->log_view, "shown", entry, NULL);
  }
  g_action_group_change_action_state (
      G_ACTION_GROUP (self), "page",
      g_variant_new_string (plot != NULL || opening->shadings->len == 0 ? "log" : "trace"));
}

void
tl_window_restore (TlWindow *self, const TlOpening *opening)
{
  tl_session_restore (self->session, opening->request->trace, opening->compared, opening->shadings,
                      opening->look);
  if (!opening->is_reload) {
    g_free (self->look_path);
    self->look_path = g_strdup (opening->look_path);
    restore_log (self, opening);
  }
}

static void
on_trace_found (gpointer self, const char *path)
{
  TlOpening *opening = g_object_steal_data (self, LOST_KEY);

  g_free (opening->look->trace);
  opening->look->trace = g_strdup (path);
  tl_window_start_opening (self, opening);
}

static void
on_locate (TlWindow *self)
{
  tl_ask_for_file (self, _ ("Locate Trace"), NULL, on_trace_found);
}

void
tl_window_ask_for_trace (TlWindow *self, TlOpening *opening)
{
  g_autofree char *name = tl_get_display_name (opening->look_path);
  g_autofree char *path = tl_format_printable (opening->look->trace);
  AdwMessageDialog *dialog = ADW_MESSAGE_DIALOG (
      adw_message_dialog_new (GTK_WINDOW (self), _ ("Where Is the Trace?"), NULL));

  g_object_set_data_full (G_OBJECT (self), LOST_KEY, tl_opening_ref (opening),
                          (GDestroyNotify) tl_opening_unref);
  adw_message_dialog_format_body (dialog, _ ("“%s” is a view of “%s”, which is no longer there."),
                                  name, path);
  adw_message_dialog_add_responses (dialog, "close", _ ("_Cancel"), "locate", _ ("_Locate…"), NULL);
  adw_message_dialog_set_response_appearance (dialog, "locate", ADW_RESPONSE_SUGGESTED);
  adw_message_dialog_set_default_response (dialog, "locate");
  g_signal_connect_object (dialog, "response::locate", G_CALLBACK (on_locate), self,
                           G_CONNECT_SWAPPED);
  gtk_window_present (GTK_WINDOW (dialog));
}

static void
save (gpointer parent, const char *path)
{
  TlWindow *self = parent;
  g_autoptr (TlLook) look = tl_window_describe (self);
  g_autoptr (GError) error = NULL;
  g_autofree char *before = NULL;

  if (!tl_look_save (look, path, &error)) {
    tl_show_message (self, _ ("Cannot Save the View"), error->message);
    return;
  }
  before = self->look_path;
  self->look_path = g_strdup (path);
  tl_window_announce_file (self, path);
}

static void
on_save_as (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  TlWindow *self = data;
  g_autofree char *suggestion = tl_suggest_path (tl_window_get_trace (self)->path, TL_LOOK_SUFFIX);

  tl_ask_for_file (self, _ ("Save View"), self->look_path != NULL ? self->look_path : suggestion,
                   save);
}

static void
on_save (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  if (TL_WINDOW (self)->look_path != NULL)
    save (self, TL_WINDOW (self)->look_path);
  else
    on_save_as (action, parameter, self);
}

void
tl_window_init_look (TlWindow *self)
{
  static const GActionEntry entries[] = { { "save-view", on_save },
                                          { "save-view-as", on_save_as } };

  g_action_map_add_action_entries (G_ACTION_MAP (self), entries, G_N_ELEMENTS (entries), self);
}
