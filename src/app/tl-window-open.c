/* Every way of getting a trace, or another view of it, into a window. */
#include "tl-window-private.h"

#include <glib/gi18n.h>

#include "tl-dialogs.h"
#include "tl-pairing.h"
#include "tl-recent.h"

#define PROGRESS_INTERVAL_MS 100
#define MAX_RECENT 10

static gpointer
run_opening (gpointer opening, GCancellable *cancellable)
{
  tl_opening_run (opening, cancellable);
  return tl_opening_ref (opening);
}

/* The box waits for the first tick, so that a small file opens without a flash. */
static gboolean
show_progress (gpointer data)
{
  TlWindow *self = data;
  int permille = g_atomic_int_get (&self->opening->permille);

  gtk_widget_show (self->loading_box);
  if (permille > 0 && permille < 1000)
    gtk_progress_bar_set_fraction (self->progress_bar, permille / 1000.0);
  else
    gtk_progress_bar_pulse (self->progress_bar);
  return G_SOURCE_CONTINUE;
}

void
tl_window_stop_opening (TlWindow *self)
{
  tl_job_cancel (self->open_job);
  g_clear_handle_id (&self->progress_source, g_source_remove);
  g_clear_pointer (&self->opening, tl_open_request_unref);
}

static void
end_opening (TlWindow *self)
{
  tl_window_stop_opening (self);
  gtk_widget_hide (self->loading_box);
  tl_window_update_page (self);
  tl_window_focus_page (self);
}

/* What the user named belongs to the trace that it was named on. */
static void
forget_names (TlWindow *self)
{
  TlState *state = tl_session_get_state (self->session);

  g_clear_pointer (&self->look_path, g_free);
  g_clear_pointer (&state->figure.title, g_free);
  tl_markers_set (&state->markers, NULL);
}

static gboolean
have_same_items (GStrv a, GStrv b)
{
  static const char *const none[] = { NULL };

  return g_strv_equal (a != NULL ? (const char *const *) a : none,
                       b != NULL ? (const char *const *) b : none);
}

/* A reader's option may cut the trace, and then the same times would be another place. */
static gboolean
has_other_times (TlWindow *self, const TlOpenRequest *request)
{
  return tl_session_get_trace (self->session) != NULL && request->shading != NULL &&
         !have_same_items (self->options, request->options) &&
         !tl_range_equal (tl_session_get_panel (self->session, 0)->recorded->view->extent,
                          request->shading->index->view->extent);
}

/* What the user did while the file was being read again is kept too. */
static void
catch_up (TlWindow *self, TlOpening *opening)
{
  g_autoptr (TlLook) earlier = opening->look;

  opening->look = tl_window_describe (self);
  opening->look->active = earlier->active;
  g_free (opening->look->compared);
  opening->look->compared = g_steal_pointer (&earlier->compared);
  if (has_other_times (self, opening->request)) {
    opening->look->from = 0;
    opening->look->to = TL_MAX_TIME;
  }
}

static void
take_side_files (TlWindow *self, const TlOpening *opening)
{
  TlOpenRequest *request = opening->request;

  if (opening->is_reload && request->trace->lacks_side_file &&
      !have_same_items (self->side_files, request->side_files))
    adw_toast_overlay_add_toast (self->toasts,
                                 adw_toast_new (_ ("The missing files are not in that folder")));
  g_strfreev (self->side_files);
  self->side_files = g_steal_pointer (&request->side_files);
}

static void
take_trace (TlWindow *self, TlOpening *opening)
{
  TlOpenRequest *request = opening->request;
  const TlTrace *before = tl_window_get_trace (self);

  if (before != NULL && !g_str_equal (before->path, request->path))
    forget_names (self);
  if (opening->is_reload)
    catch_up (self, opening);
  g_strfreev (self->options);
  self->options = g_steal_pointer (&request->options);
  take_side_files (self, opening);
  tl_session_get_state (self->session)->colour_by = request->colour_by;
  tl_window_take_log (self, request->trace,
                      request->shading != NULL ? request->shading->index->view->n_spans : 0);
  if (opening->look != NULL) {
    tl_window_restore (self, opening);
  } else if (request->shading != NULL) {
    tl_session_set_trace (self->session, request->trace, request->shading);
    tl_session_zoom (self->session, request->window, TL_STEP_SINGLE);
  } else {
    tl_session_clear (self->session);
  }
  tl_window_show_trace (self);
  tl_recent_add (opening->look_path != NULL ? opening->look_path : request->path);
}

