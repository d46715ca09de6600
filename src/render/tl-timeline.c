#include "tl-timeline-private.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#include "tl-axis.h"
#include "tl-zoom.h"

#define LOAD_WIDTH 176
#define MARGIN 8
#define INDENT 12
#define MAX_NAME_WIDTH 220
#define NAME_HEIGHT 10.5

/* Lanes times pixels: what one frame has time for. */
#define FRAME_BUDGET 200000

static guint
get_depth (const TlView *view, guint32 group)
{
  return group == TL_NONE ? 0 : 1 + get_depth (view, view->groups[group].parent);
}

double
tl_timeline_measure_names (const TlView *view, TlFonts *fonts)
{
  double width = 0;
  gsize longest = 0;

  /* Measuring only names that are nearly as long as the longest so far spares most of the work. */
  for (guint32 i = view->n_rows; i-- > 0;) {
    const TlRow *row = &view->rows[i];
    gsize length = strlen (row->name);

    if (length > longest || (view->n_rows < 1000 && length + 4 > longest))
      width = MAX (width, tl_fonts_measure (fonts, TL_FONT_NORMAL, row->name) +
                              INDENT * MAX (get_depth (view, row->group), 1));
    longest = MAX (longest, length);
  }
  for (guint32 i = 0; i < view->n_groups; i += 1 + view->n_groups / 1000)
    width = MAX (width, tl_fonts_measure (fonts, TL_FONT_BOLD, view->groups[i].name) +
                            INDENT * get_depth (view, i));
  return MIN (width, MAX_NAME_WIDTH) + 2 * MARGIN + 2;
}

double
tl_timeline_get_load_width (double width)
{
  return round (MIN (LOAD_WIDTH, width / 5));
}

static void
divide_sections (TlTimeline *self, double scroll)
{
  const TlLayout *layout = &self->layout;
  TlRect body = { self->rect.x, self->lanes.y, self->rect.width, self->lanes.height };
  double pinned = layout->pinned_height;

  scroll = MAX (MIN (scroll, layout->height - body.height), 0);
  self->sections[0] =
      (TlSection){ { 0, layout->n_pinned }, { body.x, body.y, body.width, pinned }, body.y };
  self->sections[1] = (TlSection){
    { tl_layout_find (layout, scroll + pinned),
      MIN (tl_layout_find (layout, scroll + body.height) + 1, layout->tracks->len) },
    { body.x, body.y + pinned, body.width, body.height - pinned },
    body.y - scroll,
  };
}

TlTimeline *
tl_timeline_new (const TlScene *scene, const TlTimelineOptions *options)
{
  TlTimeline *self = g_atomic_rc_box_new0 (TlTimeline);
  TlRect rect = options->rect;
  double y = rect.y + tl_timeline_get_head_height (scene);
  double height = MAX (rect.height - tl_timeline_get_head_height (scene), 1);
  double names = round (MIN (options->name_width, rect.width / 3));
  double load = !options->show_load   ? MARGIN
                : options->show_lanes ? tl_timeline_get_load_width (rect.width)
                                      : rect.width - names;

  self->scene = tl_scene_copy (scene);
  self->rect = rect;
  self->in_figure = options->in_figure;
  self->names = (TlRect){ rect.x, y, names, height };
  self->lanes = (TlRect){ rect.x + names, y, floor (rect.width - names - load), height };
  self->load = (TlRect){ tl_rect_right (self->lanes), y, options->show_load ? load : 0, height };
  tl_layout_init (&self->layout, scene, height, options->lane_height, options->thinnest);
  divide_sections (self, options->scroll);
  tl_arrows_place (self);
  return self;
}

TlTimeline *
tl_timeline_ref (TlTimeline *self)
{
  return g_atomic_rc_box_acquire (self);
}

static void
finalize (gpointer data)
{
  TlTimeline *self = data;

  tl_scene_clear (&self->scene);
  tl_layout_clear (&self->layout);
  g_array_unref (self->arrows);
}

void
tl_timeline_unref (TlTimeline *self)
{
  g_atomic_rc_box_release_full (self, finalize);
}

double
tl_timeline_get_x (const TlTimeline *self, gint64 time)
{
  TlRange window = self->scene.window;

  return self->lanes.x + self->lanes.width * (double) (time - window.from) /
                             (double) MAX (tl_range_length (window), 1);
}

gint64
tl_timeline_get_time (const TlTimeline *self, double x)
{
  return tl_zoom_get_time (self->scene.window, (x - self->lanes.x) / MAX (self->lanes.width, 1));
}

