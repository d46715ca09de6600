/* The actions on the user's markers, and the menu that lists them. */
#include "tl-window-private.h"

#include <glib/gi18n.h>

#include "tl-actions.h"
#include "tl-format.h"
#include "tl-zoom.h"

#define MAX_NAME_LENGTH 200
#define MAX_LISTED 50
#define NAMING_KEY "tl-naming"

typedef struct {
  gint64 time;
  guint32 replaced; /* or TL_NONE for a new marker */
} Naming;

static GArray **
get_markers (TlWindow *self)
{
  return &tl_session_get_state (self->session)->markers;
}

static void
on_named (TlWindow *self, const char *response, AdwMessageDialog *dialog)
{
  const Naming *naming = g_object_get_data (G_OBJECT (dialog), NAMING_KEY);
  GtkEditable *entry = GTK_EDITABLE (adw_message_dialog_get_extra_child (dialog));

  tl_markers_remove (get_markers (self), naming->replaced);
  tl_markers_add (get_markers (self), naming->time, gtk_editable_get_text (entry));
  tl_session_commit (self->session, TL_CHANGE_LAYOUT);
}

static void
on_name_changed (AdwMessageDialog *dialog, GtkEditable *entry)
{
  adw_message_dialog_set_response_enabled (dialog, "name", *gtk_editable_get_text (entry) != '\0');
}

