#include <glib/gi18n.h>

#include "tl-cli-output.h"
#include "tl-cli.h"
#include "tl-copy.h"
#include "tl-plot-report.h"
#include "tl-skew.h"

/* Pairs that the text shows, unless --pairs or --table is given. */
#define BRIEF_PAIRS 10

static const char *const table_ids[] = { "clocks", "pairs", NULL };

typedef struct {
  char *report;
  char *trace;
  char *table;
  int n_pairs;
} Request;

static void
clear_request (Request *self)
{
  g_free (self->report);
  g_free (self->trace);
  g_free (self->table);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Request, clear_request)

static gboolean
parse (TlCli *cli, Request *request, GError **error)
{
  const GOptionEntry entries[] = {
    { "report", 0, 0, G_OPTION_ARG_FILENAME, &request->report,
      N_ ("Write a summary and a page for each pair"), N_ ("OUT.pdf") },
    { "pairs", 0, 0, G_OPTION_ARG_INT, &request->n_pairs,
      N_ ("Show the worst N pairs; by default 50 in the report and 10 here"), N_ ("N") },
    { "write", 0, 0, G_OPTION_ARG_FILENAME, &request->trace,
      N_ ("Write the corrected trace, with its side files"), N_ ("OUT.prv") },
    { "table", 0, 0, G_OPTION_ARG_FILENAME, &request->table,
      N_ ("Print only this table: clocks or pairs"), N_ ("ID") },
    { NULL },
  };

  if (!tl_cli_parse (cli, TL_CLI_FILE | TL_CLI_JSON | TL_CLI_CSV, entries, error) ||
      !tl_cli_choose_table (cli, request->table, table_ids, &(guint){ 0 }, error) ||
      (request->n_pairs != TL_CLI_NOT_GIVEN &&
       !tl_cli_check_count ("--pairs", request->n_pairs, error)))
    return FALSE;
  return request->report == NULL ||
         tl_plot_report_check_path (request->report, cli->files[0], error);
}

static guint
count_pairs (const Request *request, guint by_default)
{
  return request->n_pairs != TL_CLI_NOT_GIVEN ? (guint) request->n_pairs : by_default;
}

static gboolean
write_files (const TlTrace *trace, const TlSkew *skew, const Request *request, GError **error)
{
  g_autoptr (TlTrace) report = NULL;

  if (request->trace != NULL &&
      !tl_write_retimed (trace, skew->view, skew->clocks, request->trace, NULL, error))
    return FALSE;
  if (request->report == NULL)
    return TRUE;
  report = tl_skew_get_report (skew, trace->path, count_pairs (request, TL_SKEW_DEFAULT_PAIRS),
                               NULL, error);
  return report != NULL && tl_plot_report_save (report, request->report, NULL, error);
}

static void
print_json (const TlTrace *trace, const TlSkew *skew, const TlTrace *figures)
{
  g_autoptr (GPtrArray) warnings = g_ptr_array_new ();
  JsonObject *root = json_object_new ();

  g_ptr_array_extend (warnings, trace->warnings, NULL, NULL);
  g_ptr_array_extend (warnings, skew->warnings, NULL, NULL);
  json_object_set_string_member (root, "format", trace->format);
  json_object_set_array_member (root, "clocks",
                                tl_json_from_table (tl_trace_find_table (figures, "clocks")));
  json_object_set_boolean_member (root, "corrected", tl_skew_is_needed (skew));
  json_object_set_int_member (root, "backwards_before", skew->backwards_before);
  json_object_set_int_member (root, "backwards_after", skew->backwards_after);
  json_object_set_array_member (root, "pairs",
                                tl_json_from_table (tl_trace_find_table (figures, "pairs")));
  json_object_set_array_member (root, "warnings", tl_json_from_strings (warnings));
  tl_print_json (root);
}

static void
print_text (const TlSkew *skew, const TlTrace *figures, const Request *request, gboolean csv)
{
  g_autofree char *findings = tl_skew_describe (skew);
  const TlTable *clocks = tl_trace_find_table (figures, "clocks");
  const TlTable *pairs = tl_trace_find_table (figures, "pairs");
  gboolean wants_pairs = g_strcmp0 (request->table, "pairs") == 0;

  if (csv) {
    tl_print_csv (wants_pairs ? pairs : clocks);
  } else {
    puts (findings);
    if (request->table != NULL ? !wants_pairs : tl_skew_is_needed (skew))
      tl_print_table (clocks, NULL, G_MAXUINT);
    if (request->table != NULL ? wants_pairs : skew->backwards_before > 0)
      tl_print_table (pairs, NULL, count_pairs (request, wants_pairs ? G_MAXUINT : BRIEF_PAIRS));
  }

  fflush (stdout);
  for (guint i = 0; i < skew->warnings->len; i++)
    tl_cli_warn (g_ptr_array_index (skew->warnings, i));
}

gboolean
tl_command_skew (TlCli *cli, GError **error)
{
  g_auto (Request) request = { .n_pairs = TL_CLI_NOT_GIVEN };
  g_autoptr (TlView) view = NULL;
  g_autoptr (TlSkew) skew = NULL;
  g_autoptr (TlTrace) figures = NULL;

  if (!parse (cli, &request, error) || !tl_cli_load (cli, error))
    return FALSE;

  /* The first view is one that is built already, and those on top of it share its messages. */
  view = tl_trace_load_view (
      cli->trace,
      cli->trace->views->len > 0 ? g_array_index (cli->trace->views, TlViewInfo, 0).id : NULL, NULL,
      error);
  skew = view != NULL ? tl_skew_new (view, NULL, error) : NULL;
  figures = skew != NULL ? tl_skew_get_figures (skew, 0, NULL, error) : NULL;
  if (figures == NULL || !write_files (cli->trace, skew, &request, error))
    return FALSE;

  if (cli->json)
    print_json (cli->trace, skew, figures);
  else
    print_text (skew, figures, &request, cli->csv);
  return TRUE;
}
