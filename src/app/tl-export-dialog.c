#include "tl-export-dialog.h"

#include <glib/gi18n.h>

#include "tl-dialogs.h"
#include "tl-figure.h"

struct _TlExportDialog {
  AdwWindow parent_instance;
  GtkWidget *export_button;
  GtkWidget *pane_group;
  GtkFlowBox *pane_box;
  GtkDropDown *format;
  GtkSpinButton *width;
  GtkSpinButton *height;
  GtkCheckButton *fit_height;
  GtkSwitch *dark;
  GtkCheckButton *panes[TL_N_PANES];
  TlSession *session;
  GPtrArray *traces;
  TlPlotChoice plots;
  int suggested_width;
};

G_DEFINE_FINAL_TYPE (TlExportDialog, tl_export_dialog, ADW_TYPE_WINDOW)

static guint saved_signal;

/* In the order of the format's menu. */
static const char *const suffixes[] = { ".pdf", ".svg", ".png" };

typedef struct {
  TlFigure *figure; /* NULL for plots */
  char *path;
  TlPlotFigure plots;
} Export;

static void
export_free (gpointer data)
{
  Export *export = data;

  g_clear_pointer (&export->figure, tl_figure_free);
  tl_plot_choice_clear (&export->plots.choice);
  g_free (export->path);
  g_free (export);
}

static guint
get_panes (TlExportDialog *self)
{
  guint panes = 0;

  for (guint i = 0; i < TL_N_PANES; i++)
    panes |= (guint) (gtk_widget_is_sensitive (GTK_WIDGET (self->panes[i])) &&
                      gtk_check_button_get_active (self->panes[i]))
             << i;
  return panes;
}

static void
on_pane_toggled (TlExportDialog *self)
{
  gtk_widget_set_sensitive (self->export_button,
                            self->plots.plots != NULL || get_panes (self) != 0);
}

static int
get_height (TlExportDialog *self)
{
  return gtk_check_button_get_active (self->fit_height)
             ? 0
             : gtk_spin_button_get_value_as_int (self->height);
}

static TlFigure *
make_figure (TlExportDialog *self)
{
  const TlState *state = tl_session_get_state (self->session);
  TlFigure *figure = tl_figure_new ();

  figure->charted = tl_session_get_active_position (self->session);
  figure->panes = get_panes (self);
  figure->width = gtk_spin_button_get_value_as_int (self->width);
  figure->height = get_height (self);
  figure->detail = state->detail;
  figure->limit = state->limit;
  figure->charts = state->charts;

  for (guint i = 0; i < tl_session_get_n_panels (self->session); i++) {
    TlScene scene = tl_session_get_panel (self->session, i)->scene;
    g_autoptr (TlPalette) palette =
        tl_palette_new (scene.palette->shading, tl_theme_get (gtk_switch_get_active (self->dark)),
                        state->own_colours);

    scene.palette = palette;
    tl_figure_add_scene (figure, &scene);
  }
  return figure;
}

static Export *
make_export (TlExportDialog *self, const char *path)
{
  Export *export = g_new0 (Export, 1);

  gtk_spin_button_update (self->width);
  gtk_spin_button_update (self->height);
  export->path = g_strdup (path);
  if (self->plots.plots == NULL)
    export->figure = make_figure (self);
  else
    export->plots = (TlPlotFigure){ tl_plot_choice_copy (&self->plots),
                                    tl_theme_get (gtk_switch_get_active (self->dark)),
                                    gtk_spin_button_get_value_as_int (self->width),
                                    get_height (self), TL_DEFAULT_FIGURE_SCALE };
  return export;
}

static void
save_in_thread (GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
  Export *export = data;
  GError *error = NULL;

  if (export->figure != NULL ? tl_figure_save (export->figure, export->path, NULL, &error)
                             : tl_plot_figure_save (&export->plots, export->path, NULL, &error))
    g_task_return_boolean (task, TRUE);
  else
    g_task_return_error (task, error);
}

static void
on_saved (GObject *source, GAsyncResult *result, gpointer data)
{
  const Export *export = g_task_get_task_data (G_TASK (result));
  g_autoptr (GError) error = NULL;

  if (g_task_propagate_boolean (G_TASK (result), &error))
    g_signal_emit (source, saved_signal, 0, export->path);
  else
    tl_show_message (gtk_window_get_transient_for (GTK_WINDOW (source)),
                     _ ("Cannot Export the Figure"), error->message);
  g_application_release (g_application_get_default ());
}

static void
save (gpointer parent, const char *path)
{
  TlExportDialog *self = parent;
  g_autoptr (GError) error = NULL;
  g_autoptr (GTask) task = NULL;

  if (self->plots.plots == NULL && tl_session_get_trace (self->session) == NULL)
    return;
  for (guint i = 0; i < self->traces->len && error == NULL; i++)
    tl_figure_check_path (path, ((const TlTrace *) g_ptr_array_index (self->traces, i))->path,
                          &error);
  if (error != NULL) {
    tl_show_message (self, _ ("Cannot Export the Figure"), error->message);
    return;
  }

  /* Closing the window does not lose the figure. */
  g_application_hold (g_application_get_default ());
  task = g_task_new (self, NULL, on_saved, NULL);
  g_task_set_task_data (task, make_export (self, path), export_free);
  g_task_run_in_thread (task, save_in_thread);
  gtk_widget_hide (GTK_WIDGET (self));
}

