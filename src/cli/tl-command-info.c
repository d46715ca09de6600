#include <glib/gi18n.h>

#include "tl-cli-output.h"
#include "tl-cli.h"
#include "tl-describe.h"
#include "tl-overlay.h"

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

static TlTable *
list_tables (const TlTrace *trace)
{
  static const TlTableColumn columns[] = {
    { "id", N_ ("Table"), TL_CELL_TEXT },
    { "title", N_ ("Title"), TL_CELL_TEXT },
    { "rows", N_ ("Rows"), TL_CELL_COUNT },
  };
  TlTable *list = tl_table_new (columns, G_N_ELEMENTS (columns));

  for (guint i = 0; i < trace->tables->len; i++) {
    const TlTable *table = g_ptr_array_index (trace->tables, i);

    tl_table_append (list, (TlCell[]){ { .text = table->id },
                                       { .text = table->title },
                                       { .integer = table->n_rows } });
  }
  return list;
}

static TlTable *
list_plots (const TlTrace *trace)
{
  static const TlTableColumn columns[] = {
    { "id", N_ ("Plot"), TL_CELL_TEXT },
    { "type", N_ ("Type"), TL_CELL_TEXT },
    { "group", N_ ("Group"), TL_CELL_TEXT },
    { "title", N_ ("Title"), TL_CELL_TEXT },
  };
  TlTable *list = tl_table_new (columns, G_N_ELEMENTS (columns));
  g_autoptr (GPtrArray) traces = g_ptr_array_new ();
  g_autoptr (GPtrArray) plots = NULL;

  g_ptr_array_add (traces, (gpointer) trace);
  plots = tl_overlay_plots (traces);
  for (guint i = 0; i < plots->len; i++) {
    const TlPlotInfo *plot = &((const TlPlot *) g_ptr_array_index (plots, i))->info;

    tl_table_append (list, (TlCell[]){ { .text = plot->id },
                                       { .text = tl_plot_type_get_id (plot->type) },
                                       { .text = plot->group },
                                       { .text = plot->title } });
  }
  return list;
}

/* @scope: (nullable): NULL for a log without times */
static void
add_view_members (JsonObject *root, const TlScope *scope)
{
  const TlView *view = scope != NULL ? scope->view : NULL;

  if (view == NULL) {
    json_object_set_null_member (root, "view");
    return;
  }
  json_object_set_string_member (root, "view", view->info.id);
  json_object_set_int_member (root, "start_ns", view->extent.from);
  json_object_set_int_member (root, "end_ns", view->extent.to);
  json_object_set_int_member (root, "spans", (gint64) view->n_spans);
  json_object_set_int_member (root, "row_count", view->n_rows);
  json_object_set_int_member (root, "group_count", scope->n_groups);
}

static void
print_json (const TlTrace *trace, const TlScope *scope, const TlTable *views)
{
  g_autoptr (TlTable) tables = list_tables (trace);
  g_autoptr (TlTable) plots = list_plots (trace);
  JsonObject *root = json_object_new ();
  JsonObject *facts = json_object_new ();

  for (guint i = 0; i < trace->facts->len; i++) {
    const TlFact *fact = &g_array_index (trace->facts, TlFact, i);

    json_object_set_string_member (facts, fact->title, fact->value);
  }

  json_object_set_string_member (root, "format", trace->format);
  json_object_set_object_member (root, "facts", facts);
  add_view_members (root, scope);
  json_object_set_array_member (root, "views", tl_json_from_table (views));
  json_object_set_array_member (root, "tables", tl_json_from_table (tables));
  json_object_set_array_member (root, "plots", tl_json_from_table (plots));
  json_object_set_array_member (root, "warnings", tl_json_from_strings (trace->warnings));
  tl_print_json (root);
}

static void
print_text (const TlTrace *trace, const TlScope *scope, const TlTable *views)
{
  g_autoptr (TlTable) tables = list_tables (trace);
  g_autoptr (TlTable) plots = list_plots (trace);

  tl_print_fact (_ ("Format"), trace->format);
  for (guint i = 0; i < trace->facts->len; i++) {
    const TlFact *fact = &g_array_index (trace->facts, TlFact, i);

    tl_print_fact (fact->title, fact->value);
  }
  if (scope != NULL) {
    g_autofree char *counts = tl_describe_counts (scope, scope->view->extent);

    tl_print_fact (_ ("Default view"), scope->view->info.id);
    tl_print_fact (_ ("Contents"), counts);
    tl_print_fact (_ ("Length"), tl_format_exact_time (tl_range_length (scope->view->extent)).text);
  } else {
    tl_print_fact (_ ("Timeline"), _ ("none: the log holds no times"));
  }
  tl_print_table (views, NULL, G_MAXUINT);
  tl_print_table (tables, NULL, G_MAXUINT);
  tl_print_table (plots, NULL, G_MAXUINT);
}

gboolean
tl_command_info (TlCli *cli, GError **error)
{
  g_autoptr (TlScope) scope = NULL;
  g_autoptr (TlTable) views = NULL;
  TlRange window;

  if (!tl_cli_parse (cli, TL_CLI_FILE | TL_CLI_JSON, NULL, error) || !tl_cli_load (cli, error))
    return FALSE;
  if (cli->trace->views->len > 0) {
    scope = tl_cli_select (cli, &window, error);
    if (scope == NULL)
      return FALSE;
  }

  views = list_views (cli->trace);
  if (cli->json)
    print_json (cli->trace, scope, views);
  else
    print_text (cli->trace, scope, views);
  return TRUE;
}
