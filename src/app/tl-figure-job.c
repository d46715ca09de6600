#include "tl-figure-job.h"

TlSubject *
tl_subject_new (TlLook *look, GPtrArray *shadings, const TlPlotChoice *plots)
{
  TlSubject *self = g_atomic_rc_box_new0 (TlSubject);

  self->look = look;
  self->shadings = shadings;
  if (plots != NULL)
    self->plots = tl_plot_choice_copy (plots);
  return self;
}

static void
finalize (gpointer data)
{
  TlSubject *self = data;

  tl_look_free (self->look);
  g_ptr_array_unref (self->shadings);
  tl_plot_choice_clear (&self->plots);
}

void
tl_subject_unref (TlSubject *self)
{
  g_atomic_rc_box_release_full (self, finalize);
}

TlFigureJob *
tl_figure_job_new (TlSubject *subject, const TlFigureSettings *settings, int n_pixels)
{
  TlFigureJob *self = g_new (TlFigureJob, 1);

  *self = (TlFigureJob){ g_atomic_rc_box_acquire (subject), .n_pixels = n_pixels };
  tl_figure_settings_set (&self->settings, settings);
  return self;
}

void
tl_figure_job_free (TlFigureJob *self)
{
  tl_subject_unref (self->subject);
  g_free (self->settings.title);
  g_free (self);
}

TlFigure *
tl_figure_job_make_figure (const TlFigureJob *self, GCancellable *cancellable, GError **error)
{
  const TlSubject *subject = self->subject;
  TlLook look = *subject->look; /* borrows all that it points to */
  g_autoptr (GPtrArray) shadings =
      g_ptr_array_new_with_free_func ((GDestroyNotify) tl_shading_unref);
  TlFigure *figure;

  look.figure = self->settings;
  for (guint i = 0; subject->plots.plots == NULL && i < subject->shadings->len; i++) {
    TlShading *known = g_ptr_array_index (subject->shadings, i);
    TlShadingContext context = { known->highlight.on_path ? known->members : NULL, known->model };
    TlShading *shading =
        tl_look_shade (&look, i, known->index, &context, known, cancellable, error);

    if (shading == NULL)
      return NULL;
    g_ptr_array_add (shadings, shading);
  }
  figure = tl_look_make_figure (&look, shadings);
  if (subject->plots.plots != NULL)
    figure->plots = tl_plot_choice_copy (&subject->plots);
  return figure;
}
