#include <glib/gi18n.h>

#include "tl-cli-output.h"
#include "tl-cli.h"
#include "tl-describe.h"

static TlTable *
list_views (const TlTrace *trace)
{
  static const TlTableColumn columns[] = {
    { "id", N_ ("View"), TL_CELL_TEXT },
    { "title", N_ ("Title"), TL_CELL_TEXT },
  };
  TlTable *table = tl_table_new (columns, G_N_ELEMENTS (columns));

  for (guint i = 0; i < trace->views->len; i++) {
    const TlViewInfo *view = &g_array_index (trace->views, TlViewInfo, i);

    if (!view->unlisted)
      tl_table_append (table, (TlCell[]){ { .text = view->id }, { .text = view->title } });
  }
  return table;
}

static void
print_json (const TlTrace *trace, const TlScope *scope, const TlTable *views)
{
  const TlView *view = scope->view;
  JsonObject *root = json_object_new ();
  JsonObject *facts = json_object_new ();

  for (guint i = 0; i < trace->facts->len; i++) {
    const TlFact *fact = &g_array_index (trace->facts, TlFact, i);

    json_object_set_string_member (facts, fact->title, fact->value);
  }

  json_object_set_string_member (root, "format", trace->format);
  json_object_set_object_member (root, "facts", facts);
  json_object_set_string_member (root, "view", view->info.id);
  json_object_set_int_member (root, "start_ns", view->extent.from);
  json_object_set_int_member (root, "end_ns", view->extent.to);
  json_object_set_int_member (root, "spans", (gint64) view->n_spans);
  json_object_set_int_member (root, "row_count", view->n_rows);
  json_object_set_int_member (root, "group_count", scope->n_groups);
  json_object_set_array_member (root, "views", tl_json_from_table (views));
  json_object_set_array_member (root, "tables", json_array_new ());
  json_object_set_array_member (root, "plots", json_array_new ());
  json_object_set_array_member (root, "warnings", tl_json_from_strings (trace->warnings));
  tl_print_json (root);
}

static void
print_text (const TlTrace *trace, const TlScope *scope, const TlTable *views)
{
  g_autofree char *counts = tl_describe_counts (scope, scope->view->extent);

  tl_print_fact (_ ("Format"), trace->format);
  for (guint i = 0; i < trace->facts->len; i++) {
    const TlFact *fact = &g_array_index (trace->facts, TlFact, i);

    tl_print_fact (fact->title, fact->value);
  }
  tl_print_fact (_ ("Default view"), scope->view->info.id);
  tl_print_fact (_ ("Contents"), counts);
  tl_print_fact (_ ("Length"), tl_format_exact_time (tl_range_length (scope->view->extent)).text);
  tl_print_table (views, NULL, G_MAXUINT);
}

gboolean
tl_command_info (TlCli *cli, GError **error)
{
  g_autoptr (TlScope) scope = NULL;
  g_autoptr (TlTable) views = NULL;
  TlRange window;

  if (!tl_cli_parse (cli, TL_CLI_FILE | TL_CLI_JSON, NULL, error) || !tl_cli_load (cli, error))
    return FALSE;
  scope = tl_cli_select (cli, &window, error);
  if (scope == NULL)
    return FALSE;

  views = list_views (cli->trace);
  if (cli->json)
    print_json (cli->trace, scope, views);
  else
    print_text (cli->trace, scope, views);
  return TRUE;
}
