#include "tl-panel-private.h"

#include "tl-overview.h"
#include "tl-path.h"

/* What the background work needs of the state, which goes on changing meanwhile. */
typedef struct {
  TlScope *scope;
  TlRange window;
  TlColourBy colour_by;
  TlHighlight highlight;
  TlDetail detail;
  guint limit;
  TlShadingContext context;
} Request;

static Request *
request_new (const TlPanel *self, const TlHighlight *highlight)
{
  const TlState *state = self->state;
  Request *request = g_new (Request, 1);

  *request = (Request){ tl_scope_ref (self->scene.scope),
                        self->scene.window,
                        state->colour_by,
                        *highlight,
                        state->detail,
                        state->limit };
  request->highlight.text = g_strdup (highlight->text);
  return request;
}

static void
request_free (gpointer data)
{
  Request *request = data;

  tl_scope_unref (request->scope);
  g_clear_pointer (&request->context.path, tl_span_set_unref);
  g_clear_pointer (&request->context.model, tl_index_unref);
  g_free (request->highlight.text);
  g_free (request);
}

void
tl_panel_set_shading (TlPanel *self, TlShading *shading)
{
  TlPalette *palette = tl_palette_new (shading, self->state->theme, self->state->colours);

  g_clear_pointer (&self->scene.palette, tl_palette_unref);
  self->scene.palette = palette;
}

static gpointer
compute_shading (gpointer data, GCancellable *cancellable)
{
  Request *request = data;

  if (request->highlight.on_path && request->context.path == NULL &&
      (request->context.path = tl_path_find_spans (request->scope->index, cancellable, NULL)) ==
          NULL)
    return NULL;
  return tl_shading_new_in_context (request->scope->index, request->colour_by, &request->highlight,
                                    &request->context, cancellable, NULL);
}

static void
take_shading (gpointer owner, gpointer result)
{
  TlPanel *self = owner;
  g_autoptr (TlShading) shading = result;

  if (shading != NULL)
    tl_panel_set_shading (self, shading);
  self->on_results (self->data, TL_CHANGE_RESULTS);
}

static gpointer
compute_segments (gpointer data, GCancellable *cancellable)
{
  Request *request = data;

  return tl_segments_find (request->scope, request->window, request->detail, request->limit,
                           cancellable);
}

static void
take_segments (gpointer owner, gpointer result)
{
  TlPanel *self = owner;

  g_clear_pointer (&self->scene.segments, g_array_unref);
  self->scene.segments = result;
  self->on_results (self->data, TL_CHANGE_RESULTS);
}

static gpointer
compute_activity (gpointer data, GCancellable *cancellable)
{
  Request *request = data;

  return tl_activity_new (request->scope, request->window, TL_ACTIVITY_BINS, cancellable);
}

static void
take_activity (gpointer owner, gpointer result)
{
  TlPanel *self = owner;

  g_clear_pointer (&self->activity, tl_activity_free);
  self->activity = result;
  self->on_results (self->data, TL_CHANGE_RESULTS);
}

TlPanel *
tl_panel_new (TlTrace *trace, TlShading *shading, const TlState *state, TlPanelFunc on_results,
              gpointer data)
{
  TlPanel *self = g_new (TlPanel, 1);

  *self = (TlPanel){
    .trace = tl_trace_ref (trace),
    .recorded = tl_index_ref (shading->index),
    .index = tl_index_ref (shading->index),
    .state = state,
    .on_results = on_results,
    .data = data,
    .shading_job = tl_job_new (&(TlJobType){ compute_shading, request_free,
                                             (GDestroyNotify) tl_shading_unref, take_shading },
                               self),
    .segments_job = tl_job_new (&(TlJobType){ compute_segments, request_free,
                                              (GDestroyNotify) g_array_unref, take_segments },
                                self),
    .activity_job = tl_job_new (&(TlJobType){ compute_activity, request_free,
                                              (GDestroyNotify) tl_activity_free, take_activity },
                                self),
  };
  tl_panel_init_timing (self);
  tl_panel_set_shading (self, shading);
  return self;
}

