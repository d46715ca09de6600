#include "tl-export-dialog.h"

#include <glib/gi18n.h>

#include "tl-dialogs.h"
#include "tl-figure-form.h"
#include "tl-figure-job.h"
#include "tl-saving.h"
#include "tl-session-look.h"

#define PREVIEW_WIDTH 1000

struct _TlExportDialog {
  AdwWindow parent_instance;
  GtkWidget *export_button;
  GtkWidget *copy_button;
  AdwToastOverlay *toasts;
  GtkPicture *picture;
  GtkLabel *problem_label;
  TlFigureForm *form;

  TlSession *session;
  TlSubject *subject; /* NULL while hidden */
  TlJob *preview_job;
  TlJob *copy_job;
};

G_DEFINE_FINAL_TYPE (TlExportDialog, tl_export_dialog, ADW_TYPE_WINDOW)

static guint saved_signal;

/* One or the other. */
typedef struct {
  GdkTexture *texture;
  GError *error;
} Image;

static void
image_free (Image *image)
{
  g_clear_object (&image->texture);
  g_clear_error (&image->error);
  g_free (image);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (Image, image_free)

static gpointer
make_image (gpointer data, GCancellable *cancellable)
{
  const TlFigureJob *job = data;
  Image *image = g_new0 (Image, 1);
  g_autoptr (TlFigure) figure = tl_figure_job_make_figure (job, cancellable, &image->error);
  g_autoptr (GBytes) png =
      figure != NULL ? tl_figure_make_png (figure, job->n_pixels, cancellable, &image->error)
                     : NULL;

  if (png != NULL)
    image->texture = gdk_texture_new_from_bytes (png, &image->error);
  return image;
}

static TlFigureJob *
make_job (TlExportDialog *self, int n_pixels)
{
  return tl_figure_job_new (self->subject, &tl_session_get_state (self->session)->figure, n_pixels);
}

static void
show_preview (gpointer owner, gpointer result)
{
  TlExportDialog *self = owner;
  g_autoptr (Image) image = result;

  gtk_picture_set_paintable (self->picture, GDK_PAINTABLE (image->texture));
  tl_widget_set_stale (self->picture, FALSE);
  gtk_label_set_text (self->problem_label, image->error != NULL ? image->error->message : "");
  gtk_widget_set_sensitive (self->export_button, image->error == NULL);
  gtk_widget_set_sensitive (self->copy_button, image->error == NULL);
}

static void
update_preview (TlExportDialog *self)
{
  if (self->subject == NULL)
    return;
  tl_widget_set_stale (self->picture, TRUE);
  tl_job_start (self->preview_job, make_job (self, PREVIEW_WIDTH));
}

static void
copy_image (gpointer owner, gpointer result)
{
  TlExportDialog *self = owner;
  g_autoptr (Image) image = result;

  if (image->error != NULL) {
    tl_show_message (gtk_window_get_transient_for (owner), _ ("Cannot Copy the Figure"),
                     image->error->message);
    return;
  }
  gdk_clipboard_set_texture (gtk_widget_get_clipboard (owner), image->texture);
  adw_toast_overlay_add_toast (self->toasts, adw_toast_new (_ ("Copied as an image")));
}

static void
on_copy_clicked (TlExportDialog *self)
{
  tl_figure_form_finish (self->form);
  if (self->subject != NULL)
    tl_job_start (self->copy_job, make_job (self, 0));
}

static gboolean
write_figure (gpointer job, const char *path, GError **error)
{
  g_autoptr (TlFigure) figure = tl_figure_job_make_figure (job, NULL, error);

  return figure != NULL && tl_figure_save (figure, path, NULL, error);
}

static void
on_saved (gpointer self, const char *path, gpointer job)
{
  g_signal_emit (self, saved_signal, 0, path);
}

static void
save (gpointer parent, const char *path, gpointer data)
{
  static const TlSaver saver = { write_figure, (GDestroyNotify) tl_figure_job_free };
  TlExportDialog *self = parent;
  g_autoptr (GError) error = NULL;

  if (self->subject == NULL)
    return;
  if (!tl_figure_check_path (path, self->subject->look->trace, &error) ||
      !tl_look_check_spares (self->subject->look, path, &error)) {
    tl_show_message (self, _ ("Cannot Export the Figure"), error->message);
    return;
  }

  tl_save_in_background (self, path, &saver, make_job (self, 0), _ ("Cannot Export the Figure"),
                         on_saved);
  gtk_widget_hide (GTK_WIDGET (self));
}

static char *
suggest_path (TlExportDialog *self)
{
  const TlPlotChoice *plots = &self->subject->plots;
  g_autofree char *stem =
      tl_make_file_stem (plots->chosen != NULL ? plots->chosen->info.id : TL_MOSAIC_ID);
  const char *suffix = tl_figure_form_get_suffix (self->form);
  g_autofree char *plot_suffix = g_strconcat ("-", stem, suffix, NULL);

  return tl_suggest_path (self->subject->look->trace, plots->plots != NULL ? plot_suffix : suffix);
}

static void
on_export_clicked (TlExportDialog *self)
{
  g_autofree char *suggestion = self->subject != NULL ? suggest_path (self) : NULL;

  tl_figure_form_finish (self->form);
  if (suggestion != NULL)
    tl_ask_for_file (self, _ ("Export Figure"), suggestion, save, NULL, NULL);
}

/* A hidden dialog must not keep a trace in memory. */
static void
let_go (TlExportDialog *self)
{
  tl_job_cancel (self->preview_job);

  g_clear_pointer (&self->subject, tl_subject_unref);
}

static void
tl_export_dialog_dispose (GObject *object)
{
  let_go (TL_EXPORT_DIALOG (object));
  tl_job_cancel (TL_EXPORT_DIALOG (object)->copy_job);

  G_OBJECT_CLASS (tl_export_dialog_parent_class)->dispose (object);
}

static void
tl_export_dialog_finalize (GObject *object)
{
  TlExportDialog *self = TL_EXPORT_DIALOG (object);

  tl_job_free (self->preview_job);
  tl_job_free (self->copy_job);
  g_object_unref (self->session);

  G_OBJECT_CLASS (tl_export_dialog_parent_class)->finalize (object);
}

static void
tl_export_dialog_class_init (TlExportDialogClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = tl_export_dialog_dispose;
  G_OBJECT_CLASS (klass)->finalize = tl_export_dialog_finalize;
  saved_signal = g_signal_new ("saved", TL_TYPE_EXPORT_DIALOG, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                               NULL, G_TYPE_NONE, 1, G_TYPE_STRING);

  g_type_ensure (TL_TYPE_FIGURE_FORM);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_Escape, 0, "window.close", NULL);
  gtk_widget_class_set_template_from_resource (widget_class,
                                               TL_RESOURCE_PATH "tl-export-dialog.ui");
  gtk_widget_class_bind_template_child (widget_class, TlExportDialog, export_button);
  gtk_widget_class_bind_template_child (widget_class, TlExportDialog, copy_button);
  gtk_widget_class_bind_template_child (widget_class, TlExportDialog, toasts);
  gtk_widget_class_bind_template_child (widget_class, TlExportDialog, picture);
  gtk_widget_class_bind_template_child (widget_class, TlExportDialog, problem_label);
  gtk_widget_class_bind_template_child (widget_class, TlExportDialog, form);
  gtk_widget_class_bind_template_callback (widget_class, let_go);
  gtk_widget_class_bind_template_callback (widget_class, on_copy_clicked);
  gtk_widget_class_bind_template_callback (widget_class, on_export_clicked);
  gtk_widget_class_bind_template_callback (widget_class, update_preview);
}

