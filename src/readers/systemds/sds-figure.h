/* The lines of a block that have the form “LABEL: VALUE/VALUE UNIT.” */
#pragma once

#include "sds-run.h"

/* Returns: (transfer full) (nullable): the label of @line with single blanks, if it has one */
char *sds_figure_get_label (const char *line);

/* Returns: the total that @line starts with, or SDS_N_TOTALS */
SdsTotal sds_figure_get_total (const char *line);

/* Whether some release prints a label that starts like @line. */
gboolean sds_figure_is_known (const char *line);

/* Whether @line ends as only a whole line does. */
gboolean sds_figure_is_whole (const char *line);

/* Adds the values of @line to @run. @label and @within (nullable) must last as long as @strings.
 * Returns: FALSE if a total or a Spark transfer lacks its numbers */
gboolean sds_figure_add (SdsRun *run, GStringChunk *strings, const char *line, const char *label,
                         const char *within);
