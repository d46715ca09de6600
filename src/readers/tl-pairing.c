#include "tl-pairing.h"

#include "tl-registry.h"

gboolean
tl_paths_are_beside (const char *a, const char *b)
{
  g_autofree char *folder_a = g_path_get_dirname (a);
  g_autofree char *folder_b = g_path_get_dirname (b);

  return g_str_equal (folder_a, folder_b);
}

static gboolean
names_match (const char *path, const char *side)
{
  const GPtrArray *readers = tl_registry_get ()->readers;
  g_autofree char *name = g_path_get_basename (path);
  g_autofree char *side_name = g_path_get_basename (side);

  for (guint i = 0; i < readers->len && !g_str_equal (name, side_name); i++) {
    const TlReader *reader = g_ptr_array_index (readers, i);

    if (reader->has_side_file != NULL && reader->has_side_file (name, side_name))
      return TRUE;
  }
  return FALSE;
}

gboolean
tl_pairing_is_side_file (const char *const *paths, const char *path)
{
  for (guint i = 0; paths[i] != NULL; i++)
    if (names_match (paths[i], path))
      return TRUE;
  return FALSE;
}

/* Runs in different folders often have the same names, and must not get each other's labels. */
static gboolean
is_beside_its_trace (const char *const *paths, const char *side)
{
  for (guint i = 0; paths[i] != NULL; i++)
    if (tl_paths_are_beside (paths[i], side) && names_match (paths[i], side) &&
        !tl_pairing_is_side_file (paths, paths[i]))
      return TRUE;
  return FALSE;
}

GStrv
tl_pairing_list_side_files (const char *const *paths, const char *path)
{
  g_autoptr (GStrvBuilder) builder = g_strv_builder_new ();
  g_auto (GStrv) sides = NULL;

  for (guint i = 0; paths[i] != NULL; i++)
    if (names_match (path, paths[i]) && !is_beside_its_trace (paths, paths[i]))
      g_strv_builder_add (builder, paths[i]);
  sides = g_strv_builder_end (builder);
  return sides[0] != NULL ? g_steal_pointer (&sides) : NULL;
}
