#include <glib/gi18n.h>

#include "tl-cli.h"
#include "tl-export-plots.h"
#include "tl-figure.h"

typedef struct {
  char *output;
  char *panes;
  char *size;
  char *mode;
  char *colour_by;
  char *search;
  char *plot;
  char *plot_folder;
  char *plot_format;
  char *links;
  char *palette;
  double scale;
  int limit;
  int top;
  gboolean dark;
  gboolean by_load;
  gboolean in_bytes;
} Options;

static void
clear_options (Options *self)
{
  g_free (self->output);
  g_free (self->panes);
  g_free (self->size);
  g_free (self->mode);
  g_free (self->colour_by);
  g_free (self->search);
  g_free (self->plot);
  g_free (self->plot_folder);
  g_free (self->plot_format);
  g_free (self->links);
  g_free (self->palette);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Options, clear_options)

static gboolean
check_range (const char *option, double value, int least, int most, GError **error)
{
  if (value >= least && value <= most)
    return TRUE;
  g_set_error (error, TL_ERROR, TL_ERROR_USAGE, _ ("%s must be from %d to %d"), option, least,
               most);
  return FALSE;
}

static gboolean
parse_panes (const char *text, TlFigure *figure, GError **error)
{
  g_auto (GStrv) ids = g_strsplit (*text != '\0' ? text : ",", ",", -1);

  figure->panes = 0;
  for (guint i = 0; ids[i] != NULL; i++) {
    guint pane = 0;

    if (!tl_cli_choose ("--panes", g_strstrip (ids[i]), tl_pane_ids, &pane, error))
      return FALSE;
    figure->panes |= 1U << pane;
  }
  return TRUE;
}

static gboolean
parse_size (const char *text, TlFigure *figure, GError **error)
{
  g_auto (GStrv) parts = g_strsplit_set (text, "xX", -1);
  guint64 size[2] = { 0, 0 };
  guint n_parts = g_strv_length (parts);
  gboolean valid = n_parts == 1 || n_parts == 2;

  for (guint i = 0; valid && i < n_parts; i++)
    valid = g_ascii_string_to_unsigned (parts[i], 10, TL_MIN_FIGURE_SIZE, TL_MAX_FIGURE_SIZE,
                                        &size[i], NULL);
  if (!valid) {
    g_set_error (error, TL_ERROR, TL_ERROR_USAGE,
                 _ ("--size must be WIDTHxHEIGHT or WIDTH, each from %d to %d"), TL_MIN_FIGURE_SIZE,
                 TL_MAX_FIGURE_SIZE);
    return FALSE;
  }
  figure->width = (int) size[0];
  figure->height = (int) size[1];
  figure->scale = 1;
  return TRUE;
}

static gboolean
configure (TlFigure *figure, const Options *options, const char *trace_path, GError **error)
{
  guint detail = TL_DETAIL_ALL;

  if (options->output == NULL && options->plot_folder == NULL) {
    g_set_error_literal (error, TL_ERROR, TL_ERROR_USAGE,
                         _ ("Name the figure with -o, such as -o figure.pdf"));
    return FALSE;
  }
  if ((options->output != NULL && !tl_figure_check_path (options->output, trace_path, error)) ||
      (options->panes != NULL && !parse_panes (options->panes, figure, error)) ||
      (options->size != NULL && !parse_size (options->size, figure, error)) ||
      (options->scale != 0 &&
       !check_range ("--scale", options->scale, 1, TL_MAX_FIGURE_SCALE, error)) ||
      !check_range ("--limit", options->limit, 1, TL_MAX_SEGMENTS, error) ||
      !check_range ("--top", options->top, 1, TL_MAX_RANKS, error) ||
      !tl_cli_choose ("--mode", options->mode, tl_detail_ids, &detail, error))
    return FALSE;

  figure->scale = options->scale != 0 ? options->scale : figure->scale;
  figure->detail = detail;
  figure->limit = options->limit;
  figure->charts = (TlChartSettings){ options->top, options->in_bytes };
  return TRUE;
}

/* What every view of the figure is drawn with. */
typedef struct {
  guint colour_by; /* or TL_NONE for each view's own default */
  guint link_times;
  guint palette;
} Looks;

