/* The menu of recent traces. */
#include "tl-window-private.h"

#include <glib/gi18n.h>

#include "tl-actions.h"
#include "tl-dialogs.h"
#include "tl-recent.h"

#define MAX_RECENT 10

static void
fill_menu (gpointer owner, gpointer result)
{
  TlWindow *self = owner;
  g_auto (GStrv) paths = result;
  GtkWidget *menu = GTK_WIDGET (adw_split_button_get_popover (self->open_button));

  for (guint i = 0; paths[i] != NULL; i++) {
    g_autofree char *name = tl_get_display_name (paths[i]);
    g_autofree char *label = tl_escape_mnemonics (name);

    tl_menu_append (self->recent_menu, label, "win.open-path", g_variant_new_bytestring (paths[i]));
  }
  if (paths[0] == NULL)
    g_menu_append (self->recent_menu, _ ("No Recent Traces"), "win.none");
  if (gtk_widget_get_visible (menu))
    gtk_widget_child_focus (menu, GTK_DIR_TAB_FORWARD);
}

/* Only as the menu opens: any program changes the list, and items must not move under a click. */
static void
on_menu_shown (TlWindow *self)
{
  g_menu_remove_all (self->recent_menu);
  tl_recent_job_start (self->recent_job, MAX_RECENT);
}

void
tl_window_init_recent (TlWindow *self)
{
  self->recent_job = tl_recent_job_new (fill_menu, self);
  g_signal_connect_swapped (adw_split_button_get_popover (self->open_button), "show",
                            G_CALLBACK (on_menu_shown), self);
}
