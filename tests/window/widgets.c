#include "widgets.h"

#define SETTLING_ROUNDS 3

#define POLL_INTERVAL_MS 5

static gboolean
wake_up (gpointer data)
{
  return G_SOURCE_CONTINUE;
}

void
keep_waiting (gint64 deadline, const char *what)
{
  /* A condition may come true on another thread, with no event to say so. */
  guint alarm = g_timeout_add (POLL_INTERVAL_MS, wake_up, NULL);

  if (g_get_monotonic_time () > deadline)
    g_error ("Gave up waiting at %s", what);
  g_main_context_iteration (NULL, TRUE);
  g_source_remove (alarm);
}

static void
collect (GtkWidget *widget, GPtrArray *shown)
{
  if (!gtk_widget_get_mapped (widget))
    return;
  g_ptr_array_add (shown, widget);
  for (GtkWidget *child = gtk_widget_get_first_child (widget); child != NULL;
       child = gtk_widget_get_next_sibling (child))
    collect (child, shown);
}

/* @root: (nullable): NULL for every window. Returns: (transfer container) */
static GPtrArray *
list_shown (gpointer root)
{
  g_autoptr (GList) roots =
      root != NULL ? g_list_append (NULL, root) : gtk_window_list_toplevels ();
  GPtrArray *shown = g_ptr_array_new ();

  for (GList *link = roots; link != NULL; link = link->next)
    collect (link->data, shown);
  return shown;
}

static gboolean
is_anything_stale (void)
{
  g_autoptr (GPtrArray) shown = list_shown (NULL);

  for (guint i = 0; i < shown->len; i++)
    if (gtk_widget_has_css_class (g_ptr_array_index (shown, i), "stale"))
      return TRUE;
  return FALSE;
}

static void
await_frame (GtkWidget *widget)
{
  g_autoptr (GdkFrameClock) clock = g_object_ref (gtk_widget_get_frame_clock (widget));
  gint64 frame = gdk_frame_clock_get_frame_counter (clock);

  gdk_frame_clock_request_phase (clock, GDK_FRAME_CLOCK_PHASE_PAINT);
  wait_until (gdk_frame_clock_get_frame_counter (clock) > frame || !gtk_widget_get_mapped (widget));
}

/* Motion is handled, and widgets are placed, only in a frame of their own surface. */
static void
await_frames (void)
{
  g_autoptr (GPtrArray) shown = list_shown (NULL);
  g_autoptr (GPtrArray) natives = g_ptr_array_new_with_free_func (g_object_unref);

  for (guint i = 0; i < shown->len; i++)
    if (GTK_IS_NATIVE (g_ptr_array_index (shown, i)))
      g_ptr_array_add (natives, g_object_ref (g_ptr_array_index (shown, i)));
  for (guint i = 0; i < natives->len; i++)
    if (gtk_widget_get_mapped (g_ptr_array_index (natives, i)))
      await_frame (g_ptr_array_index (natives, i));
}

static void
set_flag (gpointer flag)
{
  *(gboolean *) flag = TRUE;
}

static void
handle_events (void)
{
  gboolean idle = FALSE;

  gdk_display_sync (gdk_display_get_default ());
  g_idle_add_once (set_flag, &idle);
  wait_until (idle);
}

void
settle (void)
{
  /* Input that arrives while a frame is under way is held back, and a motion then waits for a frame
   * of its own. So one round of events and frames is not enough. */
  for (int round = 0; round < SETTLING_ROUNDS || is_anything_stale (); round++) {
    handle_events ();
    wait_until (!is_anything_stale ());
    await_frames ();
  }
}

gpointer
find_nth (gpointer root, GType type, guint position)
{
  g_autoptr (GPtrArray) shown = list_shown (root);

  for (guint i = 0; i < shown->len; i++)
    if (G_TYPE_CHECK_INSTANCE_TYPE (g_ptr_array_index (shown, i), type) && position-- == 0)
      return g_ptr_array_index (shown, i);
  return NULL;
}

static const char *
get_text (gpointer widget)
{
  if (GTK_IS_LABEL (widget))
    return gtk_label_get_text (widget);
  return GTK_IS_INSCRIPTION (widget) ? gtk_inscription_get_text (widget) : NULL;
}

gpointer
find_text (gpointer root, const char *text)
{
  g_autoptr (GPtrArray) shown = list_shown (root);

  for (guint i = 0; i < shown->len; i++) {
    GtkWidget *widget = g_ptr_array_index (shown, i);

    if (g_strcmp0 (get_text (widget), text) == 0 ||
        g_strcmp0 (gtk_widget_get_tooltip_text (widget), text) == 0)
      return widget;
  }
  return NULL;
}

gpointer
await_widget (gpointer root, GType type)
{
  wait_until (find_nth (root, type, 0) != NULL);
  return find_nth (root, type, 0);
}

gpointer
await_text (gpointer root, const char *text)
{
  gint64 deadline = g_get_monotonic_time () + PATIENCE;

  while (find_text (root, text) == NULL) {
    g_autofree char *shown = read_texts (root);
    g_autofree char *what = g_strdup_printf ("“%s”, which is not in: %s", text, shown);

    keep_waiting (deadline, what);
  }
  return find_text (root, text);
}

gpointer
find_window (GType type)
{
  return find_nth (NULL, type, 0);
}

gpointer
await_window (GType type)
{
  gpointer window = await_widget (NULL, type);

  settle ();
  return window;
}

char *
read_texts (gpointer root)
{
  g_autoptr (GPtrArray) shown = list_shown (root);
  GString *texts = g_string_new (NULL);

  for (guint i = 0; i < shown->len; i++) {
    const char *text = get_text (g_ptr_array_index (shown, i));

    if (text != NULL)
      g_string_append_printf (texts, "%s%s", texts->len > 0 ? "|" : "", text);
  }
  return g_string_free (texts, FALSE);
}

void
await_description (gpointer widget, const char *text)
{
  gint64 deadline = g_get_monotonic_time () + PATIENCE;
  char *other;

  while ((other = gtk_test_accessible_check_property (widget, GTK_ACCESSIBLE_PROPERTY_DESCRIPTION,
                                                      text)) != NULL) {
    g_autofree char *what = g_strdup_printf ("the description “%s”, which is “%s”", text, other);

    g_free (other);
    keep_waiting (deadline, what);
  }
}
