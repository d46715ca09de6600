#include "tl-window-private.h"

#include <glib/gi18n.h>

#include "tl-actions.h"
#include "tl-appearance.h"
#include "tl-describe.h"
#include "tl-dialogs.h"
#include "tl-filter-view.h"
#include "tl-registry.h"
#include "tl-start-page.h"
#include "tl-view-actions.h"
#include "tl-view-picker.h"

#define MIN_VIEW_CHARS 12
#define MIN_LARGE_VIEW_CHARS 5

G_DEFINE_FINAL_TYPE (TlWindow, tl_window, ADW_TYPE_APPLICATION_WINDOW)

static const char *const trace_actions[] = { "export",    "search",       "properties",
                                             "reload",    "show-view",    "add-view",
                                             "save-view", "save-view-as", "find-side-files" };

static void
enable_trace_actions (TlWindow *self, gboolean enabled)
{
  for (gsize i = 0; i < G_N_ELEMENTS (trace_actions); i++)
    tl_action_set_enabled (self, trace_actions[i], enabled);
}

static void
append_warnings (GString *text, const TlTrace *trace, const char *separator)
{
  for (guint i = 0; i < trace->warnings->len; i++) {
    g_autofree char *warning = tl_format_printable (g_ptr_array_index (trace->warnings, i));

    g_string_append_printf (text, "%s%s", text->len > 0 ? separator : "", warning);
  }
}

static gboolean
offers_choices (const TlTrace *trace)
{
  for (guint i = 0; i < trace->options->len; i++) {
    const TlReaderOption *option = tl_reader_find_option (tl_registry_find (trace->format),
                                                          g_ptr_array_index (trace->options, i));

    if (option != NULL && option->choices != NULL)
      return TRUE;
  }
  return FALSE;
}

void
tl_window_show_trace (TlWindow *self)
{
  const TlTrace *trace = tl_window_get_trace (self);
  g_autofree char *name = tl_get_display_name (trace->path);
  g_autoptr (GString) warnings = g_string_new (NULL);

  gtk_window_set_title (GTK_WINDOW (self), name);
  gtk_widget_show (self->trace_buttons);
  enable_trace_actions (self, TRUE);
  tl_window_update_reader_menu (self);

  append_warnings (warnings, trace, " ");
  gtk_widget_set_visible (self->folder_button, trace->lacks_side_file);
  gtk_widget_set_visible (self->options_button, offers_choices (trace));
  if (warnings->len > 0)
    tl_banner_show (self->warning_banner, GTK_MESSAGE_WARNING, warnings->str);
  else
    tl_banner_hide (self->warning_banner);
  tl_window_start_watching (self);
}

void
tl_window_tell_warnings (TlWindow *self, const TlTrace *trace)
{
  g_autofree char *name = tl_get_display_name (trace->path);
  g_autofree char *heading = g_strdup_printf (_ ("Warnings About “%s”"), name);
  g_autoptr (GString) text = g_string_new (NULL);

  append_warnings (text, trace, "\n\n");
  if (text->len > 0)
    tl_show_message (self, heading, text->str);
}

static void
on_session_changed (TlWindow *self, TlChange change)
{
  const TlPanel *panel = tl_session_get_active (self->session);
  const TlState *state = tl_session_get_state (self->session);

  gtk_widget_set_sensitive (self->limit_box, state->detail != TL_DETAIL_ALL);
  gtk_adjustment_set_value (self->limit, state->limit);
  if (panel != NULL && change & TL_CHANGE_PANELS) {
    const TlView *view = panel->index->view;
    g_autoptr (TlScope) everything = tl_scope_new (panel->index, NULL, NULL);
    g_autofree char *counts = tl_describe_counts (everything, view->extent);
    g_autofree char *title = tl_format_printable (view->info.title);
    int least =
        tl_appearance_get_zoom (GTK_WIDGET (self)) > 1 ? MIN_LARGE_VIEW_CHARS : MIN_VIEW_CHARS;

    tl_window_update_page (self);
    tl_window_update_reader_menu (self);
    adw_window_title_set_subtitle (self->title, counts);
    gtk_label_set_text (self->view_label, title);
    gtk_label_set_width_chars (self->view_label, (int) MIN (g_utf8_strlen (title, -1), least));
  }
}

