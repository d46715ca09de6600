#include "tl-actions.h"

void
tl_action_set_enabled (gpointer map, const char *name, gboolean enabled)
{
  g_simple_action_set_enabled (G_SIMPLE_ACTION (g_action_map_lookup_action (map, name)), enabled);
}

void
tl_action_set_state (gpointer map, const char *name, GVariant *state)
{
  g_simple_action_set_state (G_SIMPLE_ACTION (g_action_map_lookup_action (map, name)), state);
}

void
tl_actions_add_disabled (gpointer map, const GActionEntry *entries, guint n_entries)
{
  g_action_map_add_action_entries (map, entries, (int) n_entries, map);
  for (guint i = 0; i < n_entries; i++)
    tl_action_set_enabled (map, entries[i].name, FALSE);
}

void
tl_menu_append (GMenu *menu, const char *label, const char *action, GVariant *target)
{
  g_autoptr (GMenuItem) item = g_menu_item_new (label, NULL);

  g_menu_item_set_action_and_target_value (item, action, target);
  g_menu_append_item (menu, item);
}

char *
tl_escape_mnemonics (const char *text)
{
  GString *label = g_string_new (text);

  g_string_replace (label, "_", "__", 0);
  return g_string_free (label, FALSE);
}
