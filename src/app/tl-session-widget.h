/* The base of every widget that follows a session, given once, as its “session” property. */
#pragma once

#include <adwaita.h>

#include "tl-session.h"

#define TL_TYPE_SESSION_WIDGET (tl_session_widget_get_type ())
G_DECLARE_DERIVABLE_TYPE (TlSessionWidget, tl_session_widget, TL, SESSION_WIDGET, GtkWidget)

struct _TlSessionWidgetClass {
  GtkWidgetClass parent_class;

  /* Called only while the session has a trace. */
  void (*changed) (TlSessionWidget *self, TlChange change);
};

/* @self is a TlSessionWidget. Returns: (transfer none) */
TlSession *tl_widget_get_session (gpointer self);

/* Returns: (transfer none): the session's state */
TlState *tl_widget_get_state (gpointer self);

/* The focus() of a widget that has one child and its own grab_focus(). GTK's would call that on
 * the way in, and so skip whatever comes before its target. */
gboolean tl_widget_focus_child (GtkWidget *self, GtkDirectionType direction);

/* Closes the popover that @self is in. */
void tl_widget_close_popover (gpointer self);

/* Fades a result that is being replaced, unless that is over in a moment. */
void tl_widget_set_stale (gpointer self, gboolean stale);
