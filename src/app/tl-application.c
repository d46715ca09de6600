#include "config.h"

#include "tl-application.h"

#include <glib/gi18n.h>

#include "tl-format.h"
#include "tl-registry.h"
#include "tl-settings.h"
#include "tl-window.h"

#define EXIT_USAGE 2

struct _TlApplication {
  AdwApplication parent_instance;
};

G_DEFINE_FINAL_TYPE (TlApplication, tl_application, ADW_TYPE_APPLICATION)

static void
on_about (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  adw_show_about_window (gtk_application_get_active_window (self), "application-name", "Tracelane",
                         "application-icon", TL_APP_ID, "version", TL_VERSION, "comments",
                         _ ("See where the time of a parallel program went"), "license-type",
                         GTK_LICENSE_MIT_X11, NULL);
}

static void
on_new_window (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  GtkWindow *active = gtk_application_get_active_window (self);

  gtk_window_present (GTK_WINDOW (TL_IS_WINDOW (active) ? tl_window_new_like (TL_WINDOW (active))
                                                        : tl_window_new (self)));
}

static void
on_quit (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  while (gtk_application_get_windows (self) != NULL)
    gtk_window_destroy (gtk_application_get_windows (self)->data);
}

static void
tl_application_startup (GApplication *application)
{
  static const GActionEntry entries[] = {
    { "about", on_about },
    { "new-window", on_new_window },
    { "quit", on_quit },
  };
  static const char *const accelerators[][5] = {
    { "app.new-window", "<Control>n" },
    { "app.quit", "<Control>q" },
    { "window.close", "<Control>w" },
    { "win.open", "<Control>o" },
    { "win.reload", "<Control>r", "F5" },
    { "win.compare", "<Control><Shift>o" },
    { "win.save-view", "<Control>s" },
    { "win.save-view-as", "<Control><Shift>s" },
    { "win.export", "<Control>e" },
    { "win.search", "<Control>f" },
    { "win.zoom-in", "<Control>plus", "<Control>equal", "<Control>KP_Add" },
    { "win.zoom-out", "<Control>minus", "<Control>KP_Subtract" },
    { "win.zoom-reset", "<Control>0", "<Control>KP_0" },
    { "win.zoom-back", "<Alt>Left" },
    { "win.zoom-forward", "<Alt>Right" },
  };
  g_autoptr (GSettings) settings = tl_settings_new ();
  g_autoptr (GAction) scheme = g_settings_create_action (settings, "colour-scheme");

  G_APPLICATION_CLASS (tl_application_parent_class)->startup (application);

  g_settings_bind (settings, "colour-scheme", adw_style_manager_get_default (), "color-scheme",
                   G_SETTINGS_BIND_GET | G_SETTINGS_BIND_NO_SENSITIVITY);
  g_action_map_add_action (G_ACTION_MAP (application), scheme);
  g_action_map_add_action_entries (G_ACTION_MAP (application), entries, G_N_ELEMENTS (entries),
                                   application);
  for (gsize i = 0; i < G_N_ELEMENTS (accelerators); i++)
    gtk_application_set_accels_for_action (GTK_APPLICATION (application), accelerators[i][0],
                                           &accelerators[i][1]);
  gtk_window_set_default_icon_name (TL_APP_ID);
}

static void
tl_application_activate (GApplication *application)
{
  gtk_window_present (GTK_WINDOW (tl_window_new (GTK_APPLICATION (application))));
}

static int
tl_application_handle_local_options (GApplication *application, GVariantDict *options)
{
  static const char *const time_options[] = { "from", "to" };

  if (g_variant_dict_contains (options, "version")) {
    g_print ("tracelane %s\n", TL_VERSION);
    return EXIT_SUCCESS;
  }

  for (gsize i = 0; i < G_N_ELEMENTS (time_options); i++) {
    g_autoptr (GError) error = NULL;
    const char *text;
    gint64 time;

    if (g_variant_dict_lookup (options, time_options[i], "^&ay", &text) &&
        !tl_parse_time (text, &time, &error)) {
      g_printerr ("tracelane: %s\n", error->message);
      return EXIT_USAGE;
    }
  }
  return -1;
}