static void
ask_for_name (TlWindow *self, Naming naming, const char *name)
{
  gboolean is_new = naming.replaced == TL_NONE;
  AdwMessageDialog *dialog = ADW_MESSAGE_DIALOG (adw_message_dialog_new (
      GTK_WINDOW (self), is_new ? _ ("Add Marker") : _ ("Rename Marker"), NULL));
  GtkWidget *entry = g_object_new (GTK_TYPE_ENTRY, "text", name, "max-length", MAX_NAME_LENGTH,
                                   "activates-default", TRUE, NULL);

  g_object_set_data_full (G_OBJECT (dialog), NAMING_KEY, g_memdup2 (&naming, sizeof naming),
                          g_free);
  gtk_accessible_update_property (GTK_ACCESSIBLE (entry), GTK_ACCESSIBLE_PROPERTY_LABEL, _ ("Name"),
                                  -1);
  adw_message_dialog_format_body (dialog, _ ("At %s"), tl_format_exact_time (naming.time).text);
  adw_message_dialog_set_extra_child (dialog, entry);
  adw_message_dialog_add_responses (dialog, "close", _ ("_Cancel"), "name",
                                    is_new ? _ ("_Add") : _ ("_Rename"), NULL);
  adw_message_dialog_set_response_appearance (dialog, "name", ADW_RESPONSE_SUGGESTED);
  adw_message_dialog_set_default_response (dialog, "name");
  g_signal_connect_object (entry, "changed", G_CALLBACK (on_name_changed), dialog,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (dialog, "response::name", G_CALLBACK (on_named), self,
                           G_CONNECT_SWAPPED);
  gtk_window_present (GTK_WINDOW (dialog));
  gtk_widget_grab_focus (entry);
}

static void
add_at (TlWindow *self, gint64 time)
{
  TlRange extent = tl_session_get_extent (self->session);

  ask_for_name (self, (Naming){ CLAMP (time, extent.from, extent.to) - extent.from, TL_NONE },
                tl_short_text (_ ("Marker %u"), tl_markers_count (*get_markers (self)) + 1).text);
}

static void
on_add_at (GSimpleAction *action, GVariant *time, gpointer self)
{
  add_at (self, g_variant_get_int64 (time));
}

/* At the pointer; or else at the start of the selection; or else in the middle. */
static void
on_add (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  TlWindow *self = data;
  const TlState *state = tl_session_get_state (self->session);
  const TlView *view = tl_session_get_active (self->session)->index->view;

  if (tl_window_shows_log (self))
    return;
  add_at (self, !state->pointing && state->selection.lane != TL_NONE
                    ? tl_view_get_span_range (view, state->selection).from
                    : tl_zoom_get_time (state->zoom.window, state->pivot));
}

/* Returns: (transfer none) (nullable) */
static const TlMarker *
find_marker (TlWindow *self, GVariant *position)
{
  const GArray *markers = *get_markers (self);

  return g_variant_get_uint32 (position) < tl_markers_count (markers)
             ? tl_markers_get (markers, g_variant_get_uint32 (position))
             : NULL;
}

static void
on_rename (GSimpleAction *action, GVariant *position, gpointer self)
{
  const TlMarker *marker = find_marker (self, position);

  if (marker != NULL)
    ask_for_name (self, (Naming){ marker->time, g_variant_get_uint32 (position) }, marker->name);
}

static void
on_remove (GSimpleAction *action, GVariant *position, gpointer self)
{
  tl_markers_remove (get_markers (self), g_variant_get_uint32 (position));
  tl_session_commit (TL_WINDOW (self)->session, TL_CHANGE_LAYOUT);
}

static void
on_go_to (GSimpleAction *action, GVariant *position, gpointer self)
{
  TlSession *session = TL_WINDOW (self)->session;
  const TlMarker *marker = find_marker (self, position);
  TlRange extent = tl_session_get_extent (session);
  gint64 length = tl_range_length (tl_session_get_state (session)->zoom.window);
  gint64 start;

  if (marker == NULL)
    return;
  start = extent.from + CLAMP (marker->time - length / 2, 0, tl_range_length (extent) - length);
  tl_session_zoom (session, (TlRange){ start, start + length }, TL_STEP_SINGLE);
}

static const GActionEntry entries[] = {
  { "add-marker", on_add },
  { "add-marker-at", on_add_at, "x" },
  { "rename-marker", on_rename, "u" },
  { "remove-marker", on_remove, "u" },
  { "go-to-marker", on_go_to, "u" },
};

/* GTK finds a submenu by its label, so the numbers keep markers of one name apart. */
static void
list_markers (TlWindow *self)
{
  g_menu_remove_all (self->marker_menu);
  for (guint i = 0; i < MIN (tl_markers_count (self->listed_markers), MAX_LISTED); i++) {
    const TlMarker *marker = tl_markers_get (self->listed_markers, i);
    g_autofree char *name = tl_format_brief_name (marker->name);
    g_autofree char *text =
        g_strdup_printf ("%u. %s · %s", i + 1, name, tl_format_duration (marker->time).text);
    g_autofree char *label = tl_escape_mnemonics (text);
    g_autoptr (GMenu) menu = g_menu_new ();

    tl_menu_append (menu, _ ("_Go to Marker"), "win.go-to-marker", g_variant_new_uint32 (i));
    tl_menu_append (menu, _ ("Re_name Marker…"), "win.rename-marker", g_variant_new_uint32 (i));
    tl_menu_append (menu, _ ("_Remove Marker"), "win.remove-marker", g_variant_new_uint32 (i));
    g_menu_append_submenu (self->marker_menu, label, G_MENU_MODEL (menu));
  }
}

static void
follow_session (TlWindow *self, TlChange change)
{
  GArray *markers = *get_markers (self);

  if (!(change & TL_CHANGE_LAYOUT))
    return;
  for (gsize i = 0; i < G_N_ELEMENTS (entries); i++)
    tl_action_set_enabled (self, entries[i].name,
                           tl_session_get_trace (self->session) != NULL &&
                               (tl_markers_count (markers) < TL_MAX_MARKERS ||
                                !g_str_has_prefix (entries[i].name, "add")));
  if (markers != self->listed_markers) {
    tl_markers_set (&self->listed_markers, markers);
    list_markers (self);
  }
}

void
tl_window_init_markers (TlWindow *self)
{
  g_action_map_add_action_entries (G_ACTION_MAP (self), entries, G_N_ELEMENTS (entries), self);
  g_signal_connect_swapped (self->session, "changed", G_CALLBACK (follow_session), self);
  follow_session (self, TL_CHANGE_ALL);
}
