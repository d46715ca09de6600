#include "tl-opener.h"

#include "tl-loader.h"
#include "tl-zoom.h"

TlOpenRequest *
tl_open_request_new (const char *path)
{
  TlOpenRequest *self = g_atomic_rc_box_new0 (TlOpenRequest);

  self->path = g_strdup (path);
  return self;
}

TlOpenRequest *
tl_open_request_ref (TlOpenRequest *self)
{
  return g_atomic_rc_box_acquire (self);
}

static void
finalize (gpointer data)
{
  TlOpenRequest *self = data;

  g_free (self->path);
  g_strfreev (self->options);
  g_strfreev (self->side_files);
  g_free (self->view);
  g_free (self->from);
  g_free (self->to);
  g_clear_pointer (&self->sibling, tl_index_unref);
  g_clear_pointer (&self->trace, tl_trace_unref);
  g_clear_pointer (&self->shading, tl_shading_unref);
  g_clear_error (&self->error);
}

void
tl_open_request_unref (TlOpenRequest *self)
{
  g_atomic_rc_box_release_full (self, finalize);
}

static void
on_progress (double fraction, gpointer data)
{
  g_atomic_int_set (&((TlOpenRequest *) data)->permille, (int) (fraction * 1000));
}

TlInputContext
tl_open_request_get_context (TlOpenRequest *self, GCancellable *cancellable)
{
  return (TlInputContext){ (const char *const *) self->options, cancellable, on_progress, self,
                           self->no_cache ? TL_CACHE_NEVER : TL_CACHE_IF_LARGE };
}

void
tl_open_request_run (TlOpenRequest *self, GCancellable *cancellable)
{
  TlInputContext context = tl_open_request_get_context (self, cancellable);
  g_autoptr (TlView) view = NULL;
  g_autoptr (TlIndex) index = NULL;

  context.side_files = (const char *const *) self->side_files;
  if (self->trace == NULL)
    self->trace = tl_load_trace (self->path, NULL, &context, &self->error);
  if (self->trace != NULL && (self->is_overlay || self->trace->views->len == 0))
    return;
  if (self->trace != NULL && self->any_view && tl_trace_find_view (self->trace, self->view) == NULL)
    g_clear_pointer (&self->view, g_free);
  if (self->trace != NULL)
    view = tl_trace_load_view (self->trace, self->view, cancellable, &self->error);
  if (view != NULL &&
      tl_zoom_parse (view->extent, self->from, self->to, &self->window, &self->error))
    index = tl_index_new (view, self->sibling, cancellable, &self->error);
  if (index != NULL && self->sibling == NULL && !self->any_view)
    self->colour_by = tl_colour_by_default (view);
  if (index != NULL && self->from == NULL && self->to == NULL)
    self->window = tl_zoom_suggest (view);
  if (index != NULL)
    self->shading = tl_shading_new (index, self->colour_by, NULL, cancellable, &self->error);
}
