#include "tl-filter-view.h"

#include <glib/gi18n.h>

#include "tl-counter-list.h"
#include "tl-format.h"
#include "tl-layout.h"

#define INDENT 18

/* A line of the list: a level, or a run of rows. */
typedef struct {
  const char *name; /* NULL for a level */
  guint depth;
  TlSlice items;
} Entry;

struct _TlFilterView {
  TlSessionWidget parent_instance;
  GtkEditable *search_entry;
  TlCounterList *list;
  GArray *entries;
  gboolean syncing;
};

G_DEFINE_FINAL_TYPE (TlFilterView, tl_filter_view, TL_TYPE_SESSION_WIDGET)

static const TlView *
get_view (TlFilterView *self)
{
  return tl_session_get_active (tl_widget_get_session (self))->index->view;
}

static char *
get_title (const Entry *entry)
{
  return entry->name != NULL ? tl_format_printable (entry->name)
                             : g_strdup_printf (_ ("Level %u"), entry->items.first);
}

static void
add_entry (TlFilterView *self, Entry entry)
{
  const char *wanted = gtk_editable_get_text (self->search_entry);
  g_autofree char *title = *wanted != '\0' ? get_title (&entry) : NULL;

  if (title == NULL || strcasestr (title, wanted) != NULL)
    g_array_append_val (self->entries, entry);
}

static void
clear_entries (TlFilterView *self)
{
  tl_counter_list_reset (self->list, 0);
  g_array_set_size (self->entries, 0);
}

/* The timeline's own layout knows how rows nest in groups. */
static void
list_entries (TlFilterView *self)
{
  const TlPanel *panel = tl_session_get_active (tl_widget_get_session (self));
  g_auto (TlScene) scene = { .scope = tl_scope_new (panel->index, NULL, NULL) };
  const TlView *view = scene.scope->view;
  g_auto (TlLayout) layout = { NULL };

  clear_entries (self);
  tl_layout_init (&layout, &scene, 1, 1, 1);
  for (guint i = 0; i < layout.tracks->len; i++) {
    const TlTrack *track = tl_layout_get_track (&layout, i);

    add_entry (self, (Entry){ track->group != TL_NONE ? view->groups[track->group].name
                                                      : view->rows[track->rows.first].name,
                              track->depth, track->rows });
  }
  for (guint32 level = 0; level < view->n_levels && view->n_levels > 1; level++)
    add_entry (self, (Entry){ NULL, 0, { level, level + 1 } });
  tl_counter_list_reset (self->list, self->entries->len);
}

static const Entry *
get_entry (TlFilterView *self, GtkListItem *item)
{
  gpointer counter = gtk_list_item_get_item (item);

  return counter != NULL
             ? &g_array_index (self->entries, Entry, tl_counter_list_get_number (counter))
             : NULL;
}

static void
set_hidden (TlFilterView *self, const Entry *entries, guint n_entries, gboolean hidden)
{
  TlState *state = tl_widget_get_state (self);
  const TlView *view = get_view (self);
  guint8 *rows = tl_flags_copy (state->hidden_rows, view->n_rows);
  guint8 *levels = tl_flags_copy (state->hidden_levels, view->n_levels);
  gboolean has_rows = n_entries > 0 && entries->name != NULL;

  /* “None” is for choosing a few rows afresh, which hidden levels would leave blank. */
  for (const Entry *entry = entries; entry < entries + n_entries; entry++)
    if (entry->name != NULL || !(hidden && has_rows))
      memset ((entry->name != NULL ? rows : levels) + entry->items.first, hidden,
              entry->items.last - entry->items.first);
  tl_flags_take (&state->hidden_rows, rows, view->n_rows);
  tl_flags_take (&state->hidden_levels, levels, view->n_levels);
  tl_session_commit (tl_widget_get_session (self), TL_CHANGE_FILTER);
}

static void
on_all_clicked (TlFilterView *self)
{
  set_hidden (self, (const Entry *) (gpointer) self->entries->data, self->entries->len, FALSE);
}

static void
on_none_clicked (TlFilterView *self)
{
  set_hidden (self, (const Entry *) (gpointer) self->entries->data, self->entries->len, TRUE);
}

static TlFilterView *
get_owner (GtkListItem *item)
{
  return g_object_get_data (G_OBJECT (item), "filter-view");
}

static void
on_toggled (GtkCheckButton *check, GtkListItem *item)
{
  TlFilterView *self = get_owner (item);

  if (!self->syncing)
    set_hidden (self, get_entry (self, item), 1, !gtk_check_button_get_active (check));
}

