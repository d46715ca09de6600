#include <glib/gi18n.h>

#include "tl-cli-output.h"
#include "tl-cli.h"
#include "tl-registry.h"

static const TlTableColumn reader_columns[] = {
  { "id", N_ ("Reader"), TL_CELL_TEXT },
  { "version", N_ ("Version"), TL_CELL_TEXT },
  { "title", N_ ("Reads"), TL_CELL_TEXT },
};

static const TlTableColumn option_columns[] = {
  { "key", N_ ("Option"), TL_CELL_TEXT },
  { "reader", N_ ("Reader"), TL_CELL_TEXT },
  { "description", N_ ("Meaning"), TL_CELL_TEXT },
};

gboolean
tl_command_readers (TlCli *cli, GError **error)
{
  g_autoptr (TlTable) readers = tl_table_new (reader_columns, G_N_ELEMENTS (reader_columns));
  g_autoptr (TlTable) options = tl_table_new (option_columns, G_N_ELEMENTS (option_columns));
  const TlRegistry *registry = tl_registry_get ();

  if (!tl_cli_parse (cli, TL_CLI_JSON, NULL, error))
    return FALSE;

  for (guint i = 0; i < registry->readers->len; i++) {
    const TlReader *reader = g_ptr_array_index (registry->readers, i);

    tl_table_append (readers, (TlCell[]){ { reader->id }, { reader->version }, { reader->title } });
    for (guint j = 0; reader->options != NULL && reader->options[j] != NULL; j++)
      tl_table_append (options, (TlCell[]){ { reader->options[j]->key },
                                            { reader->id },
                                            { reader->options[j]->description } });
  }

  if (cli->json) {
    JsonObject *root = json_object_new ();

    json_object_set_int_member (root, "abi", TL_READER_ABI);
    json_object_set_array_member (root, "readers", tl_json_from_table (readers));
    json_object_set_array_member (root, "options", tl_json_from_table (options));
    json_object_set_array_member (root, "warnings", tl_json_from_strings (registry->problems));
    tl_print_json (root);
  } else {
    tl_print_fact (_ ("Reader ABI"), G_STRINGIFY (TL_READER_ABI));
    tl_print_table (readers, NULL, G_MAXUINT);
    tl_print_table (options, NULL, G_MAXUINT);
  }
  return TRUE;
}
