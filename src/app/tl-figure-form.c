#include "tl-figure-form.h"

#include <math.h>

#define SUGGESTED_ASPECT 0.7

struct _TlFigureForm {
  AdwBin parent_instance;
  GtkEditable *title;
  GtkDropDown *preset;
  GtkDropDown *unit;
  GtkSpinButton *width;
  GtkSpinButton *height;
  GtkCheckButton *fit_height;
  GtkSpinButton *font_size;
  GtkDropDown *format;
  GtkSpinButton *dpi;
  GtkSpinButton *scale;
  GtkCheckButton *dark;
  GtkCheckButton *legend;
  GtkGrid *pane_grid;
  GtkCheckButton *panes[TL_N_PANES];

  TlFigureSettings *settings; /* NULL while the controls are being set */
  int suited_width;
};

G_DEFINE_FINAL_TYPE (TlFigureForm, tl_figure_form, ADW_TYPE_BIN)

static guint changed_signal;

/* In the order of the format's menu. */
static const char *const suffixes[] = { ".pdf", ".svg", ".png" };

/* By TlUnit. */
static const struct {
  guint digits;
  double step;
} lengths[] = { { 1, 5 }, { 2, 0.25 }, { 0, 50 } };

static void
show_length (GtkSpinButton *button, TlUnit unit, double length)
{
  double least;
  double most;

  tl_unit_get_range (unit, &least, &most);
  gtk_spin_button_set_digits (button, lengths[unit].digits);
  gtk_adjustment_configure (gtk_spin_button_get_adjustment (button), length, least, most,
                            lengths[unit].step, 4 * lengths[unit].step, 0);
}

static double
round_length (TlUnit unit, double length)
{
  double steps = pow (10, lengths[unit].digits);

  return round (length * steps) / steps;
}

static double
get_width (TlFigureForm *self, const TlFigureSettings *settings)
{
  return settings->width > 0 ? settings->width
                             : self->suited_width / tl_unit_get_points (settings->unit);
}

static void
show_size (TlFigureForm *self)
{
  TlFigureSettings *settings = g_steal_pointer (&self->settings);
  double width = get_width (self, settings);
  TlUnit unit = settings->unit;

  gtk_drop_down_set_selected (self->preset, tl_figure_settings_find_preset (settings));
  gtk_drop_down_set_selected (self->unit, unit);
  show_length (self->width, unit, width);
  show_length (self->height, unit,
               settings->height > 0 ? settings->height
                                    : round_length (unit, width * SUGGESTED_ASPECT));
  gtk_check_button_set_active (self->fit_height, settings->height == 0);
  gtk_spin_button_set_value (self->font_size, settings->font_size);
  gtk_spin_button_set_value (self->dpi, settings->dpi);
  gtk_spin_button_set_value (self->scale, settings->scale);
  gtk_widget_set_visible (GTK_WIDGET (self->dpi), unit != TL_UNIT_PIXEL);
  gtk_widget_set_visible (GTK_WIDGET (self->scale), unit == TL_UNIT_PIXEL);
  self->settings = settings;
}

static void
on_size_changed (TlFigureForm *self)
{
  TlFigureSettings *settings = self->settings;

  if (settings == NULL)
    return;
  if (gtk_spin_button_get_value (self->width) != get_width (self, settings))
    settings->width = gtk_spin_button_get_value (self->width);
  settings->height =
      gtk_check_button_get_active (self->fit_height) ? 0 : gtk_spin_button_get_value (self->height);
  settings->font_size = gtk_spin_button_get_value (self->font_size);
  settings->dpi = gtk_spin_button_get_value_as_int (self->dpi);
  settings->scale = gtk_spin_button_get_value (self->scale);
  show_size (self);
  g_signal_emit (self, changed_signal, 0);
}

static void
on_preset_chosen (TlFigureForm *self)
{
  if (self->settings == NULL || gtk_drop_down_get_selected (self->preset) >= TL_N_PRESETS)
    return;
  tl_figure_settings_use_preset (self->settings, gtk_drop_down_get_selected (self->preset));
  show_size (self);
  g_signal_emit (self, changed_signal, 0);
}

/* The figure keeps its size, as nearly as the new unit can say it. */
static void
on_unit_chosen (TlFigureForm *self)
{
  TlFigureSettings *settings = self->settings;
  TlUnit unit = gtk_drop_down_get_selected (self->unit);
  double factor;

  if (settings == NULL)
    return;
  factor = tl_unit_get_points (settings->unit) / tl_unit_get_points (unit);
  settings->width = round_length (unit, get_width (self, settings) * factor);
  settings->height = round_length (unit, settings->height * factor);
  settings->unit = unit;
  show_size (self);
  on_size_changed (self);
}

