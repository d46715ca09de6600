#include "tl-export-options.h"

#include <glib/gi18n.h>
#include <math.h>

#include "tl-format.h"

static void
add_figure_entries (TlExportOptions *self, GOptionContext *context)
{
  const GOptionEntry entries[] = {
    { "output", 'o', 0, G_OPTION_ARG_FILENAME, &self->output,
      N_ ("Write this .png, .svg or .pdf file"), N_ ("FIGURE") },
    { "trace", 0, 0, G_OPTION_ARG_FILENAME, &self->trace,
      N_ ("If FILE is a saved view, read this trace in place of its own"), N_ ("TRACE") },
    { "plot", 0, 0, G_OPTION_ARG_FILENAME, &self->plot,
      N_ ("Draw this plot, or “mosaic”, with any further FILEs overlaid"), N_ ("ID") },
    { "all-plots", 0, 0, G_OPTION_ARG_FILENAME, &self->plot_folder,
      N_ ("Write every plot and the mosaic into this folder"), N_ ("DIR") },
    { "format", 0, 0, G_OPTION_ARG_STRING, &self->plot_format,
      N_ ("Write those as pdf (the default), svg or png"), N_ ("FORMAT") },
    { "panes", 0, 0, G_OPTION_ARG_STRING, &self->panes,
      N_ ("Any of timeline, overview, load, rank (these by default), durations, spread, parallelism, messages and counters"),
      N_ ("LIST") },
    { "title", 0, 0, G_OPTION_ARG_FILENAME, &self->title, N_ ("Write this above the figure"),
      N_ ("TEXT") },
    { "preset", 0, 0, G_OPTION_ARG_STRING, &self->preset,
      N_ ("Take the size and font size of one-column, two-column or slide"), N_ ("NAME") },
    { "size", 0, 0, G_OPTION_ARG_STRING, &self->size,
      N_ ("Such as 85mm, 7x3in, or 900x300 in pixels or points (1000 wide, as high as suits)"),
      N_ ("WxH") },
    { "font-size", 0, 0, G_OPTION_ARG_DOUBLE, &self->font_size, N_ ("Set text at this size (12)"),
      N_ ("POINTS") },
    { "scale", 0, 0, G_OPTION_ARG_DOUBLE, &self->scale,
      N_ ("Multiply a PNG’s pixels (2, or 1 with --size)"), "N" },
    { "dpi", 0, 0, G_OPTION_ARG_INT, &self->dpi,
      N_ ("The resolution of a PNG that is sized in mm or inches (600)"), "N" },
    { "dark", 0, 0, G_OPTION_ARG_NONE, &self->dark, N_ ("Use a dark background"), NULL },
    { "light", 0, 0, G_OPTION_ARG_NONE, &self->light,
      N_ ("Use a light background, whatever a saved view says"), NULL },
    { "no-legend", 0, 0, G_OPTION_ARG_NONE, &self->no_legend, N_ ("Leave out the legend"), NULL },
    { "legend", 0, 0, G_OPTION_ARG_NONE, &self->legend,
      N_ ("Draw the legend, whatever a saved view says"), NULL },
    { NULL },
  };

  g_option_context_add_main_entries (context, entries, GETTEXT_PACKAGE);
}

