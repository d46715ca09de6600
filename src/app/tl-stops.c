#include "tl-stops.h"

#include <math.h>

/* Going up or down keeps to its column, unless that is much further. */
#define SIDEWAYS_COST 4
#define SAME_HEIGHT 0.01

#define CAPTION_PADDING 6
#define CAPTION_GAP 8

static void
scan (const TlStops *self, guint from, int step, guint *stop)
{
  TlRect rect;

  while (from < self->count && !self->locate (self->data, from, &rect))
    from += step;
  if (from < self->count)
    *stop = from;
}

static void
move_vertically (const TlStops *self, int direction, guint *stop)
{
  double least = G_MAXDOUBLE;
  TlRect from;
  TlRect to;

  if (*stop >= self->count || !self->locate (self->data, *stop, &from))
    return;
  for (guint i = 0; i < self->count; i++) {
    if (self->locate (self->data, i, &to)) {
      double ahead = (to.y + to.height / 2 - from.y - from.height / 2) * direction;
      double aside = MIN (fabs (to.x - from.x), fabs (tl_rect_right (to) - tl_rect_right (from)));

      if (ahead > SAME_HEIGHT && ahead + SIDEWAYS_COST * aside < least) {
        least = ahead + SIDEWAYS_COST * aside;
        *stop = i;
      }
    }
  }
}

gboolean
tl_stops_move (const TlStops *self, guint key, guint *stop)
{
  if (key == GDK_KEY_Left)
    scan (self, *stop - 1, -1, stop);
  else if (key == GDK_KEY_Right)
    scan (self, *stop + 1, 1, stop);
  else if (key == GDK_KEY_Home)
    scan (self, 0, 1, stop);
  else if (key == GDK_KEY_End)
    scan (self, self->count - 1, -1, stop);
  else if (key == GDK_KEY_Up || key == GDK_KEY_Down)
    move_vertically (self, key == GDK_KEY_Up ? -1 : 1, stop);
  else
    return FALSE;
  return TRUE;
}

void
tl_stops_settle (const TlStops *self, guint *stop)
{
  TlRect rect;

  if (*stop >= self->count || !self->locate (self->data, *stop, &rect))
    scan (self, 0, 1, stop);
}

static char *
join_lines (const char *text, const char *separator)
{
  g_auto (GStrv) lines = g_strsplit (text, "\n", -1);

  return g_strjoinv (separator, lines);
}

/* Sets @text within @room, on fewer lines if the pane is too low for them all. Returns: its size */
static TlRect
fit_caption (PangoLayout *layout, const char *text, TlRect room)
{
  int width;
  int height;

  pango_layout_set_wrap (layout, PANGO_WRAP_WORD_CHAR);
  pango_layout_set_width (layout, pango_units_from_double (room.width - 2 * CAPTION_PADDING));
  pango_layout_set_text (layout, text, -1);
  pango_layout_get_pixel_size (layout, &width, &height);
  if (height + 2 * CAPTION_PADDING > room.height) {
    g_autofree char *line = join_lines (text, " · ");

    pango_layout_set_text (layout, line, -1);
    pango_layout_get_pixel_size (layout, &width, &height);
  }
  return (TlRect){ 0, 0, width + 2 * CAPTION_PADDING, height + 2 * CAPTION_PADDING };
}

static void
snapshot_caption (GtkSnapshot *snapshot, GtkWidget *widget, const TlTheme *theme, TlRect stop,
                  const char *text)
{
  g_autoptr (PangoLayout) layout = gtk_widget_create_pango_layout (widget, NULL);
  TlRect room = { 0, 0, gtk_widget_get_width (widget), gtk_widget_get_height (widget) };
  double right = room.width - tl_rect_right (stop);
  GdkRGBA ink = tl_colour_to_rgba (theme->background, 1);
  TlRect box = fit_caption (
      layout, text,
      (TlRect){ 0, 0, MAX (MAX (stop.x, right) - CAPTION_GAP, room.width / 2), room.height });

  box.x = right >= box.width + CAPTION_GAP || right >= stop.x ? tl_rect_right (stop) + CAPTION_GAP
                                                              : stop.x - CAPTION_GAP - box.width;
  box.x = round (MAX (MIN (box.x, room.width - box.width), 0));
  box.y = round (MAX (MIN (stop.y + (stop.height - box.height) / 2, room.height - box.height), 0));
  tl_snapshot_fill (snapshot, box, theme->text, 1);
  gtk_snapshot_translate (snapshot,
                          &GRAPHENE_POINT_INIT (box.x + CAPTION_PADDING, box.y + CAPTION_PADDING));
  gtk_snapshot_append_layout (snapshot, layout, &ink);
}

void
tl_snapshot_stop (GtkSnapshot *snapshot, GtkWidget *widget, const TlTheme *theme, double zoom,
                  TlRect rect, const char *text)
{
  /* On a heat map, either colour alone could be that of the cells around. */
  tl_snapshot_outline (snapshot, rect, theme->background, 3);
  tl_snapshot_outline (snapshot, rect, theme->accent, 2);
  if (text == NULL)
    return;
  gtk_snapshot_save (snapshot);
  gtk_snapshot_scale (snapshot, (float) (1 / zoom), (float) (1 / zoom));
  snapshot_caption (snapshot, widget, theme, tl_rect_scale (rect, zoom), text);
  gtk_snapshot_restore (snapshot);
}

void
tl_widget_describe (gpointer widget, const char *text)
{
  g_autofree char *line = join_lines (text != NULL ? text : "", ", ");

  gtk_accessible_update_property (widget, GTK_ACCESSIBLE_PROPERTY_DESCRIPTION, line, -1);
}