TlBand
tl_track_get_band (const TlTrack *track, const TlLayout *layout, guint32 nth)
{
  /* A low row of one lane needs all its height for names. */
  gboolean is_tight = layout->lane_height < 14 && track->height < 2 * layout->lane_height;
  double lane_gap = layout->lane_height >= 6 && !is_tight ? 1 : 0;

  /* Between very low rows, gaps of less than a pixel would come out as stripes. */
  if (track->type == TL_TRACK_ROW && layout->lane_height < 5)
    return (TlBand){ track->y + nth * layout->lane_height, layout->lane_height + layout->row_gap };
  if (track->type == TL_TRACK_ROW)
    return (TlBand){ track->y + (layout->row_gap + lane_gap) / 2 + nth * layout->lane_height,
                     layout->lane_height - lane_gap };
  if (track->type == TL_TRACK_MERGED)
    return (TlBand){ track->y, track->height, TRUE };
  return (TlBand){ track->y + 3, track->height - 6, TRUE };
}

static void
add_band (TlBands *self, TlBand band, const TlSection *section, guint32 first_lane)
{
  band.y += section->shift;
  band.lanes = (TlSlice){ first_lane, self->lanes->len };
  if (band.lanes.first < band.lanes.last && band.y < tl_rect_bottom (section->rect) &&
      band.y + band.height > section->rect.y)
    g_array_append_val (self->bands, band);
  else
    g_array_set_size (self->lanes, first_lane);
}

static void
add_track_bands (TlBands *self, const TlTimeline *timeline, const TlSection *section,
                 const TlTrack *track, guint max_merged)
{
  const TlScope *scope = timeline->scene.scope;
  const guint32 *positions = timeline->layout.order + track->rows.first;
  guint64 n_rows = track->rows.last - track->rows.first;
  TlBand band = tl_track_get_band (track, &timeline->layout, 0);
  guint32 first_lane = self->lanes->len;

  if (track->type == TL_TRACK_ROW) {
    TlSlice lanes = tl_scope_get_row_lanes (scope, positions[0]);

    for (guint32 i = lanes.first; i < lanes.last; i++) {
      band = tl_track_get_band (track, &timeline->layout, i - lanes.first);
      band.n_rows = 1;
      g_array_append_val (self->lanes, scope->lanes[i]);
      add_band (self, band, section, self->lanes->len - 1);
    }
  } else if (track->type != TL_TRACK_HEADING) {
    band.n_rows = MIN (n_rows, max_merged);
    for (guint32 i = 0; i < band.n_rows; i++) {
      TlSlice lanes = tl_scope_get_row_lanes (scope, positions[i * n_rows / band.n_rows]);

      if (lanes.first < lanes.last)
        g_array_append_val (self->lanes, scope->lanes[lanes.first]);
    }
    add_band (self, band, section, first_lane);
  }
}

void
tl_bands_init (TlBands *self, const TlTimeline *timeline, const TlSection *section,
               guint max_merged)
{
  self->bands = g_array_new (FALSE, FALSE, sizeof (TlBand));
  self->lanes = g_array_new (FALSE, FALSE, sizeof (guint32));
  for (guint i = section->tracks.first; i < section->tracks.last; i++)
    add_track_bands (self, timeline, section, tl_layout_get_track (&timeline->layout, i),
                     max_merged);
}

void
tl_bands_clear (TlBands *self)
{
  g_clear_pointer (&self->bands, g_array_unref);
  g_clear_pointer (&self->lanes, g_array_unref);
}

static void
paint_heading (const TlTimeline *self, TlPainter *painter, const TlTrack *track, TlRect label)
{
  const TlView *view = self->scene.scope->view;
  gboolean open = track->type == TL_TRACK_HEADING;
  double middle = label.y + label.height / 2;
  cairo_t *cr = painter->cr;

  tl_painter_fill (painter,
                   (TlRect){ self->rect.x, label.y + 1, self->rect.width, label.height - 2 },
                   painter->theme->band);
  tl_painter_set_colour (painter, painter->theme->dim_text, 1);
  cairo_move_to (cr, label.x + (open ? 0 : 2), middle - (open ? 2 : 4));
  cairo_rel_line_to (cr, open ? 8 : 0, open ? 0 : 8);
  cairo_rel_line_to (cr, open ? -4 : 5, open ? 5 : -4);
  cairo_fill (cr);

  label.x += INDENT;
  label.width -= INDENT;
  tl_painter_text (painter, TL_FONT_BOLD, painter->theme->text, view->groups[track->group].name,
                   label, 0);
  if (open && self->lanes.width > 0)
    tl_painter_text (
        painter, TL_FONT_SMALL, painter->theme->dim_text,
        tl_format_noun (view->info.row_noun, track->rows.last - track->rows.first).text,
        (TlRect){ self->lanes.x + 2, label.y, self->lanes.width, label.height }, 0);
}