static gboolean
parse_looks (const Options *options, Looks *looks, GError **error)
{
  static const char *const palette_ids[] = { "trace", "tracelane", NULL };

  *looks = (Looks){ .colour_by = TL_NONE };
  return tl_cli_choose ("--colour-by", options->colour_by, tl_colour_by_ids, &looks->colour_by,
                        error) &&
         tl_cli_choose ("--links", options->links, tl_link_times_ids, &looks->link_times, error) &&
         tl_cli_choose ("--palette", options->palette, palette_ids, &looks->palette, error);
}

static gboolean
add_scene (TlFigure *figure, TlCli *cli, const char *view, const Options *options,
           const Looks *looks, GError **error)
{
  const TlScene *first =
      figure->scenes->len > 0 ? &g_array_index (figure->scenes, TlScene, 0) : NULL;
  g_auto (TlScene) scene = { .by_load = options->by_load, .link_times = looks->link_times };
  g_autoptr (TlShading) shading = NULL;
  g_autofree char *search =
      options->search != NULL ? g_utf8_make_valid (options->search, -1) : NULL;
  TlHighlight highlight = TL_NO_HIGHLIGHT;

  scene.scope = tl_cli_select_view (cli, view, first != NULL ? first->scope->index : NULL,
                                    &scene.window, error);
  if (scene.scope == NULL)
    return FALSE;
  if (first != NULL && !tl_range_equal (first->scope->view->extent, scene.scope->view->extent)) {
    g_set_error (error, TL_ERROR, TL_ERROR_USAGE,
                 _ ("The view “%s” has a time axis of its own, so it cannot be stacked"), view);
    return FALSE;
  }

  highlight.text = search;
  shading = tl_shading_new (scene.scope->index,
                            looks->colour_by != TL_NONE ? looks->colour_by
                                                        : tl_colour_by_default (scene.scope->view),
                            &highlight, NULL, error);
  if (shading == NULL)
    return FALSE;

  scene.palette = tl_palette_new (shading, tl_theme_get (options->dark), looks->palette == 0);
  tl_figure_add_scene (figure, &scene);
  return TRUE;
}

static gboolean
add_scenes (TlFigure *figure, TlCli *cli, const Options *options, const Looks *looks,
            GError **error)
{
  guint n_views = cli->views != NULL ? g_strv_length (cli->views) : 1;

  for (guint i = 0; i < n_views; i++)
    if (!add_scene (figure, cli, cli->views != NULL ? cli->views[i] : NULL, options, looks, error))
      return FALSE;

  for (guint pane = 0; pane < TL_N_PANES; pane++) {
    if (figure->panes >> pane & 1 &&
        !tl_pane_suits (pane, g_array_index (figure->scenes, TlScene, 0).scope->view)) {
      g_set_error (error, TL_ERROR, TL_ERROR_USAGE, _ ("This view has nothing for the pane “%s”"),
                   tl_pane_ids[pane]);
      return FALSE;
    }
  }
  return TRUE;
}

static gboolean
asks_for_plots (const TlCli *cli, const Options *options)
{
  return options->plot != NULL || options->plot_folder != NULL || cli->files[1] != NULL;
}

static gboolean
asks_for_timeline (const TlCli *cli, const Options *options)
{
  return cli->views != NULL || options->links != NULL || options->palette != NULL ||
         cli->rows != NULL || cli->from != NULL || cli->to != NULL || options->panes != NULL ||
         options->mode != NULL || options->colour_by != NULL || options->search != NULL ||
         options->by_load;
}

static gboolean
check_plot_usage (const TlCli *cli, const Options *options, GError **error)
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

  if (problem != NULL)
    g_set_error_literal (error, TL_ERROR, TL_ERROR_USAGE, problem);
  return problem == NULL &&
         tl_cli_choose ("--format", options->plot_format, formats, &format, error);
}

