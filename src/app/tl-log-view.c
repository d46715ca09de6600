#include "tl-log-view.h"

#include <glib/gi18n.h>

#include "tl-counter-list.h"
#include "tl-overlay.h"
#include "tl-plot-view.h"
#include "tl-table-view.h"

struct _TlLogView {
  AdwBin parent_instance;
  GtkEditable *list_search;
  GtkWidget *list;
  GtkSingleSelection *selection;
  TlCounterList *rows;
  GtkWidget *no_matches;
  GtkLabel *overlay_label;
  GtkWidget *overlay_box;
  GtkStack *stack;
  GtkAdjustment *plot_scroll;
  TlPlotView *plot_view;
  GtkLabel *table_title;
  GtkLabel *table_count;
  GtkEditable *table_search;
  TlTableView *table_view;

  TlLogContents *contents; /* (nullable) */
  GPtrArray *matches;      /* (nullable): TlEntry, those in the list */
  const TlEntry *shown;    /* (nullable) */
};

G_DEFINE_FINAL_TYPE (TlLogView, tl_log_view, ADW_TYPE_BIN)

enum {
  PROP_SHOWN = 1
};

static void
select_shown (TlLogView *self)
{
  guint position = GTK_INVALID_LIST_POSITION;

  g_ptr_array_find (self->matches, self->shown, &position);
  gtk_single_selection_set_selected (self->selection, position);
  if (position != GTK_INVALID_LIST_POSITION && gtk_widget_get_height (self->list) > 0)
    gtk_widget_activate_action (self->list, "list.scroll-to-item", "u", position);
}

static void
count_rows (TlLogView *self)
{
  const TlTable *table = self->shown != NULL ? self->shown->table : NULL;
  guint n_shown = g_list_model_get_n_items (tl_table_view_get_model (self->table_view));
  TlShortText all = tl_format_noun (TL_NOUN_ROW, table != NULL ? table->n_rows : 0);

  gtk_label_set_text (
      self->table_count,
      table == NULL || n_shown == table->n_rows
          ? all.text
          /* Translators: such as “12 of 300 rows” */
          : tl_short_text (_ ("%s of %s"), tl_format_count (n_shown).text, all.text).text);
}

static void
show_entry (TlLogView *self, const TlEntry *entry)
{
  gboolean is_table = entry != NULL && entry->type == TL_ENTRY_TABLE;
  gboolean is_plot = entry != NULL && !is_table;

  self->shown = entry;
  tl_plot_view_show (self->plot_view, &(TlPlotChoice){ is_plot ? self->contents->plots : NULL,
                                                       is_plot ? entry->plot : NULL });
  gtk_adjustment_set_value (self->plot_scroll, 0);
  gtk_editable_set_text (self->table_search, "");
  tl_table_view_set_table (self->table_view, is_table ? entry->table : NULL);
  tl_table_view_set_search (self->table_view, "");
  gtk_label_set_text (self->table_title, is_table ? entry->title : "");
  count_rows (self);
  gtk_stack_set_visible_child_name (self->stack, is_table ? "table" : is_plot ? "plot" : "empty");
  select_shown (self);
  g_object_notify (G_OBJECT (self), "shown");
}

static void
on_selected (TlLogView *self)
{
  guint position = gtk_single_selection_get_selected (self->selection);
  const TlEntry *entry = self->matches != NULL && position < self->matches->len
                             ? g_ptr_array_index (self->matches, position)
                             : NULL;

  if (entry != NULL && entry != self->shown && entry->type != TL_ENTRY_HEADING)
    show_entry (self, entry);
}

static void
clear_list (TlLogView *self)
{
  tl_counter_list_reset (self->rows, 0);
  g_clear_pointer (&self->matches, g_ptr_array_unref);
}

static gboolean
is_listed (TlLogView *self, const GPtrArray *matches)
{
  gboolean same = self->matches != NULL && self->matches->len == matches->len;

  for (guint i = 0; same && i < matches->len; i++)
    same = self->matches->pdata[i] == matches->pdata[i];
  return same;
}

