#include "tl-session.h"

#include "tl-layout.h"
#include "tl-links.h"
#include "tl-retime.h"
#include "tl-search.h"
#include "tl-zoom.h"

/* A span that would be narrower than this share of the window is zoomed in on, to this share. */
#define MIN_REVEALED_SHARE 0.005
#define REVEALED_SHARE 0.05

struct _TlSession {
  GObject parent_instance;
  GPtrArray *panels;
  guint active;
  TlState state;
  TlRowFlags set_aside; /* those of the compared run that is not active */
  TlHistory history;
};

G_DEFINE_FINAL_TYPE (TlSession, tl_session, G_TYPE_OBJECT)

static guint changed_signal;

static TlRowFlags
borrow_rows (const TlState *state)
{
  return (TlRowFlags){ state->zoom.rows_outside, state->hidden_rows, state->hidden_levels,
                       state->pinned, state->collapsed };
}

static void
swap_rows (TlSession *self)
{
  TlState *state = &self->state;
  TlRowFlags flags = self->set_aside;

  self->set_aside = borrow_rows (state);
  state->zoom.rows_outside = flags.outside;
  state->hidden_rows = flags.hidden;
  state->hidden_levels = flags.hidden_levels;
  state->pinned = flags.pinned;
  state->collapsed = flags.collapsed;
  tl_history_forget_rows (&self->history);
}

static void
forget_other_rows (TlSession *self)
{
  TlRowFlags *flags = &self->set_aside;

  g_clear_pointer (&flags->outside, g_bytes_unref);
  g_clear_pointer (&flags->hidden, g_bytes_unref);
  g_clear_pointer (&flags->hidden_levels, g_bytes_unref);
  g_clear_pointer (&flags->pinned, g_bytes_unref);
  g_clear_pointer (&flags->collapsed, g_bytes_unref);
}

static void
forget_active_rows (TlSession *self)
{
  swap_rows (self);
  forget_other_rows (self);
  swap_rows (self);
}

static void
forget_rows (TlSession *self)
{
  forget_active_rows (self);
  forget_other_rows (self);
  tl_history_clear (&self->history);
}

