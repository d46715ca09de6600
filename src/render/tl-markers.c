#include "tl-markers.h"

static void
clear_marker (gpointer data)
{
  g_ref_string_release (((TlMarker *) data)->name);
}

static GArray *
copy_markers (const GArray *markers)
{
  GArray *copy = g_array_new (FALSE, FALSE, sizeof (TlMarker));

  g_array_set_clear_func (copy, clear_marker);
  for (guint i = 0; i < tl_markers_count (markers); i++) {
    g_ref_string_acquire (tl_markers_get (markers, i)->name);
    g_array_append_vals (copy, tl_markers_get (markers, i), 1);
  }
  return copy;
}

void
tl_markers_add (GArray **markers, gint64 time, const char *name)
{
  g_autoptr (GArray) copy = copy_markers (*markers);
  TlMarker marker = { time, g_ref_string_new (name) };
  guint position = copy->len;

  while (position > 0 && tl_markers_get (copy, position - 1)->time > time)
    position--;
  tl_markers_set (markers, g_array_insert_val (copy, position, marker));
}

void
tl_markers_remove (GArray **markers, guint position)
{
  g_autoptr (GArray) copy = copy_markers (*markers);

  if (position < copy->len)
    tl_markers_set (markers, g_array_remove_index (copy, position));
}

void
tl_markers_set (GArray **markers, GArray *from)
{
  GArray *kept = tl_markers_count (from) > 0 ? g_array_ref (from) : NULL;

  g_clear_pointer (markers, g_array_unref);
  *markers = kept;
}