static void
on_limit_changed (TlWindow *self)
{
  guint limit = (guint) gtk_adjustment_get_value (self->limit);

  if (limit != tl_session_get_state (self->session)->limit)
    g_action_group_activate_action (G_ACTION_GROUP (self), "limit", g_variant_new_uint32 (limit));
}

static void
follow_style (TlWindow *self)
{
  tl_session_get_state (self->session)->theme = tl_appearance_get_theme ();
  tl_session_commit (self->session, TL_CHANGE_PALETTE);
}

void
tl_window_announce (TlWindow *self, const char *text)
{
  g_autofree char *printable = tl_format_printable (text);
  g_autofree char *markup = g_markup_escape_text (printable, -1);

  adw_toast_overlay_add_toast (self->toasts, adw_toast_new (markup));
}

void
tl_window_announce_file (TlWindow *self, const char *path)
{
  g_autofree char *name = tl_get_display_name (path);
  g_autofree char *text = g_strdup_printf (_ ("Saved “%s”"), name);

  tl_window_announce (self, text);
}

static void
on_export (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  TlWindow *self = data;

  if (self->export_dialog == NULL) {
    self->export_dialog = tl_export_dialog_new (GTK_WINDOW (self), self->session);
    g_signal_connect_object (self->export_dialog, "saved", G_CALLBACK (tl_window_announce_file),
                             self, G_CONNECT_SWAPPED);
    g_signal_connect_object (self->export_dialog, "saved", G_CALLBACK (tl_window_remember_figure),
                             self, G_CONNECT_SWAPPED);
  }
  if (tl_window_shows_log (self))
    tl_window_export_log (self);
  else
    tl_export_dialog_present (self->export_dialog, tl_window_describe (self), NULL);
}

static void
on_search (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  if (tl_window_shows_log (self))
    tl_log_view_start_search (TL_WINDOW (self)->log_view);
  else
    tl_workspace_start_search (TL_WINDOW (self)->workspace);
}

static void
on_properties (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  TlWindow *self = data;
  const TlTrace *trace = tl_window_get_trace (self);
  g_autoptr (GString) text = g_string_new (tl_registry_find (trace->format)->title);

  for (guint i = 0; i < trace->facts->len; i++) {
    const TlFact *fact = &g_array_index (trace->facts, TlFact, i);

    g_string_append_c (text, '\n');
    g_string_append_printf (text, _ ("%s: %s"), fact->title, fact->value);
  }
  append_warnings (text, trace, "\n\n");
  tl_show_message (self, gtk_window_get_title (GTK_WINDOW (self)), text->str);
}

/* Any sooner, GTK would reset “maximized”. */
static void
tl_window_constructed (GObject *object)
{
  G_OBJECT_CLASS (tl_window_parent_class)->constructed (object);

  tl_window_init_settings (TL_WINDOW (object));
}

static void
tl_window_unmap (GtkWidget *widget)
{
  tl_window_remember_size (TL_WINDOW (widget));

  GTK_WIDGET_CLASS (tl_window_parent_class)->unmap (widget);
}

static void
tl_window_dispose (GObject *object)
{
  TlWindow *self = TL_WINDOW (object);

  tl_window_stop_opening (self);
  tl_window_stop_watching (self);
  tl_job_cancel (self->recent_job);
  tl_job_cancel (self->measure_job);
  tl_job_cancel (self->clear_job);
  if (self->session != NULL)
    g_signal_handlers_disconnect_by_data (self->session, self);
  gtk_widget_dispose_template (GTK_WIDGET (self), TL_TYPE_WINDOW);

  G_OBJECT_CLASS (tl_window_parent_class)->dispose (object);
}

