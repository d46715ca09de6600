#include <glib/gi18n.h>

#include "tl-cli-output.h"
#include "tl-cli.h"
#include "tl-folder.h"

/* Returns: (transfer full) */
static char *
list_ids (const TlTrace *trace)
{
  GString *list = g_string_new (NULL);

  for (guint i = 0; i < trace->tables->len; i++)
    g_string_append_printf (list, "%s%s", i > 0 ? ", " : "",
                            ((const TlTable *) g_ptr_array_index (trace->tables, i))->id);
  return g_string_free (list, FALSE);
}

/* Returns: (transfer container): the table @id, or all of them for NULL */
static GPtrArray *
choose_tables (const TlTrace *trace, const char *id, gboolean only_one, GError **error)
{
  TlTable *table = id != NULL ? tl_trace_find_table (trace, id) : NULL;
  g_autofree char *ids = list_ids (trace);

  if (table != NULL) {
    GPtrArray *tables = g_ptr_array_new ();

    g_ptr_array_add (tables, table);
    return tables;
  }
  if (id == NULL && (!only_one || trace->tables->len == 1))
    return g_ptr_array_ref (trace->tables);

  if (trace->tables->len == 0)
    g_set_error_literal (error, TL_ERROR, TL_ERROR_USAGE,
                         _ ("This trace has no tables; “tracelane-cli stats” sums up its spans"));
  else if (id != NULL)
    g_set_error (error, TL_ERROR, TL_ERROR_USAGE, _ ("%s cannot be “%s”; choose from: %s"),
                 "--table", id, ids);
  else
    g_set_error (error, TL_ERROR, TL_ERROR_USAGE,
                 _ ("CSV holds one table; name it with --table: %s"), ids);
  return NULL;
}

static void
print_json (const TlTrace *trace, const GPtrArray *tables)
{
  JsonObject *root = json_object_new ();
  JsonObject *by_id = json_object_new ();

  for (guint i = 0; i < tables->len; i++) {
    const TlTable *table = g_ptr_array_index (tables, i);

    json_object_set_array_member (by_id, table->id, tl_json_from_table (table));
  }
  json_object_set_string_member (root, "format", trace->format);
  json_object_set_object_member (root, "tables", by_id);
  json_object_set_array_member (root, "warnings", tl_json_from_strings (trace->warnings));
  tl_print_json (root);
}

static void
print_text (const GPtrArray *tables)
{
  if (tables->len == 0)
    puts (_ ("This trace has no tables; “tracelane-cli stats” sums up its spans"));

  for (guint i = 0; i < tables->len; i++) {
    const TlTable *table = g_ptr_array_index (tables, i);
    g_autofree char *heading = g_strdup_printf ("%s (%s)", table->title, table->id);

    if (i > 0)
      putchar ('\n');
    tl_print_fact (heading, tl_format_noun (TL_NOUN_ROW, table->n_rows).text);
    tl_print_table (table, NULL, G_MAXUINT);
  }
}

gboolean
tl_command_tables (TlCli *cli, GError **error)
{
  g_autoptr (GPtrArray) tables = NULL;
  g_autofree char *id = NULL;
  g_autofree char *folder = NULL;
  const GOptionEntry entries[] = {
    { "table", 0, 0, G_OPTION_ARG_FILENAME, &id, N_ ("Print only this table"), N_ ("ID") },
    { "extract", 0, 0, G_OPTION_ARG_FILENAME, &folder,
      N_ ("Write the format’s own data files instead of printing"), N_ ("DIR") },
    { NULL },
  };

  if (!tl_cli_parse (cli, TL_CLI_FILE | TL_CLI_JSON | TL_CLI_CSV, entries, error))
    return FALSE;
  if (folder != NULL && (cli->csv || cli->json || id != NULL)) {
    g_set_error_literal (error, TL_ERROR, TL_ERROR_USAGE,
                         _ ("--extract cannot be combined with --table, --csv or --json"));
    return FALSE;
  }
  if (!tl_cli_load (cli, error))
    return FALSE;
  if (folder != NULL)
    return tl_write_folder (cli->trace, TL_OUTPUT_EXTRACT, folder, NULL, error);
  tables = choose_tables (cli->trace, id, cli->csv, error);
  if (tables == NULL)
    return FALSE;

  if (cli->csv)
    tl_print_csv (g_ptr_array_index (tables, 0));
  else if (cli->json)
    print_json (cli->trace, tables);
  else
    print_text (tables);
  return TRUE;
}