static void
fill_list (TlLogView *self)
{
  g_autoptr (GPtrArray) matches = NULL;

  if (self->contents == NULL)
    return;
  matches = tl_log_contents_search (self->contents, gtk_editable_get_text (self->list_search));
  /* The entry's delayed signal can follow Enter, and new rows would lose a click under way. */
  if (is_listed (self, matches))
    return;
  clear_list (self);
  self->matches = g_steal_pointer (&matches);
  tl_counter_list_reset (self->rows, self->matches->len);
  gtk_widget_set_visible (self->no_matches, self->matches->len == 0);
  select_shown (self);
}

static void
on_list_search_activated (TlLogView *self)
{
  fill_list (self);
  for (guint i = 0; i < self->matches->len; i++) {
    const TlEntry *entry = g_ptr_array_index (self->matches, i);

    if (entry->type != TL_ENTRY_HEADING) {
      show_entry (self, entry);
      return;
    }
  }
}

static void
on_table_search_changed (TlLogView *self)
{
  tl_table_view_set_search (self->table_view, gtk_editable_get_text (self->table_search));
}

static void
on_search_stopped (GtkEditable *search)
{
  gtk_editable_set_text (search, "");
}

static void
on_plot_activated (TlLogView *self, const char *plot_id)
{
  g_autofree char *id = g_strconcat ("plot:", plot_id, NULL);

  g_object_set (self, "shown", id, NULL);
}

static void
on_setup (GtkListItemFactory *factory, GtkListItem *item)
{
  gtk_list_item_set_child (item, g_object_new (GTK_TYPE_LABEL, "xalign", 0.0, "ellipsize",
                                               PANGO_ELLIPSIZE_MIDDLE, NULL));
}

static void
on_bind (TlLogView *self, GtkListItem *item)
{
  const TlEntry *entry =
      g_ptr_array_index (self->matches, tl_counter_list_get_number (gtk_list_item_get_item (item)));
  gboolean is_heading = entry->type == TL_ENTRY_HEADING;
  GtkWidget *label = gtk_list_item_get_child (item);

  gtk_label_set_text (GTK_LABEL (label), entry->title);
  gtk_widget_set_tooltip_text (label, is_heading ? NULL : entry->title);
  gtk_widget_set_css_classes (label, is_heading
                                         ? (const char *[]){ "caption-heading", "dim-label", NULL }
                                         : (const char *[]){ NULL });
  gtk_widget_set_margin_top (label, is_heading ? 10 : 0);
  gtk_list_item_set_selectable (item, !is_heading);
  gtk_list_item_set_activatable (item, !is_heading);
}

static void
list_overlays (TlLogView *self)
{
  g_auto (GStrv) names = tl_overlay_name_files (self->contents->traces);
  g_autofree char *list = g_strjoinv (", ", names + 1);
  g_autofree char *printable = tl_format_printable (list);
  g_autofree char *text = g_strdup_printf (_ ("Overlaid: %s"), printable);

  gtk_label_set_text (self->overlay_label, text);
  gtk_widget_set_visible (self->overlay_box, names[1] != NULL);
}

void
tl_log_view_set_contents (TlLogView *self, TlLogContents *contents, gboolean keep_place)
{
  const TlEntry *entry =
      tl_log_contents_find (contents, keep_place && self->shown != NULL ? self->shown->id : NULL);

  self->shown = NULL;
  clear_list (self);
  g_clear_pointer (&self->contents, tl_log_contents_free);
  self->contents = contents;
  if (!keep_place)
    gtk_editable_set_text (self->list_search, "");
  fill_list (self);
  list_overlays (self);
  show_entry (self, entry);
}

const TlLogContents *
tl_log_view_get_contents (TlLogView *self)
{
  return self->contents;
}

const TlEntry *
tl_log_view_get_shown (TlLogView *self)
{
  return self->shown;
}

void
tl_log_view_export_table (TlLogView *self)
{
  tl_table_view_export (self->table_view);
}

void
tl_log_view_start_search (TlLogView *self)
{
  gboolean is_table = self->shown != NULL && self->shown->type == TL_ENTRY_TABLE;

  gtk_widget_grab_focus (GTK_WIDGET (is_table ? self->table_search : self->list_search));
}

