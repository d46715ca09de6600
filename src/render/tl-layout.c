#include "tl-layout.h"

#include <math.h>

#define MIN_AUTOMATIC_HEIGHT 10
#define MAX_AUTOMATIC_HEIGHT 44

/* The gap between rows, as a share of a lane's height. */
#define ROW_GAP 0.16

static guint32
order_rows (TlLayout *self, const TlScene *scene)
{
  const TlScope *scope = scene->scope;
  g_auto (TlTally) loads = tl_tally_new (scope->n_rows);
  guint32 n_pinned = 0;
  guint32 n_placed;

  for (guint32 i = 0; i < scope->n_rows; i++)
    tl_tally_add (&loads, i,
                  scene->by_load ? tl_index_get_busy (scope->index, scope->rows[i], scene->window)
                                 : 0);
  if (scene->by_load)
    tl_tally_sort (&loads);

  for (guint32 i = 0; i < scope->n_rows && scene->pinned != NULL; i++)
    if (tl_flags_get (scene->pinned, scope->rows[loads.used[i]]))
      self->order[n_pinned++] = loads.used[i];
  n_placed = n_pinned;
  for (guint32 i = 0; i < scope->n_rows; i++)
    if (!tl_flags_get (scene->pinned, scope->rows[loads.used[i]]))
      self->order[n_placed++] = loads.used[i];
  return n_pinned;
}

static void
add_track (TlLayout *self, TlTrackType type, guint depth, guint32 group, TlSlice rows)
{
  g_array_append_vals (self->tracks, &(TlTrack){ type, depth, group, rows }, 1);
}

/* Returns: the child of @parent that holds the row at @place in the order, or TL_NONE */
static guint32
find_subgroup (const TlLayout *self, const TlScope *scope, guint32 place, guint32 parent)
{
  const TlView *view = scope->view;
  guint32 child = TL_NONE;

  for (guint32 group = view->rows[scope->rows[self->order[place]]].group; group != parent;
       group = view->groups[group].parent)
    child = group;
  return child;
}

static void
add_rows (TlLayout *self, const TlScene *scene, TlSlice rows, gboolean grouped, guint32 parent,
          guint depth)
{
  for (TlSlice run = { rows.first }; run.first < rows.last; run.first = run.last) {
    guint32 group = grouped ? find_subgroup (self, scene->scope, run.first, parent) : TL_NONE;

    run.last = run.first + 1;
    while (group != TL_NONE && run.last < rows.last &&
           find_subgroup (self, scene->scope, run.last, parent) == group)
      run.last++;

    if (group == TL_NONE) {
      add_track (self, TL_TRACK_ROW, depth, TL_NONE, run);
    } else if (tl_flags_get (scene->collapsed, group)) {
      add_track (self, TL_TRACK_COLLAPSED, depth, group, run);
    } else {
      add_track (self, TL_TRACK_HEADING, depth, group, run);
      add_rows (self, scene, run, TRUE, group, depth + 1);
    }
  }
}

static guint32
count_lanes (const TlLayout *self, const TlScope *scope, const TlTrack *track)
{
  TlSlice lanes = tl_scope_get_row_lanes (scope, self->order[track->rows.first]);

  return MAX (lanes.last - lanes.first, 1);
}

/* Returns: the lane height at which the tracks fill @room; @headings gets the height of those */
static double
fill_room (const TlLayout *self, const TlScope *scope, double room, double *headings)
{
  double lanes = 0;

  *headings = 0;
  for (guint i = 0; i < self->tracks->len; i++) {
    const TlTrack *track = tl_layout_get_track (self, i);

    if (track->type == TL_TRACK_ROW)
      lanes += count_lanes (self, scope, track) + ROW_GAP;
    else
      *headings += TL_HEADING_HEIGHT;
  }
  return lanes > 0 ? (room - *headings) / lanes : MAX_AUTOMATIC_HEIGHT;
}

static void
merge_rows (TlLayout *self, guint32 n_rows, double room, double thinnest)
{
  guint64 n_tracks = CLAMP (floor (room / thinnest), 1, n_rows);

  g_array_set_size (self->tracks, 0);
  for (guint64 i = 0; i < n_tracks; i++)
    add_track (self, TL_TRACK_MERGED, 0, TL_NONE,
               (TlSlice){ i * n_rows / n_tracks, (i + 1) * n_rows / n_tracks });
  self->lane_height = room / (double) n_tracks;
}

