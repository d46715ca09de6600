#include "tl-figure-settings.h"

const char *const tl_unit_ids[] = { "mm", "in", "px", NULL };
const char *const tl_preset_ids[] = { "one-column", "two-column", "slide", NULL };

static const struct {
  double points;
  double least;
  double most;
} units[] = {
  [TL_UNIT_MM] = { 72 / 25.4, 10, 2500 },
  [TL_UNIT_INCH] = { 72, 0.4, 100 },
  [TL_UNIT_PIXEL] = { 1, TL_MIN_FIGURE_SIZE, TL_MAX_FIGURE_SIZE },
};

static const TlFigureSettings presets[TL_N_PRESETS] = {
  { .unit = TL_UNIT_MM, .width = 85, .font_size = 7.5 },
  { .unit = TL_UNIT_MM, .width = 178, .font_size = 8 },
  { .unit = TL_UNIT_PIXEL, .width = 1920, .height = 1080, .font_size = 24 },
};

void
tl_figure_settings_set (TlFigureSettings *self, const TlFigureSettings *from)
{
  char *title = g_strdup (from->title);

  g_free (self->title);
  *self = *from;
  self->title = title;
}

void
tl_figure_settings_use_preset (TlFigureSettings *self, TlPreset preset)
{
  self->unit = presets[preset].unit;
  self->width = presets[preset].width;
  self->height = presets[preset].height;
  self->font_size = presets[preset].font_size;
  self->scale = 1;
}

TlPreset
tl_figure_settings_find_preset (const TlFigureSettings *self)
{
  TlPreset i = 0;

  while (i < TL_N_PRESETS &&
         (self->unit != presets[i].unit || self->width != presets[i].width ||
          self->height != presets[i].height || self->font_size != presets[i].font_size))
    i++;
  return i;
}

gboolean
tl_figure_settings_parse_size (TlFigureSettings *self, const char *text)
{
  g_autofree char *numbers = g_ascii_strdown (text, -1);
  g_auto (GStrv) parts = NULL;
  double size[2] = { 0, 0 };
  TlUnit unit = TL_UNIT_PIXEL;

  for (guint i = 0; tl_unit_ids[i] != NULL; i++)
    unit = g_str_has_suffix (numbers, tl_unit_ids[i]) ? i : unit;
  if (g_str_has_suffix (numbers, tl_unit_ids[unit]))
    numbers[strlen (numbers) - strlen (tl_unit_ids[unit])] = '\0';

  parts = g_strsplit (numbers, "x", 2);
  for (guint i = 0; i < G_N_ELEMENTS (size) && parts[i] != NULL; i++) {
    char *end;

    size[i] = g_ascii_strtod (parts[i], &end);
    if (*end != '\0' || !(size[i] >= units[unit].least && size[i] <= units[unit].most))
      return FALSE;
  }
  if (size[0] == 0)
    return FALSE;
  self->unit = unit;
  self->width = size[0];
  self->height = size[1];
  self->scale = 1;
  return TRUE;
}

double
tl_unit_get_points (TlUnit unit)
{
  return units[unit].points;
}

void
tl_unit_get_range (TlUnit unit, double *least, double *most)
{
  *least = units[unit].least;
  *most = units[unit].most;
}
