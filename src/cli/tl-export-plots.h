/* The part of the export command that writes plots. */
#pragma once

#include "tl-cli.h"
#include "tl-figure.h"

typedef struct {
  const char *id;            /* (nullable): of a plot, or TL_MOSAIC_ID, which is also the default */
  const char *output;        /* (nullable) if there is a folder */
  const char *folder;        /* (nullable): for every plot and the mosaic */
  const char *suffix;        /* of the files in the folder, without a dot */
  TlFigureSettings settings; /* borrowed */
} TlPlotExport;

/* Overlays the further files of @cli on its trace, which is loaded, and writes the figures. */
gboolean tl_export_plots (TlCli *cli, const TlPlotExport *request, GError **error);