static void
tl_session_finalize (GObject *object)
{
  TlSession *self = TL_SESSION (object);

  g_ptr_array_unref (self->panels);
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

gboolean
tl_session_is_comparing (TlSession *self)
{
  return self->panels->len == 2 &&
         tl_session_get_panel (self, 0)->trace != tl_session_get_panel (self, 1)->trace;
}

static TlRange
measure_extent (TlSession *self)
{
  if (!tl_session_is_comparing (self))
    return tl_session_get_active (self)->index->view->extent;
  return tl_zoom_join (tl_session_get_panel (self, 0)->index->view->extent,
                       tl_session_get_panel (self, 1)->index->view->extent);
}

/* A window that showed everything goes on doing so. */
static TlChange
update_extent (TlSession *self)
{
  TlState *state = &self->state;
  TlRange extent = measure_extent (self);

  if (tl_range_equal (extent, state->extent))
    return 0;
  state->zoom.window = tl_range_equal (state->zoom.window, state->extent)
                           ? extent
                           : tl_zoom_clamp (extent, state->zoom.window);
  state->extent = extent;
  return TL_CHANGE_WINDOW | TL_CHANGE_FILTER;
}

TlRowFlags
tl_session_get_rows (TlSession *self, guint position)
{
  return tl_session_is_comparing (self) && position != self->active ? self->set_aside
                                                                    : borrow_rows (&self->state);
}

void
tl_session_commit (TlSession *self, TlChange change)
{
  gboolean comparing = tl_session_is_comparing (self);

  if (self->panels->len > 0)
    change |= update_extent (self);
  for (guint i = 0; i < self->panels->len; i++) {
    TlPanelRole role = {
      .active = i == self->active,
      .rows = tl_session_get_rows (self, i),
      .model = comparing && i > 0 ? tl_session_get_panel (self, 0)->index : NULL,
    };

    tl_panel_update (g_ptr_array_index (self->panels, i), change, &role);
  }
  g_signal_emit (self, changed_signal, 0, change);
}

TlTrace *
tl_session_get_trace (TlSession *self)
{
  return self->panels->len > 0 ? tl_session_get_panel (self, 0)->trace : NULL;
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
  return self->state.extent;
}

/* Whatever names a span, a kind or a measure meant one of the view that was active. */
static void
activate (TlSession *self, guint position, TlChange change)
{
  TlState *state = &self->state;
  self->active = position;
  state->selection = TL_NO_SPAN;
  state->hover = TL_NO_SPAN;
  state->highlight = tl_highlight_generalise (&state->highlight);
  tl_session_commit (self, change | TL_CHANGE_PANELS | TL_CHANGE_SHADING | TL_CHANGE_SELECTION);
}

void
tl_session_set_active (TlSession *self, guint position)
{
  if (position == self->active || position >= self->panels->len)
    return;
  if (tl_session_is_comparing (self))
    swap_rows (self);
  activate (self, position, 0);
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
  self->state.zoom.window = self->state.extent = view->extent;
  self->state.lane_height = view->info.fit_rows ? TL_LANES_FIT : TL_LANES_AUTOMATIC;
  g_ptr_array_set_size (self->panels, 0);
}

static TlPanel *
make_panel (TlSession *self, TlTrace *trace, TlShading *shading)
{
  return tl_panel_new (trace, shading, &self->state, (TlPanelFunc) tl_session_commit, self);
}

static void
insert_panel (TlSession *self, guint position, TlPanel *panel)
{
  position = MIN (position, self->panels->len);
  if (position < self->panels->len)
    g_ptr_array_remove_index (self->panels, position);
  g_ptr_array_insert (self->panels, (int) position, panel);
}

void
tl_session_put_panel (TlSession *self, guint position, TlTrace *trace, TlShading *shading)
{
  gboolean comparing = tl_session_is_comparing (self);
  const TlPanel *old = tl_session_get_panel (self, comparing ? position : self->active);
  const TlView *view = shading->index->view;
  TlPanel *panel;

  if (old == NULL || old->trace != trace)
    return;
  panel = make_panel (self, trace, shading);

  /* The panels of a run share a filter, so they have to share their rows. */
  if (get_row_source (view) == get_row_source (old->recorded->view))
    tl_panel_inherit (panel, old);
  else if (!comparing)
    start_afresh (self, view);
  else if (position == self->active)
    forget_active_rows (self);
  else
    forget_other_rows (self);

  if (comparing && position != self->active)
    g_clear_pointer (&self->set_aside.hidden_levels, g_bytes_unref);
  else
    g_clear_pointer (&self->state.hidden_levels, g_bytes_unref);
  insert_panel (self, position, panel);
  activate (self, comparing ? self->active : MIN (position, self->panels->len - 1), TL_CHANGE_ALL);
}

void
tl_session_remove_panel (TlSession *self, guint position)
{
  if (self->panels->len < 2 || position >= self->panels->len)
    return;
  if (tl_session_is_comparing (self) && position == self->active)
    swap_rows (self);
  forget_other_rows (self);
  g_ptr_array_remove_index (self->panels, position);
  activate (self, self->active - (self->active > 0 && self->active >= position), 0);
}

void
tl_session_compare (TlSession *self, TlTrace *trace, TlShading *shading)
{
  TlPanel *first;

  if (tl_session_is_comparing (self))
    tl_session_remove_panel (self, 1);
  first = g_ptr_array_steal_index (self->panels, self->active);
  g_ptr_array_set_size (self->panels, 0);
  g_ptr_array_add (self->panels, first);
  g_ptr_array_add (self->panels, make_panel (self, trace, shading));
  activate (self, 0, TL_CHANGE_ALL);
}

gboolean
tl_views_are_alike (const TlView *a, const TlView *b)
{
  return a->n_rows == b->n_rows &&
         tl_range_equal (tl_view_get_recorded (a)->extent, tl_view_get_recorded (b)->extent);
}

void
tl_session_set_trace (TlSession *self, TlTrace *trace, TlShading *shading)
{
  const TlView *view = shading->index->view;
  gboolean same_file =
      self->panels->len > 0 && g_str_equal (tl_session_get_trace (self)->path, trace->path);

  if (tl_session_is_comparing (self))
    tl_session_remove_panel (self, 1);
  if (!same_file) {
    self->state.correct_clocks = FALSE;
    self->state.highlight.on_path = FALSE;
    self->state.highlight.whole_name = NULL;
  }
  if (same_file && tl_views_are_alike (tl_session_get_active (self)->index->view, view))
    g_ptr_array_set_size (self->panels, 0);
  else
    start_afresh (self, view);
  insert_panel (self, 0, make_panel (self, trace, shading));
  activate (self, 0, TL_CHANGE_ALL);
}

void
tl_session_clear (TlSession *self)
{
  g_ptr_array_set_size (self->panels, 0);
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

  if (!tl_history_travel (&self->history, zoom, forward))
    return;
  /* The axis may have been longer then, with a second run or with other clocks. */
  zoom->window = tl_zoom_clamp (self->state.extent, zoom->window);
  tl_session_commit (self,
                     TL_CHANGE_WINDOW | (zoom->rows_outside != rows_before ? TL_CHANGE_FILTER : 0));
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
tl_session_reveal (TlSession *self, TlRange range)
{
  TlRange window = self->state.zoom.window;
  gint64 length = tl_range_length (window);
  gint64 middle = range.from + tl_range_length (range) / 2;

  if (tl_range_length (range) > length)
    window = tl_zoom_frame (self->state.extent, range);
  else if (tl_range_length (range) > 0 &&
           (double) tl_range_length (range) < (double) length * MIN_REVEALED_SHARE)
    window = tl_zoom_scale (self->state.extent, range, 0.5, 1 / REVEALED_SHARE);
  else if (range.from < window.from || range.to > window.to)
    window = (TlRange){ middle - length / 2, middle + (length - length / 2) };
  tl_session_zoom (self, window, TL_STEP_REPEATED);
}

void
tl_session_step (TlSession *self, gboolean forward)
{
  const TlScene *scene = &tl_session_get_active (self)->scene;
  TlSpanRef span;

  if (!tl_highlight_is_set (&scene->palette->shading->highlight))
    return;
  span = tl_search_step (scene->palette->shading, scene->scope, self->state.selection,
                         forward ? scene->window.from : scene->window.to, forward);
  if (span.lane != TL_NONE) {
    tl_session_reveal (self, tl_view_get_span_range (scene->scope->view, span));
    tl_session_select (self, span);
  }
}

void
tl_session_highlight_chain (TlSession *self)
{
  TlIndex *index = tl_session_get_active (self)->index;
  TlSpanRef span = self->state.selection;
  guint32 id =
      span.lane != TL_NONE ? tl_lane_get_id (&index->view->lanes[span.lane], span.index) : 0;

  if (self->state.highlight.on_path)
    return;
  self->state.highlight.chain = tl_links_get_span (index, id).lane != TL_NONE ? id : 0;
  tl_session_commit (self, TL_CHANGE_SHADING);
}

void
tl_session_set_highlight (TlSession *self, const TlHighlight *highlight)
{
  char *search = self->state.highlight.text;

  self->state.highlight = *highlight;
  self->state.highlight.text = search;
  tl_session_commit (self, TL_CHANGE_SHADING);
}

void
tl_session_toggle_highlight (TlSession *self, const TlHighlight *highlight)
{
  TlHighlight wanted = *highlight;

  wanted.text = self->state.highlight.text;
  tl_session_set_highlight (
      self, tl_highlight_equal (&self->state.highlight, &wanted) ? &TL_NO_HIGHLIGHT : &wanted);
}
