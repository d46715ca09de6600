#include "tl-appearance.h"

#include <math.h>

/* The panes' text goes with a desktop font of up to this size. */
#define USUAL_POINTS 11.0
#define USUAL_DPI 96.0

#define MAX_ZOOM 3

/* Eighths are exact in binary, so a picture's pixels stay those of the screen. */
#define ZOOM_STEP 0.125

const TlTheme *
tl_appearance_get_theme (void)
{
  AdwStyleManager *manager = adw_style_manager_get_default ();
  gboolean dark = adw_style_manager_get_dark (manager);

  return adw_style_manager_get_high_contrast (manager) ? tl_theme_get_high_contrast (dark)
                                                       : tl_theme_get (dark);
}

void
tl_appearance_follow_theme (gpointer object, GCallback func)
{
  AdwStyleManager *manager = adw_style_manager_get_default ();

  g_signal_connect_object (manager, "notify::dark", func, object, G_CONNECT_SWAPPED);
  g_signal_connect_object (manager, "notify::high-contrast", func, object, G_CONNECT_SWAPPED);
}

double
tl_appearance_get_zoom (GtkWidget *widget)
{
  g_autofree char *font_name = NULL;
  g_autoptr (PangoFontDescription) font = NULL;
  double zoom;
  int dpi;

  g_object_get (gtk_widget_get_settings (widget), "gtk-xft-dpi", &dpi, "gtk-font-name", &font_name,
                NULL);
  font = pango_font_description_from_string (font_name != NULL ? font_name : "");
  zoom = MAX (pango_units_to_double (pango_font_description_get_size (font)) / USUAL_POINTS, 1) *
         (dpi > 0 ? pango_units_to_double (dpi) / USUAL_DPI : 1);
  return CLAMP (round (zoom / ZOOM_STEP) * ZOOM_STEP, 1, MAX_ZOOM);
}
