#include "tl-timeline-private.h"

#include "tl-format.h"

#define MARGIN 8
#define FIGURE_WIDTH 52
#define MIN_WIDTH_FOR_FIGURES 96

static int
compare_ranks (gconstpointer a, gconstpointer b, gpointer data)
{
  const guint32 *ranks = data;

  return (int) ranks[*(const guint32 *) a] - (int) ranks[*(const guint32 *) b];
}

/* The whole width stands for @capacity. Kinds too narrow to see are lumped together at the end. */
static void
paint_bar (TlPainter *painter, const TlPalette *palette, const TlTally *kinds, double capacity,
           TlRect rect)
{
  g_autoptr (GArray) shown = g_array_new (FALSE, FALSE, sizeof (guint32));
  double scale = rect.width / MAX (capacity, 1);
  double rest = 0;

  for (guint32 i = 0; i < kinds->n_used; i++) {
    double width = (double) tl_tally_get (kinds, kinds->used[i]) * scale;

    if (width >= 0.5 || (width > 0 && kinds->n_used == 1))
      g_array_append_val (shown, kinds->used[i]);
    else
      rest += width;
  }
  g_array_sort_with_data (shown, compare_ranks, palette->kind_ranks);

  tl_painter_fill (painter, rect, painter->theme->band);
  for (guint i = 0; i < shown->len; i++) {
    guint32 kind = g_array_index (shown, guint32, i);

    rect.width = (double) tl_tally_get (kinds, kind) * scale;
    tl_painter_fill (painter, rect, palette->kinds[kind]);
    rect.x += rect.width;
  }
  if (rest >= 1)
    tl_painter_fill (painter, (TlRect){ rect.x, rect.y, rest, rect.height },
                     painter->theme->neutral);
}

gboolean
tl_timeline_has_utilisation (const TlTimeline *self)
{
  return self->scene.scope->index->has_busy && tl_range_length (self->scene.window) > 0;
}

gboolean
tl_timeline_shows_busy (const TlTimeline *self)
{
  return tl_timeline_has_utilisation (self) && self->load.width >= MIN_WIDTH_FOR_FIGURES;
}

double
tl_timeline_get_utilisation (const TlTimeline *self, const TlTrack *track)
{
  const TlScope *scope = self->scene.scope;
  gint64 busy = 0;

  for (guint32 i = track->rows.first; i < track->rows.last; i++)
    busy +=
        tl_index_get_busy (scope->index, scope->rows[self->layout.order[i]], self->scene.window);
  return (double) busy / (double) MAX (tl_range_length (self->scene.window), 1) /
         (track->rows.last - track->rows.first);
}

static void
paint_figures (const TlTimeline *timeline, TlPainter *painter, const TlSection *section)
{
  double free_from = -G_MAXDOUBLE;

  for (guint i = section->tracks.first; i < section->tracks.last; i++) {
    const TlTrack *track = tl_layout_get_track (&timeline->layout, i);
    TlRect rect = { tl_rect_right (timeline->load) - MARGIN - FIGURE_WIDTH, 0, FIGURE_WIDTH };

    if (tl_timeline_place_caption (timeline, section, track, &free_from, &rect) &&
        track->type != TL_TRACK_HEADING)
      tl_painter_text (painter, tl_font_for_height (rect.height), painter->theme->text,
                       tl_format_percent (tl_timeline_get_utilisation (timeline, track)).text, rect,
                       1);
  }
}

void
tl_paint_load (const TlTimeline *timeline, TlPainter *painter, const TlSection *section,
               const TlBands *bands)
{
  const TlScene *scene = &timeline->scene;
  g_auto (TlTally) kinds = tl_tally_new (scene->scope->view->n_kinds);
  gboolean shows_busy = tl_timeline_shows_busy (timeline);
  double width = timeline->load.width - 2 * MARGIN - (shows_busy ? FIGURE_WIDTH + 2 : 0);

  for (guint i = 0; i < bands->bands->len && width >= 1; i++) {
    const TlBand *band = &g_array_index (bands->bands, TlBand, i);

    tl_tally_empty (&kinds);
    for (guint32 j = band->lanes.first; j < band->lanes.last; j++)
      tl_index_tally_kinds (scene->scope->index, g_array_index (bands->lanes, guint32, j),
                            scene->window, &kinds);
    paint_bar (painter, scene->palette, &kinds,
               (double) tl_range_length (scene->window) * band->n_rows,
               (TlRect){ timeline->load.x + MARGIN, band->y, width, band->height });
  }
  if (shows_busy)
    paint_figures (timeline, painter, section);
}
