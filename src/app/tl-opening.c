#include "tl-opening.h"

#include "tl-loader.h"
#include "tl-look-file.h"

TlOpening *
tl_opening_new (TlOpenRequest *request, TlLook *look)
{
  TlOpening *self = g_atomic_rc_box_new0 (TlOpening);

  self->request = request;
  self->look = look;
  self->shadings = g_ptr_array_new_with_free_func ((GDestroyNotify) tl_shading_unref);
  self->overlays = g_ptr_array_new_with_free_func ((GDestroyNotify) tl_trace_unref);
  return self;
}

TlOpening *
tl_opening_ref (TlOpening *self)
{
  return g_atomic_rc_box_acquire (self);
}

static void
finalize (gpointer data)
{
  TlOpening *self = data;

  tl_open_request_unref (self->request);
  g_clear_pointer (&self->look, tl_look_free);
  g_free (self->look_path);
  g_clear_pointer (&self->compared, tl_trace_unref);
  g_ptr_array_unref (self->shadings);
  g_ptr_array_unref (self->overlays);
}

void
tl_opening_unref (TlOpening *self)
{
  g_atomic_rc_box_release_full (self, finalize);
}

/* What the request says itself, as from the command line, goes before the look. */
static void
aim_request (TlOpenRequest *request, TlLook *look)
{
  g_auto (GStrv) given_options = request->options;

  g_free (request->path);
  request->path = g_strdup (look->trace);
  request->options = tl_look_dup_options (look, given_options);
  if (request->side_files == NULL)
    request->side_files = g_strdupv (look->side_files);
  if (request->view != NULL) {
    g_strfreev (look->views);
    look->views = g_strdupv (
        (char *[]){ request->view, look->compared != NULL ? request->view : NULL, NULL });
    look->active = 0;
  } else if (look->views != NULL) {
    request->view = g_strdup (look->views[0]);
  }
  if (look->colour_by != TL_NONE)
    request->colour_by = look->colour_by;
}

static void
drop_missing_views (TlLook *look, const TlTrace *trace)
{
  g_autoptr (GStrvBuilder) kept = g_strv_builder_new ();
  guint active = 0;
  guint n_kept = 0;

  for (guint i = 0; look->views != NULL && look->views[i] != NULL; i++) {
    if (tl_trace_find_view (trace, look->views[i]) != NULL) {
      g_strv_builder_add (kept, look->views[i]);
      active = i == look->active ? n_kept : active;
      n_kept++;
    }
  }
  g_strfreev (look->views);
  look->views = n_kept > 0 ? g_strv_builder_end (kept) : NULL;
  look->active = active;
}

/* Returns: (transfer full): the index of the view @id, or of the request's own for NULL */
static TlIndex *
load_index (TlOpenRequest *request, const char *id, GCancellable *cancellable)
{
  TlIndex *first = request->shading->index;
  g_autoptr (TlView) view = NULL;

  if (id == NULL || g_str_equal (id, first->view->info.id))
    return tl_index_ref (first);
  view = tl_trace_load_view (request->trace, id, cancellable, &request->error);
  return view != NULL ? tl_index_new (view, first, cancellable, &request->error) : NULL;
}

/* Returns: (transfer full) */
static TlTrace *
load_other (TlOpening *self, const char *path, GCancellable *cancellable)
{
  TlInputContext context = tl_open_request_get_context (self->request, cancellable);
  TlTrace *trace = tl_load_trace (path, NULL, &context, &self->request->error);

  if (trace == NULL)
    g_prefix_error (&self->request->error, "%s: ", path);
  return trace;
}

/* Returns: (transfer full) */
static TlIndex *
load_compared (TlOpening *self, GCancellable *cancellable)
{
  GError **error = &self->request->error;
  g_autoptr (TlView) view = NULL;

  self->compared = load_other (self, self->look->compared, cancellable);
  if (self->compared != NULL)
    view = tl_trace_load_view (self->compared, self->look->views[1], cancellable, error);
  return view != NULL ? tl_index_new (view, NULL, cancellable, error) : NULL;
}

static void
shade_views (TlOpening *self, GCancellable *cancellable)
{
  TlOpenRequest *request = self->request;
  TlLook *look = self->look;

  if (self->is_reload && look->compared == NULL)
    drop_missing_views (look, request->trace);
  for (guint i = 0; i < (look->views != NULL ? g_strv_length (look->views) : 1); i++) {
    g_autoptr (TlIndex) index =
        look->compared != NULL && i > 0
            ? load_compared (self, cancellable)
            : load_index (request, look->views != NULL ? look->views[i] : NULL, cancellable);
    /* The panels align the views and find the path, once they are on show. */
    TlShading *shading = index != NULL
                             ? tl_look_shade (look, i, index, &(TlShadingContext){ NULL },
                                              request->shading, cancellable, &request->error)
                             : NULL;

    if (shading == NULL)
      return;
    g_ptr_array_add (self->shadings, shading);
  }
  if (request->from != NULL || request->to != NULL)
    tl_look_parse_window (look, tl_look_get_extent (look, self->shadings), request->from,
                          request->to, &request->error);
}

static void
load_overlays (TlOpening *self, GCancellable *cancellable)
{
  GError **error = &self->request->error;

  for (GStrv path = self->look->overlays; path != NULL && *path != NULL && *error == NULL; path++) {
    TlTrace *trace = load_other (self, *path, cancellable);

    if (trace != NULL)
      g_ptr_array_add (self->overlays, trace);
  }
}

void
tl_opening_run (TlOpening *self, GCancellable *cancellable)
{
  TlOpenRequest *request = self->request;

  if (self->look == NULL && request->trace == NULL && !request->is_overlay &&
      tl_look_file_detect (request->path)) {
    self->look_path = g_strdup (request->path);
    self->look = tl_look_load (request->path, &request->error);
    if (self->look == NULL)
      return;
  }
  if (self->look != NULL) {
    self->trace_is_lost = !self->is_reload && !g_file_test (self->look->trace, G_FILE_TEST_EXISTS);
    if (self->trace_is_lost)
      return;
    aim_request (request, self->look);
  }

  tl_open_request_run (request, cancellable);
  if (self->look != NULL && request->shading != NULL)
    shade_views (self, cancellable);
  if (self->look != NULL && !self->is_reload)
    load_overlays (self, cancellable);
}
