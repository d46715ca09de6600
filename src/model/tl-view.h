/* A view: groups, rows, lanes and spans, frozen, and so readable from any thread. */
#pragma once

#include "tl-interner.h"

typedef struct {
  gint64 from;
  gint64 to;
} TlRange;

typedef struct {
  const char *name;
  guint32 parent; /* an earlier group, or TL_NONE */
} TlGroup;

typedef struct {
  const char *name;
  guint32 group;
  guint32 first_lane;
  guint32 n_lanes;
  guint32 clock;
} TlRow;

/* Spans in time order, none overlapping. A view has no empty lane. */
typedef struct {
  guint32 row;
  guint32 level;
  guint32 n_spans;
  const gint64 *starts;
  const gint64 *ends;
  const guint32 *labels;
  const double *values; /* (nullable) */
  const guint32 *tags;  /* (nullable): each span's id, and whether it is open-ended */
} TlLane;

#define TL_TAG_OPEN_ENDED (1U << 31)

typedef struct {
  guint32 name;
  guint32 kind;
} TlLabel;

typedef struct {
  guint32 lane; /* TL_NONE for no span */
  guint32 index;
} TlSpanRef;

#define TL_NO_SPAN ((TlSpanRef){ TL_NONE, 0 })

typedef struct _TlView TlView;

struct _TlView {
  TlViewInfo info;
  TlView *base;     /* (nullable) */
  TlView *marks;    /* (nullable): instants, on the same rows */
  TlView *counters; /* (nullable): a row for each step curve */
  TlView *recorded; /* (nullable): the view that this is a retimed copy of */
  TlRange extent;
  guint64 n_spans;
  guint32 n_clocks; /* 0 if the reader names none: all rows then share one */
  guint32 n_groups;
  guint32 n_rows;
  guint32 n_lanes;
  guint32 n_levels;
  guint32 n_kinds;
  guint32 n_labels;
  guint32 n_links;
  const char **clocks;
  TlGroup *groups;
  TlRow *rows;
  TlLane *lanes; /* by row, then level */
  TlKindInfo *kinds;
  const TlLabel *labels;
  const TlLink *links;
  TlInterner names;

  /*< private >*/
  GStringChunk *strings;
  GArray *columns;
  TlStore *store; /* (nullable); a retimed copy borrows it, and has nothing of its own there */
  guint32 number; /* among the views of a store that is kept */
};

/* Returns: (transfer full): an empty view, for the builder to fill */
TlView *tl_view_new (const TlViewInfo *info);
TlView *tl_view_ref (TlView *self);
void tl_view_unref (TlView *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TlView, tl_view_unref)

/* Returns: (transfer full): an empty column for data of the size of the view that is never kept,
 * such as a retimed copy's. A large one lies in a file of its own. */
TlColumn tl_view_new_column (const TlView *self, GCancellable *cancellable);

/* Returns: (transfer full) (nullable): the name under which the view's store has @what was derived
 * from the view; NULL for a retimed copy, of which nothing is kept */
char *tl_view_name_part (const TlView *self, const char *what);

/* Takes over @column and empties it. Returns: (transfer none): its bytes */
const void *tl_view_adopt_column (TlView *self, TlColumn *column);

/* Returns: (transfer none) (nullable): a copy of @text as UTF-8, which @strings owns */
const char *tl_keep_text (GStringChunk *strings, const char *text);

/* Returns: a copy of @info, of any reader's size, whose text @strings owns */
TlViewInfo tl_view_info_copy (const TlViewInfo *info, GStringChunk *strings);

/* Copies a struct that starts with its size; members that its writer did not know become 0. */
#define TL_COPY_SIZED(to, from) \
  memcpy (memset (to, 0, sizeof *(to)), from, MIN (sizeof *(to), (from)->size))

static inline gint64
tl_range_length (TlRange range)
{
  return range.to - range.from;
}

static inline gboolean
tl_range_equal (TlRange a, TlRange b)
{
  return a.from == b.from && a.to == b.to;
}

static inline gboolean
tl_view_has_dependencies (const TlView *self)
{
  return (self->base != NULL ? self->base : self)->info.has_dependencies;
}

static inline TlRange
tl_view_get_span_range (const TlView *self, TlSpanRef span)
{
  const TlLane *lane = &self->lanes[span.lane];

  return (TlRange){ lane->starts[span.index], lane->ends[span.index] };
}

static inline TlLabel
tl_view_get_span_label (const TlView *self, TlSpanRef span)
{
  return self->labels[self->lanes[span.lane].labels[span.index]];
}

/* Returns: (transfer none): the name, empty for an unnamed span */
static inline const char *
tl_view_get_name (const TlView *self, guint32 name)
{
  return tl_interner_get (&self->names, name);
}

/* Returns: the reader's number for the span, or 0 */
static inline guint32
tl_lane_get_id (const TlLane *lane, guint32 index)
{
  return lane->tags != NULL ? lane->tags[index] & ~TL_TAG_OPEN_ENDED : 0;
}

static inline gboolean
tl_lane_is_open_ended (const TlLane *lane, guint32 index)
{
  return lane->tags != NULL && lane->tags[index] & TL_TAG_OPEN_ENDED;
}

/* Returns: the span's value, or its length where the view has no values */
static inline double
tl_lane_get_measure (const TlLane *lane, guint32 index)
{
  return lane->values != NULL ? lane->values[index]
                              : (double) (lane->ends[index] - lane->starts[index]);
}
