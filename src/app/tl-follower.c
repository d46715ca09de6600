#include "tl-follower.h"

struct _TlFollower {
  TlSessionWidget *widget;
  const TlChart *chart;
  void (*on_result) (gpointer widget);
  TlJob *job;
  gpointer result;
  gboolean outdated;
};

typedef struct {
  const TlChart *chart;
  TlScope *scope;
  TlRange window;
  TlChartSettings settings;
} Request;

static gpointer
run (gpointer data, GCancellable *cancellable)
{
  Request *request = data;

  return request->chart->query (request->scope, request->window, &request->settings, cancellable);
}

static void
request_free (gpointer data)
{
  tl_scope_unref (((Request *) data)->scope);
  g_free (data);
}

static void
take_result (gpointer owner, gpointer result)
{
  TlFollower *self = owner;
  gpointer old = self->result;

  self->result = result;
  self->outdated = result == NULL;
  tl_widget_set_stale (self->widget, FALSE);
  self->on_result (self->widget);
  g_clear_pointer (&old, self->chart->free);
}

static void
catch_up (TlFollower *self)
{
  const TlPanel *panel = tl_session_get_active (tl_widget_get_session (self->widget));
  Request request;

  if (panel == NULL || !self->outdated || !gtk_widget_get_mapped (GTK_WIDGET (self->widget))) {
    tl_job_cancel (self->job);
    return;
  }
  request = (Request){ self->chart, tl_scope_ref (panel->scene.scope), panel->scene.window,
                       tl_widget_get_state (self->widget)->charts };
  tl_widget_set_stale (self->widget, TRUE);
  tl_job_start (self->job, g_memdup2 (&request, sizeof request));
}

TlFollower *
tl_follower_new (TlSessionWidget *widget, const TlChart *chart, void (*on_result) (gpointer widget))
{
  TlFollower *self = g_new (TlFollower, 1);

  *self = (TlFollower){
    widget,    chart,
    on_result, tl_job_new (&(TlJobType){ run, request_free, chart->free, take_result }, self),
    NULL,      TRUE
  };
  g_signal_connect_data (widget, "map", G_CALLBACK (catch_up), self, NULL,
                         G_CONNECT_SWAPPED | G_CONNECT_AFTER);
  g_signal_connect_data (widget, "unmap", G_CALLBACK (catch_up), self, NULL,
                         G_CONNECT_SWAPPED | G_CONNECT_AFTER);
  return self;
}

void
tl_follower_free (TlFollower *self)
{
  g_signal_handlers_disconnect_by_data (self->widget, self);
  tl_job_free (self->job);
  g_clear_pointer (&self->result, self->chart->free);
  g_free (self);
}

void
tl_follower_update (TlFollower *self, TlChange change)
{
  if (change & TL_CHANGE_PANELS)
    take_result (self, NULL);
  if (change & (TL_CHANGE_PANELS | TL_CHANGE_WINDOW | TL_CHANGE_FILTER | TL_CHANGE_CHARTS)) {
    self->outdated = TRUE;
    catch_up (self);
  }
}

gconstpointer
tl_follower_get_result (const TlFollower *self)
{
  return self->result;
}