/* Two runs that are compared show the same view, where both have it. */
static void
follow_view (TlWindow *self, guint changed)
{
  const char *id = tl_session_get_panel (self->session, changed)->index->view->info.id;
  const TlPanel *other = tl_session_get_panel (self->session, 1 - changed);

  if (!g_str_equal (other->index->view->info.id, id) &&
      tl_trace_find_view (other->trace, id) != NULL)
    tl_window_open_view (self, id, 1 - changed);
}

static void
on_opened (gpointer owner, gpointer result)
{
  TlWindow *self = owner;
  g_autoptr (TlOpening) opening = result;
  const TlOpenRequest *request = opening->request;

  if (request->error != NULL) {
    g_autofree char *name = tl_get_display_name (request->path);
    g_autofree char *heading = request->sibling != NULL
                                   ? g_strdup (_ ("Cannot Show This View"))
                                   : g_strdup_printf (_ ("Cannot Open “%s”"), name);

    tl_show_message (self, heading, request->error->message);
  } else if (request->is_second_run) {
    tl_window_take_second_run (self, request);
  } else if (opening->trace_is_lost) {
    tl_window_ask_for_trace (self, opening);
  } else if (request->is_overlay) {
    tl_window_take_overlay (self, request->trace);
  } else if (request->sibling != NULL) {
    tl_session_put_panel (self->session, request->panel, request->trace, request->shading);
  } else {
    take_trace (self, opening);
  }
  end_opening (self);
  if (request->error == NULL && request->sibling != NULL && tl_session_is_comparing (self->session))
    follow_view (self, request->panel);
}

void
tl_window_start_opening (TlWindow *self, TlOpening *opening)
{
  TlOpenRequest *request = opening->request;
  g_autofree char *name = tl_get_display_name (request->path);
  g_autofree char *label = request->sibling != NULL ? g_strdup (_ ("Building the view…"))
                                                    : g_strdup_printf (_ ("Opening “%s”…"), name);

  tl_window_stop_opening (self);
  request->colour_by = tl_session_get_state (self->session)->colour_by;
  request->no_cache = self->no_cache;
  self->opening = tl_open_request_ref (request);
  self->progress_source = g_timeout_add (PROGRESS_INTERVAL_MS, show_progress, self);
  gtk_label_set_text (self->loading_label, label);
  if (tl_window_get_trace (self) == NULL)
    gtk_stack_set_visible_child_name (self->pages, "blank");
  tl_job_start (self->open_job, opening);
}

void
tl_window_open (TlWindow *self, TlOpenRequest *request)
{
  tl_window_start_opening (self, tl_opening_new (request, NULL));
}

void
tl_window_reopen (TlWindow *self, GStrv options, GStrv side_files)
{
  TlOpenRequest *request = tl_open_request_new (tl_window_get_trace (self)->path);
  TlOpening *opening = tl_opening_new (request, tl_window_describe (self));

  g_clear_pointer (&opening->look->options, g_strfreev);
  g_clear_pointer (&opening->look->option_files, g_strfreev);
  request->options = options;
  request->side_files = side_files;
  request->any_view = TRUE;
  opening->is_reload = TRUE;
  tl_window_start_opening (self, opening);
}

void
tl_window_open_files (TlWindow *self, const char *const *paths, const TlOpenRequest *model)
{
  guint n_opened = 0;

  for (guint i = 0; paths[i] != NULL; i++) {
    TlOpenRequest *request;
    TlWindow *window;

    if (tl_pairing_is_side_file (paths, paths[i]))
      continue;
    request = tl_open_request_new (paths[i]);
    request->side_files = tl_pairing_list_side_files (paths, paths[i]);
    if (model != NULL) {
      request->options = g_strdupv (model->options);
      request->view = g_strdup (model->view);
      request->from = g_strdup (model->from);
      request->to = g_strdup (model->to);
    }
    window = n_opened++ == 0 ? self : tl_window_new_like (self);
    tl_window_open (window, request);
    if (!gtk_widget_get_visible (GTK_WIDGET (window)))
      gtk_window_present (GTK_WINDOW (window));
  }
}

static void
open_chosen (gpointer self, const char *const *paths)
{
  tl_window_open_files (self, paths, NULL);
}

