#include "tl-session-widget.h"

typedef struct {
  TlSession *session;
} TlSessionWidgetPrivate;

G_DEFINE_ABSTRACT_TYPE_WITH_PRIVATE (TlSessionWidget, tl_session_widget, GTK_TYPE_WIDGET)

enum {
  PROP_SESSION = 1
};

static void
on_changed (TlSessionWidget *self, TlChange change, TlSession *session)
{
  if (tl_session_get_trace (session) != NULL)
    TL_SESSION_WIDGET_GET_CLASS (self)->changed (self, change);
}

static void
tl_session_widget_set_property (GObject *object, guint id, const GValue *value, GParamSpec *pspec)
{
  TlSessionWidgetPrivate *priv =
      tl_session_widget_get_instance_private (TL_SESSION_WIDGET (object));

  /* A template binds it before its own is set. */
  if (priv->session == NULL && g_set_object (&priv->session, g_value_get_object (value)))
    g_signal_connect_object (priv->session, "changed", G_CALLBACK (on_changed), object,
                             G_CONNECT_SWAPPED);
}

static void
tl_session_widget_get_property (GObject *object, guint id, GValue *value, GParamSpec *pspec)
{
  g_value_set_object (value, tl_widget_get_session (object));
}

static void
tl_session_widget_dispose (GObject *object)
{
  GtkWidget *child;

  g_signal_handlers_disconnect_by_data (tl_widget_get_session (object), object);
  while ((child = gtk_widget_get_first_child (GTK_WIDGET (object))) != NULL)
    gtk_widget_unparent (child);

  G_OBJECT_CLASS (tl_session_widget_parent_class)->dispose (object);
}

static void
tl_session_widget_finalize (GObject *object)
{
  g_object_unref (tl_widget_get_session (object));

  G_OBJECT_CLASS (tl_session_widget_parent_class)->finalize (object);
}

static void
tl_session_widget_class_init (TlSessionWidgetClass *klass)
{
  GObjectClass *object_class = G_OBJECT_CLASS (klass);

  object_class->set_property = tl_session_widget_set_property;
  object_class->get_property = tl_session_widget_get_property;
  object_class->dispose = tl_session_widget_dispose;
  object_class->finalize = tl_session_widget_finalize;
  gtk_widget_class_set_accessible_role (GTK_WIDGET_CLASS (klass), GTK_ACCESSIBLE_ROLE_GROUP);
  g_object_class_install_property (
      object_class, PROP_SESSION,
      g_param_spec_object ("session", NULL, NULL, TL_TYPE_SESSION,
                           G_PARAM_READWRITE | G_PARAM_STATIC_STRINGS));
}

static void
tl_session_widget_init (TlSessionWidget *self)
{
}

TlSession *
tl_widget_get_session (gpointer self)
{
  TlSessionWidgetPrivate *priv = tl_session_widget_get_instance_private (TL_SESSION_WIDGET (self));

  return priv->session;
}

TlState *
tl_widget_get_state (gpointer self)
{
  return tl_session_get_state (tl_widget_get_session (self));
}

void
tl_widget_set_stale (gpointer self, gboolean stale)
{
  if (stale)
    gtk_widget_add_css_class (self, "stale");
  else
    gtk_widget_remove_css_class (self, "stale");
  gtk_accessible_update_state (self, GTK_ACCESSIBLE_STATE_BUSY, stale, -1);
}

gboolean
tl_widget_focus_child (GtkWidget *self, GtkDirectionType direction)
{
  return gtk_widget_child_focus (gtk_widget_get_first_child (self), direction);
}

void
tl_widget_close_popover (gpointer self)
{
  gtk_popover_popdown (GTK_POPOVER (gtk_widget_get_ancestor (self, GTK_TYPE_POPOVER)));
}