static void
tl_window_finalize (GObject *object)
{
  TlWindow *self = TL_WINDOW (object);

  tl_job_free (self->open_job);
  tl_job_free (self->recent_job);
  tl_job_free (self->watch_job);
  tl_job_free (self->measure_job);
  tl_job_free (self->clear_job);
  g_object_unref (self->settings);
  g_strfreev (self->options);
  g_strfreev (self->side_files);
  g_free (self->look_path);
  tl_markers_set (&self->listed_markers, NULL);

  G_OBJECT_CLASS (tl_window_parent_class)->finalize (object);
}

/* As bindings, unlike accelerators, these leave the keys to an entry that has the focus. */
static void
bind_plain_keys (GtkWidgetClass *widget_class)
{
  static const struct {
    guint key;
    const char *action;
  } bindings[] = {
    { GDK_KEY_w, "win.zoom-in" },
    { GDK_KEY_plus, "win.zoom-in" },
    { GDK_KEY_equal, "win.zoom-in" },
    { GDK_KEY_KP_Add, "win.zoom-in" },
    { GDK_KEY_s, "win.zoom-out" },
    { GDK_KEY_minus, "win.zoom-out" },
    { GDK_KEY_KP_Subtract, "win.zoom-out" },
    { GDK_KEY_a, "win.pan-left" },
    { GDK_KEY_d, "win.pan-right" },
    { GDK_KEY_f, "win.zoom-to-selection" },
    { GDK_KEY_p, "win.critical-path" },
    { GDK_KEY_bracketright, "win.step-forward" },
    { GDK_KEY_period, "win.step-forward" },
    { GDK_KEY_bracketleft, "win.step-back" },
    { GDK_KEY_comma, "win.step-back" },
    { GDK_KEY_m, "win.add-marker" },
    { GDK_KEY_Escape, "win.clear-highlight" },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (bindings); i++)
    gtk_widget_class_add_binding_action (widget_class, bindings[i].key, 0, bindings[i].action,
                                         NULL);
}

static void
tl_window_class_init (TlWindowClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->constructed = tl_window_constructed;
  G_OBJECT_CLASS (klass)->dispose = tl_window_dispose;
  G_OBJECT_CLASS (klass)->finalize = tl_window_finalize;
  widget_class->unmap = tl_window_unmap;
  bind_plain_keys (widget_class);

  g_type_ensure (TL_TYPE_BANNER);
  g_type_ensure (TL_TYPE_FILTER_VIEW);
  g_type_ensure (TL_TYPE_LOG_VIEW);
  g_type_ensure (TL_TYPE_SESSION);
  g_type_ensure (TL_TYPE_START_PAGE);
  g_type_ensure (TL_TYPE_VIEW_PICKER);
  g_type_ensure (TL_TYPE_WORKSPACE);
  gtk_widget_class_set_template_from_resource (widget_class, TL_RESOURCE_PATH "tl-window.ui");
  gtk_widget_class_bind_template_child (widget_class, TlWindow, session);
  gtk_widget_class_bind_template_child (widget_class, TlWindow, title);
  gtk_widget_class_bind_template_child (widget_class, TlWindow, open_button);
  gtk_widget_class_bind_template_child (widget_class, TlWindow, view_button);
  gtk_widget_class_bind_template_child (widget_class, TlWindow, view_label);
  gtk_widget_class_bind_template_child (widget_class, TlWindow, zoom_buttons);
  gtk_widget_class_bind_template_child (widget_class, TlWindow, trace_buttons);
  gtk_widget_class_bind_template_child (widget_class, TlWindow, display_button);
  gtk_widget_class_bind_template_child (widget_class, TlWindow, main_button);
  gtk_widget_class_bind_template_child (widget_class, TlWindow, limit_box);
  gtk_widget_class_bind_template_child (widget_class, TlWindow, limit);
  gtk_widget_class_bind_template_child (widget_class, TlWindow, recent_menu);
  gtk_widget_class_bind_template_child (widget_class, TlWindow, reader_menu);
  gtk_widget_class_bind_template_child (widget_class, TlWindow, marker_menu);
  gtk_widget_class_bind_template_child (widget_class, TlWindow, cache_menu);
  gtk_widget_class_bind_template_child (widget_class, TlWindow, change_banner);
  gtk_widget_class_bind_template_child (widget_class, TlWindow, reload_button);
  gtk_widget_class_bind_template_child (widget_class, TlWindow, warning_banner);
  gtk_widget_class_bind_template_child (widget_class, TlWindow, folder_button);
  gtk_widget_class_bind_template_child (widget_class, TlWindow, options_button);
  gtk_widget_class_bind_template_child (widget_class, TlWindow, toasts);
  gtk_widget_class_bind_template_child (widget_class, TlWindow, pages);
  gtk_widget_class_bind_template_child (widget_class, TlWindow, workspace);
  gtk_widget_class_bind_template_child (widget_class, TlWindow, log_view);
  gtk_widget_class_bind_template_child (widget_class, TlWindow, page_buttons);
  gtk_widget_class_bind_template_child (widget_class, TlWindow, filter_button);
  gtk_widget_class_bind_template_child (widget_class, TlWindow, loading_box);
  gtk_widget_class_bind_template_child (widget_class, TlWindow, loading_label);
  gtk_widget_class_bind_template_child (widget_class, TlWindow, progress_bar);
  gtk_widget_class_bind_template_callback (widget_class, on_limit_changed);
}