static void
sync_check (GtkListItem *item, TlChange change)
{
  TlFilterView *self = get_owner (item);
  const TlState *state = tl_widget_get_state (self);
  const Entry *entry = get_entry (self, item);
  GtkCheckButton *check = GTK_CHECK_BUTTON (gtk_list_item_get_child (item));
  guint32 n_hidden = 0;

  if (entry == NULL || !(change & TL_CHANGE_FILTER))
    return;
  for (guint32 i = entry->items.first; i < entry->items.last; i++)
    n_hidden += tl_flags_get (entry->name != NULL ? state->hidden_rows : state->hidden_levels, i);

  self->syncing = TRUE;
  gtk_check_button_set_active (check, n_hidden == 0);
  gtk_check_button_set_inconsistent (check, n_hidden > 0 &&
                                                n_hidden < entry->items.last - entry->items.first);
  self->syncing = FALSE;
}

static void
on_setup (TlFilterView *self, GtkListItem *item)
{
  GtkWidget *check = gtk_check_button_new ();

  gtk_check_button_set_child (
      GTK_CHECK_BUTTON (check),
      g_object_new (GTK_TYPE_LABEL, "xalign", 0.0, "ellipsize", PANGO_ELLIPSIZE_END, NULL));
  g_object_set_data (G_OBJECT (item), "filter-view", self);
  g_signal_connect_object (check, "toggled", G_CALLBACK (on_toggled), item, 0);
  g_signal_connect_object (tl_widget_get_session (self), "changed", G_CALLBACK (sync_check), item,
                           G_CONNECT_SWAPPED);
  gtk_list_item_set_activatable (item, FALSE);
  gtk_list_item_set_child (item, check);
}

static void
on_bind (TlFilterView *self, GtkListItem *item)
{
  const Entry *entry = get_entry (self, item);
  GtkWidget *check = gtk_list_item_get_child (item);
  g_autofree char *title = get_title (entry);

  gtk_label_set_text (GTK_LABEL (gtk_check_button_get_child (GTK_CHECK_BUTTON (check))), title);
  gtk_widget_set_margin_start (check, INDENT * (int) entry->depth);
  sync_check (item, TL_CHANGE_FILTER);
}

static void
on_search_changed (TlFilterView *self)
{
  if (gtk_widget_get_mapped (GTK_WIDGET (self)))
    list_entries (self);
}

static void
tl_filter_view_changed (TlSessionWidget *widget, TlChange change)
{
  if (change & TL_CHANGE_PANELS) {
    clear_entries (TL_FILTER_VIEW (widget));
    on_search_changed (TL_FILTER_VIEW (widget));
  }
}

static void
tl_filter_view_finalize (GObject *object)
{
  g_array_unref (TL_FILTER_VIEW (object)->entries);

  G_OBJECT_CLASS (tl_filter_view_parent_class)->finalize (object);
}

static void
tl_filter_view_class_init (TlFilterViewClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = tl_filter_view_finalize;
  TL_SESSION_WIDGET_CLASS (klass)->changed = tl_filter_view_changed;

  g_type_ensure (TL_TYPE_COUNTER_LIST);
  gtk_widget_class_set_layout_manager_type (widget_class, GTK_TYPE_BIN_LAYOUT);
  gtk_widget_class_set_template_from_resource (widget_class, TL_RESOURCE_PATH "tl-filter-view.ui");
  gtk_widget_class_bind_template_child (widget_class, TlFilterView, search_entry);
  gtk_widget_class_bind_template_child (widget_class, TlFilterView, list);
  gtk_widget_class_bind_template_callback (widget_class, tl_widget_close_popover);
  gtk_widget_class_bind_template_callback (widget_class, list_entries);
  gtk_widget_class_bind_template_callback (widget_class, on_search_changed);
  gtk_widget_class_bind_template_callback (widget_class, on_all_clicked);
  gtk_widget_class_bind_template_callback (widget_class, on_none_clicked);
  gtk_widget_class_bind_template_callback (widget_class, on_setup);
  gtk_widget_class_bind_template_callback (widget_class, on_bind);
}

static void
tl_filter_view_init (TlFilterView *self)
{
  self->entries = g_array_new (FALSE, FALSE, sizeof (Entry));
  gtk_widget_init_template (GTK_WIDGET (self));
  g_signal_connect (self, "cleared", G_CALLBACK (clear_entries), NULL);
}
