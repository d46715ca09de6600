#include "tl-legend-view.h"

#include <glib/gi18n.h>
#include <math.h>

#include "tl-format.h"
#include "tl-legend.h"
#include "tl-stops.h"

#define MARGIN_X 12
#define MARGIN_Y 3
#define MAX_LINES 2
#define KIND_KEY "tl-kind"

struct _TlLegendView {
  TlCanvas parent_instance;
  guint position;
  guint cursor;    /* the entry that the keys are about */
  GtkWidget *menu; /* (nullable) */
};

G_DEFINE_FINAL_TYPE (TlLegendView, tl_legend_view, TL_TYPE_CANVAS)

static const TlPanel *
get_panel (TlLegendView *self)
{
  return tl_session_get_panel (tl_widget_get_session (self), self->position);
}

static GArray *
make_legend (TlLegendView *self, double width)
{
  const TlPanel *panel = get_panel (self);

  if (panel == NULL)
    return g_array_new (FALSE, FALSE, sizeof (TlLegendEntry));
  return tl_legend_new (&panel->scene, tl_canvas_get_fonts (TL_CANVAS (self)), width - 2 * MARGIN_X,
                        MAX_LINES, TL_LEGEND_WITH_LOAD);
}

static GtkSizeRequestMode
tl_legend_view_get_request_mode (GtkWidget *widget)
{
  return GTK_SIZE_REQUEST_HEIGHT_FOR_WIDTH;
}

static void
tl_legend_view_measure (GtkWidget *widget, GtkOrientation orientation, int width, int *minimum,
                        int *natural, int *minimum_baseline, int *natural_baseline)
{
  if (orientation == GTK_ORIENTATION_VERTICAL) {
    double zoom = tl_canvas_get_zoom (TL_CANVAS (widget));
    g_autoptr (GArray) legend =
        make_legend (TL_LEGEND_VIEW (widget), width >= 0 ? width / zoom : G_MAXSHORT);

    *minimum = (int) ceil ((TL_LEGEND_LINE_HEIGHT + 2 * MARGIN_Y) * zoom);
    *natural = MAX ((int) ceil ((tl_legend_get_height (legend) + 2 * MARGIN_Y) * zoom), *minimum);
  }
}

static void
tl_legend_view_paint (TlCanvas *canvas, TlPainter *painter, TlRect rect)
{
  TlLegendView *self = TL_LEGEND_VIEW (canvas);
  g_autoptr (GArray) legend = make_legend (self, rect.width);

  if (legend->len > 0)
    tl_legend_paint (legend, &get_panel (self)->scene, painter, MARGIN_X, MARGIN_Y);
}

static gboolean
is_choosable (const GArray *legend, guint position)
{
  return position < legend->len &&
         (g_array_index (legend, TlLegendEntry, position).kind != TL_NONE ||
          g_array_index (legend, TlLegendEntry, position).name != TL_NONE);
}

static GArray *
make_shown_legend (TlLegendView *self)
{
  return make_legend (self, tl_canvas_get_rect (TL_CANVAS (self)).width);
}

/* Returns: FALSE unless the entry at @position is a kind or a name. It comes without its text. */
static gboolean
get_entry (TlLegendView *self, guint position, TlLegendEntry *entry)
{
  g_autoptr (GArray) legend = make_shown_legend (self);

  if (!is_choosable (legend, position))
    return FALSE;
  *entry = g_array_index (legend, TlLegendEntry, position);
  entry->text = NULL;
  entry->rect.x += MARGIN_X;
  entry->rect.y += MARGIN_Y;
  return TRUE;
}

/* Returns: the entry at the point, or TL_NONE */
static guint32
pick (TlLegendView *self, double x, double y)
{
  g_autoptr (GArray) legend = make_shown_legend (self);

  for (guint i = 0; i < legend->len; i++)
    if (tl_rect_contains (g_array_index (legend, TlLegendEntry, i).rect, x - MARGIN_X,
                          y - MARGIN_Y))
      return i;
  return TL_NONE;
}

static gboolean
locate_entry (gpointer data, guint position, TlRect *rect)
{
  const GArray *legend = data;

  *rect = g_array_index (legend, TlLegendEntry, position).rect;
  return is_choosable (legend, position);
}

