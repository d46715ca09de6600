#include "tl-sheet.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#define MARGIN 12
#define GAP 16
#define HEADING_HEIGHT 26
#define MIN_TILE_WIDTH 300
#define MAX_TILE_HEIGHT 460

TlPlotChoice
tl_plot_choice_copy (const TlPlotChoice *self)
{
  return (TlPlotChoice){ self->plots != NULL ? g_ptr_array_ref (self->plots) : NULL, self->chosen };
}

void
tl_plot_choice_clear (TlPlotChoice *self)
{
  g_clear_pointer (&self->plots, g_ptr_array_unref);
  self->chosen = NULL;
}

typedef struct {
  TlPlotShapes *shapes;
  TlRect rect;
  guint row;
  gboolean starts_group;
} Tile;

/* Returns: (transfer container): the plots that belong in a mosaic, or all if none says so */
static GPtrArray *
choose_plots (const GPtrArray *plots)
{
  GPtrArray *chosen = g_ptr_array_new ();

  for (guint i = 0; i < plots->len; i++)
    if (!((const TlPlot *) g_ptr_array_index (plots, i))->info.not_in_mosaic)
      g_ptr_array_add (chosen, g_ptr_array_index (plots, i));
  if (chosen->len == 0)
    g_ptr_array_extend (chosen, (GPtrArray *) plots, NULL, NULL);
  return chosen;
}

/* Returns: as many columns as fit, or as the group that starts at @first fills evenly */
static guint
count_columns (const GArray *tiles, guint first, double width)
{
  guint most = (guint) MAX ((width + GAP) / (MIN_TILE_WIDTH + GAP), 1);
  guint widest = 1;
  guint size = 0;
  guint n_rows;

  for (guint i = first; i < tiles->len; i++) {
    const Tile *tile = &g_array_index (tiles, Tile, i);

    if (i > first && tile->starts_group)
      break;
    size += tile->shapes->n_panels;
    widest = MAX (widest, tile->shapes->n_panels);
  }
  size = MAX (size, MIN (tiles->len, 2));
  n_rows = (size + most - 1) / most;
  most = (size + n_rows - 1) / n_rows;

  /* Plots of several panels leave no column over. */
  return most > widest ? most - most % widest : most;
}

/* Gives each tile its row and its place across. Returns: (transfer full): the rows' heights */
static GArray *
flow_tiles (GArray *tiles, TlFonts *fonts, double width)
{
  GArray *heights = g_array_new (FALSE, TRUE, sizeof (double));
  guint n_columns = 1;
  guint column = 0;

  for (guint i = 0; i < tiles->len; i++) {
    Tile *tile = &g_array_index (tiles, Tile, i);
    double *height;
    double pitch;
    guint span;

    if (tile->starts_group)
      n_columns = count_columns (tiles, i, width);
    pitch = (width + GAP) / n_columns;
    span = MIN (tile->shapes->n_panels, n_columns);
    if (tile->starts_group || column + span > n_columns) {
      g_array_set_size (heights, heights->len + 1);
      column = 0;
    }
    tile->row = heights->len - 1;
    tile->rect = (TlRect){ round (MARGIN + column * pitch), 0, floor (span * pitch - GAP) };
    column += span;

    height = &g_array_index (heights, double, tile->row);
    *height =
        fmax (*height, fmin (tl_plot_measure (tile->shapes, fonts, tile->rect.width, TRUE, FALSE),
                             MAX_TILE_HEIGHT));
  }
  return heights;
}

static const char *
get_heading (const Tile *tile)
{
  return tile->starts_group ? tile->shapes->plot->info.group : NULL;
}

/* Returns: what the rows' heights are multiplied by, to fill @height */
static double
get_stretch (const GArray *tiles, const GArray *heights, double height)
{
  double fixed = 2 * MARGIN - GAP + (double) heights->len * GAP;
  double rows = 0;

  for (guint i = 0; i < tiles->len; i++)
    fixed += get_heading (&g_array_index (tiles, Tile, i)) != NULL ? HEADING_HEIGHT : 0;
  for (guint i = 0; i < heights->len; i++)
    rows += g_array_index (heights, double, i);
  return MAX ((height > 0 ? height : MIN (fixed + rows, TL_MAX_SHEET_HEIGHT)) - fixed, 0) / rows;
}

static void
add_heading (TlSheet *self, char *text, double width)
{
  tl_captions_add (self->captions, (TlCaption){ text,
                                                TL_FONT_BOLD,
                                                { MARGIN, self->height, width, HEADING_HEIGHT - 6 },
                                                .dim = TRUE });
  self->height += HEADING_HEIGHT;
}

