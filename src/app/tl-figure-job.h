/* What an export is about, frozen as its dialog opens, and the requests to paint it. */
#pragma once

#include "tl-look.h"

typedef struct {
  TlLook *look;
  GPtrArray *shadings; /* TlShading: of the look's views, as the window has them */
  TlPlotChoice plots;  /* in place of those, if it has any */
} TlSubject;

/* Takes over @look and @shadings. @plots: (nullable). Returns: (transfer full) */
TlSubject *tl_subject_new (TlLook *look, GPtrArray *shadings, const TlPlotChoice *plots);
void tl_subject_unref (TlSubject *self);

typedef struct {
  TlSubject *subject;
  TlFigureSettings settings;
  int n_pixels; /* the width of a PNG in memory, or 0 for that of a file */
} TlFigureJob;

/* Returns: (transfer full) */
TlFigureJob *tl_figure_job_new (TlSubject *subject, const TlFigureSettings *settings, int n_pixels);
void tl_figure_job_free (TlFigureJob *self);

/* Shades the views as the settings say. Blocks. Returns: (transfer full) */
TlFigure *tl_figure_job_make_figure (const TlFigureJob *self, GCancellable *cancellable,
                                     GError **error);
