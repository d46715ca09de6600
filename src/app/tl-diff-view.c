#include "tl-diff-view.h"

#include "tl-diff.h"
#include "tl-follower.h"
#include "tl-search.h"
#include "tl-table-view.h"

struct _TlDiffView {
  TlSessionWidget parent_instance;
  GtkLabel *finding_label;
  TlTableView *table_view;
  TlFollower *follower;
  gboolean must_reveal; /* a name was clicked, and its spans are still being found */
};

G_DEFINE_FINAL_TYPE (TlDiffView, tl_diff_view, TL_TYPE_SESSION_WIDGET)

typedef struct {
  TlTable *table; /* (nullable) */
  char *finding;
} Report;

static TlTopic
choose_topic (TlSession *session)
{
  TlTopic topic = { { NULL } };

  for (TlRun run = 0; run < TL_N_RUNS && tl_session_is_comparing (session); run++)
    topic.indexes[run] = tl_session_get_panel (session, run)->index;
  return topic;
}

static gpointer
make_report (const TlTopic *topic, GCancellable *cancellable)
{
  g_autoptr (TlDiff) diff = tl_diff_new ();
  g_autoptr (GError) error = NULL;
  Report report = { NULL };

  if (topic->indexes[0] == NULL)
    return NULL;
  for (TlRun run = 0; run < TL_N_RUNS && error == NULL; run++) {
    g_autoptr (TlScope) everything = tl_scope_new (topic->indexes[run], NULL, NULL);

    tl_diff_add_spans (diff, run, everything, everything->view->extent, cancellable, &error);
  }
  if (error == NULL) {
    tl_diff_sort (diff);
    report.table = tl_diff_tabulate (diff);
  }
  report.finding = error == NULL ? tl_diff_describe (diff) : g_strdup (error->message);
  return g_memdup2 (&report, sizeof report);
}

static void
report_free (gpointer data)
{
  Report *report = data;

  g_clear_pointer (&report->table, tl_table_unref);
  g_free (report->finding);
  g_free (report);
}

static void
show_report (gpointer widget)
{
  TlDiffView *self = widget;
  const Report *report = tl_follower_get_result (self->follower);

  gtk_label_set_text (self->finding_label, report != NULL ? report->finding : "");
  tl_table_view_set_table (self->table_view, report != NULL ? report->table : NULL);
}

static void
on_row_activated (TlDiffView *self, guint row)
{
  const Report *report = tl_follower_get_result (self->follower);
  TlHighlight highlight = TL_NO_HIGHLIGHT;

  highlight.whole_name = g_intern_string (tl_table_get (report->table, row, 0).text);
  self->must_reveal = highlight.whole_name != tl_widget_get_state (self)->highlight.whole_name;
  tl_session_toggle_highlight (tl_widget_get_session (self), &highlight);
}

/* Zooms out as far as it takes for each run that has the name to show one span of it. */
static void
reveal_name (TlSession *session)
{
  TlRange window = tl_session_get_state (session)->zoom.window;
  TlRange wanted = window;

  for (guint i = 0; i < tl_session_get_n_panels (session); i++) {
    const TlScene *scene = &tl_session_get_panel (session, i)->scene;
    TlSpanRef span =
        tl_search_step (scene->palette->shading, scene->scope, TL_NO_SPAN, window.from, TRUE);
    TlRange range =
        span.lane != TL_NONE ? tl_view_get_span_range (scene->scope->view, span) : window;

    if (range.from > window.to || range.to < window.from)
      wanted = (TlRange){ MIN (wanted.from, range.from), MAX (wanted.to, range.to) };
  }
  tl_session_zoom (session, wanted, TL_STEP_SINGLE);
}

static void
tl_diff_view_changed (TlSessionWidget *widget, TlChange change)
{
  TlDiffView *self = TL_DIFF_VIEW (widget);
  TlSession *session = tl_widget_get_session (self);

  tl_follower_update (self->follower, change);
  self->must_reveal &= tl_session_is_comparing (session);
  if (self->must_reveal && !tl_panel_is_stale (tl_session_get_panel (session, TL_RUN_BEFORE)) &&
      !tl_panel_is_stale (tl_session_get_panel (session, TL_RUN_AFTER))) {
    self->must_reveal = FALSE;
    reveal_name (session);
  }
}

static void
tl_diff_view_finalize (GObject *object)
{
  tl_follower_free (TL_DIFF_VIEW (object)->follower);

  G_OBJECT_CLASS (tl_diff_view_parent_class)->finalize (object);
}

static void
tl_diff_view_class_init (TlDiffViewClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = tl_diff_view_finalize;
  TL_SESSION_WIDGET_CLASS (klass)->changed = tl_diff_view_changed;

  g_type_ensure (TL_TYPE_TABLE_VIEW);
  gtk_widget_class_set_layout_manager_type (widget_class, GTK_TYPE_BIN_LAYOUT);
  gtk_widget_class_set_template_from_resource (widget_class, TL_RESOURCE_PATH "tl-diff-view.ui");
  gtk_widget_class_bind_template_child (widget_class, TlDiffView, finding_label);
  gtk_widget_class_bind_template_child (widget_class, TlDiffView, table_view);
  gtk_widget_class_bind_template_callback (widget_class, on_row_activated);
}

static void
tl_diff_view_init (TlDiffView *self)
{
  static const TlAnalysis analysis = { choose_topic, make_report, report_free };

  gtk_widget_init_template (GTK_WIDGET (self));
  tl_table_view_activate_on_click (self->table_view);
  self->follower = tl_follower_new_for_analysis (TL_SESSION_WIDGET (self), &analysis, show_report);
}
