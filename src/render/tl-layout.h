/* Stacks the rows of a scene from top to bottom, as tracks. */
#pragma once

#include "tl-scene.h"

#define TL_HEADING_HEIGHT 22
#define TL_MIN_LANE_HEIGHT 2
#define TL_MAX_LANE_HEIGHT 120

/* In place of a lane height: as high as fills the room, but not too low to hold names. */
#define TL_LANES_AUTOMATIC 0
/* The same, but as low as it takes to show every row. */
#define TL_LANES_FIT (-1)
/* The same, and also as high as it takes to leave no room over. */
#define TL_LANES_FILL (-2)

typedef enum {
  TL_TRACK_ROW,       /* one row, with a strip for each lane */
  TL_TRACK_HEADING,   /* the name of a group whose rows follow */
  TL_TRACK_COLLAPSED, /* a group's name, and its rows in one strip */
  TL_TRACK_MERGED,    /* rows with no room of their own, in one strip */
} TlTrackType;

typedef struct {
  TlTrackType type;
  guint depth;   /* the headings above it */
  guint32 group; /* of a heading, collapsed or not */
  TlSlice rows;  /* part of the layout's order */
  double y;
  double height;
} TlTrack;

typedef struct {
  GArray *tracks;
  guint32 *order;      /* positions in the scope, from the top */
  guint32 *row_tracks; /* by position in the scope */
  guint n_pinned;      /* the first tracks, which do not scroll */
  double pinned_height;
  double height;
  double lane_height;
  double row_gap;
} TlLayout;

/* @room is the height that can be seen at once; @thinnest is the least that a strip may have. */
void tl_layout_init (TlLayout *self, const TlScene *scene, double room, double lane_height,
                     double thinnest);
void tl_layout_clear (TlLayout *self);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (TlLayout, tl_layout_clear)

/* Returns: the first track that ends below @y, or the number of tracks */
guint tl_layout_find (const TlLayout *self, double y);

static inline const TlTrack *
tl_layout_get_track (const TlLayout *self, guint position)
{
  return &g_array_index (self->tracks, TlTrack, position);
}