static void
add_mosaic (TlSheet *self, const GPtrArray *all, TlFonts *fonts, double width, double height)
{
  g_autoptr (GPtrArray) plots = choose_plots (all);
  g_autoptr (GArray) tiles = g_array_new (FALSE, FALSE, sizeof (Tile));
  g_autoptr (GArray) heights = NULL;
  double stretch;

  for (guint i = 0; i < MIN (plots->len, TL_MAX_MOSAIC_PLOTS); i++) {
    TlPlot *plot = g_ptr_array_index (plots, i);
    const TlPlot *last = i > 0 ? g_ptr_array_index (plots, i - 1) : NULL;
    Tile tile = { tl_plot_shapes_new (plot),
                  .starts_group = i == 0 || g_strcmp0 (last->info.group, plot->info.group) != 0 };

    g_array_append_val (tiles, tile);
  }

  self->height = MARGIN;
  if (tiles->len < plots->len)
    add_heading (self, g_strdup_printf (_ ("The first %u of %u plots"), tiles->len, plots->len),
                 width);
  heights = flow_tiles (tiles, fonts, width);
  stretch = get_stretch (tiles, heights, height > 0 ? height - self->height + MARGIN : 0);

  for (guint i = 0; i < tiles->len; i++) {
    Tile *tile = &g_array_index (tiles, Tile, i);

    if (get_heading (tile) != NULL)
      add_heading (self, g_strdup (get_heading (tile)), width);
    tile->rect.y = self->height;
    tile->rect.height = floor (g_array_index (heights, double, tile->row) * stretch);
    g_ptr_array_add (self->tiles, tl_plot_layout_new (tile->shapes, fonts, tile->rect, TRUE));
    if (i + 1 == tiles->len || tile[1].row != tile->row)
      self->height += tile->rect.height + GAP;
  }
  self->height = height > 0 ? height : self->height - GAP + MARGIN;
  self->least_height = self->height;
}

static void
add_plot (TlSheet *self, TlPlot *plot, TlFonts *fonts, double width, double height)
{
  TlPlotShapes *shapes = tl_plot_shapes_new (plot);
  double suited = tl_plot_measure (shapes, fonts, width, FALSE, FALSE) + 2 * MARGIN;
  double least = tl_plot_measure (shapes, fonts, width, FALSE, TRUE) + 2 * MARGIN;

  self->height = height > 0 ? height : ceil (MIN (suited, TL_MAX_SHEET_HEIGHT));
  self->least_height = ceil (MIN (least, TL_MAX_SHEET_HEIGHT));
  g_ptr_array_add (self->tiles,
                   tl_plot_layout_new (shapes, fonts,
                                       (TlRect){ MARGIN, MARGIN, width, self->height - 2 * MARGIN },
                                       FALSE));
}

TlSheet *
tl_sheet_new (const TlPlotChoice *choice, TlFonts *fonts, double width, double height)
{
  TlSheet *self;

  g_return_val_if_fail (choice->plots != NULL && choice->plots->len > 0, NULL);

  self = g_new0 (TlSheet, 1);
  self->tiles = g_ptr_array_new_with_free_func ((GDestroyNotify) tl_plot_layout_free);
  self->captions = tl_captions_new ();
  if (choice->chosen != NULL)
    add_plot (self, choice->chosen, fonts, width - 2 * MARGIN, height);
  else
    add_mosaic (self, choice->plots, fonts, width - 2 * MARGIN, height);
  return self;
}

void
tl_sheet_free (TlSheet *self)
{
  g_ptr_array_unref (self->tiles);
  g_array_unref (self->captions);
  g_free (self);
}

void
tl_sheet_paint (const TlSheet *self, TlPainter *painter)
{
  tl_captions_paint (self->captions, painter);
  for (guint i = 0; i < self->captions->len; i++) {
    const TlCaption *caption = &g_array_index (self->captions, TlCaption, i);
    TlRect rect = caption->rect;
    double indent = tl_fonts_measure (painter->fonts, caption->font, caption->text) + 8;

    if (indent < rect.width)
      tl_painter_fill (
          painter, (TlRect){ rect.x + indent, rect.y + rect.height / 2, rect.width - indent, 1 },
          painter->theme->axis);
  }
  for (guint i = 0; i < self->tiles->len; i++)
    tl_plot_paint (g_ptr_array_index (self->tiles, i), painter);
}

const TlPlotLayout *
tl_sheet_pick (const TlSheet *self, double x, double y)
{
  for (guint i = 0; i < self->tiles->len; i++) {
    const TlPlotLayout *tile = g_ptr_array_index (self->tiles, i);

    if (tl_rect_contains (tile->rect, x, y))
      return tile;
  }
  return NULL;
}