/* GTK would leave the focus on a menu's button, which takes Enter and the arrows for itself. */
static void
return_focus_from_popovers (TlWindow *self, GtkWidget *parent)
{
  for (GtkWidget *child = gtk_widget_get_first_child (parent); child != NULL;
       child = gtk_widget_get_next_sibling (child)) {
    if (GTK_IS_POPOVER (child))
      g_signal_connect_object (child, "closed", G_CALLBACK (tl_window_focus_page), self,
                               G_CONNECT_SWAPPED);
    else
      return_focus_from_popovers (self, child);
  }
}

static void
tl_window_init (TlWindow *self)
{
  static const GActionEntry entries[] = {
    { "export", on_export },
    { "search", on_search },
    { "properties", on_properties },
  };
  const GPtrArray *problems = tl_registry_get ()->problems;

  gtk_widget_init_template (GTK_WIDGET (self));
  gtk_popover_menu_add_child (GTK_POPOVER_MENU (gtk_menu_button_get_popover (self->display_button)),
                              self->limit_box, "limit");
  g_action_map_add_action_entries (G_ACTION_MAP (self), entries, G_N_ELEMENTS (entries), self);
  tl_window_init_log (self);
  tl_window_init_overlays (self);
  tl_view_actions_add (G_ACTION_MAP (self), self->session);
  tl_window_init_opening (self);
  tl_window_init_recent (self);
  tl_window_init_analysis (self);
  tl_window_init_look (self);
  tl_window_init_markers (self);
  tl_window_init_sources (self);
  tl_window_init_cache (self);
  return_focus_from_popovers (self, GTK_WIDGET (self));
  enable_trace_actions (self, FALSE);

  g_signal_connect_swapped (self->session, "changed", G_CALLBACK (on_session_changed), self);
  tl_appearance_follow_theme (self, G_CALLBACK (follow_style));
  follow_style (self);

  for (guint i = 0; i < problems->len; i++)
    tl_window_announce (self, g_ptr_array_index (problems, i));
}

TlWindow *
tl_window_new (GtkApplication *application)
{
  return g_object_new (TL_TYPE_WINDOW, "application", application, NULL);
}

TlWindow *
tl_window_new_like (TlWindow *other)
{
  TlWindow *self = tl_window_new (gtk_window_get_application (GTK_WINDOW (other)));

  self->no_cache = other->no_cache;
  return self;
}

void
tl_window_forgo_cache (TlWindow *self)
{
  self->no_cache = TRUE;
}

TlSession *
tl_window_get_session (TlWindow *self)
{
  return self->session;
}
