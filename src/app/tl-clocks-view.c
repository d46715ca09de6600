#include "tl-clocks-view.h"

#include <glib/gi18n.h>

#include "tl-copy.h"
#include "tl-follower.h"
#include "tl-overlay.h"
#include "tl-plot-report.h"
#include "tl-plot-view.h"
#include "tl-table-view.h"
#include "tl-window.h"

#define MAX_PLOTTED_PAIRS 200

/* The nodes' table has room for all its columns; the pairs' leaves room for two plots. */
#define NODES_WIDTH 720
#define PAIRS_WIDTH 520

struct _TlClocksView {
  TlSessionWidget parent_instance;
  GtkLabel *finding_label;
  GtkListBox *chooser;
  GtkPaned *paned;
  TlTableView *table_view;
  TlPlotView *first_plot;
  TlPlotView *second_plot;
  TlFollower *follower;
  gboolean shows_pairs;
  guint pair;
};

G_DEFINE_FINAL_TYPE (TlClocksView, tl_clocks_view, TL_TYPE_SESSION_WIDGET)

static TlTopic
choose_topic (TlSession *session)
{
  return (TlTopic){ .skew = tl_session_get_active (session)->skew };
}

static gpointer
make_figures (const TlTopic *topic, GCancellable *cancellable)
{
  return topic->skew != NULL
             ? tl_skew_get_figures (topic->skew, MAX_PLOTTED_PAIRS, cancellable, NULL)
             : NULL;
}

/* @figures and @id: (nullable) */
static void
show_plot (TlPlotView *view, const TlTrace *figures, const char *id)
{
  TlPlot *plot = figures != NULL && id != NULL ? tl_plots_find (figures->plots, id) : NULL;

  gtk_widget_set_visible (GTK_WIDGET (view), plot != NULL);
  tl_plot_view_show (view, &(TlPlotChoice){ plot != NULL ? figures->plots : NULL, plot });
}

static void
show_plots (TlClocksView *self)
{
  const TlTrace *figures = tl_follower_get_result (self->follower);

  show_plot (self->first_plot, figures,
             self->shows_pairs ? tl_short_text ("before-%u", self->pair + 1).text : "corrections");
  show_plot (self->second_plot, figures,
             self->shows_pairs ? tl_short_text ("after-%u", self->pair + 1).text : NULL);
}

static void
show_finding (TlClocksView *self, const TlSkew *skew)
{
  g_autofree char *description = skew != NULL ? tl_skew_describe (skew) : NULL;
  g_autoptr (GString) text = g_string_new (description);

  for (guint i = 0; skew != NULL && i < skew->warnings->len; i++) {
    g_autofree char *warning = tl_format_printable (g_ptr_array_index (skew->warnings, i));

    g_string_append_printf (text, " %s", warning);
  }
  if (skew != NULL && self->shows_pairs && skew->outcomes->len > MAX_PLOTTED_PAIRS) {
    g_string_append_c (text, ' ');
    g_string_append_printf (text, _ ("Only the worst %d pairs have plots."), MAX_PLOTTED_PAIRS);
  }
  gtk_label_set_text (self->finding_label, text->str);
  gtk_widget_set_tooltip_text (GTK_WIDGET (self->finding_label), text->str);
}

static void
show_figures (gpointer widget)
{
  TlClocksView *self = widget;
  const TlTrace *figures = tl_follower_get_result (self->follower);

  self->pair = 0;
  show_finding (self, figures != NULL ? choose_topic (tl_widget_get_session (self)).skew : NULL);
  tl_table_view_set_table (
      self->table_view, figures != NULL
                            ? tl_trace_find_table (figures, self->shows_pairs ? "pairs" : "clocks")
                            : NULL);
  show_plots (self);
}

static void
on_table_chosen (TlClocksView *self, GtkListBoxRow *row)
{
  if (row != NULL) {
    self->shows_pairs = gtk_list_box_row_get_index (row) > 0;
    gtk_paned_set_position (self->paned, self->shows_pairs ? PAIRS_WIDTH : NODES_WIDTH);
    show_figures (self);
  }
}

static void
on_row_activated (TlClocksView *self, guint row)
{
  self->pair = row;
  show_plots (self);
}

typedef struct {
  TlTrace *trace;
  TlSkew *skew;
} Findings;

static void
findings_free (gpointer data)
{
  tl_trace_unref (((Findings *) data)->trace);
  tl_skew_unref (((Findings *) data)->skew);
  g_free (data);
}

