#include "config.h"

#include "tl-registry.h"

#include <glib/gi18n-lib.h>
#include <gmodule.h>

#include "tl-view.h"

static const TlReader *
find_reader (const TlRegistry *self, const char *id)
{
  for (guint i = 0; i < self->readers->len; i++) {
    const TlReader *reader = g_ptr_array_index (self->readers, i);

    if (g_str_equal (reader->id, id))
      return reader;
  }
  return NULL;
}

static gboolean
has_outputs_without_write (const TlReader *reader)
{
  TlReader whole;

  TL_COPY_SIZED (&whole, reader);
  return whole.outputs != NULL && whole.write == NULL;
}

static const TlReader *
load_module (const char *path, GError **error)
{
  GModule *module = g_module_open_full (path, G_MODULE_BIND_LOCAL, error);
  const TlReader *(*entry) (void);
  const TlReader *reader;

  if (module == NULL)
    return NULL;
  g_module_make_resident (module);

  reader = g_module_symbol (module, "tl_reader_entry", (gpointer *) &entry) ? entry () : NULL;
  if (reader != NULL && reader->abi != TL_READER_ABI) {
    g_set_error (error, TL_ERROR, TL_ERROR_INVALID,
                 _ ("It was built for reader ABI %u, and this program has ABI %d"), reader->abi,
                 TL_READER_ABI);
    return NULL;
  }
  if (reader == NULL || reader->size < G_STRUCT_OFFSET (TlReader, build_view) ||
      reader->id == NULL || reader->version == NULL || reader->title == NULL ||
      reader->probe == NULL || reader->read == NULL || has_outputs_without_write (reader)) {
    g_set_error_literal (error, TL_ERROR, TL_ERROR_INVALID,
                         _ ("It does not define a complete reader"));
    return NULL;
  }
  return reader;
}

static void
load_folder (TlRegistry *self, const char *folder)
{
  g_autoptr (GDir) dir = g_dir_open (folder, 0, NULL);
  const char *name;

  while (dir != NULL && (name = g_dir_read_name (dir)) != NULL) {
    g_autofree char *path = g_build_filename (folder, name, NULL);
    g_autoptr (GError) error = NULL;
    const TlReader *reader;

    if (!g_str_has_suffix (name, "." G_MODULE_SUFFIX))
      continue;

    reader = load_module (path, &error);
    if (reader == NULL) {
      g_autofree char *shown = g_filename_display_name (path);

      g_ptr_array_add (self->problems,
                       g_strdup_printf (_ ("Skipped the reader “%s”: %s"), shown, error->message));
    } else if (find_reader (self, reader->id) == NULL) {
      TlReader *copy = g_new (TlReader, 1);

      TL_COPY_SIZED (copy, reader);
      g_ptr_array_add (self->readers, copy);
    }
  }
}

char *
tl_find_own_folder (const char *built, const char *installed)
{
  g_autofree char *program = g_file_read_link ("/proc/self/exe", NULL);
  g_autofree char *folder = g_path_get_dirname (program != NULL ? program : "/");
  g_autofree char *build_marker = g_build_filename (folder, "..", "..", "build.ninja", NULL);

  if (g_file_test (build_marker, G_FILE_TEST_EXISTS))
    return g_build_filename (folder, "..", "..", built, NULL);
  return g_strdup (installed);
}

static int
compare_readers (gconstpointer a, gconstpointer b)
{
  return strcmp ((*(TlReader *const *) a)->id, (*(TlReader *const *) b)->id);
}

static gpointer
load_registry (gpointer data)
{
  TlRegistry *self = g_new (TlRegistry, 1);
  const char *variable = g_getenv ("TRACELANE_READER_PATH");
  g_auto (GStrv) folders =
      g_strsplit (variable != NULL ? variable : "", G_SEARCHPATH_SEPARATOR_S, -1);
  g_autofree char *user_folder =
      g_build_filename (g_get_user_data_dir (), "tracelane", "readers", NULL);
  g_autofree char *own_folder = tl_find_own_folder ("src/readers", TL_READER_DIR);

  self->readers = g_ptr_array_new ();
  self->problems = g_ptr_array_new ();
  for (guint i = 0; folders[i] != NULL; i++)
    load_folder (self, folders[i]);
  load_folder (self, user_folder);
  load_folder (self, TL_EXTENSION_DIR);
  load_folder (self, own_folder);
  g_ptr_array_sort (self->readers, compare_readers);
  return self;
}

const TlRegistry *
tl_registry_get (void)
{
  static GOnce once = G_ONCE_INIT;

  return g_once (&once, load_registry, NULL);
}

const TlReader *
tl_registry_find (const char *id)
{
  return find_reader (tl_registry_get (), id);
}

const TlReaderOption *
tl_registry_find_option (const char *key)
{
  const GPtrArray *readers = tl_registry_get ()->readers;
  const TlReaderOption *option = NULL;

  for (guint i = 0; i < readers->len && option == NULL; i++)
    option = tl_reader_find_option (g_ptr_array_index (readers, i), key);
  return option;
}

const TlReaderOption *
tl_reader_find_option (const TlReader *reader, const char *key)
{
  for (guint i = 0; reader->options != NULL && reader->options[i] != NULL; i++)
    if (g_str_equal (reader->options[i]->key, key))
      return reader->options[i];
  return NULL;
}

const TlReaderOutput *
tl_reader_find_output (const TlReader *reader, const char *id)
{
  for (guint i = 0; reader->outputs != NULL && reader->outputs[i] != NULL; i++)
    if (g_str_equal (reader->outputs[i]->id, id))
      return reader->outputs[i];
  return NULL;
}
