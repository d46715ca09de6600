#include "tl-cli.h"

#include <fnmatch.h>
#include <glib/gi18n.h>
#include <locale.h>

#include "tl-format.h"
#include "tl-loader.h"
#include "tl-registry.h"
#include "tl-zoom.h"

void
tl_cli_init (TlCli *self, char **argv, const char *summary)
{
  g_autofree char *name = g_strconcat ("tracelane-cli ", argv[0], NULL);

  g_set_prgname (name);
  self->arguments = g_strdupv (argv);
  self->context = g_option_context_new (NULL);
  g_option_context_set_summary (self->context, summary);
}

void
tl_cli_clear (TlCli *self)
{
  g_option_context_free (self->context);
  g_strfreev (self->arguments);
  g_strfreev (self->files);
  g_strfreev (self->side_files);
  g_free (self->reader);
  g_strfreev (self->options);
  g_strfreev (self->views);
  g_strfreev (self->rows);
  g_free (self->from);
  g_free (self->to);
  g_clear_pointer (&self->trace, tl_trace_unref);
}

static gboolean
check_usage (const TlCli *self, TlCliFlags flags, GError **error)
{
  guint n_files = self->files != NULL ? g_strv_length (self->files) : 0;
  const char *problem = NULL;

  if (flags & TL_CLI_PAIR)
    problem = n_files != 2 ? _ ("Name two trace files: the run before, and the run after") : NULL;
  else if (flags & TL_CLI_FILE && (n_files == 0 ? !(flags & TL_CLI_OPTIONAL_FILE)
                                                : n_files > 1 && !(flags & TL_CLI_OVERLAY)))
    problem = _ ("Name one trace file");
  if (self->csv && self->json)
    problem = _ ("Choose --csv or --json, not both");

  if (problem != NULL)
    g_set_error_literal (error, TL_ERROR, TL_ERROR_USAGE, problem);
  return problem == NULL;
}

gboolean
tl_cli_parse (TlCli *self, TlCliFlags flags, const GOptionEntry *entries, GError **error)
{
  gboolean no_cache = FALSE;
  /* As file names, arguments pass unconverted: they are UTF-8 even where the locale is not. */
  const GOptionEntry file_entries[] = {
    { "reader", 0, 0, G_OPTION_ARG_FILENAME, &self->reader,
      N_ ("Use this reader, whatever the file looks like"), N_ ("ID") },
    { "set", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &self->options, N_ ("Set an option of the reader"),
      N_ ("KEY=VALUE") },
    { "no-cache", 0, 0, G_OPTION_ARG_NONE, &no_cache,
      N_ ("Hold even a large trace in memory, and leave the cache alone"), NULL },
    { G_OPTION_REMAINING, 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &self->files, NULL,
      flags & TL_CLI_PAIR ? N_ ("BEFORE AFTER") : N_ ("FILE") },
    { NULL },
  };
  const GOptionEntry window_entries[] = {
    { "view", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &self->views, N_ ("Use this view of the trace"),
      N_ ("ID") },
    { "rows", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &self->rows,
      N_ ("Keep the rows whose names match, such as 'E0.*'"), N_ ("GLOB") },
    { "from", 0, 0, G_OPTION_ARG_FILENAME, &self->from,
      N_ ("Begin this long after the trace starts, such as 1.5ms"), N_ ("TIME") },
    { "to", 0, 0, G_OPTION_ARG_FILENAME, &self->to, N_ ("End this long after the trace starts"),
      N_ ("TIME") },
    { NULL },
  };
  const GOptionEntry json_entries[] = {
    { "json", 0, 0, G_OPTION_ARG_NONE, &self->json, N_ ("Print JSON"), NULL },
    { NULL },
  };
  const GOptionEntry csv_entries[] = {
    { "csv", 0, 0, G_OPTION_ARG_NONE, &self->csv, N_ ("Print one table as CSV"), NULL },
    { NULL },
  };

  if (entries != NULL)
    g_option_context_add_main_entries (self->context, entries, GETTEXT_PACKAGE);
  if (flags & TL_CLI_CSV)
    g_option_context_add_main_entries (self->context, csv_entries, GETTEXT_PACKAGE);
  if (flags & TL_CLI_JSON)
    g_option_context_add_main_entries (self->context, json_entries, GETTEXT_PACKAGE);
  if (flags & TL_CLI_WINDOW)
    g_option_context_add_main_entries (self->context, window_entries, GETTEXT_PACKAGE);
  if (flags & TL_CLI_FILE)
    g_option_context_add_main_entries (self->context, file_entries, GETTEXT_PACKAGE);
  if (!g_option_context_parse_strv (self->context, &self->arguments, error) ||
      !check_usage (self, flags, error))
    return FALSE;
  self->cache = no_cache ? TL_CACHE_NEVER : TL_CACHE_IF_LARGE;

  /* Facts and warnings hold numbers too, and are worded as the trace is read. */
  if (self->json || self->csv)
    setlocale (LC_NUMERIC, "C");

  if (!(flags & TL_CLI_FILE) && self->arguments[1] != NULL) {
    g_set_error (error, TL_ERROR, TL_ERROR_USAGE, _ ("Unexpected argument “%s”"),
                 self->arguments[1]);
    return FALSE;
  }

  for (guint i = 0; i < tl_registry_get ()->problems->len; i++)
    tl_cli_complain (g_ptr_array_index (tl_registry_get ()->problems, i));
  return TRUE;
}

