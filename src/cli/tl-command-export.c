#include <glib/gi18n.h>

#include "tl-export-options.h"
#include "tl-export-plots.h"
#include "tl-export-views.h"
#include "tl-look-file.h"

static gboolean
asks_for_plots (const TlCli *cli, const TlExportOptions *options)
{
  return options->plot != NULL || options->plot_folder != NULL || cli->files[1] != NULL;
}

static gboolean
asks_for_timeline (const TlCli *cli, const TlExportOptions *options)
{
  return cli->views != NULL || options->links != NULL || options->palette != NULL ||
         cli->rows != NULL || cli->from != NULL || cli->to != NULL || options->panes != NULL ||
         options->mode != NULL || options->colour_by != NULL || options->search != NULL ||
         options->by_load || options->colours != NULL || options->markers != NULL ||
         options->no_legend || options->compare != NULL || options->correct_clocks ||
         options->critical_path;
}

static gboolean
check_usage (const TlCli *cli, const TlExportOptions *options, GError **error)
{
  static const char *const formats[] = { "png", "svg", "pdf", NULL };
  const char *problem = NULL;
  guint format;

  if (options->plot_folder != NULL && (options->plot != NULL || options->output != NULL))
    problem = _ ("--all-plots names its own files, so it takes neither --plot nor -o");
  else if (options->plot_format != NULL && options->plot_folder == NULL)
    problem = _ ("--format goes with --all-plots; the name after -o gives a figure’s format");
  else if (asks_for_plots (cli, options) && asks_for_timeline (cli, options))
    problem = _ ("Plots, and overlays of several files, take none of the timeline’s options");
  else if (options->output == NULL && options->plot_folder == NULL)
    problem = _ ("Name the figure with -o, such as -o figure.pdf");
  else if (options->compare != NULL && cli->views != NULL && cli->views[1] != NULL)
    problem = _ ("--compare takes one --view, which both runs show");
  else if (options->trace != NULL && !tl_look_file_detect (cli->files[0]))
    problem = _ ("--trace goes with a saved view");

  if (problem != NULL)
    g_set_error_literal (error, TL_ERROR, TL_ERROR_USAGE, problem);
  return problem == NULL &&
         tl_cli_choose ("--format", options->plot_format, formats, &format, error);
}

/* Puts the files and reader options of a saved view in its place in @cli.
 * Returns: (transfer full): that view, or the default one if FILE is a trace */
static TlLook *
load_look (TlCli *cli, const TlExportOptions *options, GError **error)
{
  g_autoptr (GStrvBuilder) files = g_strv_builder_new ();
  g_autoptr (TlLook) look = NULL;
  g_auto (GStrv) given_options = NULL;

  if (!tl_look_file_detect (cli->files[0]))
    return tl_look_new ();
  look = tl_look_load (cli->files[0], error);
  if (look == NULL) {
    g_prefix_error (error, "%s: ", cli->files[0]);
    return NULL;
  }
  if (options->trace == NULL && !g_file_test (look->trace, G_FILE_TEST_EXISTS)) {
    g_set_error (error, G_IO_ERROR, G_IO_ERROR_NOT_FOUND,
                 _ ("%s: The trace of this view is no longer at “%s”; give its place with --trace"),
                 cli->files[0], look->trace);
    return NULL;
  }

  g_strv_builder_add (files, options->trace != NULL ? options->trace : look->trace);
  if (look->overlays != NULL)
    g_strv_builder_addv (files, (const char **) look->overlays);
  g_strv_builder_addv (files, (const char **) cli->files + 1);
  g_strfreev (cli->files);
  cli->files = g_strv_builder_end (files);
  cli->side_files = g_strdupv (look->side_files);
  given_options = cli->options;
  cli->options = tl_look_dup_options (look, given_options);
  return g_steal_pointer (&look);
}

static gboolean
check_panes (const TlFigure *figure, GError **error)
{
  const TlView *view = g_array_index (figure->scenes, TlScene, figure->charted).scope->view;

  for (guint pane = 0; pane < TL_N_PANES; pane++) {
    if (figure->settings.panes >> pane & 1 && !tl_pane_suits (pane, view)) {
      g_set_error (error, TL_ERROR, TL_ERROR_USAGE, _ ("This view has nothing for the pane “%s”"),
                   tl_pane_ids[pane]);
      return FALSE;
    }
  }
  return TRUE;
}

static gboolean
write_timeline (TlCli *cli, const TlExportOptions *options, TlLook *look, GError **error)
{
  g_autoptr (TlFigure) figure = NULL;

  if (cli->views != NULL) {
    g_strfreev (look->views);
    look->views = g_strdupv (cli->views);
    look->active = 0;
  } else if (options->compare != NULL && look->views != NULL) {
    look->active = MIN (look->active, 1);
  }
  figure = tl_export_make_figure (cli, look, error);
  return figure != NULL && (options->panes == NULL || check_panes (figure, error)) &&
         tl_figure_save (figure, options->output, NULL, error);
}

static gboolean
write_plots (TlCli *cli, const TlExportOptions *options, const TlLook *look, GError **error)
{
  TlPlotExport plots = {
    .id = options->plot != NULL ? options->plot : look->plot,
    .output = options->output,
    .folder = options->plot_folder,
    .suffix = options->plot_format != NULL ? options->plot_format : "pdf",
    .settings = look->figure,
  };

  return tl_export_plots (cli, &plots, error);
}

/* The figure may replace neither a saved view nor a trace. */
static gboolean
check_output (const TlExportOptions *options, const TlLook *look, const char *given, GError **error)
{
  return options->output == NULL || (tl_figure_check_path (options->output, given, error) &&
                                     tl_look_check_spares (look, options->output, error));
}

gboolean
tl_command_export (TlCli *cli, GError **error)
{
  g_auto (TlExportOptions) options = { NULL };
  g_autoptr (TlLook) look = NULL;
  g_autofree char *given = NULL;
  gboolean of_plots;

  if (!tl_export_options_parse (&options, cli, error) || !check_usage (cli, &options, error))
    return FALSE;
  of_plots = asks_for_plots (cli, &options);
  given = g_strdup (cli->files[0]);

  look = load_look (cli, &options, error);
  if (look == NULL)
    return FALSE;
  g_free (look->trace);
  look->trace = g_strdup (cli->files[0]);
  if (!tl_export_options_apply (&options, look, error) ||
      !check_output (&options, look, given, error) || !tl_cli_load (cli, error))
    return FALSE;

  /* A log without times gets its mosaic, unless the options are about a timeline. */
  if (of_plots ||
      ((look->plot != NULL || cli->trace->views->len == 0) && !asks_for_timeline (cli, &options)))
    return write_plots (cli, &options, look, error);
  return write_timeline (cli, &options, look, error);
}
