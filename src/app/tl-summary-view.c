#include "tl-summary-view.h"

#include <glib/gi18n.h>

#include "tl-follower.h"
#include "tl-profile.h"
#include "tl-summary.h"
#include "tl-table-view.h"

struct _TlSummaryView {
  TlSessionWidget parent_instance;
  GtkListBox *chooser;
  GtkLabel *groups_label;
  GtkLabel *rows_label;
  TlTableView *table_view;
  GtkLabel *parallel_label;
  GtkLabel *balance_label;
  GtkLabel *communication_label;
  TlFollower *follower;
  guint shown;
};

G_DEFINE_FINAL_TYPE (TlSummaryView, tl_summary_view, TL_TYPE_SESSION_WIDGET)

/* The chooser lists the summary's tables, and then these. */
enum {
  PROFILE_TIMES = TL_N_SUMMARY_TABLES,
  PROFILE_SHARES,
  N_TABLES
};

typedef struct {
  TlTable *tables[N_TABLES];
  gboolean has_efficiency;
  TlEfficiency efficiency;
} Report;

static gpointer
make_report (TlScope *scope, TlRange window, const TlChartSettings *settings,
             GCancellable *cancellable)
{
  g_autoptr (TlSummary) summary =
      settings->profile ? NULL : tl_summary_new (scope, window, cancellable);
  g_auto (TlProfile) profile = { NULL };
  Report *report;

  if (settings->profile ? !tl_profile_init (&profile, scope, window, cancellable) : summary == NULL)
    return NULL;
  report = g_new0 (Report, 1);
  report->tables[PROFILE_TIMES] = g_steal_pointer (&profile.times);
  report->tables[PROFILE_SHARES] = g_steal_pointer (&profile.shares);
  for (guint i = 0; i < TL_N_SUMMARY_TABLES && summary != NULL; i++)
    report->tables[i] = tl_summary_make_table (summary, i);
  report->has_efficiency = tl_efficiency_measure (scope, window, &report->efficiency);
  return report;
}

static void
report_free (gpointer data)
{
  Report *report = data;

  for (guint i = 0; i < N_TABLES; i++)
    g_clear_pointer (&report->tables[i], tl_table_unref);
  g_free (report);
}

static void
show_report (gpointer widget)
{
  TlSummaryView *self = widget;
  const Report *report = tl_follower_get_result (self->follower);
  const TlEfficiency *efficiency =
      report != NULL && report->has_efficiency ? &report->efficiency : NULL;

  tl_table_view_set_table (self->table_view, report != NULL ? report->tables[self->shown] : NULL);
  gtk_label_set_text (self->parallel_label,
                      efficiency != NULL ? tl_format_percent (efficiency->parallel_efficiency).text
                                         : "–");
  gtk_label_set_text (self->balance_label,
                      efficiency != NULL ? tl_format_percent (efficiency->load_balance).text : "–");
  gtk_label_set_text (
      self->communication_label,
      efficiency != NULL ? tl_format_percent (efficiency->communication_efficiency).text : "–");
}

static void
on_table_chosen (TlSummaryView *self, GtkListBoxRow *row)
{
  gboolean had_profile = self->shown >= PROFILE_TIMES;

  if (row == NULL)
    return;
  self->shown = gtk_list_box_row_get_index (row);
  show_report (self);
  if (had_profile != (self->shown >= PROFILE_TIMES)) {
    tl_widget_get_state (self)->charts.profile = !had_profile;
    tl_session_commit (tl_widget_get_session (self), TL_CHANGE_CHARTS);
  }
}

/* A kind, name or row that is activated in its table is highlighted in the timeline. */
static void
on_row_activated (TlSummaryView *self, guint row)
{
  const Report *report = tl_follower_get_result (self->follower);
  guint32 id = tl_table_get_key (report->tables[self->shown], row);
  TlHighlight highlight = TL_NO_HIGHLIGHT;

  highlight.row = self->shown == TL_SUMMARY_ROWS || self->shown >= PROFILE_TIMES ? id : TL_NONE;
  highlight.kind = self->shown == TL_SUMMARY_KINDS ? id : TL_NONE;
  highlight.name = self->shown == TL_SUMMARY_NAMES ? id : TL_NONE;
  tl_session_toggle_highlight (tl_widget_get_session (self), &highlight);
}

static void
tl_summary_view_changed (TlSessionWidget *widget, TlChange change)
{
  TlSummaryView *self = TL_SUMMARY_VIEW (widget);
  const TlViewInfo *info = &tl_session_get_active (tl_widget_get_session (self))->index->view->info;

  gtk_label_set_text (self->groups_label, tl_noun_get_title (info->group_noun));
  gtk_label_set_text (self->rows_label, tl_noun_get_title (info->row_noun));
  tl_follower_update (self->follower, change);
}

static void
tl_summary_view_finalize (GObject *object)
{
  tl_follower_free (TL_SUMMARY_VIEW (object)->follower);

  G_OBJECT_CLASS (tl_summary_view_parent_class)->finalize (object);
}

static void
tl_summary_view_class_init (TlSummaryViewClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = tl_summary_view_finalize;
  TL_SESSION_WIDGET_CLASS (klass)->changed = tl_summary_view_changed;

  g_type_ensure (TL_TYPE_TABLE_VIEW);
  gtk_widget_class_set_layout_manager_type (widget_class, GTK_TYPE_BOX_LAYOUT);
  gtk_widget_class_set_template_from_resource (widget_class, TL_RESOURCE_PATH "tl-summary-view.ui");
  gtk_widget_class_bind_template_child (widget_class, TlSummaryView, chooser);
  gtk_widget_class_bind_template_child (widget_class, TlSummaryView, groups_label);
  gtk_widget_class_bind_template_child (widget_class, TlSummaryView, rows_label);
  gtk_widget_class_bind_template_child (widget_class, TlSummaryView, table_view);
  gtk_widget_class_bind_template_child (widget_class, TlSummaryView, parallel_label);
  gtk_widget_class_bind_template_child (widget_class, TlSummaryView, balance_label);
  gtk_widget_class_bind_template_child (widget_class, TlSummaryView, communication_label);

  gtk_widget_class_bind_template_callback (widget_class, on_table_chosen);
  gtk_widget_class_bind_template_callback (widget_class, on_row_activated);
}

static void
tl_summary_view_init (TlSummaryView *self)
{
  static const TlChart report = { make_report, report_free };

  gtk_widget_init_template (GTK_WIDGET (self));
  gtk_accessible_update_property (GTK_ACCESSIBLE (self), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                  _ ("Summary"), -1);
  self->follower = tl_follower_new (TL_SESSION_WIDGET (self), &report, show_report);
  gtk_list_box_select_row (self->chooser,
                           gtk_list_box_get_row_at_index (self->chooser, TL_SUMMARY_KINDS));
}
