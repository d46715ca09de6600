#include "tl-scene.h"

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
}