/* The command line may come from another process, in another folder. */
static void
resolve_paths (GStrv options, const char *folder)
{
  for (guint i = 0; options != NULL && options[i] != NULL; i++) {
    g_auto (GStrv) parts = g_strsplit (options[i], "=", 2);
    const TlReaderOption *option =
        g_strv_length (parts) == 2 ? tl_registry_find_option (parts[0]) : NULL;

    if (option != NULL && option->choices == NULL) {
      g_autofree char *path = g_canonicalize_filename (parts[1], folder);

      g_free (options[i]);
      options[i] = g_strconcat (parts[0], "=", path, NULL);
    }
  }
}

static void
open_arguments (TlWindow *window, GApplicationCommandLine *command_line, GStrv arguments)
{
  GVariantDict *options = g_application_command_line_get_options_dict (command_line);
  g_autoptr (TlOpenRequest) model = tl_open_request_new (NULL);
  g_auto (GStrv) paths = g_new0 (char *, g_strv_length (arguments) + 1);

  for (guint i = 0; arguments[i] != NULL; i++) {
    g_autoptr (GFile) file =
        g_application_command_line_create_file_for_arg (command_line, arguments[i]);

    paths[i] = g_strdup (g_file_peek_path (file) != NULL ? g_file_peek_path (file) : arguments[i]);
  }
  g_variant_dict_lookup (options, "view", "^ay", &model->view);
  g_variant_dict_lookup (options, "from", "^ay", &model->from);
  g_variant_dict_lookup (options, "to", "^ay", &model->to);
  g_variant_dict_lookup (options, "set", "^aay", &model->options);
  resolve_paths (model->options, g_application_command_line_get_cwd (command_line));
  tl_window_open_files (window, (const char *const *) paths, model);
}

static int
tl_application_command_line (GApplication *application, GApplicationCommandLine *command_line)
{
  GVariantDict *options = g_application_command_line_get_options_dict (command_line);
  TlWindow *window = tl_window_new (GTK_APPLICATION (application));
  g_auto (GStrv) arguments = NULL;

  if (g_variant_dict_contains (options, "no-cache"))
    tl_window_forgo_cache (window);
  if (g_variant_dict_lookup (options, G_OPTION_REMAINING, "^aay", &arguments))
    open_arguments (window, command_line, arguments);
  if (!gtk_widget_get_visible (GTK_WIDGET (window)))
    gtk_window_present (GTK_WINDOW (window));
  return EXIT_SUCCESS;
}

static void
tl_application_class_init (TlApplicationClass *klass)
{
  GApplicationClass *application_class = G_APPLICATION_CLASS (klass);

  application_class->startup = tl_application_startup;
  application_class->activate = tl_application_activate;
  application_class->handle_local_options = tl_application_handle_local_options;
  application_class->command_line = tl_application_command_line;
}

static void
tl_application_init (TlApplication *self)
{
  /* As file names, arguments pass unconverted: they are UTF-8 even where the locale is not. */
  static const GOptionEntry entries[] = {
    { "view", 0, 0, G_OPTION_ARG_FILENAME, NULL, N_ ("Use this view of the trace"), N_ ("ID") },
    { "from", 0, 0, G_OPTION_ARG_FILENAME, NULL,
      N_ ("Begin this long after the trace starts, such as 1.5ms"), N_ ("TIME") },
    { "to", 0, 0, G_OPTION_ARG_FILENAME, NULL, N_ ("End this long after the trace starts"),
      N_ ("TIME") },
    { "set", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, NULL, N_ ("Set an option of the reader"),
      N_ ("KEY=VALUE") },
    { "no-cache", 0, 0, G_OPTION_ARG_NONE, NULL,
      N_ ("Hold even a large trace in memory, and leave the cache alone"), NULL },
    { "version", 0, 0, G_OPTION_ARG_NONE, NULL, N_ ("Print the version"), NULL },
    { G_OPTION_REMAINING, 0, 0, G_OPTION_ARG_FILENAME_ARRAY, NULL, NULL, N_ ("[FILE…]") },
    { NULL },
  };

  g_application_add_main_option_entries (G_APPLICATION (self), entries);
}

TlApplication *
tl_application_new (void)
{
  return g_object_new (TL_TYPE_APPLICATION, "application-id", TL_APP_ID, "flags",
                       G_APPLICATION_HANDLES_COMMAND_LINE, NULL);
}
