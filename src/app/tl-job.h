/* Background work of which only the latest request matters. Used from the main thread. */
#pragma once

#include <gio/gio.h>

typedef struct {
  /* Runs on another thread. Returns: (transfer full) (nullable) */
  gpointer (*run) (gpointer request, GCancellable *cancellable);
  GDestroyNotify free_request;
  GDestroyNotify free_result;
  /* Takes over @result. Never called for a request that was replaced or cancelled. */
  void (*done) (gpointer owner, gpointer result);
} TlJobType;

typedef struct _TlJob TlJob;

/* @type is copied. Returns: (transfer full) */
TlJob *tl_job_new (const TlJobType *type, gpointer owner);

/* Cancels, and returns without waiting. */
void tl_job_free (TlJob *self);

/* Takes over @request. It starts once the one before it, now cancelled, has stopped. */
void tl_job_start (TlJob *self, gpointer request);
void tl_job_cancel (TlJob *self);

/* Returns: whether a result is still to come */
gboolean tl_job_is_pending (const TlJob *self);