static gboolean
tl_log_view_grab_focus (GtkWidget *widget)
{
  return gtk_widget_child_focus (TL_LOG_VIEW (widget)->list, GTK_DIR_TAB_FORWARD);
}

static void
tl_log_view_get_property (GObject *object, guint id, GValue *value, GParamSpec *pspec)
{
  const TlEntry *shown = TL_LOG_VIEW (object)->shown;

  g_value_set_string (value, shown != NULL ? shown->id : "");
}

static void
tl_log_view_set_property (GObject *object, guint id, const GValue *value, GParamSpec *pspec)
{
  TlLogView *self = TL_LOG_VIEW (object);

  if (self->contents != NULL)
    show_entry (self, tl_log_contents_find (self->contents, g_value_get_string (value)));
}

static void
tl_log_view_dispose (GObject *object)
{
  TlLogView *self = TL_LOG_VIEW (object);

  self->shown = NULL;
  if (self->contents != NULL) {
    g_signal_handlers_disconnect_by_data (tl_table_view_get_model (self->table_view), self);
    clear_list (self);
  }
  g_clear_pointer (&self->contents, tl_log_contents_free);

  G_OBJECT_CLASS (tl_log_view_parent_class)->dispose (object);
}

static void
tl_log_view_class_init (TlLogViewClass *klass)
{
  GObjectClass *object_class = G_OBJECT_CLASS (klass);
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  object_class->get_property = tl_log_view_get_property;
  object_class->set_property = tl_log_view_set_property;
  object_class->dispose = tl_log_view_dispose;
  widget_class->grab_focus = tl_log_view_grab_focus;
  g_object_class_install_property (
      object_class, PROP_SHOWN,
      g_param_spec_string ("shown", NULL, NULL, "",
                           G_PARAM_READWRITE | G_PARAM_EXPLICIT_NOTIFY | G_PARAM_STATIC_STRINGS));

  g_type_ensure (TL_TYPE_COUNTER_LIST);
  g_type_ensure (TL_TYPE_PLOT_VIEW);
  g_type_ensure (TL_TYPE_TABLE_VIEW);
  gtk_widget_class_set_template_from_resource (widget_class, TL_RESOURCE_PATH "tl-log-view.ui");
  gtk_widget_class_bind_template_child (widget_class, TlLogView, list_search);
  gtk_widget_class_bind_template_child (widget_class, TlLogView, list);
  gtk_widget_class_bind_template_child (widget_class, TlLogView, selection);
  gtk_widget_class_bind_template_child (widget_class, TlLogView, rows);
  gtk_widget_class_bind_template_child (widget_class, TlLogView, no_matches);
  gtk_widget_class_bind_template_child (widget_class, TlLogView, overlay_label);
  gtk_widget_class_bind_template_child (widget_class, TlLogView, overlay_box);
  gtk_widget_class_bind_template_child (widget_class, TlLogView, stack);
  gtk_widget_class_bind_template_child (widget_class, TlLogView, plot_scroll);
  gtk_widget_class_bind_template_child (widget_class, TlLogView, plot_view);
  gtk_widget_class_bind_template_child (widget_class, TlLogView, table_title);
  gtk_widget_class_bind_template_child (widget_class, TlLogView, table_count);
  gtk_widget_class_bind_template_child (widget_class, TlLogView, table_search);
  gtk_widget_class_bind_template_child (widget_class, TlLogView, table_view);
  gtk_widget_class_bind_template_callback (widget_class, fill_list);
  gtk_widget_class_bind_template_callback (widget_class, on_list_search_activated);
  gtk_widget_class_bind_template_callback (widget_class, on_table_search_changed);
  gtk_widget_class_bind_template_callback (widget_class, on_search_stopped);
  gtk_widget_class_bind_template_callback (widget_class, on_selected);
  gtk_widget_class_bind_template_callback (widget_class, on_plot_activated);
  gtk_widget_class_bind_template_callback (widget_class, on_setup);
  gtk_widget_class_bind_template_callback (widget_class, on_bind);
}

static void
tl_log_view_init (TlLogView *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  g_signal_connect_object (tl_table_view_get_model (self->table_view), "items-changed",
                           G_CALLBACK (count_rows), self, G_CONNECT_SWAPPED);
}
