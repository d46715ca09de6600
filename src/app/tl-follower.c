#include "tl-follower.h"

struct _TlFollower {
  TlSessionWidget *widget;
  const TlChart *chart; /* one of these two */
  const TlAnalysis *analysis;
  TlTopic topic;
  GDestroyNotify free_result;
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
  const TlAnalysis *analysis;
  TlTopic topic;
} Request;

static TlTopic
topic_copy (TlTopic topic)
{
  for (gsize i = 0; i < G_N_ELEMENTS (topic.indexes); i++)
    if (topic.indexes[i] != NULL)
      tl_index_ref (topic.indexes[i]);
  if (topic.skew != NULL)
    tl_skew_ref (topic.skew);
  return topic;
}

static void
topic_clear (TlTopic *topic)
{
  for (gsize i = 0; i < G_N_ELEMENTS (topic->indexes); i++)
    g_clear_pointer (&topic->indexes[i], tl_index_unref);
  g_clear_pointer (&topic->skew, tl_skew_unref);
}

static gpointer
run (gpointer data, GCancellable *cancellable)
{
  Request *request = data;

  if (request->analysis != NULL)
    return request->analysis->run (&request->topic, cancellable);
  return request->chart->query (request->scope, request->window, &request->settings, cancellable);
}

static void
request_free (gpointer data)
{
  tl_scope_unref (((Request *) data)->scope);
  topic_clear (&((Request *) data)->topic);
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
  g_clear_pointer (&old, self->free_result);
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
  request = (Request){ self->chart,         tl_scope_ref (panel->scene.scope),
                       panel->scene.window, tl_widget_get_state (self->widget)->charts,
                       self->analysis,      topic_copy (self->topic) };
  tl_widget_set_stale (self->widget, TRUE);
  tl_job_start (self->job, g_memdup2 (&request, sizeof request));
}

static void
let_go (TlFollower *self)
{
  tl_job_cancel (self->job);
  topic_clear (&self->topic);
  take_result (self, NULL);
}

static TlFollower *
follower_new (TlSessionWidget *widget, GDestroyNotify free_result,
              void (*on_result) (gpointer widget))
{
  TlFollower *self = g_new (TlFollower, 1);

  *self = (TlFollower){
    .widget = widget,
    .free_result = free_result,
    .on_result = on_result,
    .job = tl_job_new (&(TlJobType){ run, request_free, free_result, take_result }, self),
    .outdated = TRUE,
  };
  g_signal_connect_swapped (widget, "cleared", G_CALLBACK (let_go), self);
  g_signal_connect_data (widget, "map", G_CALLBACK (catch_up), self, NULL,
                         G_CONNECT_SWAPPED | G_CONNECT_AFTER);
  g_signal_connect_data (widget, "unmap", G_CALLBACK (catch_up), self, NULL,
                         G_CONNECT_SWAPPED | G_CONNECT_AFTER);
  return self;
}

TlFollower *
tl_follower_new (TlSessionWidget *widget, const TlChart *chart, void (*on_result) (gpointer widget))
{
  TlFollower *self = follower_new (widget, chart->free, on_result);

  self->chart = chart;
  return self;
}

TlFollower *
tl_follower_new_for_analysis (TlSessionWidget *widget, const TlAnalysis *analysis,
                              void (*on_result) (gpointer widget))
{
  TlFollower *self = follower_new (widget, analysis->free, on_result);

  self->analysis = analysis;
  return self;
}

void
tl_follower_free (TlFollower *self)
{
  topic_clear (&self->topic);
  g_signal_handlers_disconnect_by_data (self->widget, self);
  tl_job_free (self->job);
  g_clear_pointer (&self->result, self->free_result);
  g_free (self);
}

static gboolean
change_topic (TlFollower *self)
{
  TlTopic topic = self->analysis->choose (tl_widget_get_session (self->widget));

  if (memcmp (&topic, &self->topic, sizeof topic) == 0)
    return FALSE;
  topic_clear (&self->topic);
  self->topic = topic_copy (topic);
  return TRUE;
}

void
tl_follower_update (TlFollower *self, TlChange change)
{
  if (self->analysis != NULL)
    change = change_topic (self) ? TL_CHANGE_PANELS : 0;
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
