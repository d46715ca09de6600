#include "tl-table-view.h"

#include <glib/gi18n.h>

#include "tl-actions.h"
#include "tl-counter-list.h"
#include "tl-output.h"
#include "tl-plot-figure.h"
#include "tl-window.h"

#define MAX_WIDTH 48
#define N_SAMPLED_ROWS 500

struct _TlTableView {
  AdwBin parent_instance;
  GtkColumnView *columns;
  GtkSortListModel *sorted;
  GtkFilterListModel *filtered;
  TlCounterList *rows;
  GtkMenuButton *sort_button;
  TlTable *table;
};

G_DEFINE_FINAL_TYPE (TlTableView, tl_table_view, ADW_TYPE_BIN)

static guint activate_signal;

typedef struct {
  TlTableView *view;
  guint position;
  int width; /* in characters */
} Column;

static void
on_setup (GtkListItemFactory *factory, GtkListItem *item, Column *column)
{
  gboolean is_text = column->view->table->columns[column->position].type == TL_CELL_TEXT;
  GtkWidget *cell = gtk_inscription_new (NULL);

  /* Unlike a label, an inscription has one size whatever it says, so columns keep still. */
  g_object_set (cell, "xalign", is_text ? 0.0 : 1.0, "min-chars", column->width, "text-overflow",
                GTK_INSCRIPTION_OVERFLOW_ELLIPSIZE_END, NULL);
  gtk_widget_add_css_class (cell, "numeric");
  gtk_list_item_set_child (item, cell);
}

static void
on_bind (GtkListItemFactory *factory, GtkListItem *item, Column *column)
{
  g_autofree char *text = tl_table_format (
      column->view->table, tl_counter_list_get_number (gtk_list_item_get_item (item)),
      column->position);

  gtk_inscription_set_text (GTK_INSCRIPTION (gtk_list_item_get_child (item)), text);
}

/* The first click on a heading sorts numbers from the largest down. */
static int
compare_rows (gconstpointer a, gconstpointer b, gpointer data)
{
  const Column *column = data;
  const TlTable *table = column->view->table;
  int order = tl_table_compare (table, tl_counter_list_get_number (a),
                                tl_counter_list_get_number (b), column->position);

  return table->columns[column->position].type == TL_CELL_TEXT ? order : -order;
}

static gboolean
is_all_null (const TlTable *table, guint column)
{
  guint row = 0;

  while (row < table->n_rows && tl_table_is_null (table, row, column))
    row++;
  return row > 0 && row == table->n_rows;
}

/* GTK has no property for this, so it looks for the heading's content among the widgets. */
static void
align_last_heading (TlTableView *self)
{
  GtkWidget *heading =
      gtk_widget_get_last_child (gtk_widget_get_first_child (GTK_WIDGET (self->columns)));
  GtkWidget *content = heading != NULL ? gtk_widget_get_first_child (heading) : NULL;

  if (GTK_IS_BOX (content)) {
    gtk_widget_set_halign (content, GTK_ALIGN_END);
    gtk_box_reorder_child_after (GTK_BOX (content), gtk_widget_get_last_child (content), NULL);
  }
}

/* A reader's table does not change with the zoom, so its columns can fit what they hold. */
static int
choose_width (const TlTable *table, guint column)
{
  TlCellType type = table->columns[column].type;
  int width = type == TL_CELL_TIME ? 14 : type == TL_CELL_TEXT && table->id == NULL ? 12 : 8;

  for (guint row = 0; table->id != NULL && row < table->n_rows;
       row += 1 + table->n_rows / N_SAMPLED_ROWS) {
    g_autofree char *text = tl_table_format (table, row, column);

    width = MAX (width, (int) g_utf8_strlen (text, -1) + 1);
  }
  return MIN (width, MAX_WIDTH);
}

static void
add_column (TlTableView *self, guint position)
{
  const TlTableColumn *info = &self->table->columns[position];
  g_autofree char *heading = tl_table_dup_heading (self->table, position);
  Column *column = g_memdup2 (&(Column){ self, position, choose_width (self->table, position) },
                              sizeof (Column));
  GtkListItemFactory *factory = gtk_signal_list_item_factory_new ();
  g_autoptr (GtkColumnViewColumn) view_column = gtk_column_view_column_new (heading, factory);
  g_autoptr (GtkCustomSorter) sorter = gtk_custom_sorter_new (compare_rows, column, g_free);

  g_signal_connect (factory, "setup", G_CALLBACK (on_setup), column);
  g_signal_connect (factory, "bind", G_CALLBACK (on_bind), column);
  gtk_column_view_column_set_sorter (view_column, GTK_SORTER (sorter));
  gtk_column_view_column_set_expand (view_column, info->type == TL_CELL_TEXT);
  gtk_column_view_append_column (self->columns, view_column);
  if (info->type != TL_CELL_TEXT)
    align_last_heading (self);
}

