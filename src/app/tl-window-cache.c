/* The menu item that tells the size of the cache, and clears it. */
#include "tl-window-private.h"

#include <glib/gi18n.h>

#include "tl-cache.h"
#include "tl-dialogs.h"

typedef struct {
  guint64 size;
  GError *error;
} Outcome;

static void
outcome_clear (gpointer outcome)
{
  g_clear_error (&((Outcome *) outcome)->error);
}

static void
outcome_unref (gpointer outcome)
{
  g_atomic_rc_box_release_full (outcome, outcome_clear);
}

static gpointer
measure (gpointer outcome, GCancellable *cancellable)
{
  ((Outcome *) outcome)->size = tl_cache_get_size ();
  return g_atomic_rc_box_acquire (outcome);
}

static gpointer
clear (gpointer outcome, GCancellable *cancellable)
{
  tl_cache_clear (&((Outcome *) outcome)->error);
  return measure (outcome, cancellable);
}

/* An item that is replaced loses the focus, so one that is right stays. */
static void
show_size (TlWindow *self, guint64 size)
{
  GMenuModel *menu = G_MENU_MODEL (self->cache_menu);
  g_autofree char *amount = g_format_size (size);
  /* Translators: %s is a size, such as 1.2 GB */
  g_autofree char *label =
      size > 0 ? g_strdup_printf (_ ("Clear Cac_he (%s)"), amount) : g_strdup (_ ("Clear Cac_he"));
  g_autofree char *shown = NULL;

  g_simple_action_set_enabled (
      G_SIMPLE_ACTION (g_action_map_lookup_action (G_ACTION_MAP (self), "clear-cache")), size > 0);
  if (g_menu_model_get_n_items (menu) > 0)
    g_menu_model_get_item_attribute (menu, 0, G_MENU_ATTRIBUTE_LABEL, "s", &shown);
  if (g_strcmp0 (shown, label) != 0) {
    g_menu_remove_all (self->cache_menu);
    g_menu_append (self->cache_menu, label, "win.clear-cache");
  }
}

static void
on_measured (gpointer self, gpointer result)
{
  show_size (self, ((Outcome *) result)->size);
  outcome_unref (result);
}

static void
on_cleared (gpointer owner, gpointer result)
{
  TlWindow *self = owner;
  const Outcome *outcome = result;

  if (outcome->error != NULL)
    tl_show_message (self, _ ("Cannot Clear the Cache"), outcome->error->message);
  else
    adw_toast_overlay_add_toast (self->toasts, adw_toast_new (_ ("Cleared the cache")));
  on_measured (self, result);
}

static void
on_menu_shown (TlWindow *self)
{
  tl_job_start (self->measure_job, g_atomic_rc_box_new0 (Outcome));
}

static void
on_clear (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  tl_job_start (TL_WINDOW (self)->clear_job, g_atomic_rc_box_new0 (Outcome));
}

void
tl_window_init_cache (TlWindow *self)
{
  static const GActionEntry entries[] = { { "clear-cache", on_clear } };

  self->measure_job =
      tl_job_new (&(TlJobType){ measure, outcome_unref, outcome_unref, on_measured }, self);
  self->clear_job =
      tl_job_new (&(TlJobType){ clear, outcome_unref, outcome_unref, on_cleared }, self);
  g_action_map_add_action_entries (G_ACTION_MAP (self), entries, G_N_ELEMENTS (entries), self);
  g_signal_connect_swapped (gtk_menu_button_get_popover (self->main_button), "show",
                            G_CALLBACK (on_menu_shown), self);
  show_size (self, 0);
}
