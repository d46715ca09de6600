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

typedef struct {
  char *view;
  char *table_id;
  guint table;
  int top;
  gboolean correct_clocks;
} Request;

static void
clear_request (Request *self)
{
  g_free (self->view);
  g_free (self->table_id);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Request, clear_request)

static gboolean
parse (TlCli *cli, Request *request, GError **error)
{
  const GOptionEntry entries[] = {
    { "top", 0, 0, G_OPTION_ARG_INT, &request->top, N_ ("List this many names and spans (40)"),
      "N" },
    { "table", 0, 0, G_OPTION_ARG_FILENAME, &request->table_id,
      N_ ("Print only this table: spans or names"), N_ ("ID") },
    { "correct-clocks", 0, 0, G_OPTION_ARG_NONE, &request->correct_clocks,
      N_ ("Correct the skew between clocks first"), NULL },
    { "view", 0, 0, G_OPTION_ARG_FILENAME, &request->view, N_ ("Use this view of the trace"),
      N_ ("ID") },
    { NULL },
  };

  return tl_cli_parse (cli, TL_CLI_FILE | TL_CLI_JSON | TL_CLI_CSV, entries, error) &&
         (request->top == TL_CLI_NOT_GIVEN || tl_cli_check_count ("--top", request->top, error)) &&
         tl_cli_choose_table (cli, request->table_id, table_ids, &request->table, error);
}

static TlTable *
make_table (const TlPath *path, guint which, guint limit)
{
  return which == NAMES ? tl_path_tabulate_names (path) : tl_path_tabulate_steps (path, limit);
}

static void
print_json (const TlTrace *trace, const TlPath *path, const GPtrArray *own_warnings)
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
  for (guint i = 0; i < own_warnings->len; i++)
    json_array_add_string_element (warnings, g_ptr_array_index (own_warnings, i));
  json_object_set_array_member (root, "warnings", warnings);
  tl_print_json (root);
}

static void
print_text (const TlPath *path, const Request *request)
{
  gboolean shows_both = request->table_id == NULL;
  guint top = request->top != TL_CLI_NOT_GIVEN ? (guint) request->top
              : shows_both                     ? DEFAULT_TOP
                                               : G_MAXUINT;
  g_autofree char *description = tl_path_describe (path);

  puts (description);
  if (shows_both || request->table == NAMES) {
    g_autoptr (TlTable) names = make_table (path, NAMES, top);

    tl_print_table (names, NULL, top);
  }
  if (shows_both || request->table == SPANS) {
    g_autoptr (TlTable) steps = make_table (path, SPANS, top);

    tl_print_table (steps, tl_noun_get_title (path->index->view->info.span_noun), top);
    tl_print_remainder (top > 0 ? path->n_steps - steps->n_rows : 0);
  }
}

/* Adds to @warnings what the correction of the clocks cannot know, since the path rests on it. */
static TlPath *
find_path (TlCli *cli, const Request *request, GPtrArray *warnings, GError **error)
{
  g_autoptr (TlView) view = tl_trace_load_view (cli->trace, request->view, NULL, error);
  g_autoptr (TlIndex) recorded = view != NULL ? tl_index_new (view, NULL, NULL, error) : NULL;
  g_autoptr (TlSkew) skew = NULL;
  g_autoptr (TlIndex) index = NULL;

  if (recorded == NULL ||
      (request->correct_clocks && (skew = tl_skew_new (view, NULL, error)) == NULL))
    return NULL;
  for (guint i = 0; skew != NULL && i < skew->warnings->len; i++)
    g_ptr_array_add (warnings, g_strdup (g_ptr_array_index (skew->warnings, i)));
  index = tl_align (recorded, skew, NULL, NULL, NULL, error);
  return index != NULL ? tl_path_new (index, NULL, error) : NULL;
}

gboolean
tl_command_path (TlCli *cli, GError **error)
{
  g_auto (Request) request = { .table = SPANS, .top = TL_CLI_NOT_GIVEN };
  g_autoptr (GPtrArray) warnings = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (TlPath) path = NULL;
  char *warning;

  if (!parse (cli, &request, error) || !tl_cli_load (cli, error))
    return FALSE;
  path = find_path (cli, &request, warnings, error);
  if (path == NULL)
    return FALSE;

  warning = path->n_steps == 0 && (cli->json || cli->csv) ? tl_path_describe (path)
                                                          : tl_path_get_warning (path);
  if (warning != NULL)
    g_ptr_array_add (warnings, warning);
  for (guint i = 0; i < warnings->len && !cli->json; i++)
    tl_cli_warn (g_ptr_array_index (warnings, i));

  if (cli->json) {
    print_json (cli->trace, path, warnings);
  } else if (cli->csv) {
    g_autoptr (TlTable) table = make_table (path, request.table, G_MAXUINT);

    tl_print_csv (table);
  } else {
    print_text (path, &request);
  }
  return TRUE;
}
