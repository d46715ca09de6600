#include "tl-session.h"

#include "tl-layout.h"
#include "tl-links.h"
#include "tl-zoom.h"

struct _TlSession {
  GObject parent_instance;
  TlTrace *trace;
  GPtrArray *panels;
  guint active;
  TlState state;
  TlHistory history;
};

G_DEFINE_FINAL_TYPE (TlSession, tl_session, G_TYPE_OBJECT)

static guint changed_signal;

static void
forget_rows (TlSession *self)
{
  TlState *state = &self->state;

  g_clear_pointer (&state->zoom.rows_outside, g_bytes_unref);
  g_clear_pointer (&state->hidden_rows, g_bytes_unref);
  g_clear_pointer (&state->hidden_levels, g_bytes_unref);
  g_clear_pointer (&state->pinned, g_bytes_unref);
  g_clear_pointer (&state->collapsed, g_bytes_unref);
  tl_history_clear (&self->history);
}

static void
tl_session_finalize (GObject *object)
{
  TlSession *self = TL_SESSION (object);

  g_ptr_array_unref (self->panels);
  g_clear_pointer (&self->trace, tl_trace_unref);
  g_free (self->state.highlight.text);
  g_free (self->state.figure.title);
  tl_colours_unref (self->state.colours);
  tl_markers_set (&self->state.markers, NULL);
  forget_rows (self);

  G_OBJECT_CLASS (tl_session_parent_class)->finalize (object);
}

static void
tl_session_class_init (TlSessionClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = tl_session_finalize;

  changed_signal = g_signal_new ("changed", TL_TYPE_SESSION, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                                 G_TYPE_NONE, 1, G_TYPE_UINT);
}

static void
tl_session_init (TlSession *self)
{
  self->panels = g_ptr_array_new_with_free_func ((GDestroyNotify) tl_panel_free);
  self->state = (TlState){
    .pivot = 0.5,
    .lane_height = TL_LANES_AUTOMATIC,
    .highlight = TL_NO_HIGHLIGHT,
    .theme = tl_theme_get (FALSE),
    .figure = TL_DEFAULT_FIGURE_SETTINGS,
    .limit = TL_DEFAULT_SEGMENTS,
    .charts = { .n_ranks = TL_DEFAULT_RANKS },
    .selection = TL_NO_SPAN,
    .hover = TL_NO_SPAN,
  };
  tl_history_init (&self->history);
}

TlState *
tl_session_get_state (TlSession *self)
{
  return &self->state;
}

void
tl_session_commit (TlSession *self, TlChange change)
{
  for (guint i = 0; i < self->panels->len; i++)
    tl_panel_update (g_ptr_array_index (self->panels, i), change, i == self->active);
  g_signal_emit (self, changed_signal, 0, change);
}

TlTrace *
tl_session_get_trace (TlSession *self)
{
  return self->trace;
}

guint
tl_session_get_n_panels (TlSession *self)
{
  return self->panels->len;
}

TlPanel *
tl_session_get_panel (TlSession *self, guint position)
{
  return position < self->panels->len ? g_ptr_array_index (self->panels, position) : NULL;
}

TlPanel *
tl_session_get_active (TlSession *self)
{
  return tl_session_get_panel (self, self->active);
}

guint
tl_session_get_active_position (TlSession *self)
{
  return self->active;
}

TlRange
tl_session_get_extent (TlSession *self)
{
  return tl_session_get_active (self)->index->view->extent;
}

/* Whatever names a span, a kind or a measure meant one of the view that was active. */
static void
activate (TlSession *self, guint position, TlChange change)
{
  TlState *state = &self->state;
  char *search = state->highlight.text;

  self->active = position;
  state->selection = TL_NO_SPAN;
  state->hover = TL_NO_SPAN;
  state->highlight = TL_NO_HIGHLIGHT;
  state->highlight.text = search;
  tl_session_commit (self, change | TL_CHANGE_PANELS | TL_CHANGE_SHADING | TL_CHANGE_SELECTION);
}

void
tl_session_set_active (TlSession *self, guint position)
{
  if (position != self->active && position < self->panels->len)
    activate (self, position, 0);
}

static void
on_results (gpointer self)
{
  g_signal_emit (self, changed_signal, 0, TL_CHANGE_RESULTS);
}

static const TlView *
get_row_source (const TlView *view)
{
  return view->base != NULL ? view->base : view;
}

static void
start_afresh (TlSession *self, const TlView *view)
{
  forget_rows (self);
  tl_history_init (&self->history);
  self->state.zoom.window = view->extent;
  self->state.lane_height = view->info.fit_rows ? TL_LANES_FIT : TL_LANES_AUTOMATIC;
  g_ptr_array_set_size (self->panels, 0);
}

static void
insert_panel (TlSession *self, guint position, TlShading *shading)
{
  position = MIN (position, self->panels->len);
  if (position < self->panels->len)
    g_ptr_array_remove_index (self->panels, position);
  g_ptr_array_insert (self->panels, (int) position,
                      tl_panel_new (shading, &self->state, on_results, self));
  activate (self, position, TL_CHANGE_ALL);
}

