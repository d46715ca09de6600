#include "tl-legend.h"

#include <glib/gi18n-lib.h>

#include "tl-describe.h"

#define SWATCH 10
#define SWATCH_GAP 5
#define ENTRY_GAP 14
#define SCALE_WIDTH 160
#define MAX_TEXT_WIDTH 240
#define REMAINDER_WIDTH 110
#define MAX_LOAD_KINDS 6

typedef struct {
  GArray *entries;
  TlFonts *fonts;
  double width;
  guint lines_left;
  TlRect next;
} Setter;

static void
clear_entry (gpointer data)
{
  g_free (((TlLegendEntry *) data)->text);
}

static double
get_scale_width (const Setter *setter)
{
  return MIN (SCALE_WIDTH, setter->width / 3);
}

/* Goes to the next line, if there is one and @width does not fit on this. */
static void
make_room (Setter *setter, double width)
{
  if (setter->next.x > 0 && setter->next.x + width > setter->width && setter->lines_left > 1) {
    setter->lines_left--;
    setter->next.x = 0;
    setter->next.y += TL_LEGEND_LINE_HEIGHT;
  }
}

/* On the last line it leaves @reserve free. Returns: FALSE if there is no room */
static gboolean
add_entry (Setter *setter, TlLegendEntry entry, const char *text, double reserve)
{
  double width = entry.type == TL_LEGEND_SCALE
                     ? get_scale_width (setter)
                     : tl_fonts_measure (setter->fonts, TL_FONT_NORMAL, text);

  width = MIN (width, MAX_TEXT_WIDTH) + (entry.type == TL_LEGEND_SWATCH ? SWATCH + SWATCH_GAP : 0);
  width = MIN (width, setter->width);
  make_room (setter, width);
  if (setter->next.x + width > setter->width - (setter->lines_left == 1 ? reserve : 0))
    return FALSE;

  setter->next.width = width;
  entry.rect = setter->next;
  entry.text = g_strdup (text);
  g_array_append_val (setter->entries, entry);
  setter->next.x += width + (entry.type == TL_LEGEND_SWATCH ? ENTRY_GAP : ENTRY_GAP / 2.0);
  return TRUE;
}

static void
add_caption (Setter *setter, const char *text)
{
  add_entry (setter, (TlLegendEntry){ TL_LEGEND_CAPTION, .kind = TL_NONE, .name = TL_NONE }, text,
             0);
}

static void
add_swatches (Setter *setter, const TlPalette *palette, const TlTally *ranked, guint32 limit)
{
  const TlView *view = palette->shading->index->view;
  gboolean of_kinds = ranked != &palette->shading->names;
  guint32 count = 0;

  for (; count < MIN (ranked->n_used, limit); count++) {
    guint32 id = ranked->used[count];
    g_autofree char *text =
        tl_format_name (of_kinds ? view->kinds[id].name : tl_view_get_name (view, id));
    TlLegendEntry entry = {
      TL_LEGEND_SWATCH,
      .colour = of_kinds ? palette->kinds[id]
                         : palette->keys[(gsize) palette->shading->name_colours[id] * 2],
      .kind = of_kinds ? id : TL_NONE,
      .name = of_kinds ? TL_NONE : id,
    };

    if (!add_entry (setter, entry, text, count + 1 < ranked->n_used ? REMAINDER_WIDTH : 0))
      break;
  }
  if (count < ranked->n_used)
    add_caption (
        setter,
        tl_short_text (_ ("and %s more"), tl_format_count (ranked->n_used - count).text).text);
}

static void
add_scale (Setter *setter, const TlShading *shading)
{
  const TlView *view = shading->index->view;
  TlShortText title = tl_short_text (_ ("%s:"), view->info.title);
  TlShortText low = tl_short_text ("≤ %s", tl_describe_measure (view, shading->low).text);
  TlShortText high = tl_short_text ("≥ %s", tl_describe_measure (view, shading->high).text);
  double width = tl_fonts_measure (setter->fonts, TL_FONT_NORMAL, low.text) +
                 get_scale_width (setter) +
                 tl_fonts_measure (setter->fonts, TL_FONT_NORMAL, high.text) + ENTRY_GAP;

  /* The scale stays on one line with its ends, even if that leaves no room for the title. */
  make_room (setter,
             tl_fonts_measure (setter->fonts, TL_FONT_NORMAL, title.text) + ENTRY_GAP + width);
  add_entry (setter, (TlLegendEntry){ TL_LEGEND_CAPTION, .kind = TL_NONE, .name = TL_NONE },
             title.text, width + ENTRY_GAP);
  make_room (setter, width);
  add_caption (setter, low.text);
  add_entry (setter, (TlLegendEntry){ TL_LEGEND_SCALE, .kind = TL_NONE, .name = TL_NONE }, "", 0);
  add_caption (setter, high.text);
}