gboolean
tl_timeline_place_caption (const TlTimeline *self, const TlSection *section, const TlTrack *track,
                           double *free_from, TlRect *rect)
{
  double top = track->y + section->shift;
  double height =
      MIN (track->height, MAX (self->layout.lane_height + self->layout.row_gap, NAME_HEIGHT + 3));
  gboolean too_low = track->height < NAME_HEIGHT;
  gboolean before_heading = FALSE;

  rect->height = track->group != TL_NONE ? track->height : MAX (height, NAME_HEIGHT);
  /* A tall row keeps its name in sight as it scrolls away. */
  rect->y = MAX (top, MIN (section->rect.y, top + track->height - rect->height));

  if (too_low) {
    guint covered = tl_layout_find (&self->layout, track->y + NAME_HEIGHT - 2);

    before_heading = covered < self->layout.tracks->len &&
                     tl_layout_get_track (&self->layout, covered)->group != TL_NONE;
  }
  if ((track->group == TL_NONE && rect->y < *free_from) ||
      (too_low && (before_heading || tl_rect_bottom (*rect) > tl_rect_bottom (section->rect))))
    return FALSE;
  *free_from = too_low ? top + NAME_HEIGHT + 1 : top;
  return TRUE;
}

static void
paint_names (const TlTimeline *self, TlPainter *painter, const TlSection *section)
{
  const TlScope *scope = self->scene.scope;
  double free_from = -G_MAXDOUBLE;

  for (guint i = section->tracks.first; i < section->tracks.last; i++) {
    const TlTrack *track = tl_layout_get_track (&self->layout, i);
    guint32 row = scope->rows[self->layout.order[track->rows.first]];
    double indent =
        MARGIN + INDENT * (track->group != TL_NONE ? track->depth : MAX (track->depth, 1));
    TlRect label = { self->names.x + indent, 0, self->names.width - indent - MARGIN / 2.0 };

    if (track->type == TL_TRACK_ROW && track->height >= 8 && i + 1 < self->layout.tracks->len &&
        track[1].type == TL_TRACK_ROW)
      tl_painter_fill (painter,
                       (TlRect){ self->rect.x, track[1].y + section->shift - 0.5,
                                 tl_rect_right (self->lanes) - self->rect.x, 0 },
                       painter->theme->grid);
    if (!tl_timeline_place_caption (self, section, track, &free_from, &label))
      continue;

    if (track->group != TL_NONE) {
      paint_heading (self, painter, track, label);
      continue;
    }
    tl_painter_row_name (painter, tl_font_for_height (label.height), painter->theme->text,
                         scope->view->rows[row].name, label, 0);
    if (tl_flags_get (self->scene.pinned, row))
      tl_painter_fill (painter,
                       (TlRect){ self->names.x + MARGIN, label.y + label.height / 2 - 3, 6, 6 },
                       painter->theme->accent);
  }
}

/* Lets every other band stand for the next one too. */
static void
halve_bands (GArray *bands)
{
  for (guint i = 0; i < bands->len; i += 2) {
    TlBand band = g_array_index (bands, TlBand, i);

    band.height *= 2;
    g_array_index (bands, TlBand, i / 2) = band;
  }
  g_array_set_size (bands, (bands->len + 1) / 2);
}

static void
paint_section (const TlTimeline *self, TlPainter *painter, const TlSection *section)
{
  double pixels = self->lanes.width * painter->scale;
  g_auto (TlBands) bands = { NULL };
  guint coarseness = 1;

  tl_bands_init (&bands, self, section, G_MAXUINT);
  if (painter->may_draft && bands.lanes->len * MAX (pixels, 200) > FRAME_BUDGET * painter->scale) {
    guint max_merged = MAX (64 / bands.bands->len, 1);

    tl_bands_clear (&bands);
    tl_bands_init (&bands, self, section, max_merged);
    coarseness = (guint) (2 * bands.lanes->len * pixels / FRAME_BUDGET) + 1;
    if (self->layout.lane_height < TL_MIN_LANE_HEIGHT)
      halve_bands (bands.bands);
    painter->drafted = TRUE;
  }

  tl_painter_clip (painter, section->rect);
  paint_names (self, painter, section);
  if (self->lanes.width >= 1) {
    tl_paint_lanes (self, painter, &bands, coarseness);
    tl_marks_paint (self, painter, section);
  }
  if (self->load.width > 0)
    tl_paint_load (self, painter, section, &bands);
  cairo_restore (painter->cr);
}