static void
tl_export_dialog_init (TlExportDialog *self)
{
  TlJobType type = { make_image, (GDestroyNotify) tl_figure_job_free, (GDestroyNotify) image_free,
                     show_preview };

  self->preview_job = tl_job_new (&type, self);
  type.done = copy_image;
  self->copy_job = tl_job_new (&type, self);
  gtk_widget_init_template (GTK_WIDGET (self));
}

TlExportDialog *
tl_export_dialog_new (GtkWindow *parent, TlSession *session)
{
  TlExportDialog *self = g_object_new (TL_TYPE_EXPORT_DIALOG, "transient-for", parent, NULL);

  self->session = g_object_ref (session);
  return self;
}

void
tl_export_dialog_present (TlExportDialog *self, TlLook *look, const TlPlotChoice *plots)
{
  let_go (self);
  self->subject = tl_subject_new (look, tl_session_list_shadings (self->session), plots);
  tl_figure_form_edit (self->form, &tl_session_get_state (self->session)->figure,
                       plots == NULL ? tl_session_get_active (self->session)->index->view : NULL,
                       plots == NULL ? TL_DEFAULT_FIGURE_WIDTH
                                     : tl_plot_figure_suggest_width (plots));
  show_preview (self, g_new0 (Image, 1));
  update_preview (self);
  gtk_window_present (GTK_WINDOW (self));
  gtk_widget_grab_focus (self->export_button);
}
