/* Turns what a painter paints into a PNG, SVG or PDF file. */
#pragma once

#include "tl-painter.h"

typedef struct {
  int width;
  double scale; /* of a PNG */
  const TlTheme *theme;

  /* Lays the figure out, with a painter that has no cairo context yet.
   * Returns: the height, or 0 on an error */
  int (*measure) (gpointer data, TlPainter *painter, GError **error);
  /* The background is painted already. */
  void (*paint) (gpointer data, TlPainter *painter);
  gpointer data;

  /* Without these, a unit of the painter is a point, and the page is as large as what is painted.
   */
  double zoom; /* points to a unit */
  double page_width;
  double page_height;
} TlFigureFile;

/* Checks that @path ends in .png, .svg or .pdf, and is not the file @trace_path. */
gboolean tl_figure_check_path (const char *path, const char *trace_path, GError **error);

/* Replaces @path, whose suffix gives the format, only once the figure is whole. Blocks. */
gboolean tl_figure_file_save (const TlFigureFile *self, const char *path, GCancellable *cancellable,
                              GError **error);

/* The same, into memory. Returns: (transfer full) */
GBytes *tl_figure_file_make_png (const TlFigureFile *self, GCancellable *cancellable,
                                 GError **error);