void
tl_window_open_view (TlWindow *self, const char *id, guint position)
{
  const TlPanel *run = tl_session_is_comparing (self->session)
                           ? tl_session_get_panel (self->session, position)
                           : tl_session_get_active (self->session);
  TlOpenRequest *request = tl_open_request_new (run->trace->path);

  request->trace = tl_trace_ref (run->trace);
  request->sibling = tl_index_ref (run->recorded);
  request->view = g_strdup (id);
  request->panel = position;
  tl_window_open (self, request);
}

static void
on_open (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  tl_ask_for_files (self, _ ("Open Trace"), open_chosen);
}

static void
on_open_path (GSimpleAction *action, GVariant *path, gpointer self)
{
  tl_window_open (self, tl_open_request_new (g_variant_get_bytestring (path)));
}

static void
on_reload (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  TlWindow *self = data;

  tl_window_reopen (self, g_strdupv (self->options), g_strdupv (self->side_files));
}

static void
on_cancel (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  end_opening (self);
}

static void
on_show_view (GSimpleAction *action, GVariant *id, gpointer self)
{
  tl_window_open_view (self, g_variant_get_string (id, NULL),
                       tl_session_get_active_position (TL_WINDOW (self)->session));
}

static void
on_add_view (GSimpleAction *action, GVariant *id, gpointer self)
{
  tl_window_open_view (
      self, g_variant_get_string (id, NULL),
      MIN (tl_session_get_n_panels (TL_WINDOW (self)->session), TL_MAX_STACKED_VIEWS - 1));
}

static gboolean
on_drop (TlWindow *self, const GValue *value)
{
  g_autoptr (GStrvBuilder) builder = g_strv_builder_new ();
  g_auto (GStrv) paths = NULL;

  for (const GSList *link = g_value_get_boxed (value); link != NULL; link = link->next)
    if (g_file_peek_path (link->data) != NULL)
      g_strv_builder_add (builder, g_file_peek_path (link->data));
  paths = g_strv_builder_end (builder);
  tl_window_open_files (self, (const char *const *) paths, NULL);
  return paths[0] != NULL;
}

/* Only as the menu opens: any program changes the list, and items must not move under a click. */
static void
list_recent (TlWindow *self, GtkWidget *menu)
{
  g_auto (GStrv) paths = tl_recent_list (MAX_RECENT);

  g_menu_remove_all (self->recent_menu);
  for (guint i = 0; paths[i] != NULL; i++) {
    g_autofree char *name = tl_get_display_name (paths[i]);
    g_autoptr (GString) label = g_string_new (name);
    g_autoptr (GMenuItem) item = NULL;

    /* In a menu, a single underscore marks a mnemonic. */
    g_string_replace (label, "_", "__", 0);
    item = g_menu_item_new (label->str, NULL);
    g_menu_item_set_action_and_target_value (item, "win.open-path",
                                             g_variant_new_bytestring (paths[i]));
    g_menu_append_item (self->recent_menu, item);
  }
  if (paths[0] == NULL)
    g_menu_append (self->recent_menu, _ ("No Recent Traces"), "win.none");
  gtk_widget_child_focus (menu, GTK_DIR_TAB_FORWARD);
}

void
tl_window_init_opening (TlWindow *self)
{
  static const GActionEntry entries[] = {
    { "open", on_open },
    { "open-path", on_open_path, "ay" },
    { "reload", on_reload },
    { "cancel-opening", on_cancel },
    { "show-view", on_show_view, "s" },
    { "add-view", on_add_view, "s" },
  };
  GtkDropTarget *drop = gtk_drop_target_new (GDK_TYPE_FILE_LIST, GDK_ACTION_COPY);
  GDestroyNotify unref = (GDestroyNotify) tl_opening_unref;

  self->open_job = tl_job_new (&(TlJobType){ run_opening, unref, unref, on_opened }, self);
  g_action_map_add_action_entries (G_ACTION_MAP (self), entries, G_N_ELEMENTS (entries), self);
  g_signal_connect_swapped (drop, "drop", G_CALLBACK (on_drop), self);
  gtk_widget_add_controller (GTK_WIDGET (self), GTK_EVENT_CONTROLLER (drop));
  g_signal_connect_swapped (adw_split_button_get_popover (self->open_button), "show",
                            G_CALLBACK (list_recent), self);
}
