/* Exports a figure of timelines and charts. */
#pragma once

#include "tl-cli.h"
#include "tl-look.h"

/* Loads the views of @look from the trace of @cli, and those of a compared run, and applies --rows,
 * --from and --to to @look. Returns: (transfer full) */
TlFigure *tl_export_make_figure (TlCli *cli, TlLook *look, GError **error);
