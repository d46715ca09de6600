/* The instants that the user has named. A list of them is a frozen GArray of TlMarker in time
 * order, or NULL if it is empty. */
#pragma once

#include <glib.h>

#define TL_MAX_MARKERS 1000

typedef struct {
  gint64 time; /* from the start of the trace, as on the ruler */
  char *name;
} TlMarker;

static inline guint
tl_markers_count (const GArray *markers)
{
  return markers != NULL ? markers->len : 0;
}

static inline const TlMarker *
tl_markers_get (const GArray *markers, guint position)
{
  return &g_array_index (markers, TlMarker, position);
}

/* These replace *@markers with a changed copy. */
void tl_markers_add (GArray **markers, gint64 time, const char *name);
void tl_markers_remove (GArray **markers, guint position);

/* Makes *@markers another reference to @from. */
void tl_markers_set (GArray **markers, GArray *from);
