#include "tl-plot-figure.h"

#include <glib/gi18n-lib.h>

#define WIDE_WIDTH 1000
#define MAX_STEM_LENGTH 100

typedef struct {
  const TlPlotFigure *figure;
  TlSheet *sheet;
} Page;

int
tl_plot_figure_suggest_width (const TlPlotChoice *choice)
{
  guint n_maps = 0;

  if (choice->chosen == NULL)
    return WIDE_WIDTH;
  for (guint i = 0; i < choice->chosen->series->len; i++)
    n_maps += choice->chosen->info.type == TL_PLOT_HEAT_MAP &&
              !tl_plot_get_series (choice->chosen, i)->info.reference;
  return n_maps > 1 ? WIDE_WIDTH : TL_DEFAULT_PLOT_WIDTH;
}

static int
measure (gpointer data, TlPainter *painter, GError **error)
{
  Page *page = data;
  const TlPlotFigure *figure = page->figure;

  page->sheet = tl_sheet_new (&figure->choice, painter->fonts, figure->width, figure->height);
  for (guint i = 0; i < page->sheet->tiles->len; i++) {
    const TlPlotLayout *tile = g_ptr_array_index (page->sheet->tiles, i);

    if (tile->panels->len == 0 && !tl_bounds_are_empty (tile->shapes->y) && figure->height > 0) {
      g_set_error_literal (error, TL_ERROR, TL_ERROR_USAGE,
                           _ ("The figure is too low for its plots; make it higher"));
      return 0;
    }
  }
  return (int) page->sheet->height;
}

static void
paint (gpointer data, TlPainter *painter)
{
  tl_sheet_paint (((Page *) data)->sheet, painter);
}

gboolean
tl_plot_figure_save (const TlPlotFigure *self, const char *path, GCancellable *cancellable,
                     GError **error)
{
  Page page = { self };
  TlFigureFile file = { self->width, self->scale, self->theme, measure, paint, &page };
  gboolean saved = tl_figure_file_save (&file, path, cancellable, error);

  g_clear_pointer (&page.sheet, tl_sheet_free);
  return saved;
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
