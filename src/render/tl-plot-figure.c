#include "tl-plot-figure.h"

/* Narrower than a timeline, so that its text is still legible in a column of a paper. */
#define PLOT_WIDTH 640
#define WIDE_WIDTH 1000
#define MAX_STEM_LENGTH 100

int
tl_plot_figure_suggest_width (const TlPlotChoice *choice)
{
  guint n_maps = 0;

  if (choice->chosen == NULL)
    return WIDE_WIDTH;
  for (guint i = 0; i < choice->chosen->series->len; i++)
    n_maps += choice->chosen->info.type == TL_PLOT_HEAT_MAP &&
              !tl_plot_get_series (choice->chosen, i)->info.reference;
  return n_maps > 1 ? WIDE_WIDTH : PLOT_WIDTH;
}

char *
tl_make_file_stem (const char *id)
{
  char *stem = g_strndup (*id != '\0' ? id : "_", MAX_STEM_LENGTH);

  g_strcanon (stem, G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "-_.", '_');
  if (stem[0] == '.' || stem[0] == '-')
    stem[0] = '_';
  return stem;
}
