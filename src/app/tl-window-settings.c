/* What a new window takes over from earlier ones. Only the user's own choices are remembered, not
 * what a saved view brings. */
#include "tl-window-private.h"

#include "tl-format.h"
#include "tl-settings.h"

static gboolean
is_side_valid (TlUnit unit, double side)
{
  double least;
  double most;

  tl_unit_get_range (unit, &least, &most);
  return side == 0 || (side >= least && side <= most);
}

static void
recall_figure (TlWindow *self, TlFigureSettings *figure)
{
  g_autofree char *unit_id = NULL;
  double width;
  double height;
  guint unit;

  g_settings_get (self->settings, "figure-size", "(sdd)", &unit_id, &width, &height);
  if (tl_find_id (tl_unit_ids, unit_id, &unit) && is_side_valid (unit, width) &&
      is_side_valid (unit, height)) {
    figure->unit = unit;
    figure->width = width;
    figure->height = height;
  }
  figure->font_size = g_settings_get_double (self->settings, "figure-font-size");
}

void
tl_window_remember_figure (TlWindow *self)
{
  const TlFigureSettings *figure = &tl_session_get_state (self->session)->figure;

  g_settings_set (self->settings, "figure-size", "(sdd)", tl_unit_ids[figure->unit], figure->width,
                  figure->height);
  g_settings_set_double (self->settings, "figure-font-size", figure->font_size);
}

static void
remember_palette (TlWindow *self)
{
  TlScheme scheme = tl_colours_get_scheme (tl_session_get_state (self->session)->colours);

  g_settings_set_string (self->settings, "palette", tl_scheme_ids[scheme]);
}

void
tl_window_remember_size (TlWindow *self)
{
  int tabs_height = tl_workspace_get_tabs_height (self->workspace);
  int width;
  int height;

  /* This is the size that it has when it is not maximized. */
  gtk_window_get_default_size (GTK_WINDOW (self), &width, &height);
  g_settings_set_int (self->settings, "window-width", CLAMP (width, 1, G_MAXINT16));
  g_settings_set_int (self->settings, "window-height", CLAMP (height, 1, G_MAXINT16));
  g_settings_set_boolean (self->settings, "window-maximized",
                          gtk_window_is_maximized (GTK_WINDOW (self)));
  if (tabs_height > 0)
    g_settings_set_int (self->settings, "tabs-height", MIN (tabs_height, G_MAXINT16));
}

void
tl_window_init_settings (TlWindow *self)
{
  TlState *state = tl_session_get_state (self->session);
  g_autofree char *palette = NULL;
  guint scheme;

  self->settings = tl_settings_new ();
  gtk_window_set_default_size (GTK_WINDOW (self),
                               g_settings_get_int (self->settings, "window-width"),
                               g_settings_get_int (self->settings, "window-height"));
  if (g_settings_get_boolean (self->settings, "window-maximized"))
    gtk_window_maximize (GTK_WINDOW (self));
  tl_workspace_set_tabs_height (self->workspace,
                                g_settings_get_int (self->settings, "tabs-height"));

  recall_figure (self, &state->figure);
  palette = g_settings_get_string (self->settings, "palette");
  if (tl_find_id (tl_scheme_ids, palette, &scheme))
    tl_colours_set_scheme (&state->colours, scheme);
  tl_session_commit (self->session, TL_CHANGE_PALETTE);
  g_signal_connect_object (g_action_map_lookup_action (G_ACTION_MAP (self), "palette"),
                           "change-state", G_CALLBACK (remember_palette), self, G_CONNECT_SWAPPED);
}