static gboolean
write_report (gpointer data, const char *path, GError **error)
{
  const Findings *findings = data;
  g_autoptr (TlTrace) report = tl_skew_get_report (findings->skew, findings->trace->path,
                                                   TL_SKEW_DEFAULT_PAIRS, NULL, error);

  return report != NULL && tl_plot_report_save (report, path, NULL, error);
}

static gboolean
write_trace (gpointer data, const char *path, GError **error)
{
  const Findings *findings = data;

  return tl_write_retimed (findings->trace, findings->skew->view, findings->skew->clocks, path,
                           NULL, error);
}

static void
save (GtkWidget *widget, const char *action, GVariant *parameter)
{
  static const TlSaver report = { write_report, findings_free };
  static const TlSaver copy = { write_trace, findings_free };
  const TlPanel *panel = tl_session_get_active (tl_widget_get_session (widget));
  gboolean is_report = g_str_equal (action, "clocks.save-report");
  g_autofree char *suffix =
      is_report ? g_strdup ("-clocks.pdf")
                : g_strconcat ("-corrected", tl_get_retimed_suffix (panel->trace), NULL);
  Findings findings = { tl_trace_ref (panel->trace), tl_skew_ref (panel->skew) };

  tl_window_ask_to_save (TL_WINDOW (gtk_widget_get_root (widget)),
                         is_report ? _ ("Save Report") : _ ("Save Corrected Trace"), suffix,
                         is_report ? &report : &copy, g_memdup2 (&findings, sizeof findings));
}

static void
tl_clocks_view_changed (TlSessionWidget *widget, TlChange change)
{
  const TlPanel *panel = tl_session_get_active (tl_widget_get_session (widget));

  gtk_widget_action_set_enabled (GTK_WIDGET (widget), "clocks.save-report", panel->skew != NULL);
  gtk_widget_action_set_enabled (GTK_WIDGET (widget), "clocks.save-trace",
                                 panel->skew != NULL && tl_skew_is_needed (panel->skew) &&
                                     tl_get_retimed_suffix (panel->trace) != NULL);
  tl_follower_update (TL_CLOCKS_VIEW (widget)->follower, change);
}

static void
tl_clocks_view_finalize (GObject *object)
{
  tl_follower_free (TL_CLOCKS_VIEW (object)->follower);

  G_OBJECT_CLASS (tl_clocks_view_parent_class)->finalize (object);
}

static void
tl_clocks_view_class_init (TlClocksViewClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = tl_clocks_view_finalize;
  TL_SESSION_WIDGET_CLASS (klass)->changed = tl_clocks_view_changed;

  gtk_widget_class_install_action (widget_class, "clocks.save-report", NULL, save);
  gtk_widget_class_install_action (widget_class, "clocks.save-trace", NULL, save);

  g_type_ensure (TL_TYPE_PLOT_VIEW);
  g_type_ensure (TL_TYPE_TABLE_VIEW);
  gtk_widget_class_set_layout_manager_type (widget_class, GTK_TYPE_BIN_LAYOUT);
  gtk_widget_class_set_template_from_resource (widget_class, TL_RESOURCE_PATH "tl-clocks-view.ui");
  gtk_widget_class_bind_template_child (widget_class, TlClocksView, finding_label);
  gtk_widget_class_bind_template_child (widget_class, TlClocksView, chooser);
  gtk_widget_class_bind_template_child (widget_class, TlClocksView, paned);
  gtk_widget_class_bind_template_child (widget_class, TlClocksView, table_view);
  gtk_widget_class_bind_template_child (widget_class, TlClocksView, first_plot);
  gtk_widget_class_bind_template_child (widget_class, TlClocksView, second_plot);
  gtk_widget_class_bind_template_callback (widget_class, on_table_chosen);
  gtk_widget_class_bind_template_callback (widget_class, on_row_activated);
}

static void
tl_clocks_view_init (TlClocksView *self)
{
  static const TlAnalysis analysis = { choose_topic, make_figures,
                                       (GDestroyNotify) tl_trace_unref };

  gtk_widget_init_template (GTK_WIDGET (self));
  tl_table_view_activate_on_click (self->table_view);
  self->follower = tl_follower_new_for_analysis (TL_SESSION_WIDGET (self), &analysis, show_figures);
  gtk_list_box_select_row (self->chooser, gtk_list_box_get_row_at_index (self->chooser, 0));
}
