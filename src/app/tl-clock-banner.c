#include "tl-clock-banner.h"

#include <glib/gi18n.h>

#include "tl-banner.h"
#include "tl-format.h"

struct _TlClockBanner {
  TlSessionWidget parent_instance;
  TlBanner *banner;
  GtkWidget *switch_box;
  TlSkew *dismissed; /* (nullable) */
};

G_DEFINE_FINAL_TYPE (TlClockBanner, tl_clock_banner, TL_TYPE_SESSION_WIDGET)

/* Returns: (transfer none) (nullable): the first panel with something to say */
static const TlPanel *
find_troubled (TlSession *session)
{
  for (guint i = 0; i < tl_session_get_n_panels (session); i++) {
    const TlPanel *panel = tl_session_get_panel (session, i);

    if (panel->problem != NULL || (panel->skew != NULL && panel->skew->backwards_before > 0))
      return panel;
  }
  return NULL;
}

static char *
describe (const TlSkew *skew, gboolean corrected)
{
  guint32 count = corrected ? skew->backwards_after : skew->backwards_before;
  TlShortText number = tl_format_count (count);

  if (!corrected)
    return g_strdup_printf (ngettext ("%s message arrives before it leaves.",
                                      "%s messages arrive before they leave.", count),
                            number.text);
  if (count == 0)
    return g_strdup (_ ("The clocks are corrected, and no message arrives before it leaves."));
  return g_strdup_printf (
      ngettext ("The clocks are corrected, but %s message still arrives before it leaves.",
                "The clocks are corrected, but %s messages still arrive before they leave.", count),
      number.text);
}

static void
tl_clock_banner_changed (TlSessionWidget *widget, TlChange change)
{
  TlClockBanner *self = TL_CLOCK_BANNER (widget);
  const TlPanel *panel = find_troubled (tl_widget_get_session (self));
  g_autofree char *text = NULL;
  gboolean can_correct;
  gboolean corrected;

  if (panel == NULL || panel->skew != self->dismissed)
    g_clear_pointer (&self->dismissed, tl_skew_unref);
  if (panel == NULL || self->dismissed != NULL) {
    tl_banner_hide (self->banner);
    return;
  }

  can_correct = panel->skew != NULL && tl_skew_is_needed (panel->skew);
  corrected = can_correct && panel->problem == NULL && tl_widget_get_state (self)->correct_clocks;
  text = panel->problem == NULL && panel->skew != NULL ? describe (panel->skew, corrected)
                                                       : g_strdup (panel->problem);
  gtk_widget_set_visible (self->switch_box, can_correct);
  tl_banner_show (self->banner, corrected ? GTK_MESSAGE_INFO : GTK_MESSAGE_WARNING, text);
}

static void
on_dismissed (TlClockBanner *self)
{
  const TlPanel *panel = find_troubled (tl_widget_get_session (self));

  if (panel != NULL && panel->skew != NULL && self->dismissed == NULL)
    self->dismissed = tl_skew_ref (panel->skew);
}

static void
tl_clock_banner_finalize (GObject *object)
{
  g_clear_pointer (&TL_CLOCK_BANNER (object)->dismissed, tl_skew_unref);

  G_OBJECT_CLASS (tl_clock_banner_parent_class)->finalize (object);
}

static void
tl_clock_banner_class_init (TlClockBannerClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = tl_clock_banner_finalize;
  TL_SESSION_WIDGET_CLASS (klass)->changed = tl_clock_banner_changed;

  g_type_ensure (TL_TYPE_BANNER);
  gtk_widget_class_set_layout_manager_type (widget_class, GTK_TYPE_BIN_LAYOUT);
  gtk_widget_class_set_template_from_resource (widget_class, TL_RESOURCE_PATH "tl-clock-banner.ui");
  gtk_widget_class_bind_template_child (widget_class, TlClockBanner, banner);
  gtk_widget_class_bind_template_child (widget_class, TlClockBanner, switch_box);
  gtk_widget_class_bind_template_callback (widget_class, on_dismissed);
}

static void
tl_clock_banner_init (TlClockBanner *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}
