/* What a figure has and how large it is, apart from what it shows. */
#pragma once

#include "tl-chart.h"

#define TL_DEFAULT_FIGURE_WIDTH 1000
#define TL_DEFAULT_FIGURE_SCALE 2
#define TL_MAX_FIGURE_SCALE 4
#define TL_MIN_FIGURE_SIZE 200 /* in pixels */
#define TL_MAX_FIGURE_SIZE 8000
#define TL_MIN_FONT_SIZE 4
#define TL_MAX_FONT_SIZE 72
#define TL_MIN_DPI 72
#define TL_MAX_DPI 1200

/* The size of the painters' normal text, in their own units. */
#define TL_PAINTED_FONT_SIZE 12

#define TL_DEFAULT_PANES \
  (1U << TL_PANE_TIMELINE | 1U << TL_PANE_OVERVIEW | 1U << TL_PANE_LOAD | 1U << TL_PANE_RANK)

typedef enum {
  TL_UNIT_MM,
  TL_UNIT_INCH,
  TL_UNIT_PIXEL, /* which is a point in SVG and PDF */
} TlUnit;

typedef enum {
  TL_PRESET_ONE_COLUMN,
  TL_PRESET_TWO_COLUMN,
  TL_PRESET_SLIDE,
  TL_N_PRESETS,
} TlPreset;

/* By TlUnit and by TlPreset, then NULL. */
extern const char *const tl_unit_ids[];
extern const char *const tl_preset_ids[];

typedef struct {
  guint panes; /* a bit for each TlPane; those that a view has nothing for are left out */
  char *title; /* (nullable) (owned) */
  TlUnit unit;
  double width; /* either may be 0 for what suits */
  double height;
  double font_size; /* in points; all else grows with it */
  double scale;     /* a PNG's pixels to each of a size in pixels, */
  guint dpi;        /* and to each inch of any other size */
  gboolean dark;
  gboolean legend;
} TlFigureSettings;

#define TL_DEFAULT_FIGURE_SETTINGS \
  ((TlFigureSettings){ .panes = TL_DEFAULT_PANES, \
                       .unit = TL_UNIT_PIXEL, \
                       .font_size = TL_PAINTED_FONT_SIZE, \
                       .scale = TL_DEFAULT_FIGURE_SCALE, \
                       .dpi = 600, \
                       .legend = TRUE })

/* Makes @self a copy of @from, with a title of its own. */
void tl_figure_settings_set (TlFigureSettings *self, const TlFigureSettings *from);

/* A preset is a size and a font size. */
void tl_figure_settings_use_preset (TlFigureSettings *self, TlPreset preset);

/* Returns: the preset that @self matches, or TL_N_PRESETS */
TlPreset tl_figure_settings_find_preset (const TlFigureSettings *self);

/* Parses “85mm”, “3.5x2in” or “900x300”, in any locale. */
gboolean tl_figure_settings_parse_size (TlFigureSettings *self, const char *text);

/* Returns: the points in one @unit */
double tl_unit_get_points (TlUnit unit);

/* Gets the least and the most that a side may measure in @unit. */
void tl_unit_get_range (TlUnit unit, double *least, double *most);