/* A log without times gets its mosaic, unless the options are about a timeline. */
static gboolean
write_figure (TlFigure *figure, TlCli *cli, const Options *options, const Looks *looks,
              GError **error)
{
  TlPlotExport plots = {
    .id = options->plot,
    .output = options->output,
    .folder = options->plot_folder,
    .suffix = options->plot_format != NULL ? options->plot_format : "pdf",
    .figure = { .theme = tl_theme_get (options->dark),
                .width = options->size != NULL ? figure->width : 0,
                .height = figure->height,
                .scale = figure->scale },
  };

  if (asks_for_plots (cli, options) ||
      (cli->trace->views->len == 0 && !asks_for_timeline (cli, options)))
    return tl_export_plots (cli, &plots, error);
  return add_scenes (figure, cli, options, looks, error) &&
         tl_figure_save (figure, options->output, NULL, error);
}

gboolean
tl_command_export (TlCli *cli, GError **error)
{
  g_auto (Options) options = { .limit = TL_DEFAULT_SEGMENTS, .top = TL_DEFAULT_RANKS };
  g_autoptr (TlFigure) figure = tl_figure_new ();
  Looks looks;
  const GOptionEntry entries[] = {
    { "output", 'o', 0, G_OPTION_ARG_FILENAME, &options.output,
      N_ ("Write this .png, .svg or .pdf file"), N_ ("FIGURE") },
    { "plot", 0, 0, G_OPTION_ARG_FILENAME, &options.plot,
      N_ ("Draw this plot, or “mosaic”, with any further FILEs overlaid"), N_ ("ID") },
    { "all-plots", 0, 0, G_OPTION_ARG_FILENAME, &options.plot_folder,
      N_ ("Write every plot and the mosaic into this folder"), N_ ("DIR") },
    { "format", 0, 0, G_OPTION_ARG_STRING, &options.plot_format,
      N_ ("Write those as pdf (the default), svg or png"), N_ ("FORMAT") },
    { "panes", 0, 0, G_OPTION_ARG_STRING, &options.panes,
      N_ ("Any of timeline, overview, load, rank (these by default), durations, spread, parallelism, messages and counters"),
      N_ ("LIST") },
    { "size", 0, 0, G_OPTION_ARG_STRING, &options.size,
      N_ ("In pixels, or points for SVG and PDF (1000 wide, as high as suits)"), N_ ("WxH") },
    { "scale", 0, 0, G_OPTION_ARG_DOUBLE, &options.scale,
      N_ ("Multiply a PNG’s pixels (2, or 1 with --size)"), "N" },
    { "mode", 0, 0, G_OPTION_ARG_STRING, &options.mode,
      N_ ("Draw all (the default), cluster or criticality"), N_ ("MODE") },
    { "limit", 0, 0, G_OPTION_ARG_INT, &options.limit,
      N_ ("The segments that the last two modes draw (256)"), "N" },
    { "colour-by", 0, 0, G_OPTION_ARG_STRING, &options.colour_by,
      N_ ("Colour by kind (the default), name or row"), N_ ("WHAT") },
    { "palette", 0, 0, G_OPTION_ARG_STRING, &options.palette,
      N_ ("Take the colours of the trace (the default) or of tracelane"), N_ ("WHOSE") },
    { "links", 0, 0, G_OPTION_ARG_STRING, &options.links,
      N_ ("Draw arrows at logical times (the default), at physical ones, or none"), N_ ("TIMES") },
    { "bytes", 0, 0, G_OPTION_ARG_NONE, &options.in_bytes,
      N_ ("Show bytes rather than counts in the messages pane"), NULL },
    { "search", 0, 0, G_OPTION_ARG_FILENAME, &options.search,
      N_ ("Dim the spans whose names lack this"), N_ ("TEXT") },
    { "top", 0, 0, G_OPTION_ARG_INT, &options.top, N_ ("The bars of the rank chart (20)"), "N" },
    { "sort-by-load", 0, 0, G_OPTION_ARG_NONE, &options.by_load, N_ ("Put the busiest rows first"),
      NULL },
    { "dark", 0, 0, G_OPTION_ARG_NONE, &options.dark, N_ ("Use a dark background"), NULL },
    { NULL },
  };

  return tl_cli_parse (cli, TL_CLI_FILE | TL_CLI_OVERLAY | TL_CLI_WINDOW, entries, error) &&
         check_plot_usage (cli, &options, error) &&
         configure (figure, &options, cli->files[0], error) &&
         parse_looks (&options, &looks, error) && tl_cli_load (cli, error) &&
         write_figure (figure, cli, &options, &looks, error);
}