static void
paint_ruler (const TlTimeline *self, TlPainter *painter)
{
  TlRect ruler = { self->lanes.x, self->rect.y + TL_RULER_HEIGHT - TL_AXIS_HEIGHT,
                   self->lanes.width, TL_AXIS_HEIGHT };
  g_autoptr (GArray) ticks = tl_axis_place_times (painter, ruler, self->scene.window,
                                                  self->scene.scope->view->extent.from);
  double height = MIN (self->lanes.height, self->layout.height);

  for (guint i = 0; i < ticks->len; i++)
    tl_painter_fill (painter,
                     (TlRect){ MIN (g_array_index (ticks, TlTick, i).x, tl_rect_right (ruler) - 1),
                               self->lanes.y, 1, height },
                     painter->theme->grid);
  tl_axis_paint (painter, ruler, ticks, FALSE);
}

/* @align runs from 0 (left) to 1 (right), along the foot of the lanes. */
static void
paint_note (const TlTimeline *self, TlPainter *painter, const char *note, double room, double align)
{
  double width = MIN (tl_fonts_measure (painter->fonts, TL_FONT_SMALL, note) + 2 * MARGIN, room);
  TlRect rect = { self->lanes.x + (self->lanes.width - width) * align,
                  tl_rect_bottom (self->lanes) - (self->in_figure ? 0 : TL_NOTE_HEIGHT), width,
                  TL_NOTE_HEIGHT };

  if (!self->in_figure)
    tl_painter_fill (painter, rect, painter->theme->band);
  tl_painter_text (painter, TL_FONT_SMALL, painter->theme->dim_text, note, rect, 0.5);
}

static gboolean
drops_levels (const TlTimeline *self)
{
  const TlScope *scope = self->scene.scope;

  if (self->layout.tracks->len == 0 ||
      tl_layout_get_track (&self->layout, 0)->type != TL_TRACK_MERGED)
    return FALSE;
  for (guint32 i = 0; i < scope->n_rows; i++)
    if (scope->first_lanes[i + 1] - scope->first_lanes[i] > 1)
      return TRUE;
  return FALSE;
}

gboolean
tl_timeline_has_notes (const TlTimeline *self)
{
  return self->arrows_sampled || (self->lanes.width >= 1 && drops_levels (self));
}

void
tl_timeline_paint (const TlTimeline *self, TlPainter *painter)
{
  const TlSection *pinned = &self->sections[0];
  TlRect heading = { self->load.x + MARGIN, self->rect.y + TL_RULER_HEIGHT - TL_AXIS_HEIGHT,
                     self->load.width - 2 * MARGIN, TL_AXIS_HEIGHT - 4 };
  gboolean lacks_levels = self->lanes.width >= 1 && drops_levels (self);
  double note_room = self->lanes.width / (lacks_levels && self->arrows_sampled ? 2 : 1);

  if (self->lanes.width >= 1)
    paint_ruler (self, painter);
  if (heading.width > 0) {
    tl_painter_text (painter, TL_FONT_NORMAL, painter->theme->dim_text, _ ("Load"), heading, 0);
    if (tl_timeline_shows_busy (self))
      tl_painter_text (painter, TL_FONT_NORMAL, painter->theme->dim_text, _ ("Busy"), heading, 1);
    tl_painter_fill (painter,
                     (TlRect){ heading.x, self->rect.y + TL_RULER_HEIGHT - 1, heading.width, 1 },
                     painter->theme->axis);
  }

  paint_section (self, painter, &self->sections[1]);
  if (pinned->tracks.last > 0) {
    paint_section (self, painter, pinned);
    tl_painter_fill (
        painter, (TlRect){ self->rect.x, tl_rect_bottom (pinned->rect) - 1, self->rect.width, 1 },
        painter->theme->axis);
  }
  tl_arrows_paint (self, painter);
  if (self->scene.markers != NULL && self->lanes.width >= 1)
    tl_paint_markers (self, painter);
  if (self->arrows_sampled)
    paint_note (self, painter,
                self->in_figure ? _ ("Arrows are a sample")
                                : _ ("Arrows are a sample; zoom in for all"),
                note_room, 1);
  if (lacks_levels)
    paint_note (self, painter, _ ("Only the outermost level fits"), note_room, 0);
  if (self->layout.tracks->len == 0)
    tl_painter_text (painter, TL_FONT_NORMAL, painter->theme->dim_text,
                     self->scene.scope->view->n_rows > 0 ? _ ("The filter hides every row")
                                                         : _ ("Nothing was recorded"),
                     self->lanes, 0.5);
}