static void
describe_cursor (TlLegendView *self)
{
  g_autoptr (GArray) legend = make_shown_legend (self);
  const TlHighlight *highlight = &tl_widget_get_state (self)->highlight;
  g_autofree char *name = NULL;
  g_autofree char *lit = NULL;
  const TlLegendEntry *entry;

  tl_stops_settle (&(TlStops){ legend->len, locate_entry, legend }, &self->cursor);
  if (is_choosable (legend, self->cursor)) {
    entry = &g_array_index (legend, TlLegendEntry, self->cursor);
    name = tl_format_brief_name (entry->text);
    if (entry->kind == highlight->kind && entry->name == highlight->name)
      lit = g_strdup_printf (_ ("%s, highlighted"), name);
  }
  tl_widget_describe (self, lit != NULL ? lit : name);
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

static gboolean
move_cursor (TlLegendView *self, guint key)
{
  g_autoptr (GArray) legend = make_shown_legend (self);

  return tl_stops_move (&(TlStops){ legend->len, locate_entry, legend }, key, &self->cursor);
}

static char *
tl_legend_view_describe (TlCanvas *canvas, double x, double y)
{
  TlLegendView *self = TL_LEGEND_VIEW (canvas);
  TlLegendEntry entry;

  if (!get_entry (self, pick (self, x, y), &entry))
    return NULL;
  return g_strdup (entry.kind != TL_NONE
                       ? _ ("Click to highlight, or right-click to change the colour")
                       : _ ("Click to highlight"));
}

static void
tl_legend_view_overlay (TlCanvas *canvas, GtkSnapshot *snapshot)
{
  TlLegendView *self = TL_LEGEND_VIEW (canvas);
  TlLegendEntry entry;

  if (gtk_widget_is_focus (GTK_WIDGET (self)) && get_entry (self, self->cursor, &entry))
    tl_snapshot_outline (snapshot, tl_rect_inset (entry.rect, -4, 0),
                         tl_widget_get_state (self)->theme->accent, 2);
}

static void
highlight_entry (TlLegendView *self)
{
  TlSession *session = tl_widget_get_session (self);
  TlHighlight highlight = TL_NO_HIGHLIGHT;
  TlLegendEntry entry;

  if (!get_entry (self, self->cursor, &entry))
    return;
  tl_session_set_active (session, self->position);
  highlight.kind = entry.kind;
  highlight.name = entry.name;
  tl_session_toggle_highlight (session, &highlight);
}

/* Returns: (transfer none) (nullable): the name of the kind at the cursor */
static const char *
get_kind (TlLegendView *self, TlLegendEntry *entry)
{
  return get_entry (self, self->cursor, entry) && entry->kind != TL_NONE
             ? get_panel (self)->index->view->kinds[entry->kind].name
             : NULL;
}

static void
set_colour (TlSession *session, const char *kind, guint32 colour)
{
  tl_colours_set_kind (&tl_session_get_state (session)->colours, kind, colour);
  tl_session_commit (session, TL_CHANGE_PALETTE);
}

static guint32
to_byte (float channel)
{
  return (guint32) (CLAMP (channel, 0, 1) * 255 + 0.5);
}

static void
on_colour_chosen (GtkColorChooser *dialog, int response, TlSession *session)
{
  GdkRGBA rgba;

  gtk_color_chooser_get_rgba (dialog, &rgba);
  if (response == GTK_RESPONSE_OK)
    set_colour (session, g_object_get_data (G_OBJECT (dialog), KIND_KEY),
                to_byte (rgba.red) << 16 | to_byte (rgba.green) << 8 | to_byte (rgba.blue));
  gtk_window_destroy (GTK_WINDOW (dialog));
}

static void
change_colour (GtkWidget *widget, const char *action, GVariant *parameter)
{
  TlLegendEntry entry;
  const char *kind = get_kind (TL_LEGEND_VIEW (widget), &entry);
  g_autofree char *name = NULL;
  g_autofree char *title = NULL;
  GtkWidget *dialog;
  GdkRGBA rgba;

  if (kind == NULL)
    return;
  name = tl_format_brief_name (kind);
  title = g_strdup_printf (_ ("Colour of “%s”"), name);
  rgba = tl_colour_to_rgba (entry.colour & ~TL_PATTERNS, 1);
  dialog = gtk_color_chooser_dialog_new (title, GTK_WINDOW (gtk_widget_get_root (widget)));
  g_object_set (dialog, "modal", TRUE, "destroy-with-parent", TRUE, "use-alpha", FALSE, "rgba",
                &rgba, NULL);
  g_object_set_data_full (G_OBJECT (dialog), KIND_KEY, g_strdup (kind), g_free);
  g_signal_connect_object (dialog, "response", G_CALLBACK (on_colour_chosen),
                           tl_widget_get_session (widget), 0);
  gtk_window_present (GTK_WINDOW (dialog));
}

static void
reset_colour (GtkWidget *widget, const char *action, GVariant *parameter)
{
  TlLegendEntry entry;
  const char *kind = get_kind (TL_LEGEND_VIEW (widget), &entry);

  if (kind != NULL)
    set_colour (tl_widget_get_session (widget), kind, TL_NONE);
}

static void
show_menu (TlLegendView *self)
{
  GtkWidget *widget = GTK_WIDGET (self);
  TlLegendEntry entry;
  const char *kind = get_kind (self, &entry);

  if (kind == NULL)
    return;
  if (self->menu == NULL) {
    g_autoptr (GMenu) menu = g_menu_new ();

    g_menu_append (menu, _ ("_Change Colour…"), "legend.change-colour");
    g_menu_append (menu, _ ("_Reset Colour"), "legend.reset-colour");
    g_menu_append (menu, _ ("Reset _All Colours"), "win.reset-colours");
    self->menu = gtk_popover_menu_new_from_model (G_MENU_MODEL (menu));
    gtk_widget_set_parent (self->menu, widget);
    g_signal_connect_swapped (self->menu, "closed", G_CALLBACK (gtk_widget_grab_focus), self);
  }
  gtk_widget_action_set_enabled (widget, "legend.reset-colour",
                                 tl_colours_find (tl_widget_get_state (self)->colours, kind) !=
                                     TL_NONE);
  tl_canvas_pop_up (TL_CANVAS (self), self->menu, entry.rect);
}

static void
on_released (TlLegendView *self, int n_press, double x, double y, GtkGestureSingle *gesture)
{
  guint32 position;

  tl_canvas_to_units (self, &x, &y);
  position = pick (self, x, y);
  if (position == TL_NONE)
    return;
  self->cursor = position;
  if (gtk_gesture_single_get_current_button (gesture) == GDK_BUTTON_SECONDARY)
    show_menu (self);
  else if (gtk_gesture_single_get_current_button (gesture) == GDK_BUTTON_PRIMARY)
    highlight_entry (self);
}

static gboolean
on_key (TlLegendView *self, guint key, guint code, GdkModifierType modifiers)
{
  if (!gtk_widget_is_focus (GTK_WIDGET (self)))
    return GDK_EVENT_PROPAGATE;
  if (tl_key_activates (key))
    highlight_entry (self);
  else if (tl_key_opens_menu (key, modifiers))
    show_menu (self);
  else if (!move_cursor (self, key))
    return GDK_EVENT_PROPAGATE;
  describe_cursor (self);
  return GDK_EVENT_STOP;
}

static void
on_focus_changed (TlLegendView *self)
{
  if (gtk_widget_has_focus (GTK_WIDGET (self)))
    describe_cursor (self);
}

static void
tl_legend_view_size_allocate (GtkWidget *widget, int width, int height, int baseline)
{
  if (TL_LEGEND_VIEW (widget)->menu != NULL)
    gtk_popover_present (GTK_POPOVER (TL_LEGEND_VIEW (widget)->menu));
}

static void
tl_legend_view_changed (TlSessionWidget *widget, TlChange change)
{
  if (change & (TL_CHANGE_PANELS | TL_CHANGE_PALETTE | TL_CHANGE_DETAIL | TL_CHANGE_RESULTS)) {
    tl_canvas_invalidate (TL_CANVAS (widget));
    gtk_widget_queue_resize (GTK_WIDGET (widget));
  }
}

static void
tl_legend_view_class_init (TlLegendViewClass *klass)
{
  GTK_WIDGET_CLASS (klass)->get_request_mode = tl_legend_view_get_request_mode;
  GTK_WIDGET_CLASS (klass)->measure = tl_legend_view_measure;
  TL_SESSION_WIDGET_CLASS (klass)->changed = tl_legend_view_changed;
  TL_CANVAS_CLASS (klass)->paint = tl_legend_view_paint;
  TL_CANVAS_CLASS (klass)->describe = tl_legend_view_describe;
  TL_CANVAS_CLASS (klass)->overlay = tl_legend_view_overlay;
  GTK_WIDGET_CLASS (klass)->size_allocate = tl_legend_view_size_allocate;
  gtk_widget_class_install_action (GTK_WIDGET_CLASS (klass), "legend.change-colour", NULL,
                                   change_colour);
  gtk_widget_class_install_action (GTK_WIDGET_CLASS (klass), "legend.reset-colour", NULL,
                                   reset_colour);
}

static void
tl_legend_view_init (TlLegendView *self)
{
  GtkGesture *click = gtk_gesture_click_new ();
  GtkEventController *keys = gtk_event_controller_key_new ();

  g_signal_connect (self, "notify::has-focus", G_CALLBACK (on_focus_changed), NULL);
  g_signal_connect_swapped (keys, "key-pressed", G_CALLBACK (on_key), self);
  gtk_widget_add_controller (GTK_WIDGET (self), keys);
  gtk_gesture_single_set_button (GTK_GESTURE_SINGLE (click), 0);
  g_signal_connect_swapped (click, "released", G_CALLBACK (on_released), self);
  gtk_widget_add_controller (GTK_WIDGET (self), GTK_EVENT_CONTROLLER (click));
}

void
tl_legend_view_set_panel (TlLegendView *self, guint position)
{
  self->position = position;
}
