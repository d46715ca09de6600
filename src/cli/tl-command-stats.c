#include <glib/gi18n.h>

#include "tl-activity.h"
#include "tl-cli-output.h"
#include "tl-cli.h"
#include "tl-describe.h"
#include "tl-links.h"
#include "tl-profile.h"
#include "tl-rank.h"
#include "tl-summary.h"

/* The summary's tables, the longest spans, and the profile, which only --table asks for. */
static const char *const table_ids[] = { "groups",  "rows",    "kinds",  "names",
                                         "longest", "profile", "shares", NULL };

enum {
  LONGEST = TL_N_SUMMARY_TABLES,
  PROFILE_TIMES,
  PROFILE_SHARES
};

static TlTable *
make_table (const TlSummary *summary, guint which, guint top)
{
  g_autoptr (GArray) ranked = NULL;
  if (which != LONGEST)
    return tl_summary_make_table (summary, which);
  ranked = tl_rank_spans (summary->scope, summary->window, tl_lane_find, top);
  return tl_table_new_for_spans (summary->scope->view, ranked);
}

static void
print_one_table (TlScope *scope, TlRange window, guint which, guint top, gboolean csv)
{
  g_autoptr (TlSummary) summary = NULL;
  g_auto (TlProfile) profile = { NULL };
  g_autoptr (TlTable) table = NULL;

  if (which <= LONGEST) {
    summary = tl_summary_new (scope, window, NULL);
    table = make_table (summary, which, top);
  } else {
    tl_profile_init (&profile, scope, window, NULL);
    table = tl_table_ref (which == PROFILE_TIMES ? profile.times : profile.shares);
  }

  if (csv)
    tl_print_csv (table);
  else
    tl_print_table (table, NULL, G_MAXUINT);
}

static JsonObject *
describe_efficiency (const TlSummary *summary)
{
  TlEfficiency efficiency;
  JsonObject *object;

  if (!tl_efficiency_measure (summary->scope, summary->window, &efficiency))
    return NULL;
  object = json_object_new ();
  json_object_set_double_member (object, "load_balance", efficiency.load_balance);
  json_object_set_double_member (object, "communication_efficiency",
                                 efficiency.communication_efficiency);
  json_object_set_double_member (object, "parallel_efficiency", efficiency.parallel_efficiency);
  return object;
}

static void
print_json (const TlTrace *trace, const TlSummary *summary, guint top)
{
  JsonObject *root = json_object_new ();

  json_object_set_string_member (root, "format", trace->format);
  json_object_set_string_member (root, "view", summary->scope->view->info.id);
  json_object_set_int_member (root, "start_ns", summary->window.from);
  json_object_set_int_member (root, "end_ns", summary->window.to);
  json_object_set_int_member (root, "spans", summary->all.spans);
  json_object_set_int_member (root, "total_ns", summary->all.total);
  json_object_set_int_member (root, "links", tl_links_count (summary->scope, summary->window));
  for (guint i = 0; i <= LONGEST; i++) {
    g_autoptr (TlTable) table = make_table (summary, i, top);

    json_object_set_array_member (root, table_ids[i], tl_json_from_table (table));
  }
  json_object_set_object_member (root, "efficiency", describe_efficiency (summary));
  json_object_set_array_member (root, "warnings", tl_json_from_strings (trace->warnings));
  tl_print_json (root);
}

static void
print_text (const TlSummary *summary, guint top)
{
  const TlViewInfo *info = &summary->scope->view->info;
  const char *headings[] = { tl_noun_get_title (info->group_noun),
                             tl_noun_get_title (info->row_noun), _ ("Kinds"), _ ("Names"),
                             _ ("Longest") };
  g_autofree char *window = tl_describe_window (summary->scope->view, summary->window);
  g_autofree char *counts = tl_describe_counts (summary->scope, summary->window);
  TlEfficiency efficiency;

  tl_print_fact (_ ("View"), info->title);
  tl_print_fact (_ ("Window"), window);
  tl_print_fact (_ ("Contents"), counts);
  if (tl_efficiency_measure (summary->scope, summary->window, &efficiency)) {
    tl_print_fact (_ ("Parallel efficiency"),
                   tl_format_percent (efficiency.parallel_efficiency).text);
    tl_print_fact (_ ("Load balance"), tl_format_percent (efficiency.load_balance).text);
    tl_print_fact (_ ("Communication efficiency"),
                   tl_format_percent (efficiency.communication_efficiency).text);
  }

  for (guint i = 0; i <= LONGEST; i++) {
    g_autoptr (TlTable) table = make_table (summary, i, top);

    tl_print_table (table, headings[i],
                    i == TL_SUMMARY_NAMES   ? top
                    : i == TL_SUMMARY_KINDS ? MAX (top, 50)
                                            : G_MAXUINT);
  }
}

gboolean
tl_command_stats (TlCli *cli, GError **error)
{
  g_autoptr (TlScope) scope = NULL;
  g_autoptr (TlSummary) summary = NULL;
  g_autofree char *table_id = NULL;
  guint which = TL_SUMMARY_ROWS;
  int top = 10;
  TlRange window;
  const GOptionEntry entries[] = {
    { "top", 0, 0, G_OPTION_ARG_INT, &top, N_ ("List this many of the longest spans (10)"), "N" },
    { "table", 0, 0, G_OPTION_ARG_STRING, &table_id,
      N_ ("Print one table: groups, rows, kinds, names, longest, profile or shares"), N_ ("ID") },
    { NULL },
  };

  if (!tl_cli_parse (cli, TL_CLI_FILE | TL_CLI_WINDOW | TL_CLI_JSON | TL_CLI_CSV, entries, error) ||
      !tl_cli_check_count ("--top", top, error) ||
      !tl_cli_choose_table (cli, table_id, table_ids, &which, error) || !tl_cli_load (cli, error))
    return FALSE;
  scope = tl_cli_select (cli, &window, error);
  if (scope == NULL)
    return FALSE;

  if (cli->csv || table_id != NULL) {
    print_one_table (scope, window, which, top, cli->csv);
    return TRUE;
  }

  summary = tl_summary_new (scope, window, NULL);
  if (cli->json)
    print_json (cli->trace, summary, top);
  else
    print_text (summary, top);
  return TRUE;
}
