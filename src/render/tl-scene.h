/* All that decides how one view looks. Its parts are frozen, so a copy can go to another thread. */
#pragma once

#include "tl-markers.h"
#include "tl-palette.h"
#include "tl-segments.h"

/* Which of their times links are drawn between. */
typedef enum {
  TL_LINKS_LOGICAL,
  TL_LINKS_PHYSICAL,
  TL_LINKS_NONE,
} TlLinkTimes;

/* “logical”, “physical” and “none”, then NULL. */
extern const char *const tl_link_times_ids[];

typedef struct {
  TlScope *scope;
  TlPalette *palette;
  TlRange window;
  GArray *segments;  /* (nullable): TlSegment, drawn in place of the spans */
  GBytes *collapsed; /* (nullable): a flag for each group */
  GBytes *pinned;    /* (nullable): a flag for each row */
  gboolean by_load;  /* the busiest rows first, without groups */
  TlLinkTimes link_times;
  GArray *markers; /* (nullable): TlMarker */
} TlScene;

/* Returns: (transfer full): to free with tl_scene_clear() */
TlScene tl_scene_copy (const TlScene *self);
void tl_scene_clear (TlScene *self);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (TlScene, tl_scene_clear)

/* Returns: (transfer full): @count flags to change, as @flags (nullable) has them */
guint8 *tl_flags_copy (GBytes *flags, guint32 count);

/* Replaces @flags with the @count in @changed, which it takes over; with NULL if none is set. */
void tl_flags_take (GBytes **flags, guint8 *changed, guint32 count);

/* @flags: (nullable) */
static inline gboolean
tl_flags_get (GBytes *flags, guint32 position)
{
  gsize size = 0;
  const guint8 *data = flags != NULL ? g_bytes_get_data (flags, &size) : NULL;

  return position < size && data[position];
}
