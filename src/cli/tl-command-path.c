#include <glib/gi18n.h>

#include "tl-align.h"
#include "tl-cli-output.h"
#include "tl-cli.h"
#include "tl-path.h"

#define DEFAULT_TOP 40

static const char *const table_ids[] = { "spans", "names", NULL };

enum {
  SPANS,
  NAMES
};

static TlTable *
make_table (const TlPath *path, guint which, guint limit)
{
  return which == NAMES ? tl_path_tabulate_names (path) : tl_path_tabulate_steps (path, limit);
}

static void
print_json (const TlTrace *trace, const TlPath *path, const char *warning)
{
  JsonObject *root = json_object_new ();
  JsonArray *warnings = tl_json_from_strings (trace->warnings);

  json_object_set_string_member (root, "format", trace->format);
  json_object_set_string_member (root, "view", path->index->view->info.id);
  json_object_set_int_member (root, "length_ns", path->length);
  json_object_set_int_member (root, "wait_ns", path->waits);
  for (guint i = SPANS; i <= NAMES; i++) {
    g_autoptr (TlTable) table = make_table (path, i, G_MAXUINT);

    json_object_set_array_member (root, table_ids[i], tl_json_from_table (table));
  }
  if (warning != NULL)
    json_array_add_string_element (warnings, warning);
  json_object_set_array_member (root, "warnings", warnings);
  tl_print_json (root);
}

static void
print_text (const TlPath *path, guint top)
{
  g_autofree char *description = tl_path_describe (path);
  g_autoptr (TlTable) names = make_table (path, NAMES, top);
  g_autoptr (TlTable) steps = make_table (path, SPANS, top);

  puts (description);
  tl_print_table (names, NULL, top);
  tl_print_table (steps, tl_noun_get_title (path->index->view->info.span_noun), top);
  tl_print_remainder (top > 0 ? path->n_steps - steps->n_rows : 0);
}

static TlPath *
find_path (TlCli *cli, const char *id, gboolean correct_clocks, GError **error)
{
  g_autoptr (TlView) view = tl_trace_load_view (cli->trace, id, NULL, error);
  g_autoptr (TlIndex) recorded = view != NULL ? tl_index_new (view, NULL, NULL, error) : NULL;
  g_autoptr (TlSkew) skew = NULL;
  g_autoptr (TlIndex) index = NULL;

  if (recorded == NULL || (correct_clocks && (skew = tl_skew_new (view, NULL, error)) == NULL))
    return NULL;
  index = tl_align (recorded, skew, NULL, NULL, NULL, error);
  return index != NULL ? tl_path_new (index, NULL, error) : NULL;
}

gboolean
tl_command_path (TlCli *cli, GError **error)
{
  g_autoptr (TlPath) path = NULL;
  g_autofree char *view = NULL;
  g_autofree char *table_id = NULL;
  g_autofree char *warning = NULL;
  guint which = SPANS;
  gboolean correct_clocks = FALSE;
  int top = DEFAULT_TOP;
  const GOptionEntry entries[] = {
    { "top", 0, 0, G_OPTION_ARG_INT, &top, N_ ("List this many names and spans (40)"), "N" },
    { "table", 0, 0, G_OPTION_ARG_STRING, &table_id,
      N_ ("The table that --csv prints: spans or names"), N_ ("ID") },
    { "correct-clocks", 0, 0, G_OPTION_ARG_NONE, &correct_clocks,
      N_ ("Correct the skew between clocks first"), NULL },
    { "view", 0, 0, G_OPTION_ARG_FILENAME, &view, N_ ("Use this view of the trace"), N_ ("ID") },
    { NULL },
  };

  if (!tl_cli_parse (cli, TL_CLI_FILE | TL_CLI_JSON | TL_CLI_CSV, entries, error) ||
      !tl_cli_check_count ("--top", top, error) ||
      !tl_cli_choose ("--table", table_id, table_ids, &which, error) || !tl_cli_load (cli, error))
    return FALSE;
  path = find_path (cli, view, correct_clocks, error);
  if (path == NULL)
    return FALSE;

  warning = path->n_steps == 0 && (cli->json || cli->csv) ? tl_path_describe (path)
                                                          : tl_path_get_warning (path);
  if (warning != NULL && !cli->json)
    tl_cli_warn (warning);

  if (cli->json) {
    print_json (cli->trace, path, warning);
  } else if (cli->csv) {
    g_autoptr (TlTable) table = make_table (path, which, G_MAXUINT);

    tl_print_csv (table);
  } else {
    print_text (path, top);
  }
  return TRUE;
}