/* Gives up the headings first, then the lanes within rows, and last a strip for each row. */
static void
fit_rows (TlLayout *self, const TlScene *scene, double room, double thinnest)
{
  const TlScope *scope = scene->scope;
  double headings;

  self->lane_height = fill_room (self, scope, room, &headings);
  if (headings > room || (headings > room / 4 && self->lane_height < MIN_AUTOMATIC_HEIGHT) ||
      self->lane_height < TL_MIN_LANE_HEIGHT) {
    g_array_set_size (self->tracks, 0);
    add_rows (self, scene, (TlSlice){ 0, scope->n_rows }, FALSE, TL_NONE, 0);
    self->lane_height = fill_room (self, scope, room, &headings);
  }
  if (self->lane_height < TL_MIN_LANE_HEIGHT)
    merge_rows (self, scope->n_rows, room, thinnest);
}

static void
stack_tracks (TlLayout *self, const TlScope *scope, guint32 n_pinned_rows)
{
  for (guint i = 0; i < self->tracks->len; i++) {
    TlTrack *track = &g_array_index (self->tracks, TlTrack, i);

    track->y = self->height;
    track->height = track->type == TL_TRACK_ROW
                        ? count_lanes (self, scope, track) * self->lane_height + self->row_gap
                    : track->type == TL_TRACK_MERGED ? self->lane_height
                                                     : TL_HEADING_HEIGHT;
    self->height += track->height;

    for (guint32 place = track->rows.first;
         place < track->rows.last && track->type != TL_TRACK_HEADING; place++)
      self->row_tracks[self->order[place]] = i;
    if (track->rows.last <= n_pinned_rows) {
      self->n_pinned = i + 1;
      self->pinned_height = self->height;
    }
  }
}

void
tl_layout_init (TlLayout *self, const TlScene *scene, double room, double lane_height,
                double thinnest)
{
  const TlScope *scope = scene->scope;
  guint32 n_pinned;
  double headings;

  *self = (TlLayout){
    .tracks = g_array_sized_new (FALSE, FALSE, sizeof (TlTrack), scope->n_rows),
    .order = g_new0 (guint32, scope->n_rows),
    .row_tracks = g_new (guint32, scope->n_rows),
    .lane_height = lane_height,
  };
  n_pinned = order_rows (self, scene);
  add_rows (self, scene, (TlSlice){ 0, n_pinned }, FALSE, TL_NONE, 0);
  add_rows (self, scene, (TlSlice){ n_pinned, scope->n_rows }, !scene->by_load, TL_NONE, 0);

  if (lane_height == TL_LANES_FIT || lane_height == TL_LANES_FILL) {
    fit_rows (self, scene, MAX (room, 1), thinnest);
  } else if (lane_height == TL_LANES_AUTOMATIC) {
    self->lane_height = fill_room (self, scope, room, &headings);
    /* What has to scroll anyway may as well be easy to read. */
    if (self->lane_height < MIN_AUTOMATIC_HEIGHT)
      self->lane_height = 16;
  }
  if (lane_height == TL_LANES_FIT || lane_height == TL_LANES_AUTOMATIC)
    self->lane_height = MIN (self->lane_height, MAX_AUTOMATIC_HEIGHT);
  self->row_gap = self->lane_height * ROW_GAP;
  stack_tracks (self, scope, n_pinned);

  /* So many pins that they would crowd out the rest scroll with it. */
  if (self->pinned_height > room * 2 / 3) {
    self->n_pinned = 0;
    self->pinned_height = 0;
  }
}

void
tl_layout_clear (TlLayout *self)
{
  g_clear_pointer (&self->tracks, g_array_unref);
  g_clear_pointer (&self->order, g_free);
  g_clear_pointer (&self->row_tracks, g_free);
}

guint
tl_layout_find (const TlLayout *self, double y)
{
  guint low = 0;
  guint high = self->tracks->len;

  while (low < high) {
    guint middle = (low + high) / 2;
    const TlTrack *track = tl_layout_get_track (self, middle);

    if (track->y + track->height <= y)
      low = middle + 1;
    else
      high = middle;
  }
  return low;
}
