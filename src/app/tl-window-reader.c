/* The menu of the open trace's options and the active run's outputs. Its actions are in the group
 * “reader”. */
#include "tl-window-private.h"

#include <glib/gi18n.h>

#include "tl-actions.h"
#include "tl-dialogs.h"
#include "tl-format.h"
#include "tl-input.h"
#include "tl-output.h"
#include "tl-registry.h"

#define OPTION_KEY "tl-option"

/* Reads the file again with @key set to @value, or without it if that is empty. */
static void
set_option (TlWindow *self, const char *key, const char *value)
{
  g_autoptr (GStrvBuilder) options = g_strv_builder_new ();
  g_autofree char *prefix = g_strconcat (key, "=", NULL);
  g_autofree char *setting = g_strconcat (prefix, value, NULL);

  for (guint i = 0; self->options != NULL && self->options[i] != NULL; i++)
    if (!g_str_has_prefix (self->options[i], prefix))
      g_strv_builder_add (options, self->options[i]);
  if (*value != '\0')
    g_strv_builder_add (options, setting);
  tl_window_reopen (self, g_strv_builder_end (options), g_strdupv (self->side_files));
}

static void
on_file_chosen (gpointer self, const char *path, gpointer key)
{
  set_option (self, key, path);
}

/* For an option that takes a file, any value but the empty one asks for it. */
static void
on_option (GObject *action, GVariant *parameter, TlWindow *self)
{
  const TlReaderOption *option = g_object_get_data (action, OPTION_KEY);
  const char *value = g_variant_get_string (parameter, NULL);

  if (option->choices != NULL || *value == '\0')
    set_option (self, option->key, value);
  else
    tl_ask_for_file (self, option->title, NULL, on_file_chosen, (gpointer) option->key, NULL);
}

static void
add_option (TlWindow *self, GActionMap *actions, const TlReaderOption *option, guint position)
{
  const char *value = tl_options_get ((const char *const *) self->options, option->key);
  const char *shown = value == NULL                                                  ? ""
                      : option->choices != NULL && g_utf8_validate (value, -1, NULL) ? value
                                                                                     : "file";
  g_autofree char *name = g_strdup_printf ("reader.option-%u", position);
  g_autoptr (GSimpleAction) action = g_simple_action_new_stateful (
      strchr (name, '.') + 1, G_VARIANT_TYPE_STRING, g_variant_new_string (shown));
  g_autoptr (GMenu) menu = g_menu_new ();

  g_object_set_data (G_OBJECT (action), OPTION_KEY, (gpointer) option);
  g_signal_connect (action, "activate", G_CALLBACK (on_option), self);
  g_action_map_add_action (actions, G_ACTION (action));

  tl_menu_append (menu, option->choices != NULL ? _ ("Automatic") : _ ("None"), name,
                  g_variant_new_string (""));
  for (guint i = 0; option->choices != NULL && option->choices[i] != NULL; i++)
    tl_menu_append (menu, option->choices[i]->title, name,
                    g_variant_new_string (option->choices[i]->value));
  if (option->choices == NULL)
    tl_menu_append (menu, _ ("From a File…"), name, g_variant_new_string ("file"));
  g_menu_append_section (self->reader_menu, option->title, G_MENU_MODEL (menu));
}

/* The part of a run that was on show when one of its reader's outputs was asked for. */
typedef struct {
  TlTrace *trace;
  const char *output;
  TlScope *scope;
  TlRange window;
} Excerpt;

static void
excerpt_free (gpointer data)
{
  Excerpt *excerpt = data;

  tl_trace_unref (excerpt->trace);
  tl_scope_unref (excerpt->scope);
  g_free (excerpt);
}

static gboolean
write_excerpt (gpointer data, const char *path, GError **error)
{
  const Excerpt *excerpt = data;
  const TlScope *scope = excerpt->scope;
  g_autoptr (GOutputStream) stream = g_memory_output_stream_new_resizable ();
  GMemoryOutputStream *memory = G_MEMORY_OUTPUT_STREAM (stream);
  TlWriteRequest request = { sizeof request,
                             excerpt->output,
                             excerpt->window.from,
                             excerpt->window.to,
                             scope->n_rows < scope->view->n_rows ? scope->rows : NULL,
                             scope->n_rows };

  return tl_registry_find (excerpt->trace->format)
             ->write (excerpt->trace, &request, stream, NULL, error) &&
         tl_output_write (path, g_memory_output_stream_get_data (memory),
                          (gssize) g_memory_output_stream_get_data_size (memory), error);
}

static void
on_write (GSimpleAction *action, GVariant *id, gpointer data)
{
  static const TlSaver saver = { write_excerpt, excerpt_free };
  TlWindow *self = data;
  const TlPanel *panel = tl_session_get_active (self->session);
  const TlReaderOutput *output = tl_reader_find_output (tl_registry_find (panel->trace->format),
                                                        g_variant_get_string (id, NULL));
  TlRange window = panel->scene.window;

  if (output == NULL || output->suffix == NULL)
    return;
  /* A second run is shown from the start of the first, and its reader knows only its own times. */
  if (panel->trace != tl_session_get_trace (self->session)) {
    gint64 shift = panel->index->view->extent.from - panel->recorded->view->extent.from;

    window = (TlRange){ window.from - shift, window.to - shift };
  }
  tl_window_ask_to_save (self, output->title, output->suffix, &saver,
                         g_memdup2 (&(Excerpt){ tl_trace_ref (panel->trace), output->id,
                                                tl_scope_ref (panel->scene.scope), window },
                                    sizeof (Excerpt)));
}

static void
add_outputs (TlWindow *self, GActionMap *actions, const TlReader *reader)
{
  g_autoptr (GMenu) menu = g_menu_new ();

  g_action_map_add_action_entries (actions, &(GActionEntry){ "write", on_write, "s" }, 1, self);
  for (guint i = 0; reader->outputs != NULL && reader->outputs[i] != NULL; i++)
    if (reader->outputs[i]->suffix != NULL &&
        !g_str_equal (reader->outputs[i]->id, TL_OUTPUT_RETIMED))
      tl_menu_append (menu, tl_short_text (_ ("Save Zoom as %s…"), reader->outputs[i]->title).text,
                      "reader.write", g_variant_new_string (reader->outputs[i]->id));
  g_menu_append_section (self->reader_menu, NULL, G_MENU_MODEL (menu));
}

void
tl_window_update_reader_menu (TlWindow *self)
{
  const TlTrace *trace = tl_window_get_trace (self);
  const TlPanel *panel = tl_session_get_active (self->session);
  const TlReader *reader = tl_registry_find (trace->format);
  g_autoptr (GSimpleActionGroup) actions = g_simple_action_group_new ();

  g_menu_remove_all (self->reader_menu);
  for (guint i = 0; i < trace->options->len; i++) {
    const TlReaderOption *option =
        tl_reader_find_option (reader, g_ptr_array_index (trace->options, i));

    if (option != NULL)
      add_option (self, G_ACTION_MAP (actions), option, i);
  }
  if (panel != NULL)
    add_outputs (self, G_ACTION_MAP (actions), tl_registry_find (panel->trace->format));
  gtk_widget_insert_action_group (GTK_WIDGET (self), "reader", G_ACTION_GROUP (actions));
}
