/* Tracelane's own words are translated for people, and stay the same for programs. */
#include <libintl.h>
#include <locale.h>

#include "../skew/cluster.h"
#include "tl-diff.h"
#include "tl-loader.h"
#include "tl-skew.h"

static gboolean
use_spanish (void)
{
  g_autofree char *msgfmt = g_find_program_in_path ("msgfmt");
  g_autofree char *source = g_test_build_filename (G_TEST_DIST, "..", "po", "es.po", NULL);
  const char *catalogues = g_test_get_filename (G_TEST_BUILT, "analysis", "locale", NULL);
  g_autofree char *folder = g_build_filename (catalogues, "es", "LC_MESSAGES", NULL);
  g_autofree char *catalogue = g_build_filename (folder, GETTEXT_PACKAGE ".mo", NULL);
  int status;

  if (msgfmt == NULL || setlocale (LC_ALL, "es_ES.UTF-8") == NULL) {
    g_test_skip ("msgfmt or the locale es_ES.UTF-8 is not installed");
    return FALSE;
  }
  g_assert_no_errno (g_mkdir_with_parents (folder, 0700));
  g_assert_true (g_spawn_sync (NULL, (char *[]){ msgfmt, "-o", catalogue, source, NULL }, NULL,
                               G_SPAWN_DEFAULT, NULL, NULL, NULL, NULL, &status, NULL));
  g_assert_cmpint (status, ==, 0);
  bindtextdomain (GETTEXT_PACKAGE, catalogues);
  return TRUE;
}

static void
assert_term (const TlTable *table, guint column, const char *english)
{
  g_autofree char *shown = tl_table_format (table, 0, column);
  g_autofree char *csv = tl_table_to_csv (table, NULL);

  g_assert_cmpstr (shown, !=, english);
  g_assert_cmpstr (shown, ==, dgettext (GETTEXT_PACKAGE, english));
  g_assert_cmpstr (tl_table_get (table, 0, column).text, ==, english);
  g_assert_nonnull (strstr (csv, english));
}

static void
test_status (void)
{
  g_autoptr (TlTrace) log = tl_trace_new ("run.log", "log", NULL);
  g_autoptr (TlDiff) diff = tl_diff_new ();
  g_autoptr (TlTable) table = NULL;

  if (!use_spanish ())
    return;
  g_array_append_vals (log->totals, &(TlTotal){ "solve", 1, 1 }, 1);
  g_assert_true (tl_diff_add_totals (diff, TL_RUN_BEFORE, log, NULL));
  table = tl_diff_tabulate (diff);
  assert_term (table, 1, "vanished");
}

static void
test_note (void)
{
  g_auto (Cluster) cluster = cluster_make (1, 2, 0, 0);
  g_autoptr (TlView) view = NULL;
  g_autoptr (TlSkew) skew = NULL;
  g_autoptr (TlTrace) figures = NULL;

  if (!use_spanish ())
    return;
  cluster_send (&cluster, 0, 1, 1000, -100, 1);
  view = cluster_build_view (&cluster);
  skew = tl_skew_new (view, NULL, NULL);
  figures = tl_skew_get_figures (skew, 0, NULL, NULL);
  assert_term (tl_trace_find_table (figures, "clocks"), 5, "The reference");
}

static void
list_names (const TlView *view, GString *names)
{
  for (guint32 i = 0; i < view->n_groups; i++)
    g_string_append_printf (names, "%s|", view->groups[i].name);
  for (guint32 i = 0; i < view->n_rows; i++)
    g_string_append_printf (names, "%s|", view->rows[i].name);
  for (guint32 i = 0; i < view->n_kinds; i++)
    g_string_append_printf (names, "%s|", view->kinds[i].name);
  for (guint32 i = 0; i < view->n_labels; i++)
    g_string_append_printf (names, "%s|", tl_view_get_name (view, view->labels[i].name));
}

static char *
load_names (const char *seed, const char *locale)
{
  const char *path = g_test_get_filename (G_TEST_DIST, "fuzz", "seeds", seed, NULL);
  GString *names = g_string_new (NULL);
  g_autoptr (TlTrace) trace = NULL;

  g_assert_nonnull (setlocale (LC_ALL, locale));
  trace = tl_load_trace (path, NULL, &(TlInputContext){ NULL }, NULL);
  g_assert_cmpuint (trace->views->len, >, 0);
  for (guint i = 0; i < trace->views->len; i++) {
    g_autoptr (TlView) view =
        tl_trace_load_view (trace, g_array_index (trace->views, TlViewInfo, i).id, NULL, NULL);

    list_names (view, names);
  }
  return g_string_free (names, FALSE);
}

/* Saved views and --rows go by these, whatever the language. */
static void
test_names (void)
{
  static const char *const seeds[] = { "chrome/dagger.json",  "chrome/flows.json",
                                       "chrome/threads.json", "dagger/graph.json",
                                       "paraver/bare.prv",    "systemds/timeline.log",
                                       "taskflow/nested.json" };

  if (!use_spanish ())
    return;
  for (gsize i = 0; i < G_N_ELEMENTS (seeds); i++) {
    g_autofree char *spanish = load_names (seeds[i], "es_ES.UTF-8");
    g_autofree char *english = load_names (seeds[i], "C.UTF-8");

    g_assert_cmpstr (spanish, ==, english);
  }
}

int
main (int argc, char **argv)
{
  g_unsetenv ("LANGUAGE");
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/terms/status", test_status);
  g_test_add_func ("/terms/note", test_note);
  g_test_add_func ("/terms/names", test_names);
  return g_test_run ();
}