static gboolean
have_same_columns (const TlTable *a, const TlTable *b)
{
  if (a == NULL || a->n_columns != b->n_columns)
    return FALSE;
  for (guint i = 0; i < a->n_columns; i++)
    if (a->columns[i].type != b->columns[i].type ||
        !g_str_equal (a->columns[i].title, b->columns[i].title))
      return FALSE;
  return TRUE;
}

static void
update_columns (TlTableView *self, const TlTable *before)
{
  GListModel *columns = gtk_column_view_get_columns (self->columns);
  const TlTable *table = self->table;

  if (!have_same_columns (before, table)) {
    gtk_column_view_sort_by_column (self->columns, NULL, GTK_SORT_ASCENDING);
    while (g_list_model_get_n_items (columns) > 0) {
      g_autoptr (GtkColumnViewColumn) column = g_list_model_get_item (columns, 0);

      gtk_column_view_remove_column (self->columns, column);
    }

    for (guint i = 0; i < table->n_columns; i++)
      add_column (self, i);
  }

  for (guint i = 0; i < table->n_columns; i++) {
    g_autoptr (GtkColumnViewColumn) column = g_list_model_get_item (columns, i);

    gtk_column_view_column_set_visible (column, !is_all_null (table, i));
  }
}

void
tl_table_view_set_table (TlTableView *self, TlTable *table)
{
  g_autoptr (TlTable) before = NULL;

  if (table == self->table)
    return;

  tl_counter_list_reset (self->rows, 0);
  before = g_steal_pointer (&self->table);
  if (table != NULL) {
    self->table = tl_table_ref (table);
    update_columns (self, before);
    tl_counter_list_reset (self->rows, table->n_rows);
  }
}

void
tl_table_view_activate_on_click (TlTableView *self)
{
  gtk_column_view_set_single_click_activate (self->columns, TRUE);
}

typedef struct {
  TlTableView *view;
  GStrv words;
} Search;

static void
search_free (gpointer data)
{
  g_strfreev (((Search *) data)->words);
  g_free (data);
}

static gboolean
row_matches (gpointer item, gpointer data)
{
  const Search *search = data;

  return tl_table_row_has_words (search->view->table, tl_counter_list_get_number (item),
                                 (const char *const *) search->words);
}

void
tl_table_view_set_search (TlTableView *self, const char *search)
{
  g_autofree char *folded = g_utf8_casefold (search, -1);
  g_autoptr (GtkCustomFilter) filter = NULL;

  if (*search != '\0')
    filter = gtk_custom_filter_new (
        row_matches, g_memdup2 (&(Search){ self, g_strsplit (folded, " ", -1) }, sizeof (Search)),
        search_free);
  gtk_filter_list_model_set_filter (self->filtered, GTK_FILTER (filter));
}

GListModel *
tl_table_view_get_model (TlTableView *self)
{
  return G_LIST_MODEL (self->sorted);
}

/* Returns: (transfer full) (nullable): guint: the table's rows that are shown, in order; NULL if
 * that is the table as it is, for which the model would make an object of every row */
static GArray *
list_rows (TlTableView *self)
{
  GArray *rows;

  if (gtk_filter_list_model_get_filter (self->filtered) == NULL &&
      gtk_sorter_get_order (gtk_column_view_get_sorter (self->columns)) == GTK_SORTER_ORDER_NONE)
    return NULL;
  rows = g_array_new (FALSE, FALSE, sizeof (guint));

  /* This finishes any search or sort that is under way. Without a search, GTK 4.8 would warn. */
  if (gtk_filter_list_model_get_pending (self->filtered) > 0)
    gtk_filter_list_model_set_incremental (self->filtered, FALSE);
  gtk_sort_list_model_set_incremental (self->sorted, FALSE);
  for (guint i = 0; i < g_list_model_get_n_items (G_LIST_MODEL (self->sorted)); i++) {
    g_autoptr (GObject) item = g_list_model_get_item (G_LIST_MODEL (self->sorted), i);
    guint row = tl_counter_list_get_number (item);

    g_array_append_val (rows, row);
  }
  gtk_filter_list_model_set_incremental (self->filtered, TRUE);
  gtk_sort_list_model_set_incremental (self->sorted, TRUE);
  return rows;
}

typedef struct {
  TlTable *table;
  GArray *rows; /* (nullable) */
} Excerpt;

static void
excerpt_free (gpointer data)
{
  tl_table_unref (((Excerpt *) data)->table);
  g_clear_pointer (&((Excerpt *) data)->rows, g_array_unref);
  g_free (data);
}

