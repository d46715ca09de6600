#include "tl-path-view.h"

#include <glib/gi18n.h>

#include "tl-follower.h"
#include "tl-path.h"
#include "tl-table-view.h"

#define MAX_LISTED_STEPS 100000

struct _TlPathView {
  TlSessionWidget parent_instance;
  GtkLabel *finding_label;
  TlTableView *names_view;
  TlTableView *steps_view;
  TlFollower *follower;
};

G_DEFINE_FINAL_TYPE (TlPathView, tl_path_view, TL_TYPE_SESSION_WIDGET)

typedef struct {
  TlPath *path;
  TlTable *names;
  TlTable *steps;
  char *finding;
} Report;

static TlTopic
choose_topic (TlSession *session)
{
  TlIndex *index = tl_session_get_active (session)->index;

  return (TlTopic){ { index->base != NULL ? index->base : index } };
}

static char *
describe (const TlPath *path)
{
  g_autofree char *description = tl_path_describe (path);
  g_autofree char *warning = tl_path_get_warning (path);
  GString *text = g_string_new (description);

  if (path->n_steps > MAX_LISTED_STEPS) {
    g_string_append (text, " · ");
    g_string_append_printf (text, _ ("The first %s are listed"),
                            tl_format_count (MAX_LISTED_STEPS).text);
  }
  if (warning != NULL)
    g_string_append_printf (text, " · %s", warning);
  return g_string_free (text, FALSE);
}

static gpointer
make_report (const TlTopic *topic, GCancellable *cancellable)
{
  g_autoptr (GError) error = NULL;
  Report *report = g_new0 (Report, 1);

  report->path = tl_path_new (topic->indexes[0], cancellable, &error);
  report->finding = report->path != NULL ? describe (report->path) : g_strdup (error->message);
  if (report->path != NULL) {
    report->names = tl_path_tabulate_names (report->path);
    report->steps = tl_path_tabulate_steps (report->path, MAX_LISTED_STEPS);
  }
  return report;
}

static void
report_free (gpointer data)
{
  Report *report = data;

  g_clear_pointer (&report->path, tl_path_free);
  g_clear_pointer (&report->names, tl_table_unref);
  g_clear_pointer (&report->steps, tl_table_unref);
  g_free (report->finding);
  g_free (report);
}

static void
show_report (gpointer widget)
{
  TlPathView *self = widget;
  const Report *report = tl_follower_get_result (self->follower);

  gtk_label_set_text (self->finding_label, report != NULL ? report->finding : "");
  tl_table_view_set_table (self->names_view, report != NULL ? report->names : NULL);
  tl_table_view_set_table (self->steps_view, report != NULL ? report->steps : NULL);
}

static void
on_name_activated (TlPathView *self, guint row)
{
  const Report *report = tl_follower_get_result (self->follower);
  TlSession *session = tl_widget_get_session (self);
  const char *name = g_intern_string (tl_table_get (report->names, row, 0).text);
  TlHighlight highlight = TL_NO_HIGHLIGHT;

  /* The names are the base's, and would match nothing in another view. */
  if (tl_session_get_active (session)->index == report->path->index &&
      name != tl_widget_get_state (self)->highlight.whole_name)
    highlight.whole_name = name;
  highlight.on_path = TRUE;
  tl_session_set_highlight (session, &highlight);
}

static void
on_step_activated (TlPathView *self, guint row)
{
  const TlPath *path = ((const Report *) tl_follower_get_result (self->follower))->path;
  TlSession *session = tl_widget_get_session (self);

  tl_session_reveal (session, path->steps[row].range);
  if (tl_session_get_active (session)->index == path->index)
    tl_session_select (session, path->steps[row].span);
}

static void
tl_path_view_changed (TlSessionWidget *widget, TlChange change)
{
  tl_follower_update (TL_PATH_VIEW (widget)->follower, change);
}

static void
tl_path_view_finalize (GObject *object)
{
  tl_follower_free (TL_PATH_VIEW (object)->follower);

  G_OBJECT_CLASS (tl_path_view_parent_class)->finalize (object);
}

static void
tl_path_view_class_init (TlPathViewClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = tl_path_view_finalize;
  TL_SESSION_WIDGET_CLASS (klass)->changed = tl_path_view_changed;

  g_type_ensure (TL_TYPE_TABLE_VIEW);
  gtk_widget_class_set_layout_manager_type (widget_class, GTK_TYPE_BIN_LAYOUT);
  gtk_widget_class_set_template_from_resource (widget_class, TL_RESOURCE_PATH "tl-path-view.ui");
  gtk_widget_class_bind_template_child (widget_class, TlPathView, finding_label);
  gtk_widget_class_bind_template_child (widget_class, TlPathView, names_view);
  gtk_widget_class_bind_template_child (widget_class, TlPathView, steps_view);
  gtk_widget_class_bind_template_callback (widget_class, on_name_activated);
  gtk_widget_class_bind_template_callback (widget_class, on_step_activated);
}

static void
tl_path_view_init (TlPathView *self)
{
  static const TlAnalysis analysis = { choose_topic, make_report, report_free };

  gtk_widget_init_template (GTK_WIDGET (self));
  tl_table_view_activate_on_click (self->names_view);
  tl_table_view_activate_on_click (self->steps_view);
  self->follower = tl_follower_new_for_analysis (TL_SESSION_WIDGET (self), &analysis, show_report);
}
