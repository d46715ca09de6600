#include "tl-selection-view.h"

#include <glib/gi18n.h>

#include "tl-describe.h"
#include "tl-registry.h"

struct _TlSelectionView {
  TlSessionWidget parent_instance;
  GtkStack *stack;
  GtkLabel *name_label;
  GtkBox *details;
  GtkGrid *more_details;
};

G_DEFINE_FINAL_TYPE (TlSelectionView, tl_selection_view, TL_TYPE_SESSION_WIDGET)

static void
add_detail (TlSelectionView *self, const char *title, const char *value)
{
  GtkWidget *box = gtk_box_new (GTK_ORIENTATION_VERTICAL, 3);
  GtkWidget *caption = g_object_new (GTK_TYPE_LABEL, "label", title, "xalign", 0.0, NULL);

  gtk_widget_add_css_class (caption, "dim-label");
  gtk_widget_add_css_class (caption, "caption");
  gtk_box_append (GTK_BOX (box), caption);
  gtk_box_append (GTK_BOX (box),
                  g_object_new (GTK_TYPE_LABEL, "label", value, "xalign", 0.0, "selectable", TRUE,
                                "ellipsize", PANGO_ELLIPSIZE_END, NULL));
  gtk_accessible_update_property (GTK_ACCESSIBLE (gtk_widget_get_last_child (box)),
                                  GTK_ACCESSIBLE_PROPERTY_DESCRIPTION, title, -1);
  gtk_box_append (self->details, box);
}

static void
show_reader_details (TlSelectionView *self, const TlView *view, TlSpanRef span)
{
  const TlTrace *trace = tl_session_get_active (tl_widget_get_session (self))->trace;
  const TlReader *reader = tl_registry_find (trace->format);
  guint32 id = tl_lane_get_id (&view->lanes[span.lane], span.index);
  g_auto (GStrv) lines = id != 0 && reader->describe_span != NULL
                             ? reader->describe_span (trace, view->info.id, id)
                             : NULL;

  gtk_grid_remove_column (self->more_details, 0);
  gtk_grid_remove_column (self->more_details, 0);
  for (int i = 0; lines != NULL && lines[i] != NULL; i++) {
    g_autofree char *text = tl_format_printable (lines[i]);
    GtkWidget *label =
        g_object_new (GTK_TYPE_LABEL, "label", text, "xalign", 0.0, "yalign", 0.0, "selectable",
                      i % 2, "wrap", TRUE, "wrap-mode", PANGO_WRAP_WORD_CHAR, NULL);

    if (i % 2 == 0)
      gtk_widget_add_css_class (label, "dim-label");
    gtk_grid_attach (self->more_details, label, i % 2, i / 2, 1, 1);
  }
}

static void
tl_selection_view_changed (TlSessionWidget *widget, TlChange change)
{
  TlSelectionView *self = TL_SELECTION_VIEW (widget);
  TlSpanRef span = tl_widget_get_state (self)->selection;
  const TlView *view = tl_session_get_active (tl_widget_get_session (self))->index->view;
  g_auto (GStrv) lines = NULL;
  GtkWidget *child;

  if (!(change & TL_CHANGE_SELECTION))
    return;
  gtk_stack_set_visible_child_name (self->stack, span.lane != TL_NONE ? "details" : "none");
  if (span.lane == TL_NONE)
    return;

  while ((child = gtk_widget_get_first_child (GTK_WIDGET (self->details))) != NULL)
    gtk_box_remove (self->details, child);
  lines = tl_describe_span (view, span);
  gtk_label_set_text (self->name_label, lines[1]);
  for (guint i = 2; lines[i] != NULL; i += 2)
    add_detail (self, lines[i], lines[i + 1]);
  show_reader_details (self, view, span);
}

static void
on_highlight_clicked (TlSelectionView *self)
{
  TlSession *session = tl_widget_get_session (self);
  TlHighlight highlight = TL_NO_HIGHLIGHT;

  highlight.name = tl_view_get_span_label (tl_session_get_active (session)->index->view,
                                           tl_widget_get_state (self)->selection)
                       .name;
  tl_session_toggle_highlight (session, &highlight);
}

static void
tl_selection_view_class_init (TlSelectionViewClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  TL_SESSION_WIDGET_CLASS (klass)->changed = tl_selection_view_changed;
  gtk_widget_class_set_layout_manager_type (widget_class, GTK_TYPE_BIN_LAYOUT);
  gtk_widget_class_set_template_from_resource (widget_class,
                                               TL_RESOURCE_PATH "tl-selection-view.ui");
  gtk_widget_class_bind_template_child (widget_class, TlSelectionView, stack);
  gtk_widget_class_bind_template_child (widget_class, TlSelectionView, name_label);
  gtk_widget_class_bind_template_child (widget_class, TlSelectionView, details);
  gtk_widget_class_bind_template_child (widget_class, TlSelectionView, more_details);
  gtk_widget_class_bind_template_callback (widget_class, on_highlight_clicked);
}

static void
tl_selection_view_init (TlSelectionView *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  gtk_accessible_update_property (GTK_ACCESSIBLE (self), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                  _ ("Selection"), -1);
}