static void
on_content_changed (TlFigureForm *self)
{
  TlFigureSettings *settings = self->settings;
  const char *title;

  if (settings == NULL)
    return;
  title = gtk_editable_get_text (self->title);
  g_free (settings->title);
  settings->title = *title != '\0' ? g_strdup (title) : NULL;
  settings->dark = gtk_check_button_get_active (self->dark);
  settings->legend = gtk_check_button_get_active (self->legend);
  settings->panes = 0;
  for (guint i = 0; i < TL_N_PANES; i++)
    settings->panes |= (guint) gtk_check_button_get_active (self->panes[i]) << i;
  g_signal_emit (self, changed_signal, 0);
}

static void
tl_figure_form_class_init (TlFigureFormClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  changed_signal = g_signal_new ("changed", TL_TYPE_FIGURE_FORM, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                 NULL, G_TYPE_NONE, 0);

  gtk_widget_class_set_template_from_resource (widget_class, TL_RESOURCE_PATH "tl-figure-form.ui");
  gtk_widget_class_bind_template_child (widget_class, TlFigureForm, title);
  gtk_widget_class_bind_template_child (widget_class, TlFigureForm, preset);
  gtk_widget_class_bind_template_child (widget_class, TlFigureForm, unit);
  gtk_widget_class_bind_template_child (widget_class, TlFigureForm, width);
  gtk_widget_class_bind_template_child (widget_class, TlFigureForm, height);
  gtk_widget_class_bind_template_child (widget_class, TlFigureForm, fit_height);
  gtk_widget_class_bind_template_child (widget_class, TlFigureForm, font_size);
  gtk_widget_class_bind_template_child (widget_class, TlFigureForm, format);
  gtk_widget_class_bind_template_child (widget_class, TlFigureForm, dpi);
  gtk_widget_class_bind_template_child (widget_class, TlFigureForm, scale);
  gtk_widget_class_bind_template_child (widget_class, TlFigureForm, dark);
  gtk_widget_class_bind_template_child (widget_class, TlFigureForm, legend);
  gtk_widget_class_bind_template_child (widget_class, TlFigureForm, pane_grid);
  gtk_widget_class_bind_template_callback (widget_class, on_content_changed);
  gtk_widget_class_bind_template_callback (widget_class, on_preset_chosen);
  gtk_widget_class_bind_template_callback (widget_class, on_size_changed);
  gtk_widget_class_bind_template_callback (widget_class, on_unit_chosen);
}

static void
tl_figure_form_init (TlFigureForm *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  gtk_spin_button_set_range (self->font_size, TL_MIN_FONT_SIZE, TL_MAX_FONT_SIZE);
  gtk_spin_button_set_range (self->dpi, TL_MIN_DPI, TL_MAX_DPI);
  gtk_spin_button_set_range (self->scale, 1, TL_MAX_FIGURE_SCALE);

  for (int i = 0; i < TL_N_PANES; i++) {
    self->panes[i] = GTK_CHECK_BUTTON (gtk_check_button_new_with_label (tl_pane_get_title (i)));
    gtk_grid_attach (self->pane_grid, GTK_WIDGET (self->panes[i]), i % 3, i / 3, 1, 1);
    g_signal_connect_swapped (self->panes[i], "toggled", G_CALLBACK (on_content_changed), self);
  }
}

void
tl_figure_form_edit (TlFigureForm *self, TlFigureSettings *settings, const TlView *view,
                     int suited_width)
{
  self->settings = NULL;
  gtk_editable_set_text (self->title, settings->title != NULL ? settings->title : "");
  gtk_check_button_set_active (self->dark, settings->dark);
  gtk_check_button_set_active (self->legend, settings->legend);
  gtk_widget_set_visible (GTK_WIDGET (self->legend), view != NULL);
  gtk_widget_set_visible (GTK_WIDGET (self->pane_grid), view != NULL);
  for (guint i = 0; i < TL_N_PANES; i++) {
    gtk_check_button_set_active (self->panes[i], (settings->panes >> i & 1) != 0);
    gtk_widget_set_sensitive (GTK_WIDGET (self->panes[i]), view != NULL && tl_pane_suits (i, view));
  }

  self->settings = settings;
  self->suited_width = suited_width;
  show_size (self);
}

void
tl_figure_form_finish (TlFigureForm *self)
{
  GtkWidget *focus = gtk_root_get_focus (gtk_widget_get_root (GTK_WIDGET (self)));
  GtkWidget *button = focus != NULL ? gtk_widget_get_ancestor (focus, GTK_TYPE_SPIN_BUTTON) : NULL;

  if (button != NULL)
    gtk_spin_button_update (GTK_SPIN_BUTTON (button));
}

const char *
tl_figure_form_get_suffix (TlFigureForm *self)
{
  return suffixes[gtk_drop_down_get_selected (self->format)];
}