static void
on_export_clicked (TlExportDialog *self)
{
  const TlTrace *trace = g_ptr_array_index (self->traces, 0);
  const TlPlotChoice *plots = &self->plots;
  g_autofree char *stem =
      tl_make_file_stem (plots->chosen != NULL ? plots->chosen->info.id : TL_MOSAIC_ID);
  const char *suffix = suffixes[gtk_drop_down_get_selected (self->format)];
  g_autofree char *plot_suffix = g_strconcat ("-", stem, suffix, NULL);
  g_autofree char *suggestion =
      tl_suggest_path (trace->path, plots->plots != NULL ? plot_suffix : suffix);

  tl_ask_for_file (self, _ ("Export Figure"), suggestion, save);
}

static void
on_show (TlExportDialog *self)
{
  const TlPanel *panel = tl_session_get_active (self->session);

  for (guint i = 0; panel != NULL && i < TL_N_PANES; i++)
    gtk_widget_set_sensitive (GTK_WIDGET (self->panes[i]), tl_pane_suits (i, panel->index->view));
  on_pane_toggled (self);
  gtk_widget_grab_focus (self->export_button);
}

static void
tl_export_dialog_finalize (GObject *object)
{
  TlExportDialog *self = TL_EXPORT_DIALOG (object);

  g_object_unref (self->session);
  g_clear_pointer (&self->traces, g_ptr_array_unref);
  tl_plot_choice_clear (&self->plots);

  G_OBJECT_CLASS (tl_export_dialog_parent_class)->finalize (object);
}

static void
tl_export_dialog_class_init (TlExportDialogClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = tl_export_dialog_finalize;
  saved_signal = g_signal_new ("saved", TL_TYPE_EXPORT_DIALOG, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                               NULL, G_TYPE_NONE, 1, G_TYPE_STRING);

  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_Escape, 0, "window.close", NULL);
  gtk_widget_class_set_template_from_resource (widget_class,
                                               TL_RESOURCE_PATH "tl-export-dialog.ui");
  gtk_widget_class_bind_template_child (widget_class, TlExportDialog, export_button);
  gtk_widget_class_bind_template_child (widget_class, TlExportDialog, pane_box);
  gtk_widget_class_bind_template_child (widget_class, TlExportDialog, pane_group);
  gtk_widget_class_bind_template_child (widget_class, TlExportDialog, format);
  gtk_widget_class_bind_template_child (widget_class, TlExportDialog, width);
  gtk_widget_class_bind_template_child (widget_class, TlExportDialog, height);
  gtk_widget_class_bind_template_child (widget_class, TlExportDialog, fit_height);
  gtk_widget_class_bind_template_child (widget_class, TlExportDialog, dark);
  gtk_widget_class_bind_template_callback (widget_class, on_export_clicked);
  gtk_widget_class_bind_template_callback (widget_class, on_show);
}

static void
tl_export_dialog_init (TlExportDialog *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  gtk_spin_button_set_range (self->width, TL_MIN_FIGURE_SIZE, TL_MAX_FIGURE_SIZE);
  gtk_spin_button_set_range (self->height, TL_MIN_FIGURE_SIZE, TL_MAX_FIGURE_SIZE);

  for (guint i = 0; i < TL_N_PANES; i++) {
    self->panes[i] = g_object_new (GTK_TYPE_CHECK_BUTTON, "label", tl_pane_get_title (i), "active",
                                   TL_DEFAULT_PANES >> i & 1, NULL);
    gtk_flow_box_append (self->pane_box, g_object_new (GTK_TYPE_FLOW_BOX_CHILD, "child",
                                                       self->panes[i], "focusable", FALSE, NULL));
    g_signal_connect_swapped (self->panes[i], "toggled", G_CALLBACK (on_pane_toggled), self);
  }
}

TlExportDialog *
tl_export_dialog_new (GtkWindow *parent, TlSession *session)
{
  TlExportDialog *self = g_object_new (TL_TYPE_EXPORT_DIALOG, "transient-for", parent, NULL);

  self->session = g_object_ref (session);
  return self;
}

void
tl_export_dialog_present (TlExportDialog *self, GPtrArray *traces, const TlPlotChoice *plots)
{
  int width = plots != NULL ? tl_plot_figure_suggest_width (plots) : TL_DEFAULT_FIGURE_WIDTH;

  g_clear_pointer (&self->traces, g_ptr_array_unref);
  self->traces = g_ptr_array_ref (traces);
  tl_plot_choice_clear (&self->plots);
  if (plots != NULL)
    self->plots = tl_plot_choice_copy (plots);

  /* A width that the user chose stays for figures of the same kind. */
  if (width != self->suggested_width)
    gtk_spin_button_set_value (self->width, width);
  self->suggested_width = width;
  gtk_widget_set_visible (self->pane_group, plots == NULL);
  gtk_window_present (GTK_WINDOW (self));
}