void
tl_session_put_panel (TlSession *self, guint position, TlShading *shading)
{
  const TlView *view = shading->index->view;

  /* Panels share a filter, so they have to share their rows. */
  if (get_row_source (view) != get_row_source (tl_session_get_active (self)->index->view))
    start_afresh (self, view);
  g_clear_pointer (&self->state.hidden_levels, g_bytes_unref);
  insert_panel (self, position, shading);
}

void
tl_session_remove_panel (TlSession *self, guint position)
{
  if (self->panels->len > 1 && position < self->panels->len) {
    g_ptr_array_remove_index (self->panels, position);
    activate (self, self->active - (self->active > 0 && self->active >= position), 0);
  }
}

gboolean
tl_views_are_alike (const TlView *a, const TlView *b)
{
  return a->n_rows == b->n_rows && tl_range_equal (a->extent, b->extent);
}

void
tl_session_set_trace (TlSession *self, TlTrace *trace, TlShading *shading)
{
  const TlView *view = shading->index->view;
  gboolean same_shape = self->trace != NULL && g_str_equal (self->trace->path, trace->path) &&
                        tl_views_are_alike (tl_session_get_active (self)->index->view, view);

  if (same_shape)
    g_ptr_array_set_size (self->panels, 0);
  else
    start_afresh (self, view);
  g_clear_pointer (&self->trace, tl_trace_unref);
  self->trace = tl_trace_ref (trace);
  insert_panel (self, 0, shading);
}

void
tl_session_clear (TlSession *self)
{
  g_ptr_array_set_size (self->panels, 0);
  g_clear_pointer (&self->trace, tl_trace_unref);
  activate (self, 0, TL_CHANGE_ALL);
}

gboolean
tl_session_zoom (TlSession *self, TlRange window, TlStep step)
{
  window = tl_zoom_clamp (tl_session_get_extent (self), window);
  if (tl_range_equal (window, self->state.zoom.window))
    return FALSE;

  tl_history_record (&self->history, &self->state.zoom, step);
  self->state.zoom.window = window;
  tl_session_commit (self, TL_CHANGE_WINDOW);
  return TRUE;
}

void
tl_session_zoom_rows (TlSession *self, TlRange window, GBytes *rows_outside)
{
  TlZoom *zoom = &self->state.zoom;

  if (rows_outside == NULL && zoom->rows_outside == NULL) {
    tl_session_zoom (self, window, TL_STEP_SINGLE);
    return;
  }
  tl_history_record (&self->history, zoom, TL_STEP_SINGLE);
  g_clear_pointer (&zoom->rows_outside, g_bytes_unref);
  *zoom = (TlZoom){ tl_zoom_clamp (tl_session_get_extent (self), window), rows_outside };
  tl_session_commit (self, TL_CHANGE_WINDOW | TL_CHANGE_FILTER);
}

gboolean
tl_session_can_travel (TlSession *self, gboolean forward)
{
  return (forward ? self->history.future : self->history.past)->len > 0;
}

void
tl_session_travel (TlSession *self, gboolean forward)
{
  TlZoom *zoom = &self->state.zoom;
  const GBytes *rows_before = zoom->rows_outside;

  if (tl_history_travel (&self->history, zoom, forward))
    tl_session_commit (self, TL_CHANGE_WINDOW |
                                 (zoom->rows_outside != rows_before ? TL_CHANGE_FILTER : 0));
}

void
tl_session_select (TlSession *self, TlSpanRef span)
{
  const TlView *view = tl_session_get_active (self)->index->view;
  TlState *state = &self->state;
  guint8 *collapsed = tl_flags_copy (state->collapsed, view->n_groups);
  guint32 row = span.lane != TL_NONE ? view->lanes[span.lane].row : TL_NONE;
  TlChange change = TL_CHANGE_SELECTION;

  if (row != TL_NONE && !state->by_load && !tl_flags_get (state->pinned, row)) {
    for (guint32 group = view->rows[row].group; group != TL_NONE;
         group = view->groups[group].parent) {
      change |= collapsed[group] ? TL_CHANGE_LAYOUT : 0;
      collapsed[group] = FALSE;
    }
  }
  tl_flags_take (&state->collapsed, collapsed, view->n_groups);
  state->selection = span;
  tl_session_commit (self, change);
}

void
tl_session_highlight_chain (TlSession *self)
{
  TlIndex *index = tl_session_get_active (self)->index;
  TlSpanRef span = self->state.selection;
  guint32 id =
      span.lane != TL_NONE ? tl_lane_get_id (&index->view->lanes[span.lane], span.index) : 0;

  self->state.highlight.chain = tl_links_get_span (index, id).lane != TL_NONE ? id : 0;
  tl_session_commit (self, TL_CHANGE_SHADING);
}

void
tl_session_toggle_highlight (TlSession *self, const TlHighlight *highlight)
{
  TlHighlight *current = &self->state.highlight;
  TlHighlight wanted = *highlight;
  char *search = current->text;

  wanted.text = search;
  *current = tl_highlight_equal (current, &wanted) ? TL_NO_HIGHLIGHT : wanted;
  current->text = search;
  tl_session_commit (self, TL_CHANGE_SHADING);
}
