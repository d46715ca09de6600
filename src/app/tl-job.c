#include "tl-job.h"

struct _TlJob {
  TlJobType type;
  gpointer owner;
  GCancellable *cancellable; /* set while a thread runs, which then holds a reference */
  gpointer running;
  gpointer waiting;
};

static void launch (TlJob *self);

TlJob *
tl_job_new (const TlJobType *type, gpointer owner)
{
  TlJob *self = g_rc_box_new0 (TlJob);

  self->type = *type;
  self->owner = owner;
  return self;
}

void
tl_job_free (TlJob *self)
{
  tl_job_cancel (self);
  g_rc_box_release (self);
}

static void
run_in_thread (GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
  TlJob *self = data;

  g_task_return_pointer (task, self->type.run (self->running, cancellable), self->type.free_result);
}

static void
on_finished (GObject *source, GAsyncResult *task, gpointer data)
{
  TlJob *self = data;
  g_autoptr (GCancellable) cancellable = g_steal_pointer (&self->cancellable);

  g_clear_pointer (&self->running, self->type.free_request);
  if (self->waiting != NULL)
    launch (self);
  else if (!g_cancellable_is_cancelled (cancellable))
    self->type.done (self->owner, g_task_propagate_pointer (G_TASK (task), NULL));
  g_rc_box_release (self);
}

static void
launch (TlJob *self)
{
  g_autoptr (GTask) task = NULL;

  self->cancellable = g_cancellable_new ();
  self->running = g_steal_pointer (&self->waiting);
  task = g_task_new (NULL, self->cancellable, on_finished, g_rc_box_acquire (self));
  g_task_set_task_data (task, self, NULL);
  g_task_run_in_thread (task, run_in_thread);
}

void
tl_job_start (TlJob *self, gpointer request)
{
  tl_job_cancel (self);
  self->waiting = request;
  if (self->cancellable == NULL)
    launch (self);
}

void
tl_job_cancel (TlJob *self)
{
  g_cancellable_cancel (self->cancellable);
  g_clear_pointer (&self->waiting, self->type.free_request);
}

gboolean
tl_job_is_pending (const TlJob *self)
{
  return self->waiting != NULL ||
         (self->cancellable != NULL && !g_cancellable_is_cancelled (self->cancellable));
}