gboolean
tl_export_options_parse (TlExportOptions *self, TlCli *cli, GError **error)
{
  const GOptionEntry entries[] = {
    { "mode", 0, 0, G_OPTION_ARG_STRING, &self->mode,
      N_ ("Draw all (the default), cluster or criticality"), N_ ("MODE") },
    { "limit", 0, 0, G_OPTION_ARG_INT, &self->limit,
      N_ ("The segments that the last two modes draw (256)"), "N" },
    { "colour-by", 0, 0, G_OPTION_ARG_STRING, &self->colour_by,
      N_ ("Colour by kind (the default), name or row"), N_ ("WHAT") },
    { "palette", 0, 0, G_OPTION_ARG_STRING, &self->palette,
      N_ ("Take the colours from trace (the default), tracelane, colour-blind or grey"),
      N_ ("NAME") },
    { "colour", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &self->colours, N_ ("Give a kind this colour"),
      N_ ("KIND=#RRGGBB") },
    { "marker", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &self->markers,
      N_ ("Mark a time, such as restart=1.5ms"), N_ ("NAME=TIME") },
    { "links", 0, 0, G_OPTION_ARG_STRING, &self->links,
      N_ ("Draw arrows at logical times (the default), at physical ones, or none"), N_ ("TIMES") },
    { "bytes", 0, 0, G_OPTION_ARG_NONE, &self->in_bytes,
      N_ ("Show bytes rather than counts in the messages pane"), NULL },
    { "search", 0, 0, G_OPTION_ARG_FILENAME, &self->search,
      N_ ("Dim the spans whose names lack this"), N_ ("TEXT") },
    { "top", 0, 0, G_OPTION_ARG_INT, &self->top, N_ ("The bars of the rank chart (20)"), "N" },
    { "compare", 0, 0, G_OPTION_ARG_FILENAME, &self->compare,
      N_ ("Show this later run below the trace"), N_ ("FILE") },
    { "correct-clocks", 0, 0, G_OPTION_ARG_NONE, &self->correct_clocks,
      N_ ("Correct the skew between clocks first"), NULL },
    { "critical-path", 0, 0, G_OPTION_ARG_NONE, &self->critical_path,
      N_ ("Dim all but the critical path"), NULL },
    { "sort-by-load", 0, 0, G_OPTION_ARG_NONE, &self->by_load, N_ ("Put the busiest rows first"),
      NULL },
    { NULL },
  };

  self->font_size = self->scale = NAN;
  self->dpi = self->limit = self->top = TL_CLI_NOT_GIVEN;
  add_figure_entries (self, cli->context);
  return tl_cli_parse (cli, TL_CLI_FILE | TL_CLI_OVERLAY | TL_CLI_WINDOW, entries, error);
}

void
tl_export_options_clear (TlExportOptions *self)
{
  char *texts[] = { self->output,      self->trace, self->plot,   self->plot_folder,
                    self->plot_format, self->panes, self->title,  self->preset,
                    self->size,        self->mode,  self->search, self->colour_by,
                    self->palette,     self->links, self->compare };

  for (gsize i = 0; i < G_N_ELEMENTS (texts); i++)
    g_free (texts[i]);
  g_strfreev (self->colours);
  g_strfreev (self->markers);
}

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
take_count (const char *option, int value, int least, int most, guint *count, GError **error)
{
  *count = value != TL_CLI_NOT_GIVEN ? (guint) value : *count;
  return value == TL_CLI_NOT_GIVEN || check_range (option, value, least, most, error);
}

static gboolean
take_real (const char *option, double value, int least, int most, double *real, GError **error)
{
  *real = isnan (value) ? *real : value;
  return isnan (value) || check_range (option, value, least, most, error);
}

static void
take_text (const char *value, char **text)
{
  if (value != NULL) {
    g_free (*text);
    *text = *value != '\0' ? g_utf8_make_valid (value, -1) : NULL;
  }
}

static gboolean
take_panes (const char *text, guint *panes, GError **error)
{
  g_auto (GStrv) ids = g_strsplit (*text != '\0' ? text : ",", ",", -1);

  *panes = 0;
  for (guint i = 0; ids[i] != NULL; i++) {
    guint pane = 0;

    if (!tl_cli_choose ("--panes", g_strstrip (ids[i]), tl_pane_ids, &pane, error))
      return FALSE;
    *panes |= 1U << pane;
  }
  return TRUE;
}

