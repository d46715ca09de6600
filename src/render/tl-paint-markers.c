/* The user's markers on a timeline: a line down the lanes, with a flag below the ruler. */
#include "tl-timeline-private.h"

#include <math.h>

#include "tl-format.h"

#define PADDING 4
#define MAX_FLAG_WIDTH 240
#define REACH 4

typedef struct {
  guint position;
  double x;
  TlRect rect;
} Flag;

/* A flag flies to the right, unless it is cut short there and has more room on the left.
 * Returns: (transfer full): Flag, for the markers in the window */
static GArray *
place_flags (const TlTimeline *self, TlFonts *fonts)
{
  const TlScene *scene = &self->scene;
  GArray *flags = g_array_new (FALSE, FALSE, sizeof (Flag));
  double free_from = self->lanes.x;

  for (guint i = 0; i < tl_markers_count (scene->markers); i++) {
    gint64 time = scene->scope->view->extent.from + tl_markers_get (scene->markers, i)->time;
    Flag flag = { i, MIN (tl_timeline_get_x (self, time), tl_rect_right (self->lanes) - 1) };

    if (time >= scene->window.from && time <= scene->window.to)
      g_array_append_val (flags, flag);
  }

  for (guint i = 0; i < flags->len; i++) {
    Flag *flag = &g_array_index (flags, Flag, i);
    const char *name = tl_markers_get (scene->markers, flag->position)->name;
    double wanted =
        MIN (tl_fonts_measure (fonts, TL_FONT_NORMAL, name) + 2 * PADDING + 1, MAX_FLAG_WIDTH);
    double right = (i + 1 < flags->len ? flag[1].x - 2 : tl_rect_right (self->rect)) - flag->x;
    double left = flag->x - free_from;
    gboolean flies_left = right < wanted && left > right;
    double width = CLAMP (flies_left ? left : right, 1, wanted);

    flag->rect = (TlRect){ flies_left ? flag->x + 1 - width : flag->x,
                           self->lanes.y - TL_MARKER_HEIGHT + 1, width, TL_MARKER_HEIGHT - 2 };
    free_from = tl_rect_right (flag->rect) + 2;
  }
  return flags;
}

void
tl_paint_markers (const TlTimeline *timeline, TlPainter *painter)
{
  g_autoptr (GArray) flags = place_flags (timeline, painter->fonts);
  const TlTheme *theme = painter->theme;
  double height = MIN (timeline->lanes.height, timeline->layout.height);

  for (guint i = 0; i < flags->len; i++) {
    const Flag *flag = &g_array_index (flags, Flag, i);

    /* The pale edges keep the line visible on spans of any colour. */
    tl_painter_set_colour (painter, theme->background, 0.7);
    cairo_rectangle (painter->cr, tl_painter_snap (painter, flag->x - 1), timeline->lanes.y, 3,
                     height);
    cairo_fill (painter->cr);
    tl_painter_fill (painter, (TlRect){ flag->x, timeline->lanes.y - 2, 1, height + 2 },
                     theme->text);
    tl_painter_fill (painter, flag->rect, theme->text);
    tl_painter_text (painter, TL_FONT_NORMAL, theme->background,
                     tl_markers_get (timeline->scene.markers, flag->position)->name,
                     tl_rect_inset (flag->rect, PADDING, 0), 0);
  }
}

guint32
tl_timeline_pick_marker (const TlTimeline *self, TlFonts *fonts, double x, double y)
{
  g_autoptr (GArray) flags = place_flags (self, fonts);
  guint32 nearest = TL_NONE;
  double distance = REACH;

  for (guint i = 0; i < flags->len; i++) {
    const Flag *flag = &g_array_index (flags, Flag, i);

    if (tl_rect_contains (flag->rect, x, y))
      return flag->position;
    if (fabs (flag->x - x) <= distance) {
      distance = fabs (flag->x - x);
      nearest = flag->position;
    }
  }
  return nearest;
}