static gboolean
write_excerpt (gpointer data, const char *path, GError **error)
{
  const Excerpt *excerpt = data;
  g_autofree char *csv = tl_table_to_csv (excerpt->table, excerpt->rows);

  return tl_output_write (path, csv, -1, error);
}

void
tl_table_view_export (TlTableView *self)
{
  static const TlSaver saver = { write_excerpt, excerpt_free };
  g_autofree char *stem = NULL;
  g_autofree char *suffix = NULL;

  if (self->table == NULL)
    return;
  stem = tl_make_file_stem (self->table->id != NULL ? self->table->id : "table");
  suffix = g_strconcat ("-", stem, ".csv", NULL);
  tl_window_ask_to_save (
      TL_WINDOW (gtk_widget_get_root (GTK_WIDGET (self))), _ ("Export Table"), suffix, &saver,
      g_memdup2 (&(Excerpt){ tl_table_ref (self->table), list_rows (self) }, sizeof (Excerpt)));
}

/* GTK's headings take only the pointer. */
static void
sort_by (GtkWidget *widget, const char *action, GVariant *parameter)
{
  TlTableView *self = TL_TABLE_VIEW (widget);
  g_autoptr (GtkColumnViewColumn) column = NULL;
  gboolean reversed;
  guint position;

  g_variant_get (parameter, "(ub)", &position, &reversed);
  column = g_list_model_get_item (gtk_column_view_get_columns (self->columns), position);
  gtk_column_view_sort_by_column (self->columns, column,
                                  reversed ? GTK_SORT_DESCENDING : GTK_SORT_ASCENDING);
}

static void
append_sort_menu (TlTableView *self, GMenu *menu, const char *title, gboolean largest_first)
{
  g_autoptr (GMenu) section = g_menu_new ();

  for (guint i = 0; self->table != NULL && i < self->table->n_columns; i++) {
    g_autofree char *heading = tl_table_dup_heading (self->table, i);
    g_autofree char *label = tl_escape_mnemonics (heading);
    gboolean reversed = (self->table->columns[i].type == TL_CELL_TEXT) == largest_first;

    if (!is_all_null (self->table, i))
      tl_menu_append (section, label, "table.sort-by", g_variant_new ("(ub)", i, reversed));
  }
  g_menu_append_submenu (menu, title, G_MENU_MODEL (section));
}

static void
fill_sort_menu (GtkMenuButton *button, gpointer self)
{
  g_autoptr (GMenu) menu = g_menu_new ();

  append_sort_menu (self, menu, _ ("_Descending"), TRUE);
  append_sort_menu (self, menu, _ ("_Ascending"), FALSE);
  gtk_menu_button_set_menu_model (button, G_MENU_MODEL (menu));
}

static void
on_activate (TlTableView *self, guint position)
{
  g_autoptr (GObject) item = g_list_model_get_item (G_LIST_MODEL (self->sorted), position);

  g_signal_emit (self, activate_signal, 0, tl_counter_list_get_number (item));
}

static void
tl_table_view_dispose (GObject *object)
{
  tl_table_view_set_table (TL_TABLE_VIEW (object), NULL);

  G_OBJECT_CLASS (tl_table_view_parent_class)->dispose (object);
}

static void
tl_table_view_class_init (TlTableViewClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = tl_table_view_dispose;
  activate_signal = g_signal_new ("activate", TL_TYPE_TABLE_VIEW, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                  NULL, G_TYPE_NONE, 1, G_TYPE_UINT);

  gtk_widget_class_install_action (widget_class, "table.sort-by", "(ub)", sort_by);

  g_type_ensure (TL_TYPE_COUNTER_LIST);
  gtk_widget_class_set_template_from_resource (widget_class, TL_RESOURCE_PATH "tl-table-view.ui");
  gtk_widget_class_bind_template_child (widget_class, TlTableView, columns);
  gtk_widget_class_bind_template_child (widget_class, TlTableView, sorted);
  gtk_widget_class_bind_template_child (widget_class, TlTableView, filtered);
  gtk_widget_class_bind_template_child (widget_class, TlTableView, rows);
  gtk_widget_class_bind_template_child (widget_class, TlTableView, sort_button);
  gtk_widget_class_bind_template_callback (widget_class, on_activate);
  gtk_widget_class_bind_template_callback (widget_class, tl_table_view_export);
}

static void
tl_table_view_init (TlTableView *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  gtk_menu_button_set_create_popup_func (self->sort_button, fill_sort_menu, self, NULL);
  gtk_sort_list_model_set_sorter (self->sorted, gtk_column_view_get_sorter (self->columns));
}
