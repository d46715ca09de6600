/* Which colour each span has and whether a highlight dims it, and the same for each node of the
 * index, so that a crowded pixel needs no scan. Colours are numbers here; a palette gives them
 * their looks. Frozen. */
#pragma once

#include "tl-colour-order.h"
#include "tl-span-set.h"

typedef enum {
  TL_COLOUR_BY_KIND, /* on a view with a measure, this is its gradient */
  TL_COLOUR_BY_NAME,
  TL_COLOUR_BY_ROW,
} TlColourBy;

/* “kind”, “name” and “row”, then NULL. */
extern const char *const tl_colour_by_ids[];

static inline TlColourBy
tl_colour_by_default (const TlView *view)
{
  return view->info.colour_by_name ? TL_COLOUR_BY_NAME : TL_COLOUR_BY_KIND;
}

/* The spans that stand out: those that meet every condition given. */
typedef struct {
  char *text;             /* (nullable): part of the name, in any case */
  guint32 kind;           /* or TL_NONE */
  guint32 name;           /* or TL_NONE */
  guint32 row;            /* or TL_NONE */
  guint32 more_rows;      /* how many of the rows after that one count too */
  guint32 chain;          /* 0, or a span's id: it, all it waits for and all that waits for it */
  double low;             /* the measure is at least this, */
  double high;            /* and less than this */
  const char *whole_name; /* (nullable): interned; unlike @name, it holds for any view */
  gboolean on_path;       /* they are on the critical path, which the context must bring */
} TlHighlight;

#define TL_NO_HIGHLIGHT \
  ((TlHighlight){ NULL, TL_NONE, TL_NONE, TL_NONE, 0, 0, -G_MAXDOUBLE, G_MAXDOUBLE })

/* A key is a colour times two, plus this if the span is dimmed. */
#define TL_KEY_DIMMED 1U

/* A node's key is the one with the most time; any that is not dimmed goes before those that are. */
typedef struct {
  guint32 key;
  float amount; /* that key's time or, on a gradient, the node's time-weighted mean */
} TlShade;

/* What a shading takes from beyond its own view. */
typedef struct {
  TlSpanSet *path; /* (nullable) */
  TlIndex *model;  /* (nullable): another run, whose colours it takes for the same names */
} TlShadingContext;

typedef struct {
  TlIndex *index;
  TlIndex *model; /* (nullable) */
  TlColourBy colour_by;
  TlHighlight highlight;
  TlSpanSet *members; /* (nullable): the highlighted chain or path */
  gboolean gradient;
  double low; /* the ends of the gradient, which leave out the most extreme values */
  double high;
  guint32 n_keys;
  guint32 *label_keys;
  TlTally names; /* when colouring by name: those with spans, by time */
  guint8 *name_colours;
  guint8 *kind_colours; /* for kinds that bring none of their own */
  guint32 *matches;     /* by lane: the spans that are not dimmed */
  gsize *first_shades;  /* by lane */
  TlColumn shades;
} TlShading;

/* Returns: the conditions that mean the same in any view. The text is borrowed. */
TlHighlight tl_highlight_generalise (const TlHighlight *self);

gboolean tl_highlight_is_set (const TlHighlight *self);
gboolean tl_highlight_equal (const TlHighlight *a, const TlHighlight *b);

/* Scans the view on all cores, and blocks. The cache keeps those without a highlight.
 * @highlight: (nullable). Returns: (transfer full) */
TlShading *tl_shading_new (TlIndex *index, TlColourBy colour_by, const TlHighlight *highlight,
                           GCancellable *cancellable, GError **error);
TlShading *tl_shading_new_in_context (TlIndex *index, TlColourBy colour_by,
                                      const TlHighlight *highlight, const TlShadingContext *context,
                                      GCancellable *cancellable, GError **error);
TlShading *tl_shading_ref (TlShading *self);
void tl_shading_unref (TlShading *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TlShading, tl_shading_unref)

/* Returns: (transfer none): a shade for each node of the lane's tree */
static inline const TlShade *
tl_shading_get_shades (const TlShading *self, guint32 lane)
{
  return (const TlShade *) self->shades.data + self->first_shades[lane];
}

/* What one lane's keys depend on, gathered for a loop over its spans. */
typedef struct {
  const TlLane *lane;
  const guint32 *label_keys;
  guint32 row_key;
  const TlHighlight *range; /* NULL unless the measure matters */
  const guint8 *members;    /* (nullable): a bit for each span */
} TlLaneKeys;

TlLaneKeys tl_shading_get_lane_keys (const TlShading *self, guint32 lane);

static inline guint32
tl_lane_keys_get (const TlLaneKeys *self, guint32 index)
{
  guint32 key = self->label_keys[self->lane->labels[index]] | self->row_key;

  if (self->range != NULL) {
    double measure = tl_lane_get_measure (self->lane, index);

    key |= measure < self->range->low || measure >= self->range->high;
  }
  if (self->members != NULL)
    key |= !tl_bits_get (self->members, index);
  return key;
}

static inline guint32
tl_shading_get_key (const TlShading *self, TlSpanRef span)
{
  TlLaneKeys keys = tl_shading_get_lane_keys (self, span.lane);

  return tl_lane_keys_get (&keys, span.index);
}
