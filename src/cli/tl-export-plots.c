#include "tl-export-plots.h"

#include <glib/gi18n.h>

#include "tl-output.h"
#include "tl-overlay.h"
#include "tl-plot-figure.h"

/* Returns: (transfer full) (nullable): TlPlot */
static GPtrArray *
load_plots (TlCli *cli, GError **error)
{
  g_autoptr (GPtrArray) traces = g_ptr_array_new_with_free_func ((GDestroyNotify) tl_trace_unref);

  if (cli->trace->plots->len == 0) {
    g_set_error (error, TL_ERROR, TL_ERROR_USAGE, _ ("%s: %s"), cli->files[0],
                 _ ("This file has no plots; “tracelane-cli info” lists what it has"));
    return NULL;
  }

  g_ptr_array_add (traces, tl_trace_ref (cli->trace));
  for (guint i = 1; cli->files[i] != NULL; i++) {
    TlTrace *trace = tl_cli_read (cli, cli->files[i], error);

    if (trace == NULL)
      return NULL;
    g_ptr_array_add (traces, trace);
    if (!tl_overlay_check (cli->trace, trace, error)) {
      g_prefix_error (error, "%s: ", cli->files[i]);
      return NULL;
    }
  }
  return tl_overlay_plots (traces);
}

static gboolean
save (const TlCli *cli, const TlPlotExport *request, TlPlotChoice choice, const char *path,
      GError **error)
{
  g_autoptr (TlFigure) figure = tl_figure_new ();

  for (guint i = 0; cli->files[i] != NULL; i++)
    if (!tl_figure_check_path (path, cli->files[i], error))
      return FALSE;

  figure->plots = tl_plot_choice_copy (&choice);
  tl_figure_settings_set (&figure->settings, &request->settings);
  return tl_figure_save (figure, path, NULL, error);
}

/* Names must differ in more than case, which some file systems ignore.
 * Returns: (transfer full) */
static char *
claim_name (GHashTable *taken, const char *id, const char *suffix)
{
  g_autofree char *stem = tl_make_file_stem (id);
  char *name = g_strconcat (stem, ".", suffix, NULL);

  for (guint number = 2; !g_hash_table_add (taken, g_ascii_strdown (name, -1)); number++) {
    g_free (name);
    name = g_strdup_printf ("%s-%u.%s", stem, number, suffix);
  }
  return name;
}

static gboolean
save_all (const TlCli *cli, const TlPlotExport *request, GPtrArray *plots, GError **error)
{
  g_autoptr (GHashTable) taken = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);

  if (!tl_output_make_folder (request->folder, error))
    return FALSE;

  for (guint i = 0; i <= plots->len; i++) {
    TlPlot *plot = i > 0 ? g_ptr_array_index (plots, i - 1) : NULL;
    g_autofree char *name =
        claim_name (taken, plot != NULL ? plot->info.id : TL_MOSAIC_ID, request->suffix);
    g_autofree char *path = g_build_filename (request->folder, name, NULL);
    g_autofree char *printable = tl_format_printable (path);
    TlPlotExport each = *request;

    /* A size that suits one plot would crush the mosaic. */
    if (plot == NULL)
      each.settings.width = each.settings.height = 0;
    if (!save (cli, &each, (TlPlotChoice){ plots, plot }, path, error))
      return FALSE;
    puts (printable);
  }
  return TRUE;
}

gboolean
tl_export_plots (TlCli *cli, const TlPlotExport *request, GError **error)
{
  g_autoptr (GPtrArray) plots = load_plots (cli, error);
  TlPlotChoice choice = { plots };

  if (plots == NULL)
    return FALSE;
  if (request->folder != NULL)
    return save_all (cli, request, plots, error);

  if (request->id != NULL && !g_str_equal (request->id, TL_MOSAIC_ID)) {
    choice.chosen = tl_plots_find (plots, request->id);
    if (choice.chosen == NULL) {
      g_set_error (error, TL_ERROR, TL_ERROR_USAGE,
                   _ ("There is no plot “%s”; “tracelane-cli info” lists them"), request->id);
      return FALSE;
    }
  }
  return save (cli, request, choice, request->output, error);
}
