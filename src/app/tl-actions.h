/* Shorthands for named actions, and for the menus that offer them. */
#pragma once

#include <gio/gio.h>

/* @map is a GActionMap that has the GSimpleAction @name. A floating @state is consumed. */
void tl_action_set_enabled (gpointer map, const char *name, gboolean enabled);
void tl_action_set_state (gpointer map, const char *name, GVariant *state);

/* Adds @entries to @map, which is also their user data, and leaves them disabled. */
void tl_actions_add_disabled (gpointer map, const GActionEntry *entries, guint n_entries);

/* A floating @target is consumed. */
void tl_menu_append (GMenu *menu, const char *label, const char *action, GVariant *target);

/* Returns: (transfer full): @text as a menu's label, where an underscore would mark a mnemonic */
char *tl_escape_mnemonics (const char *text);