static gboolean
apply_to_figure (const TlExportOptions *self, TlFigureSettings *figure, GError **error)
{
  guint preset = TL_N_PRESETS;

  if (!tl_cli_choose ("--preset", self->preset, tl_preset_ids, &preset, error))
    return FALSE;
  if (preset != TL_N_PRESETS)
    tl_figure_settings_use_preset (figure, preset);
  if (self->size != NULL && !tl_figure_settings_parse_size (figure, self->size)) {
    g_set_error (
        error, TL_ERROR, TL_ERROR_USAGE,
        _ ("--size must be WIDTHxHEIGHT or WIDTH, each from %d to %d, or such as 85x60mm or 3.5in"),
        TL_MIN_FIGURE_SIZE, TL_MAX_FIGURE_SIZE);
    return FALSE;
  }
  if (!isnan (self->scale) && figure->unit != TL_UNIT_PIXEL) {
    g_set_error_literal (error, TL_ERROR, TL_ERROR_USAGE,
                         _ ("--scale goes with a size in pixels; for mm and inches, use --dpi"));
    return FALSE;
  }

  take_text (self->title, &figure->title);
  figure->dark = (figure->dark || self->dark) && !self->light;
  figure->legend = (figure->legend || self->legend) && !self->no_legend;
  return (self->panes == NULL || take_panes (self->panes, &figure->panes, error)) &&
         take_real ("--font-size", self->font_size, TL_MIN_FONT_SIZE, TL_MAX_FONT_SIZE,
                    &figure->font_size, error) &&
         take_real ("--scale", self->scale, 1, TL_MAX_FIGURE_SCALE, &figure->scale, error) &&
         take_count ("--dpi", self->dpi, TL_MIN_DPI, TL_MAX_DPI, &figure->dpi, error);
}

/* A name may hold “=” too. Returns: (transfer full) (nullable): what comes before the last */
static char *
split_pair (const char *pair, const char **value)
{
  const char *sign = strrchr (pair, '=');

  if (sign == NULL)
    return NULL;
  *value = sign + 1;
  return g_utf8_make_valid (pair, sign - pair);
}

static gboolean
apply_colours (const TlExportOptions *self, TlLook *look, GError **error)
{
  guint scheme = tl_colours_get_scheme (look->colours);

  if (!tl_cli_choose ("--palette", self->palette, tl_scheme_ids, &scheme, error))
    return FALSE;
  tl_colours_set_scheme (&look->colours, scheme);

  for (guint i = 0; self->colours != NULL && self->colours[i] != NULL; i++) {
    const char *value;
    g_autofree char *kind = split_pair (self->colours[i], &value);
    guint32 colour;

    if (kind == NULL || !tl_colour_parse (value, &colour)) {
      g_set_error_literal (error, TL_ERROR, TL_ERROR_USAGE,
                           _ ("--colour must be such as 'Running=#0072b2'"));
      return FALSE;
    }
    tl_colours_set_kind (&look->colours, kind, colour);
  }
  return TRUE;
}

static gboolean
apply_markers (const TlExportOptions *self, TlLook *look, GError **error)
{
  for (guint i = 0; self->markers != NULL && self->markers[i] != NULL; i++) {
    const char *value;
    g_autofree char *name = split_pair (self->markers[i], &value);
    gint64 time;

    if (name == NULL) {
      g_set_error_literal (error, TL_ERROR, TL_ERROR_USAGE,
                           _ ("--marker must be such as restart=1.5ms"));
      return FALSE;
    }
    if (!tl_parse_time (value, &time, error))
      return FALSE;
    tl_markers_add (&look->markers, time, name);
  }
  return TRUE;
}

gboolean
tl_export_options_apply (const TlExportOptions *self, TlLook *look, GError **error)
{
  take_text (self->search, &look->search);
  if (self->compare != NULL) {
    g_free (look->compared);
    look->compared = g_strdup (self->compare);
  }
  look->correct_clocks |= self->correct_clocks;
  look->highlight.on_path |= self->critical_path;
  look->by_load |= self->by_load;
  look->charts.in_bytes |= self->in_bytes;
  return apply_to_figure (self, &look->figure, error) && apply_colours (self, look, error) &&
         apply_markers (self, look, error) &&
         take_count ("--limit", self->limit, 1, TL_MAX_SEGMENTS, &look->limit, error) &&
         take_count ("--top", self->top, 1, TL_MAX_RANKS, &look->charts.n_ranks, error) &&
         tl_cli_choose ("--mode", self->mode, tl_detail_ids, &look->detail, error) &&
         tl_cli_choose ("--colour-by", self->colour_by, tl_colour_by_ids, &look->colour_by,
                        error) &&
         tl_cli_choose ("--links", self->links, tl_link_times_ids, &look->link_times, error);
}