gboolean
tl_cli_choose (const char *option, const char *value, const char *const *ids, guint *choice,
               GError **error)
{
  g_autofree char *list = g_strjoinv (", ", (GStrv) ids);

  if (value == NULL || tl_find_id (ids, value, choice))
    return TRUE;
  g_set_error (error, TL_ERROR, TL_ERROR_USAGE, _ ("%s cannot be “%s”; choose from: %s"), option,
               value, list);
  return FALSE;
}

gboolean
tl_cli_check_count (const char *option, int value, GError **error)
{
  if (value < 0)
    g_set_error (error, TL_ERROR, TL_ERROR_USAGE, _ ("%s cannot be negative"), option);
  return value >= 0;
}

TlTrace *
tl_cli_read (TlCli *self, const char *path, GError **error)
{
  TlInputContext context = { .options = (const char *const *) self->options,
                             .cache = self->cache,
                             .side_files = g_str_equal (path, self->files[0])
                                               ? (const char *const *) self->side_files
                                               : NULL };
  TlTrace *trace = tl_load_trace (path, self->reader, &context, error);

  if (trace == NULL) {
    g_prefix_error (error, "%s: ", path);
    return NULL;
  }

  for (guint i = 0; i < trace->warnings->len && !self->json; i++) {
    g_autofree char *line =
        g_strdup_printf (_ ("warning: %s"), (const char *) g_ptr_array_index (trace->warnings, i));
    g_autofree char *named = g_strdup_printf (_ ("%s: %s"), path, line);

    tl_cli_complain (self->files[1] != NULL ? named : line);
  }
  return trace;
}

gboolean
tl_cli_load (TlCli *self, GError **error)
{
  self->trace = tl_cli_read (self, self->files[0], error);
  return self->trace != NULL;
}

static TlScope *
select_rows (TlIndex *index, GStrv globs, GError **error)
{
  const TlView *view = index->view;
  g_autofree guint8 *hidden = g_new0 (guint8, view->n_rows);
  g_autoptr (TlScope) scope = NULL;

  for (guint32 row = 0; row < view->n_rows && globs != NULL; row++) {
    hidden[row] = TRUE;
    for (guint i = 0; globs[i] != NULL; i++)
      hidden[row] &= fnmatch (globs[i], view->rows[row].name, 0) != 0;
  }

  scope = tl_scope_new (index, hidden, NULL);
  if (scope->n_rows == 0 && view->n_rows > 0) {
    g_set_error (error, TL_ERROR, TL_ERROR_USAGE,
                 _ ("--rows matches no row; the first is named “%s”"), view->rows[0].name);
    return NULL;
  }
  return g_steal_pointer (&scope);
}

TlScope *
tl_cli_select (TlCli *self, TlRange *window, GError **error)
{
  g_autoptr (TlScope) scope = NULL;

  if (self->views != NULL && self->views[1] != NULL) {
    g_set_error_literal (error, TL_ERROR, TL_ERROR_USAGE,
                         _ ("Only export takes more than one --view"));
    return NULL;
  }
  scope = tl_cli_select_view (self, self->views != NULL ? self->views[0] : NULL, NULL, error);
  if (scope == NULL || !tl_zoom_parse (scope->view->extent, self->from, self->to, window, error))
    return NULL;
  return g_steal_pointer (&scope);
}

TlScope *
tl_cli_select_view (TlCli *self, const char *id, TlIndex *sibling, GError **error)
{
  g_autoptr (TlView) view = tl_trace_load_view (self->trace, id, NULL, error);
  g_autoptr (TlIndex) index = view != NULL ? tl_index_new (view, sibling, NULL, error) : NULL;
  return index != NULL ? select_rows (index, self->rows, error) : NULL;
}

void
tl_cli_warn (const char *warning)
{
  g_autofree char *line = g_strdup_printf (_ ("warning: %s"), warning);

  tl_cli_complain (line);
}

void
tl_cli_complain (const char *message)
{
  g_autofree char *line = tl_format_printable (message);

  fprintf (stderr, "tracelane-cli: %s\n", line);
}
