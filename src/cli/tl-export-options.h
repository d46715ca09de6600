/* The options of the export command, and how they change a look. */
#pragma once

#include "tl-cli.h"
#include "tl-look.h"

typedef struct {
  char *output;
  char *trace;
  char *plot;
  char *plot_folder;
  char *plot_format;

  char *panes;
  char *title;
  char *preset;
  char *size;
  double font_size; /* these two are NAN, and the next three G_MININT, unless given */
  double scale;
  int dpi;
  int limit;
  int top;
  gboolean dark;
  gboolean light;
  gboolean legend;
  gboolean no_legend;

  char *mode;
  char *colour_by;
  char *palette;
  GStrv colours;
  GStrv markers;
  char *search;
  char *links;
  char *compare;
  gboolean correct_clocks;
  gboolean critical_path;
  gboolean by_load;
  gboolean in_bytes;
} TlExportOptions;

/* Fills @self, which starts as zeroes, and the common options of @cli. */
gboolean tl_export_options_parse (TlExportOptions *self, TlCli *cli, GError **error);
void tl_export_options_clear (TlExportOptions *self);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (TlExportOptions, tl_export_options_clear)

/* Changes in @look what the options give, and no more. */
gboolean tl_export_options_apply (const TlExportOptions *self, TlLook *look, GError **error);
