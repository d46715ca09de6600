#include <glib/gi18n.h>
#include <math.h>

#include "tl-cli-output.h"
#include "tl-cli.h"
#include "tl-diff.h"

#define DEFAULT_TOP 20

static gboolean
add_loaded_run (TlCli *cli, TlDiff *diff, TlRun run, GError **error)
{
  gboolean asks_for_spans =
      cli->views != NULL || cli->rows != NULL || cli->from != NULL || cli->to != NULL;
  g_autoptr (TlScope) scope = NULL;
  TlRange window;

  if (cli->trace->has_totals && !asks_for_spans)
    return tl_diff_add_totals (diff, run, cli->trace, error);
  scope = tl_cli_select (cli, &window, error);
  return scope != NULL && tl_diff_add_spans (diff, run, scope, window, NULL, error);
}

/* One trace at a time, so that the two never need memory together. */
static gboolean
add_run (TlCli *cli, TlDiff *diff, TlRun run, GPtrArray *warnings, GError **error)
{
  g_autofree char *shown = g_filename_display_name (cli->files[run]);

  g_clear_pointer (&cli->trace, tl_trace_unref);
  cli->trace = tl_cli_read (cli, cli->files[run], error);
  if (cli->trace == NULL)
    return FALSE;
  for (guint i = 0; i < cli->trace->warnings->len; i++)
    g_ptr_array_add (warnings,
                     g_strdup_printf (_ ("%s: %s"), shown,
                                      (char *) g_ptr_array_index (cli->trace->warnings, i)));
  if (!add_loaded_run (cli, diff, run, error)) {
    g_prefix_error (error, "%s: ", shown);
    return FALSE;
  }

  /* A run that died before it recorded anything would otherwise just look fast. */
  if (!tl_diff_has_names (diff, run)) {
    char *warning = g_strdup_printf (_ ("%s: %s"), shown, _ ("This run has nothing to compare."));

    g_ptr_array_add (warnings, warning);
    if (!cli->json)
      tl_cli_warn (warning);
  }
  return TRUE;
}

static void
set_pair (JsonObject *object, const char *key, const gint64 *values)
{
  JsonArray *pair = json_array_sized_new (TL_N_RUNS);

  for (TlRun run = 0; run < TL_N_RUNS; run++) {
    if (values[run] == TL_NO_INTEGER)
      json_array_add_null_element (pair);
    else
      json_array_add_int_element (pair, values[run]);
  }
  json_object_set_array_member (object, key, pair);
}

static void
print_json (const TlDiff *diff, const GPtrArray *warnings)
{
  JsonObject *root = json_object_new ();
  JsonArray *names = json_array_sized_new (diff->entries->len);

  for (guint i = 0; i < diff->entries->len; i++) {
    const TlDiffEntry *entry = &g_array_index (diff->entries, TlDiffEntry, i);
    JsonObject *object = json_object_new ();

    json_object_set_string_member (object, "name", tl_interner_get (&diff->names, entry->name));
    set_pair (object, "spans", entry->spans);
    set_pair (object, "total_ns", entry->total);
    json_array_add_object_element (names, object);
  }
  set_pair (root, "wall_ns", diff->wall);
  json_object_set_array_member (root, "names", names);
  json_object_set_array_member (root, "warnings", tl_json_from_strings (warnings));
  tl_print_json (root);
}

static void
print_table (const TlDiff *diff, gboolean csv, guint top)
{
  g_autoptr (TlTable) table = tl_diff_tabulate (diff);
  g_autofree char *description = tl_diff_describe (diff);

  if (csv) {
    tl_print_csv (table);
  } else {
    puts (description);
    tl_print_table (table, NULL, top);
  }
}

static gboolean
parse_limit (const char *text, double *limit, GError **error)
{
  char *rest = NULL;

  if (text == NULL)
    return TRUE;
  *limit = g_ascii_strtod (text, &rest);
  if (rest != text && isfinite (*limit) && (*rest == '\0' || g_str_equal (rest, "%")))
    return TRUE;
  g_set_error (error, TL_ERROR, TL_ERROR_USAGE,
               _ ("--fail-above cannot be “%s”; give a percentage, such as 5 or 2.5"), text);
  return FALSE;
}

static gboolean
check_growth (const TlDiff *diff, double limit, GError **error)
{
  double growth = tl_diff_get_growth (diff);
  g_autofree char *description = tl_diff_describe (diff);

  if (isnan (growth))
    g_set_error_literal (error, TL_ERROR, TL_ERROR_INVALID, description);
  else if (growth > limit)
    g_set_error (error, TL_CLI_EXCEEDED, 0, _ ("%s, which is more than --fail-above allows"),
                 description);
  return growth <= limit;
}

gboolean
tl_command_diff (TlCli *cli, GError **error)
{
  g_autoptr (TlDiff) diff = tl_diff_new ();
  g_autoptr (GPtrArray) warnings = g_ptr_array_new_with_free_func (g_free);
  g_autofree char *fail_above = NULL;
  double limit = 0;
  int top = DEFAULT_TOP;
  const GOptionEntry entries[] = {
    { "fail-above", 0, 0, G_OPTION_ARG_FILENAME, &fail_above,
      N_ ("Exit with status 3 if the wall time grew by more than this"), N_ ("PERCENT") },
    { "top", 0, 0, G_OPTION_ARG_INT, &top, N_ ("List this many names (20)"), "N" },
    { NULL },
  };

  if (!tl_cli_parse (cli, TL_CLI_FILE | TL_CLI_PAIR | TL_CLI_WINDOW | TL_CLI_JSON | TL_CLI_CSV,
                     entries, error) ||
      !tl_cli_check_count ("--top", top, error) || !parse_limit (fail_above, &limit, error) ||
      !add_run (cli, diff, TL_RUN_BEFORE, warnings, error) ||
      !add_run (cli, diff, TL_RUN_AFTER, warnings, error))
    return FALSE;

  tl_diff_sort (diff);
  if (cli->json)
    print_json (diff, warnings);
  else
    print_table (diff, cli->csv, top);
  return fail_above == NULL || check_growth (diff, limit, error);
}
