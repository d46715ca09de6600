/* Finds the skew of a panel's clocks, and moves its view onto the times that the state asks for. */
#include "tl-panel-private.h"

#include "tl-align.h"

typedef struct {
  TlIndex *recorded;
  TlIndex *sibling; /* (nullable) */
  TlIndex *shown;
  TlTiming timing;
  TlColourBy colour_by;

  TlSkew *skew;
  TlShading *shading; /* NULL if the times on show are right already */
  GError *error;
} Request;

static void
request_clear (gpointer data)
{
  Request *request = data;

  tl_index_unref (request->recorded);
  tl_index_unref (request->shown);
  g_clear_pointer (&request->sibling, tl_index_unref);
  g_clear_pointer (&request->skew, tl_skew_unref);
  g_clear_pointer (&request->shading, tl_shading_unref);
  g_clear_error (&request->error);
}

static void
request_unref (gpointer request)
{
  g_atomic_rc_box_release_full (request, request_clear);
}

static gpointer
run (gpointer data, GCancellable *cancellable)
{
  Request *request = data;
  TlView *view = request->recorded->view;
  const TlTiming *timing = &request->timing;
  g_autoptr (TlIndex) index = NULL;

  if (request->skew == NULL && tl_skew_applies (view))
    request->skew =
        tl_skew_new (view->base != NULL ? view->base : view, cancellable, &request->error);
  if (request->error == NULL)
    index = tl_align (request->recorded, timing->corrected ? request->skew : NULL,
                      timing->shifted ? &timing->start : NULL, request->sibling, cancellable,
                      &request->error);
  if (index != NULL && index != request->shown)
    request->shading =
        tl_shading_new (index, request->colour_by, NULL, cancellable, &request->error);
  return g_atomic_rc_box_acquire (request);
}

static void
take_result (gpointer owner, gpointer result)
{
  TlPanel *self = owner;
  Request *request = result;
  TlChange change = request->shading != NULL ? TL_CHANGE_ALL : TL_CHANGE_RESULTS;

  g_clear_pointer (&self->sibling, tl_index_unref);
  g_free (self->problem);
  self->problem = request->error != NULL ? g_strdup (request->error->message) : NULL;
  if (self->skew == NULL)
    self->skew = g_steal_pointer (&request->skew);

  if (request->shading != NULL) {
    tl_index_unref (self->index);
    self->index = tl_index_ref (request->shading->index);
    g_clear_pointer (&self->scene.segments, g_array_unref);
    tl_panel_set_shading (self, request->shading);
  }
  request_unref (request);
  self->on_results (self->data, change);
}

void
tl_panel_init_timing (TlPanel *self)
{
  self->timing_job =
      tl_job_new (&(TlJobType){ run, request_unref, request_unref, take_result }, self);
}

void
tl_panel_inherit (TlPanel *self, const TlPanel *other)
{
  self->skew = other->skew != NULL ? tl_skew_ref (other->skew) : NULL;
  if (other->timing.corrected && !other->timing.shifted && !tl_job_is_pending (other->timing_job))
    self->sibling = tl_index_ref (other->index);
}

void
tl_panel_update_timing (TlPanel *self, const TlIndex *model)
{
  gboolean clocked = tl_skew_applies (self->recorded->view);
  TlTiming timing = { clocked && self->state->correct_clocks, model != NULL,
                      model != NULL ? model->view->extent.from : 0 };
  gboolean lacks_skew = clocked && self->skew == NULL && self->problem == NULL &&
                        !tl_job_is_pending (self->timing_job);
  Request *request;

  if (!lacks_skew && timing.corrected == self->timing.corrected &&
      timing.shifted == self->timing.shifted && timing.start == self->timing.start)
    return;

  self->timing = timing;
  request = g_atomic_rc_box_new (Request);
  *request = (Request){
    .recorded = tl_index_ref (self->recorded),
    .sibling = self->sibling != NULL ? tl_index_ref (self->sibling) : NULL,
    .shown = tl_index_ref (self->index),
    .timing = timing,
    .colour_by = self->state->colour_by,
    .skew = self->skew != NULL ? tl_skew_ref (self->skew) : NULL,
  };
  tl_job_start (self->timing_job, request);
}
