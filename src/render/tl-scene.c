#include "tl-scene.h"

const char *const tl_link_times_ids[] = { "logical", "physical", "none", NULL };

TlScene
tl_scene_copy (const TlScene *self)
{
  tl_scope_ref (self->scope);
  tl_palette_ref (self->palette);
  if (self->segments != NULL)
    g_array_ref (self->segments);
  if (self->collapsed != NULL)
    g_bytes_ref (self->collapsed);
  if (self->pinned != NULL)
    g_bytes_ref (self->pinned);
  if (self->markers != NULL)
    g_array_ref (self->markers);
  return *self;
}

void
tl_scene_clear (TlScene *self)
{
  g_clear_pointer (&self->scope, tl_scope_unref);
  g_clear_pointer (&self->palette, tl_palette_unref);
  g_clear_pointer (&self->segments, g_array_unref);
  g_clear_pointer (&self->collapsed, g_bytes_unref);
  g_clear_pointer (&self->pinned, g_bytes_unref);
  g_clear_pointer (&self->markers, g_array_unref);
}

guint8 *
tl_flags_copy (GBytes *flags, guint32 count)
{
  guint8 *copy = g_new0 (guint8, (gsize) count + 1);

  if (flags != NULL)
    memcpy (copy, g_bytes_get_data (flags, NULL), MIN (g_bytes_get_size (flags), count));
  return copy;
}

void
tl_flags_take (GBytes **flags, guint8 *changed, guint32 count)
{
  g_clear_pointer (flags, g_bytes_unref);
  if (memchr (changed, TRUE, count) != NULL)
    *flags = g_bytes_new_take (changed, count);
  else
    g_free (changed);
}
