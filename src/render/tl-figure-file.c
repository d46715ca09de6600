#include "tl-figure-file.h"

#include <cairo-pdf.h>
#include <cairo-svg.h>
#include <glib/gi18n-lib.h>
#include <locale.h>
#include <math.h>

#include "tl-format.h"
#include "tl-output.h"
#include "tl-trace.h"

#define MAX_MEGAPIXELS 256
#define FONT_FAMILY "Helvetica, Arial, Liberation Sans, sans-serif"

typedef enum {
  FORMAT_PNG,
  FORMAT_SVG,
  FORMAT_PDF
} Format;

static const char *const format_ids[] = { "png", "svg", "pdf", NULL };

static cairo_status_t
append_bytes (void *bytes, const unsigned char *data, unsigned int length)
{
  g_byte_array_append (bytes, data, length);
  return CAIRO_STATUS_SUCCESS;
}

static cairo_surface_t *
create_surface (Format format, double width, double height, double scale, GByteArray *bytes)
{
  cairo_surface_t *surface;

  if (format == FORMAT_SVG)
    return cairo_svg_surface_create_for_stream (append_bytes, bytes, width, height);
  if (format == FORMAT_PDF) {
    surface = cairo_pdf_surface_create_for_stream (append_bytes, bytes, width, height);
    cairo_pdf_surface_set_metadata (surface, CAIRO_PDF_METADATA_CREATOR, "Tracelane");
    /* Without a date, the same figure is the same file. */
    cairo_pdf_surface_set_metadata (surface, CAIRO_PDF_METADATA_CREATE_DATE, "");
    return surface;
  }
  return cairo_image_surface_create (CAIRO_FORMAT_RGB24, (int) round (width * scale),
                                     (int) round (height * scale));
}

static gboolean
encode (const TlFigureFile *self, Format format, GByteArray *bytes, GCancellable *cancellable,
        GError **error)
{
  double zoom = self->zoom > 0 ? self->zoom : 1;
  double scale = format == FORMAT_PNG ? self->scale * zoom : 0;
  g_autoptr (TlFonts) fonts = tl_fonts_new (FONT_FAMILY, scale);
  TlPainter painter = {
    .fonts = fonts, .theme = self->theme, .scale = scale, .cancellable = cancellable
  };
  int height = self->measure (self->data, &painter, error);
  double page_width = self->page_width > 0 ? self->page_width : self->width * zoom;
  double page_height = self->page_height > 0 ? self->page_height : height * zoom;
  cairo_surface_t *surface;
  cairo_status_t status;

  if (height == 0)
    return FALSE;

  if (format == FORMAT_PNG &&
      page_width * self->scale * page_height * self->scale > MAX_MEGAPIXELS * 1e6) {
    g_set_error (error, TL_ERROR, TL_ERROR_USAGE, _ ("A PNG can have at most %d million pixels"),
                 MAX_MEGAPIXELS);
    return FALSE;
  }

  surface = create_surface (format, page_width, page_height, self->scale, bytes);
  if (format == FORMAT_PNG)
    cairo_surface_set_device_scale (surface, scale, scale);
  painter.cr = cairo_create (surface);
  if (format != FORMAT_PNG)
    cairo_scale (painter.cr, zoom, zoom);
  tl_painter_set_colour (&painter, self->theme->background, 1);
  cairo_paint (painter.cr);
  self->paint (self->data, &painter);
  status = cairo_status (painter.cr);
  cairo_destroy (painter.cr);
  if (status == CAIRO_STATUS_SUCCESS && format == FORMAT_PNG)
    status = cairo_surface_write_to_png_stream (surface, append_bytes, bytes);
  cairo_surface_finish (surface);
  status = status == CAIRO_STATUS_SUCCESS ? cairo_surface_status (surface) : status;
  cairo_surface_destroy (surface);

  if (status != CAIRO_STATUS_SUCCESS)
    g_set_error (error, G_IO_ERROR, G_IO_ERROR_FAILED, _ ("Cannot paint the figure: %s"),
                 cairo_status_to_string (status));
  return status == CAIRO_STATUS_SUCCESS &&
         !g_cancellable_set_error_if_cancelled (cancellable, error);
}

static gboolean
find_format (const char *path, guint *format, GError **error)
{
  const char *dot = strrchr (path, '.');
  g_autofree char *suffix = g_ascii_strdown (dot != NULL ? dot + 1 : "", -1);

  if (tl_find_id (format_ids, suffix, format))
    return TRUE;
  g_set_error_literal (error, TL_ERROR, TL_ERROR_USAGE,
                       _ ("A figure’s name must end in .png, .svg or .pdf"));
  return FALSE;
}

gboolean
tl_figure_check_path (const char *path, const char *trace_path, GError **error)
{
  guint format;

  return tl_check_spares_trace (path, trace_path, error) && find_format (path, &format, error);
}

/* A figure's numbers are the same whoever makes it. */
static GBytes *
encode_plainly (const TlFigureFile *self, Format format, GCancellable *cancellable, GError **error)
{
  g_autoptr (GByteArray) bytes = g_byte_array_new ();
  locale_t plain_numbers = newlocale (LC_NUMERIC_MASK, "C", duplocale (LC_GLOBAL_LOCALE));
  locale_t own_locale = uselocale (plain_numbers);
  gboolean encoded = encode (self, format, bytes, cancellable, error);

  uselocale (own_locale);
  freelocale (plain_numbers);
  return encoded ? g_byte_array_free_to_bytes (g_steal_pointer (&bytes)) : NULL;
}

gboolean
tl_figure_file_save (const TlFigureFile *self, const char *path, GCancellable *cancellable,
                     GError **error)
{
  g_autoptr (GBytes) bytes = NULL;
  guint format;

  if (find_format (path, &format, error))
    bytes = encode_plainly (self, format, cancellable, error);
  return bytes != NULL && tl_output_write (path, g_bytes_get_data (bytes, NULL),
                                           (gssize) g_bytes_get_size (bytes), error);
}

GBytes *
tl_figure_file_make_png (const TlFigureFile *self, GCancellable *cancellable, GError **error)
{
  return encode_plainly (self, FORMAT_PNG, cancellable, error);
}