/* They leave the last line to the timeline's own colours. */
static void
add_load_kinds (Setter *setter, const TlPalette *palette, const TlTally *kinds)
{
  guint spared = setter->lines_left > 1;

  setter->lines_left -= spared;
  add_caption (setter, _ ("Load:"));
  add_swatches (setter, palette, kinds, MAX_LOAD_KINDS);
  setter->next.x += ENTRY_GAP;
  setter->lines_left += spared;
}

static gboolean
has_cluster (const GArray *segments)
{
  for (guint i = 0; segments != NULL && i < segments->len; i++)
    if (g_array_index (segments, TlSegment, i).spans.last -
            g_array_index (segments, TlSegment, i).spans.first >
        1)
      return TRUE;
  return FALSE;
}

static TlTally
tally_window (const TlScene *scene)
{
  const TlScope *scope = scene->scope;
  TlTally kinds = tl_tally_new (scope->view->n_kinds);

  for (guint32 i = 0; i < scope->n_lanes; i++)
    tl_index_tally_kinds (scope->index, scope->lanes[i], scene->window, &kinds);
  tl_tally_sort (&kinds);
  return kinds;
}

GArray *
tl_legend_new (const TlScene *scene, TlFonts *fonts, double width, guint max_lines,
               TlLegendFlags flags)
{
  const TlPalette *palette = scene->palette;
  const TlShading *shading = palette->shading;
  Setter setter = { g_array_new (FALSE, FALSE, sizeof (TlLegendEntry)),
                    fonts,
                    width,
                    max_lines,
                    { .height = TL_LEGEND_LINE_HEIGHT } };

  g_auto (TlTally) present = flags & TL_LEGEND_IN_WINDOW ? tally_window (scene) : (TlTally){ 0 };
  const TlTally *kinds = flags & TL_LEGEND_IN_WINDOW ? &present : &shading->index->kinds;

  g_array_set_clear_func (setter.entries, clear_entry);
  if (has_cluster (scene->segments))
    add_entry (&setter,
               (TlLegendEntry){ TL_LEGEND_SWATCH, .colour = palette->theme->neutral,
                                .kind = TL_NONE, .name = TL_NONE },
               _ ("cluster"), 0);

  if (shading->colour_by == TL_COLOUR_BY_KIND && !shading->gradient) {
    add_swatches (&setter, palette, kinds, G_MAXUINT32);
    return setter.entries;
  }

  if (flags & TL_LEGEND_WITH_LOAD)
    add_load_kinds (&setter, palette, kinds);
  if (shading->gradient) {
    add_scale (&setter, shading);
  } else if (shading->colour_by == TL_COLOUR_BY_NAME) {
    add_caption (&setter, _ ("Names:"));
    add_swatches (&setter, palette, &shading->names, TL_N_COLOURS);
  } else {
    add_caption (&setter, _ ("Each row has its own colour"));
  }
  return setter.entries;
}

double
tl_legend_get_height (const GArray *legend)
{
  return legend->len > 0
             ? tl_rect_bottom (g_array_index (legend, TlLegendEntry, legend->len - 1).rect)
             : 0;
}

static gboolean
is_passed_over (guint32 id, guint32 chosen)
{
  return id != TL_NONE && chosen != TL_NONE && id != chosen;
}

void
tl_legend_paint (const GArray *legend, const TlScene *scene, TlPainter *painter, double x, double y)
{
  const TlHighlight *chosen = &scene->palette->shading->highlight;

  for (guint i = 0; i < legend->len; i++) {
    const TlLegendEntry *entry = &g_array_index (legend, TlLegendEntry, i);
    TlRect rect = { x + entry->rect.x, y + entry->rect.y, entry->rect.width, entry->rect.height };
    TlRect swatch = { rect.x, rect.y + (rect.height - SWATCH) / 2, SWATCH, SWATCH };
    gboolean dimmed =
        is_passed_over (entry->kind, chosen->kind) || is_passed_over (entry->name, chosen->name);

    if (entry->type == TL_LEGEND_SCALE) {
      tl_palette_paint_scale (scene->palette, painter,
                              (TlRect){ rect.x, swatch.y, rect.width, SWATCH });
    } else if (entry->type == TL_LEGEND_SWATCH) {
      tl_painter_fill (painter, swatch,
                       dimmed ? tl_colour_mix (entry->colour, painter->theme->background, 190)
                              : entry->colour);
      rect.x += SWATCH + SWATCH_GAP;
      rect.width -= SWATCH + SWATCH_GAP;
    }
    tl_painter_text (painter, TL_FONT_NORMAL,
                     entry->type == TL_LEGEND_SWATCH && !dimmed ? painter->theme->text
                                                                : painter->theme->dim_text,
                     entry->text, rect, 0);
  }
}