void
tl_panel_free (TlPanel *self)
{
  tl_job_free (self->timing_job);
  tl_job_free (self->shading_job);
  tl_job_free (self->segments_job);
  tl_job_free (self->activity_job);
  g_clear_pointer (&self->activity, tl_activity_free);
  tl_scene_clear (&self->scene);
  g_clear_pointer (&self->skew, tl_skew_unref);
  g_clear_pointer (&self->sibling, tl_index_unref);
  tl_index_unref (self->index);
  tl_index_unref (self->recorded);
  tl_trace_unref (self->trace);
  g_free (self->problem);
  g_free (self);
}

static void
update_scope (TlPanel *self, const TlRowFlags *flags)
{
  const TlView *view = self->index->view;
  g_autofree guint8 *rows = tl_flags_copy (flags->hidden, view->n_rows);
  g_autofree guint8 *levels = tl_flags_copy (flags->hidden_levels, view->n_levels);
  Request *request;

  for (guint32 i = 0; i < view->n_rows && flags->outside != NULL; i++)
    rows[i] |= tl_flags_get (flags->outside, i);
  g_clear_pointer (&self->scene.scope, tl_scope_unref);
  self->scene.scope = tl_scope_new (self->index, rows, levels);

  request = request_new (self, &TL_NO_HIGHLIGHT);
  request->window = self->state->extent;
  tl_job_start (self->activity_job, request);
}

static void
update_shading (TlPanel *self, const TlPanelRole *role)
{
  const TlShading *shown = self->scene.palette->shading;
  TlHighlight highlight =
      role->active ? self->state->highlight : tl_highlight_generalise (&self->state->highlight);
  Request *request;

  highlight.on_path &= self->index->view->n_links > 0;
  if (shown->colour_by == self->state->colour_by && shown->model == role->model &&
      tl_highlight_equal (&shown->highlight, &highlight)) {
    tl_job_cancel (self->shading_job);
    return;
  }

  request = request_new (self, &highlight);
  if (highlight.on_path && shown->highlight.on_path)
    request->context.path = tl_span_set_ref (shown->members);
  if (role->model != NULL)
    request->context.model = tl_index_ref (role->model);
  tl_job_start (self->shading_job, request);
}

static void
update_segments (TlPanel *self)
{
  if (self->state->detail != TL_DETAIL_ALL) {
    tl_job_start (self->segments_job, request_new (self, &TL_NO_HIGHLIGHT));
  } else {
    tl_job_cancel (self->segments_job);
    g_clear_pointer (&self->scene.segments, g_array_unref);
  }
}

static void
copy_flags (GBytes **to, GBytes *from)
{
  g_clear_pointer (to, g_bytes_unref);
  *to = from != NULL ? g_bytes_ref (from) : NULL;
}

void
tl_panel_update (TlPanel *self, TlChange change, const TlPanelRole *role)
{
  const TlState *state = self->state;

  self->scene.window = state->zoom.window;
  self->scene.by_load = state->by_load;
  self->scene.link_times = state->link_times;
  copy_flags (&self->scene.pinned, role->rows.pinned);
  copy_flags (&self->scene.collapsed, role->rows.collapsed);
  tl_markers_set (&self->scene.markers, state->markers);

  tl_panel_update_timing (self, role->model);
  if (change & TL_CHANGE_FILTER)
    update_scope (self, &role->rows);
  if (change & TL_CHANGE_SHADING)
    update_shading (self, role);
  if (change & TL_CHANGE_PALETTE)
    tl_panel_set_shading (self, self->scene.palette->shading);
  if (change & (TL_CHANGE_WINDOW | TL_CHANGE_FILTER | TL_CHANGE_DETAIL))
    update_segments (self);
}

gboolean
tl_panel_is_stale (const TlPanel *self)
{
  gboolean moving = self->timing.corrected || self->timing.shifted || self->index != self->recorded;

  return (moving && tl_job_is_pending (self->timing_job)) ||
         tl_job_is_pending (self->shading_job) || tl_job_is_pending (self->segments_job);
}
