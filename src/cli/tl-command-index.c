#include <glib/gi18n.h>

#include "tl-cli.h"
#include "tl-format.h"
#include "tl-shading.h"

static gboolean
check_kept (const TlStore *store, GError **error)
{
  const char *fault = tl_store_get_fault (store);

  if (!tl_store_is_kept (store))
    g_set_error (error, G_IO_ERROR, G_IO_ERROR_FAILED, _ ("The cache cannot be built: %s"),
                 fault != NULL ? fault : _ ("The trace is changing"));
  return tl_store_is_kept (store);
}

/* Does what the window does to show the view @id (nullable). */
static gboolean
prepare_view (const TlTrace *trace, const char *id, GError **error)
{
  g_autoptr (TlView) view = tl_trace_load_view (trace, id, NULL, error);
  g_autoptr (TlIndex) index = NULL;
  g_autoptr (TlShading) shading = NULL;

  if (view != NULL && check_kept (view->store, error))
    index = tl_index_new (view, NULL, NULL, error);
  if (index != NULL && check_kept (index->store, error))
    shading = tl_shading_new (index, tl_colour_by_default (view), NULL, NULL, error);
  return shading != NULL && check_kept (shading->shades.store, error);
}

static gboolean
build_cache (TlCli *cli, GError **error)
{
  cli->cache = TL_CACHE_ALWAYS;
  if (!tl_cli_load (cli, error))
    return FALSE;
  if (cli->trace->tables->len > 0 || cli->trace->plots->len > 0) {
    puts (_ ("A log with tables or plots is read afresh each time, and needs no cache."));
    return TRUE;
  }

  if (!prepare_view (cli->trace, NULL, error))
    return FALSE;
  for (guint i = 0; cli->views != NULL && cli->views[i] != NULL; i++)
    if (!prepare_view (cli->trace, cli->views[i], error))
      return FALSE;
  return TRUE;
}

static void
print_size (void)
{
  g_autofree char *folder = tl_cache_build_path (NULL);
  g_autofree char *name = g_filename_display_name (folder);
  g_autofree char *shown = tl_format_printable (name);
  g_autofree char *size = g_format_size (tl_cache_get_size ());

  printf (_ ("The cache “%s” holds %s.\n"), shown, size);
}

gboolean
tl_command_index (TlCli *cli, GError **error)
{
  gboolean clear = FALSE;
  const GOptionEntry entries[] = {
    { "view", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &cli->views,
      N_ ("Prepare this view as well as the default one"), N_ ("ID") },
    { "clear", 0, 0, G_OPTION_ARG_NONE, &clear, N_ ("Empty the cache first"), NULL },
    { NULL },
  };

  if (!tl_cli_parse (cli, TL_CLI_FILE | TL_CLI_OPTIONAL_FILE, entries, error))
    return FALSE;
  if (cli->cache == TL_CACHE_NEVER) {
    g_set_error_literal (error, TL_ERROR, TL_ERROR_USAGE,
                         _ ("index builds the cache, so it cannot take --no-cache"));
    return FALSE;
  }
  if (cli->files == NULL && cli->views != NULL) {
    g_set_error_literal (error, TL_ERROR, TL_ERROR_USAGE, _ ("Name one trace file"));
    return FALSE;
  }
  if ((clear && !tl_cache_clear (error)) || (cli->files != NULL && !build_cache (cli, error)))
    return FALSE;
  print_size ();
  return TRUE;
}
